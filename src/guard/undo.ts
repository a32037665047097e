import { linesOf, normalize } from '../core/text.ts';
import type { Text } from './tool-call.ts';

/** Comparing takes time by the square of this. */
const MOST_CHANGED_LINES = 5000;

/** The fewest lines that must be removed and added to turn one text into another, by Myers's algorithm. */
function distance(a: readonly string[], b: readonly string[], most: number): number {
  // For each diagonal, how far along `a` the best path has come.
  const reached = new Int32Array(2 * most + 3);
  const at = (diagonal: number): number => reached[most + 1 + diagonal] ?? 0;
  for (let steps = 0; steps <= most; steps++) {
    for (let diagonal = -steps; diagonal <= steps; diagonal += 2) {
      const adds = diagonal === -steps || (diagonal !== steps && at(diagonal - 1) < at(diagonal + 1));
      let x = adds ? at(diagonal + 1) : at(diagonal - 1) + 1;
      while (x < a.length && a[x] === b[x - diagonal]) x++;
      if (x >= a.length && x - diagonal >= b.length) return steps;
      reached[most + 1 + diagonal] = x;
    }
  }
  return Infinity;
}

/** Whether a write leaves a file as it is, or only takes back some or all of what was done to it since `original`. */
export function onlyUndoes(original: string | null, before: Text, after: Text): boolean {
  if (after === undefined || before === undefined) return false;
  const same = (other: Text): boolean => (after && normalize(after).trimEnd()) === (other && other.trimEnd());
  if (same(original) || same(before)) return true;
  const linesIn = (text: string | null): string[] => linesOf(normalize(text ?? ''));
  const [start, now, next] = [linesIn(original), linesIn(before), linesIn(after)];
  const done = distance(start, now, MOST_CHANGED_LINES);
  if (done === Infinity) return false;
  // An undo lies on a shortest way back. A line that is new or has moved makes the way longer.
  const undone = distance(now, next, done);
  return undone > 0 && undone + distance(next, start, done) === done;
}
