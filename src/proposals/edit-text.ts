import { linesOf, normalize } from '../core/text.ts';
import { lineEndOf } from '../markdown/edit.ts';
import { edited, isInPlace, Lines, place } from './conflicts/exact.ts';
import { parseDiff, type Diff } from './diff.ts';
import { diffLines } from './write-diff.ts';

/** Makes an exact change in a text as it was saved, so that the other lines keep their bytes. Undefined if it does not fit. */
export function withChange(text: string, change: Diff): string | undefined {
  const placed = place(change, new Lines(linesOf(normalize(text))));
  if (placed.misfit !== undefined) return undefined;
  const eol = lineEndOf(text);
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const unended = text.length > mark.length && !/[\r\n]$/.test(text);
  const lines = (text.slice(mark.length) + (unended ? eol : '')).match(/[^\r\n]*(\r\n|\r|\n)/g) ?? [];
  const result = edited(
    lines,
    placed.edits.map((edit) => ({ ...edit, add: edit.add.map((line) => line + eol) })),
  ).join('');
  return mark + ((change.endsInNewline ?? !unended) ? result : result.replace(/(\r\n?|\n)$/, ''));
}

/** Makes in a text the edit that turned `before` into `after`. Null is no file. Undefined if it does not fit. */
export function withSameEdit(
  text: string | null,
  before: string | null,
  after: string | null,
): string | null | undefined {
  if (text === before || text === after) return after;
  if (text === null || before === null || after === null) return undefined;
  const lines = diffLines({ text: before, executable: false }, { text: after, executable: false });
  const change = parseDiff(lines.join('\n').split('\n'));
  return !change || isInPlace(change, new Lines(linesOf(normalize(text))), true) ? text : withChange(text, change);
}
