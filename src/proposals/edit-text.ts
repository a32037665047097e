import { linesOf, normalize } from '../core/text.ts';
import { lineEndOf } from '../markdown/edit.ts';
import { edited, Lines, place } from './conflicts/exact.ts';
import type { ExactChange } from './proposal.ts';

/** Makes an exact change in a text as it was saved, so that the other lines keep their bytes. Undefined if it does not fit. */
export function withChange(text: string, change: ExactChange): string | undefined {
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
