// What takes an agent's turn away that this working tree's files do not show, such as work that is begun elsewhere.
import { ensure, groupBy } from '../core/collections.ts';
import type { Commit } from '../core/history.ts';
import { lastSegment } from '../core/paths.ts';
import type { InitiativeReport } from '../core/report.ts';
import type { Entry, FileChange, Snapshot } from '../core/snapshot.ts';
import { withStep } from './lifecycle.ts';
import { forNobody } from './next-step.ts';

const GIVEN_UP_DAYS = 30;
/** A branch without a worktree, or a spec, that has had no commit for this long is taken to be given up. */
export const GIVEN_UP_SECONDS = GIVEN_UP_DAYS * 24 * 60 * 60;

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

/** What some commits did, by file. */
export function workIn(commits: readonly Commit[]): Map<string, FileWork> {
  const files = new Map<string, FileWork>();
  for (const { before, after } of commits.flatMap(({ changes }) => changes)) {
    for (const path of new Set([before?.path, after?.path])) {
      if (path === undefined) continue;
      const file = ensure(files, path, () => ({ last: after?.path === path ? after : undefined, replaced: new Set() }));
      file.replaced.add(before?.path === path ? before.id : undefined);
    }
  }
  return files;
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

/** A branch's commits outside the initiatives. */
export const codeCommitsIn = (commits: readonly Commit[]): Commit[] =>
  commits.filter(({ changes, parents }) => changes.length === 0 && parents.length === 1);

/** Finds the directories of the initiatives that a branch's name or a trailer can mean. */
export function nameFinder(initiatives: readonly InitiativeReport[]): (name: string) => string[] {
  const byLeaf = groupBy(initiatives, ({ slug }) => lastSegment(slug));
  return (name) => {
    const all = byLeaf.get(lastSegment(name)) ?? [];
    // "search/docs" is not "export/docs", nor the initiative "docs".
    const whole = all.filter(({ slug }) => `/${name}`.endsWith(`/${slug}`));
    const longest = Math.max(...whole.map(({ slug }) => slug.length));
    return (whole.length > 0 ? whole.filter(({ slug }) => slug.length === longest) : all).map(({ path }) => path);
  };
}

const heldBack = (initiative: InitiativeReport, what: string, why: string): InitiativeReport => ({
  ...withStep(initiative, { ...forNobody('continue', what), why }),
  heldBack: true,
});

const bringIn = (branch: string): string => `Merge ${branch} into your branch, or rebase on it, and then ask again.`;

/** `where` names a worktree or a branch. What is on the default branch has landed, and only has to be brought in. */
export function begunIn(initiative: InitiativeReport, where: string, landedOn?: string): InitiativeReport {
  const what =
    landedOn === undefined
      ? `Go on with it in ${where}. If that work is given up, remove it, and this is free again.`
      : bringIn(landedOn);
  return { ...heldBack(initiative, what, `It has changes in ${where} that are not here.`), begunIn: where };
}

/** An agent's turn holds only if it is the same `there`, where the default branch has been merged in. */
export function overtakenOn(branch: string, here: InitiativeReport, there?: InitiativeReport): InitiativeReport {
  if (there?.actor === 'agent' && there.step?.action === here.step?.action) return here;
  const why = there ? (there.step?.why ?? `It is ${there.stage}.`) : 'It is no longer there.';
  return heldBack(here, bringIn(branch), `${why} That is new on ${branch}, which this worktree is behind.`);
}

export const leftIdle = (initiative: InitiativeReport): InitiativeReport =>
  heldBack(
    initiative,
    `If it is still wanted, edit any file in ${initiative.path}. Otherwise move it into a folder "archive" beside it.`,
    `It has not changed in the last ${GIVEN_UP_DAYS} days of commits, so it may be given up or built already.`,
  );
