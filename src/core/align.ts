import { diffArrays } from 'diff';

/** Finding the fewest edits takes time by the square of their number. Past this, all that differs counts as new. */
const MOST_MOVED_LINES = 2000;

/** The lines that two texts have in common, in order, each as its index in the old and in the new one. */
export function commonLines(old: readonly string[], now: readonly string[]): [number, number][] {
  // A line that only one side has is no candidate, which leaves a rewritten file with little to compare.
  const candidates = (own: readonly string[], other: ReadonlySet<string>): number[] =>
    [...own.keys()].filter((index) => other.has(own[index] as string));
  const [inOld, inNow] = [candidates(old, new Set(now)), candidates(now, new Set(old))];
  const [left, right] = [inOld.map((index) => old[index] as string), inNow.map((index) => now[index] as string)];
  const parts = diffArrays(left, right, { maxEditLength: MOST_MOVED_LINES }) ?? [
    { added: false, removed: false, count: right.findIndex((text, index) => text !== left[index]) },
  ];
  const pairs: [number, number][] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of parts) {
    const length = count < 0 ? right.length : count;
    if (!added && !removed)
      for (let step = 0; step < length; step++) pairs.push([inOld[from + step] as number, inNow[to + step] as number]);
    if (!added) from += length;
    if (!removed) to += length;
  }
  return pairs;
}
