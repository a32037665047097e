import { clip } from '../core/text.ts';
import type { Both, Lines } from './report.ts';

const MOST_PLACES = 5;
const MOST_LINES = 8;
const MOST_COLUMNS = 200;
/** The lines on each side of a conflict by which it is found again in a head. */
const CONTEXT = 30;

/** The merger asks git for markers that are longer than any which a file would hold. */
const MARKER = /^(?:<{41,}|>{41,}) \S|^={41,}\r?$/;

/** Where the lines `from` up to `to` of `merged` lie in `head`, which differs from it by the other side's edits. */
function locate(merged: readonly string[], from: number, to: number, head: readonly string[]): number {
  const matching = (start: number, at: number, step: 1 | -1, most: number): number => {
    let count = 0;
    while (count < most && (merged[start + count * step] ?? 0) === head[at + count * step]) count++;
    return count;
  };
  const own = Math.min(to - from, CONTEXT);
  let best = { at: Math.min(from, head.length), score: -Infinity };
  for (let at = 0; at <= head.length; at++) {
    if (merged[from] !== head[at] && merged[from - 1] !== head[at - 1] && merged[to] !== head[at + to - from]) continue;
    const around = matching(from - 1, at - 1, -1, CONTEXT) + matching(to, at + to - from, 1, CONTEXT);
    // The lines themselves outweigh their surroundings, and those outweigh the distance.
    const score = matching(from, at, 1, own) * 3 * CONTEXT + around - Math.abs(at - from) / (head.length + from + 1);
    if (score > best.score) best = { at, score };
  }
  return best.at;
}

/** The conflicts that git has marked in a file, with each side's lines at their place in its own head. */
export function placesIn(marked: readonly string[], heads: Both<readonly string[] | undefined>): Both<Lines>[] {
  const versions: Both<string[]> = [[], []];
  const ranges: Both<{ from: number; to: number }>[] = [];
  let side: 0 | 1 | undefined;
  for (const line of marked) {
    const marker = MARKER.test(line) ? line[0] : undefined;
    if (marker === '<' && side === undefined) {
      ranges.push([0, 1].map((one) => ({ from: versions[one]?.length, to: 0 })) as (typeof ranges)[number]);
      side = 0;
    } else if (side !== undefined && marker === '=>'[side]) {
      (ranges.at(-1) as (typeof ranges)[number])[side].to = versions[side].length;
      side = side === 0 ? 1 : undefined;
    } else {
      if (side !== 1) versions[0].push(line);
      if (side !== 0) versions[1].push(line);
    }
  }
  const linesOf = (one: 0 | 1, { from, to }: { from: number; to: number }): Lines => ({
    line: (heads[one] ? locate(versions[one], from, to, heads[one]) : from) + 1,
    count: to - from,
    text: versions[one]
      .slice(from, Math.min(to, from + MOST_LINES))
      .map((line) => clip(line.replace(/\r$/, ''), MOST_COLUMNS)),
  });
  return ranges.slice(0, MOST_PLACES).map(([ours, theirs]) => [linesOf(0, ours), linesOf(1, theirs)]);
}
