import { isPlaceholder } from '../../../markdown/inline.ts';
import { parseMetadata } from '../../../markdown/metadata.ts';
import { outlineOf } from '../../../markdown/outline.ts';
import { entryOf, textOf } from '../../../markdown/yaml-node.ts';
import { headingWords } from '../../body.ts';
import type { Activity } from '../../lifecycle.ts';

export function parseActivity(text: string): Activity {
  const { metadata } = parseMetadata(text);
  const mark = (key: string): Activity['worktree'] => {
    const entry = entryOf(metadata, key);
    const value = textOf(entry?.value);
    const unset =
      value === undefined || /^(false|no|none|nil|n\/a)$/i.test(value) || (value !== '.' && isPlaceholder(value));
    return entry && !unset ? { value, line: entry.line } : undefined;
  };
  return {
    worktree: mark('worktree'),
    completed: mark('completed'),
    seeds: /seeds/i.test(text) && outlineOf(text).sections.some(({ title }) => headingWords(title) === 'seeds'),
  };
}
