// What the default branch has done to the initiatives of a worktree that is behind it.
import type { Gap } from '../core/problem.ts';
import type { InitiativeReport } from '../core/report.ts';
import { touchedPaths } from '../core/snapshot.ts';
import { compare, comparisonOf } from '../git/comparison.ts';
import type { Repository } from '../git/repository.ts';
import { NoBase, type Base } from '../git/revisions.ts';
import { overtakenOn } from '../proposals/begun.ts';
import { readAhead } from '../proposals/history/read-default-branch.ts';
import { readCatalog } from '../proposals/read-initiatives.ts';
import { readStandings } from './read-standings.ts';
import { initiativesOf } from './report.ts';

/** The initiatives as they will stand once a copy of the default branch is merged into the working tree. */
export interface Updated {
  base: Base;
  initiatives: InitiativeReport[];
}

interface Request {
  head: string | undefined;
  root: string;
  /** The directories to ask about. Without them, all. */
  only?: readonly string[];
}

async function readMerged(repository: Repository, base: Base, { head, root, only }: Request): Promise<Updated> {
  const merged = await compare(repository, { base, head }, 'worktree');
  // Nobody knows yet how a conflict will be resolved, and what has landed is what others build on.
  const conflicts = new Set(merged.conflicts);
  const clean = merged.changes.filter((change) => ![...touchedPaths([change])].some((path) => conflicts.has(path)));
  const comparison = comparisonOf({ ...merged, offBase: undefined }, clean);
  const catalog = await readCatalog(repository, comparison.after, root);
  const some = only?.flatMap((path) => catalog.at(path) ?? []);
  return { base, initiatives: initiativesOf(await readStandings(repository, comparison, catalog, some)) };
}

/** Gives nothing for a worktree that is up to date, or that has no default branch to be behind. */
export async function readUpdated(repository: Repository, request: Request, gaps: Gap[]): Promise<Updated[]> {
  const updated: Updated[] = [];
  let ahead: Base[] = [];
  try {
    if (request.head !== undefined) ahead = await readAhead(repository, request.head);
    for (const base of ahead) updated.push(await readMerged(repository, base, request));
  } catch (error) {
    if (!(error instanceof NoBase)) throw error;
    const message = `${error.message} So what has landed there was not seen.`;
    if (ahead.length > 0 && repository.shallow) gaps.push({ path: request.root, message, fix: error.fix });
  }
  return updated;
}

/** Takes away an agent's turn wherever the default branch has made the work stale, blocked, losing or needless. */
export async function withDefaultBranch(
  repository: Repository,
  request: Omit<Request, 'only'>,
  initiatives: InitiativeReport[],
  gaps: Gap[],
): Promise<InitiativeReport[]> {
  const only = initiatives.flatMap(({ actor, path }) => (actor === 'agent' ? path : []));
  const updated = only.length > 0 ? await readUpdated(repository, { ...request, only }, gaps) : [];
  return updated.reduce((all, { base, initiatives: there }) => {
    const byPath = new Map(there.map((one) => [one.path, one]));
    return all.map((one) => (one.actor === 'agent' ? overtakenOn(base.name, one, byPath.get(one.path)) : one));
  }, initiatives);
}
