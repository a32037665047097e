import type { Finding } from '../core/report.ts';
import { clip } from '../core/text.ts';

/** A finding with the text of its line. */
export function withExcerpt(finding: Finding, lines: readonly string[]): Finding {
  const text = lines[(finding.line ?? 0) - 1]?.trimEnd();
  return text && text !== '---' ? { ...finding, excerpt: clip(text, 200) } : finding;
}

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
