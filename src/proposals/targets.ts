import { groupBy } from '../core/collections.ts';
import { starMatcher } from '../core/glob.ts';
import { MAX_TARGET_LENGTH, MAX_WILDCARDS } from '../core/limits.ts';
import { repoPath, parentsOf, within } from '../core/paths.ts';
import type { Operation } from '../core/report.ts';
import { clip } from '../core/text.ts';
import type { Target } from './proposal.ts';

export type TargetSpec = Pick<Target, 'path' | 'section' | 'wide'>;

/** Reads `path` or `path#section`. A string comes back if it is no target, and says why. */
export function parseTarget(quoted: string): TargetSpec | string {
  const typed = quoted.trim().replace(/^[“‘`](.*)[”’`]$/, '$1');
  const shown = `"${clip(typed, 120)}"`;
  if (typed.length > MAX_TARGET_LENGTH)
    return `The target ${shown} is past the limit of ${MAX_TARGET_LENGTH} characters.`;
  // A `#` inside a directory's name, as in src/C#/a.cs, starts no section.
  const hash = typed.search(/#(?:(?<=\.\w{1,10} ?#)|(?![^\s/]*\/))/);
  const written = (hash < 0 ? typed : typed.slice(0, hash)).trim();
  const section = hash < 0 ? '' : typed.slice(hash).replace(/^#+/, '').trim().normalize('NFC');
  const path = repoPath(written);
  if (path === undefined) return `The target ${shown} is outside the repository.`;
  if (path === '') return `The target ${shown} names no file or directory.`;
  if ((path.match(/\*+/g) ?? []).length > MAX_WILDCARDS) {
    return `The target ${shown} is past the limit of ${MAX_WILDCARDS} wildcards.`;
  }
  const wide = path.includes('*') ? 'glob' : /[/\\]$/.test(written) ? 'directory' : undefined;
  if (wide && section) return `The target ${shown} has a section, which only a single file can have.`;
  return { path, section: section || undefined, wide };
}

/** A note that starts "(new" creates. Only a bare "(remove)" or "(delete)" deletes, since "(remove X)" is an edit. */
export const operationIn = (note = ''): Operation =>
  /^\(\s*new\b/i.test(note) ? 'create' : /^\(\s*(remove|delete)\s*\)$/i.test(note) ? 'delete' : 'modify';

/** Whether a target is a path, or a directory or glob that holds it. */
export const reaches = (target: Target, path: string): boolean =>
  target.wide === 'glob'
    ? [path, ...parentsOf(path)].some((part) => starMatcher(target.path)(part))
    : within(path.normalize('NFC'), target.path);

/** Up to this many targets are simply tried. */
const FEW_TARGETS = 16;
const indexes = new WeakMap<readonly Target[], Map<string | undefined, Target[]>>();

/** The targets that reach a path, in time that does not grow with the number of the others. */
export function targetsReaching({ targets }: { targets: readonly Target[] }, path: string): Target[] {
  if (targets.length <= FEW_TARGETS) return targets.filter((target) => reaches(target, path));
  const index = indexes.get(targets) ?? groupBy(targets, (one) => (one.wide === 'glob' ? undefined : one.path));
  indexes.set(targets, index);
  const name = path.normalize('NFC');
  return [name, ...parentsOf(name), undefined]
    .flatMap((key) => index.get(key) ?? [])
    .filter((one) => reaches(one, path));
}
