import { digest, digestLines } from '../../../core/hash.ts';
import { composed, linesOf } from '../../../core/text.ts';
import { findParts } from '../../../markdown/structure.ts';
import type { Heading, Requirement } from './model.ts';

/** A heading with the lines between it and the next. Lines in a code fence are in `lines`, and empty in `prose`. */
export interface Passage extends Heading {
  lines: string[];
  prose: string[];
}

const FENCE = /^\s*(`{3,}|~{3,})\s*(\S?)/;
const HEADING = /^(#{1,6})(?:\s+(?=\S)|(?<=^###)(?=Requirement:))/i;

/**
 * OpenSpec knows only `#` headings at the margin, and fences at any indent. A comment, a list or frontmatter hides
 * nothing from it, so remark is shown those two kinds of line alone.
 */
function forRemark(line: string): string {
  if (!/^(#|\s*[`~])/.test(line)) return '';
  const [, fence, info] = FENCE.exec(line) ?? [];
  return fence ? fence + (info ? 'x' : '') : (HEADING.exec(line)?.[1] ?? '');
}

/** The text before the first heading, as a passage of depth 0, and then each heading. */
export function passagesOf(text: string): Passage[] {
  const lines = linesOf(text);
  const parts = findParts(lines.map(forRemark), 1);
  const prose = [...lines];
  for (const { type, first, last } of parts) if (type === 'code') prose.fill('', first, last + 1);
  const starts = [{ first: -1, depth: 0 }, ...parts.filter(({ type }) => type === 'heading')];
  return starts.map(({ first, depth }, index) => {
    const source = lines[first] ?? '';
    const end = starts[index + 1]?.first ?? lines.length;
    const own = lines.slice(first + 1, end);
    return {
      title: source.slice(depth).trim(),
      depth,
      line: first + 1,
      filled: own.some((line) => line.trim() !== ''),
      unspaced: /^###r/i.test(source) || undefined,
      lines: [...lines.slice(Math.max(first, 0), first + 1), ...own],
      prose: prose.slice(first + 1, end),
    };
  });
}

export const headingOf = ({ title, depth, line, filled, unspaced }: Heading): Heading => ({
  title,
  depth,
  line,
  filled,
  unspaced,
});

/** A title without the `#` marks that may close it. The `#` of "C#" is not one. */
export const withoutClosingMarks = (title: string): string => title.replace(/(?<=[ \t])#+$/, '').trim();

export function requirementName({ title, depth }: Heading): string | undefined {
  const name = depth === 3 ? /^Requirement:(.+)/i.exec(title)?.[1] : undefined;
  return name && withoutClosingMarks(name.trim());
}

/** Cuts passages before each one that `starts` accepts. The first run holds what comes before any, and may be empty. */
export function cutAt(passages: readonly Passage[], starts: (passage: Passage) => boolean): Passage[][] {
  const runs: Passage[][] = [[]];
  for (const passage of passages) {
    if (starts(passage)) runs.push([passage]);
    else runs.at(-1)?.push(passage);
  }
  return runs;
}

/** The passages of each requirement in a `##` section. One runs to the next, and takes in any other heading. */
export const blocksIn = (section: readonly Passage[]): Passage[][] =>
  cutAt(section, (passage) => requirementName(passage) !== undefined).slice(1);

export function requirementOf(block: readonly Passage[]): Requirement {
  const [head] = block as [Passage];
  const lines = block.flatMap((passage) => passage.lines);
  return {
    name: requirementName(head) ?? '',
    line: head.line,
    hasText: head.prose.some((line) => line.trim() !== ''),
    scenarios: block
      .filter(({ depth }) => depth === 4)
      .map(({ title }) => withoutClosingMarks(title).replace(/^Scenario:\s*/i, '')),
    headings: block.map(headingOf),
    bodyHash: digest(lines.slice(1).join('\n').trimEnd()),
    headingSource: lines[0] ?? '',
    sectionHash: digestLines(lines.map(composed)),
  };
}
