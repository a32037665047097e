import picomatch from 'picomatch/posix.js';
import { once } from './collections.ts';
import { CannotRun } from './errors.ts';
import { MAX_WILDCARDS } from './limits.ts';
import { clip } from './text.ts';

export type Matcher = (path: string) => boolean;

/** Whether items fit a pattern in which `star` stands for any run of them. It only ever goes back to the last star. */
function fits(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  star: string,
  same: (a: string, b: string) => boolean,
): boolean {
  let [next, afterStar, resume] = [0, -1, 0];
  for (let index = 0; index < items.length;) {
    const wanted = pattern[next];
    if (wanted === star) [afterStar, resume] = [++next, index];
    else if (wanted !== undefined && same(wanted, items[index] ?? '')) [next, index] = [next + 1, index + 1];
    else if (afterStar < 0) return false;
    else [next, index] = [afterStar, ++resume];
  }
  while (pattern[next] === star) next++;
  return next === pattern.length;
}

const nameFits = (pattern: string, name: string): boolean => fits(pattern, name, '*', (a, b) => a === b);

/** Names, `*`, and `**` between slashes. */
const isPlain = (glob: string): boolean =>
  !/[^\w\u00a0-\uffff/*. -]|[^/]\*\*|\*\*[^/]|\*\.\*$|(^|\/)\.{0,2}(\/|$)/.test(glob);

/**
 * Matches a glob. Policies, targets and conventions share this dialect, and differ only in which of its special
 * characters they take literally.
 */
export function globMatcher(glob: string, literal?: RegExp): Matcher {
  if (isPlain(glob)) {
    // Compiling a glob takes milliseconds, and a regular expression with many stars can take for ever.
    const names = glob.replace(/(?<=[^*]\*|^\*)(\/\*\*)+$/, '/**/*').split('/');
    return (path) => path !== '' && fits(names, path.split('/'), '**', nameFits);
  }
  const compiled = once(() => {
    const escaped = literal ? glob.replace(literal, '\\$&') : glob;
    const stars = [...glob.split(/[/,]/).map((name) => name.match(/\*+/g)), glob.match(/\*\*/g)];
    const tooSlow = (why: string, fix: string): CannotRun =>
      new CannotRun(`The glob "${clip(glob, 100)}" ${why}.`, fix);
    if (stars.some((found) => (found?.length ?? 0) > MAX_WILDCARDS))
      throw tooSlow(
        'has too many stars to match quickly',
        `Use at most ${MAX_WILDCARDS} "*" in one name, and ${MAX_WILDCARDS} "**".`,
      );
    if (/[+*]\([^()]*[*?([]/.test(escaped))
      throw tooSlow(
        'repeats a wildcard, which cannot be matched quickly',
        'Inside +(…) and *(…), write only plain text.',
      );
    return picomatch(escaped, { dot: true, nonegate: true });
  });
  // Most paths differ from a glob in the folders that it spells out.
  const folders = /^(?!\.\/)[\w./-]*(?=\/)/.exec(glob)?.[0] ?? '';
  return (path) => path.startsWith(folders) && compiled()(path);
}

/** Matches a pattern in which only `*` and `**` are special, so `[slug]` and `(group)` are plain names. */
export const starMatcher = (pattern: string): Matcher => globMatcher(pattern, /[^\p{L}\p{N}/*._ -]/gu);
