import type { Finding } from '../core/report.ts';
import { clip } from '../core/text.ts';

/** As much of a line as is worth showing, which may be nothing. */
export const excerptOf = (line = ''): string => (line.trimEnd() === '---' ? '' : clip(line.trimEnd(), 200));

export const withExcerpt = (finding: Finding, excerpt: string): Finding =>
  excerpt ? { ...finding, excerpt } : finding;

/** The number in `to` of the line that reads like line `line` of `from`, with most neighbours alike. Failing that, `line`. */
export function sameLineIn(to: readonly string[], from: readonly string[], line: number): number {
  const index = line - 1;
  const likeness = (at: number): number =>
    [-2, -1, 1, 2].filter((offset) => to[at + offset] === from[index + offset]).length;
  const candidates = to.flatMap((text, at) => (text === from[index] ? at : []));
  const [best = index] = candidates.sort(
    (a, b) => likeness(b) - likeness(a) || Math.abs(a - index) - Math.abs(b - index),
  );
  return best + 1;
}
