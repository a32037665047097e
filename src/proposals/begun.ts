// Whether work on an initiative has begun somewhere else, where this working tree cannot see it.
import { ensure } from '../core/collections.ts';
import type { Commit } from '../core/history.ts';
import { lastSegment } from '../core/paths.ts';
import type { InitiativeReport } from '../core/report.ts';
import type { Entry, FileChange, Snapshot } from '../core/snapshot.ts';
import { placesOf } from './discover.ts';
import { withStep } from './lifecycle.ts';
import { forNobody } from './next-step.ts';

/** What a branch did to one file: the content that it left, and every content that it replaced. */
export interface FileWork {
  last: Entry | undefined;
  replaced: Set<string | undefined>;
}

/** The commits of a branch among those that were read, newest first. */
export function commitsOf(tip: string, commits: ReadonlyMap<string, Commit>): Commit[] {
  const reached = new Set([tip]);
  for (const id of reached) for (const parent of commits.get(id)?.parents ?? []) reached.add(parent);
  return [...reached].flatMap((id) => commits.get(id) ?? []).sort((a, b) => b.time - a.time);
}

/** What some commits did, by initiative and by file. */
export function workIn(commits: readonly Commit[], root: string): Map<string, Map<string, FileWork>> {
  const work = new Map<string, Map<string, FileWork>>();
  for (const { before, after } of commits.flatMap(({ changes }) => changes)) {
    for (const path of new Set([before?.path, after?.path])) {
      const owner = path === undefined ? undefined : placesOf(path, root).at(-1);
      if (!owner || path === undefined) continue;
      const files = ensure(work, owner.path, () => new Map<string, FileWork>());
      const file = ensure(files, path, () => ({ last: after?.path === path ? after : undefined, replaced: new Set() }));
      file.replaced.add(before?.path === path ? before.id : undefined);
    }
  }
  return work;
}

/**
 * How a branch's work on an initiative stands to the files here. It is `ahead` if it goes on from a file as that is here.
 * A branch that was squashed stays behind with commits of its own, and is `landed`, or `diverged` after a later edit here.
 */
export function compareWork(files: ReadonlyMap<string, FileWork>, here: Snapshot): 'ahead' | 'landed' | 'diverged' {
  const differing = [...files].filter(([path, { last }]) => here.entry(path)?.id !== last?.id);
  if (differing.some(([path, { replaced }]) => replaced.has(here.entry(path)?.id))) return 'ahead';
  return differing.length > 0 ? 'diverged' : 'landed';
}

export const asChanges = (files: ReadonlyMap<string, FileWork>, here: Snapshot): FileChange[] =>
  [...files].map(([path, { last }]) => ({ before: here.entry(path), after: last }));

/** The last parts of the slugs that a branch's commits outside the initiatives are for, by its name or by trailers. */
export const namesIn = (branch: string | undefined, commits: readonly Commit[]): string[] =>
  commits
    .filter(({ changes, parents }) => changes.length === 0 && parents.length === 1)
    .flatMap(({ initiatives }) => [...(branch === undefined ? [] : [branch]), ...initiatives])
    .map(lastSegment);

/** `where` names a worktree or a branch. */
export const begunIn = (initiative: InitiativeReport, where: string): InitiativeReport => ({
  ...withStep(initiative, {
    ...forNobody('continue', `Go on with it in ${where}. If that work is given up, remove it, and this is free again.`),
    why: `It has changes in ${where} that are not here.`,
  }),
  begunIn: where,
});
