import { linesOf, normalize } from '../core/text.ts';
import { lineEndOf } from '../markdown/edit.ts';
import { parseMetadata } from '../markdown/metadata.ts';
import { outlineOf } from '../markdown/outline.ts';
import { entriesOf, entryOf } from '../markdown/yaml-node.ts';
import { bodySections, type BODY_SECTIONS } from './body.ts';
import { DELETE_FILE } from './from-edits.ts';

export interface Parts {
  keys: string[];
  sections: (typeof BODY_SECTIONS)[number][];
}

/** Some lines of a text, as [first index, end index). */
type Span = [number, number];

/** A proposal with some frontmatter keys and sections taken from another. All else that its author wrote stays. */
export function withPartsOf(saved: string, fresh: string, { keys, sections }: Parts): string {
  let lines = linesOf(normalize(saved));
  const source = linesOf(fresh);
  const replace = ([from, to]: Span, part: string[]): void => {
    lines = [...lines.slice(0, from), ...part, ...lines.slice(to)];
  };
  for (const key of keys) replace(keySpan(lines, key), source.slice(...keySpan(source, key)));
  for (const name of sections) {
    const [heading = '', ...part] = source.slice(...sectionSpan(source, name));
    const span = sectionSpan(lines, name);
    replace(span, [heading, ...(name === 'Proposed Changes' ? proseIn(lines, span) : []), ...part]);
  }
  return lines.map((line) => line + lineEndOf(saved)).join('');
}

/** A key that is missing has an empty span at the end of the frontmatter. */
function keySpan(lines: readonly string[], key: string): Span {
  const { yaml, metadata } = parseMetadata(`${lines.join('\n')}\n`);
  const end = (yaml?.line ?? 1) - 1 + linesOf(yaml?.source ?? '').length;
  const entry = entryOf(metadata, key);
  const next = entry && entriesOf(metadata).find(({ line }) => line > entry.line);
  return [entry ? entry.line - 1 : end, next ? next.line - 1 : end];
}

function sectionSpan(lines: readonly string[], name: Parts['sections'][number]): Span {
  const [section] = bodySections(outlineOf(lines.join('\n')), name);
  return section ? [section.line - 1, section.end] : [lines.length, lines.length];
}

/** What the author has written between the headings and the diff blocks. */
function proseIn(lines: readonly string[], [from, to]: Span): string[] {
  const { sections, diffs } = outlineOf(lines.join('\n'));
  const prose = lines.map((line) => (line === DELETE_FILE ? '' : line));
  for (const { line } of sections) prose[line - 1] = '';
  for (const { line, lines: inside } of diffs) prose.fill('', line - 1, line + inside.length + 1);
  const text = prose
    .slice(from, to)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  return text ? ['', ...text.split('\n')] : [];
}
