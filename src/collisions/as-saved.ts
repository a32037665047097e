import { groupBy } from '../core/collections.ts';
import { normalize } from '../core/text.ts';

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** The guard foresees a write on normalized text. Lines that it leaves alone keep the form that they have in `old`. */
export function asSaved(text: string, old: string): string {
  if (normalize(old) === old || normalize(text) !== text) return text;
  const [before, after] = [linesOf(old.replace(/^\uFEFF/, '')), linesOf(text)];
  // Equal lines can differ in their ends, so they are paired from the file's end up to the edit, and else in order.
  let same = 0;
  while (same < Math.min(before.length, after.length) && normalize(before.at(-same - 1) ?? '') === after.at(-same - 1))
    same++;
  const saved = groupBy(before.slice(0, before.length - same).reverse(), normalize);
  const lineEnd = old.includes('\r\n') ? '\r\n' : '\n';
  const restored = after
    .slice(0, after.length - same)
    .map((line) => saved.get(line)?.pop() ?? line.replace('\n', lineEnd));
  return (old.startsWith('\uFEFF') ? '\uFEFF' : '') + [...restored, ...before.slice(before.length - same)].join('');
}
