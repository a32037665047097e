import { ensure, once } from '../../core/collections.ts';
import type { Matcher } from '../../core/glob.ts';
import { comparable, patternOf } from '../patterns.ts';

const matchers = new Map<string, Matcher>();

/** The longest piece of a glob that is spelled out. A path without it is told apart with no glob compiled. */
function spelledOut(glob: string): string {
  const outside = glob.includes('\\') ? '' : glob.replace(/[{[].*[}\]]|[{[].*/, '*');
  return outside.split(/[^\w.-]+/).reduce((longest, piece) => (piece.length > longest.length ? piece : longest), '');
}

const matcherOf = (glob: string): Matcher =>
  ensure(matchers, glob, () => {
    const piece = spelledOut(comparable(glob));
    const pattern = once(() => patternOf(glob));
    return (name) => name.includes(piece) && pattern().matches(name);
  });

/** Whether globs pick a name that is in its `comparable` form. The last that matches decides, and `!` takes out. */
export const picksName = (globs: readonly string[], name: string): boolean =>
  globs.findLast((glob) => matcherOf(glob)(name))?.startsWith('!') === false;

export const picks = (globs: readonly string[], path: string): boolean => picksName(globs, comparable(path));

/** The folder or file under which all that a glob matches lies. */
export const rootOf = (glob: string): string => comparable(glob).replace(/(^|\/)[^/]*[*?{[].*/, '');

/** In a label only `*` is special, since labels such as `[Status] Ready` are common. */
export function labelMatches(wanted: string, label: string): boolean {
  const [first = '', ...pieces] = comparable(wanted).split('*');
  const [name, last] = [comparable(label), pieces.pop()];
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let end = first.length;
  for (const piece of pieces) {
    const start = name.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return name.endsWith(last) && end <= name.length - last.length;
}
