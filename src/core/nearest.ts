import { closest, distance } from 'fastest-levenshtein';

/** The known name that is most like a mistyped one. */
export const nearest = (name: string, known: readonly string[]): string | undefined =>
  known.length === 0 ? undefined : closest(name.slice(0, 100), known);

/** The nearest name, only if a slip of the keys explains the difference. "accepted" is no slip for "archived". */
export function mistyped(name: string, known: readonly string[]): string | undefined {
  const near = nearest(name.toLowerCase(), known);
  return near !== undefined && distance(name.slice(0, 100).toLowerCase(), near) <= 2 ? near : undefined;
}
