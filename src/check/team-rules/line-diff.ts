import { commonLines } from '../../core/align.ts';
import { linesOf, normalize } from '../../core/text.ts';
import type { LineDiff } from './facts.ts';

/** The lines that a change adds to a text, and how many it removes. Other line ends change nothing. */
export function lineDiff(before: string, after: string): LineDiff {
  const { skipped, middles } = withoutSharedEnds(...([before, after].map(withPlainEnds) as [string, string]));
  const [old = [], now = []] = middles.map((text) => linesOf(normalize(text)));
  const kept = new Set(old.length > 0 && now.length > 0 ? commonLines(old, now).map(([, index]) => index) : []);
  const added: LineDiff['added'] = [];
  for (const [index, text] of now.entries()) if (!kept.has(index)) added.push({ line: skipped + index + 1, text });
  return { added, removed: old.length - kept.size };
}

const withPlainEnds = (text: string): string => (text.includes('\r') ? normalize(text) : text);

/** The greatest length up to `most` that `fits`. Comparing pieces is many times faster than comparing characters. */
function longest(most: number, fits: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 4096; step >= 1; step /= 8)
    while (length + step <= most && fits(length, length + step)) length += step;
  return length;
}

/** Takes off the lines that two texts start and end with. Most edits leave little else to compare. */
function withoutSharedEnds(a: string, b: string): { skipped: number; middles: string[] } {
  const shorter = Math.min(a.length, b.length);
  const same = longest(shorter, (from, to) => a.slice(from, to) === b.slice(from, to));
  const start = a.slice(0, same).lastIndexOf('\n') + 1;
  const tail = longest(shorter - start, (from, to) => a.slice(-to, a.length - from) === b.slice(-to, b.length - from));
  const firstBreak = a.indexOf('\n', a.length - tail);
  const end = firstBreak < 0 ? 0 : a.length - firstBreak - 1;
  let skipped = 0;
  for (let at = 0; at < start; at = a.indexOf('\n', at) + 1) skipped++;
  return { skipped, middles: [a, b].map((text) => text.slice(start, text.length - end)) };
}
