import { diffArrays } from 'diff';
import { linesOf, normalize } from '../../core/text.ts';
import type { LineDiff } from './facts.ts';

/** Finding the fewest edits takes time by the square of their number. Past this, all that differs counts as new. */
const MOST_MOVED_LINES = 2000;

/** The lines that a change adds to a text, and how many it removes. Other line ends change nothing. */
export function lineDiff(before: string, after: string): LineDiff {
  const [old, now] = [linesOf(normalize(before)), linesOf(normalize(after))];
  const kept = keptLines(old, now);
  const added = now.flatMap((text, index) => (kept.has(index) ? [] : { line: index + 1, text }));
  return { added, removed: old.length - kept.size };
}

/** The positions in `now` of the lines that it has from `old`. */
function keptLines(old: readonly string[], now: readonly string[]): Set<number> {
  // A line that only one side has is no candidate, which leaves a rewritten file with little to compare.
  const [inOld, inNow] = [new Set(old), new Set(now)];
  const left = old.filter((text) => inNow.has(text));
  const positions = [...now.keys()].filter((index) => inOld.has(now[index] as string));
  const right = positions.map((index) => now[index] as string);
  const parts = diffArrays(left, right, { maxEditLength: MOST_MOVED_LINES });
  if (!parts) {
    const first = right.findIndex((text, index) => text !== left[index]);
    return new Set(first < 0 ? positions : positions.slice(0, first));
  }
  const isKept = parts.flatMap(({ added, removed, value }) => (removed ? [] : value.map(() => !added)));
  return new Set(positions.filter((_, index) => isKept[index]));
}
