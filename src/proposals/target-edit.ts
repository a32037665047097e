import { attempt } from '../core/problem.ts';
import { escaped, normalize } from '../core/text.ts';
import { parseMetadata } from '../markdown/metadata.ts';
import { outlineOf } from '../markdown/outline.ts';
import { entriesOf } from '../markdown/yaml-node.ts';
import { exactChangesIn } from './body.ts';
import { parseHeader } from './header.ts';

/** What a proposal does to which file, with each path as `newPath` gives it. */
function meaningOf(text: string, newPath = (path: string): string => path): string | undefined {
  return attempt(() => {
    const clean = normalize(text);
    const { targets, badTargets } = parseHeader(clean);
    const { exact, strayDiff } = exactChangesIn(outlineOf(clean), targets);
    const moved = [...targets, ...exact].map((one) => ({ ...one, path: newPath(one.path) }));
    return JSON.stringify([moved, badTargets.length, strayDiff]);
  }).value;
}

/**
 * A proposal's text after a folder has moved: its targets, their pins and the headings that name them. Its prose and its
 * exact changes stay. Undefined if the result would not mean the same.
 */
export function withTargetsMoved(text: string, from: string, to: string): string | undefined {
  // Parsers know no lone CR, and lines stay the same.
  const { metadata, yaml } = attempt(() => parseMetadata(text.replace(/\r(?!\n)/g, '\n'))).value ?? {};
  const headings = attempt(() => outlineOf(normalize(text))).value?.sections.map(({ line }) => line);
  if (!yaml || !headings) return undefined;
  const keys = entriesOf(metadata);
  const end = yaml.line + yaml.source.split('\n').length - 1;
  const namesTargets = (line: number): boolean =>
    line < end
      ? /^(targets?|snapshot)$/i.test(keys.findLast((key) => key.line <= line)?.key ?? '')
      : headings.includes(line);
  const folder = new RegExp(`(?<=(?:^|[\\s[({,"'\`*“‘])(?:\\.?/)?)${escaped(from)}(?=$|[/\\s\\])},:"'\`*”’])`, 'g');
  const result = text
    .split(/(?<=\n|\r(?!\n))/)
    .map((line, index) => (namesTargets(index + 1) ? line.replace(folder, () => to) : line))
    .join('');
  const wanted = meaningOf(text, (path) => (`${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path));
  return wanted !== undefined && meaningOf(result) === wanted ? result : undefined;
}
