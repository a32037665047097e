import { readUncommitted } from '../collisions/read-uncommitted.ts';
import { groupBy, unique } from '../core/collections.ts';
import type { Commit } from '../core/history.ts';
import type { Gap } from '../core/problem.ts';
import { STAGES, type InitiativeReport } from '../core/report.ts';
import { overlay, touchedPaths } from '../core/snapshot.ts';
import { shellWord } from '../core/text.ts';
import { logCommits } from '../git/commits.ts';
import type { Comparison } from '../git/comparison.ts';
import { GitFailure } from '../git/git.ts';
import { fewAtATime } from '../git/parallel.ts';
import type { Repository } from '../git/repository.ts';
import {
  GIVEN_UP_SECONDS,
  asChanges,
  begunIn,
  codeCommitsIn,
  commitsOf,
  compareWork,
  nameFinder,
  workIn,
} from '../proposals/begun.ts';
import { foldersIn, initiativesAt, ownersOf, placesOf } from '../proposals/discover.ts';
import { stageOf } from '../proposals/lifecycle.ts';
import type { Initiative } from '../proposals/proposal.ts';
import { readEvidence, readProposals } from '../proposals/read-initiatives.ts';
import { listOtherBranches, type OtherBranch } from '../proposals/read-other-branches.ts';
import { withDefaultBranch } from './read-behind.ts';
import { withIdleSpecs } from './read-idle.ts';

/** Git compares every file with each path that it is given, so beyond this it is quicker over whole folders. */
const MOST_PATHS = 100;

interface Search {
  repository: Repository;
  comparison: Comparison;
  root: string;
  others: OtherBranch[];
  /** The initiatives that are an agent's turn here, by directory. */
  wanted: ReadonlyMap<string, InitiativeReport>;
  /** The directories among those that a branch's name or a trailer means. */
  named: (name: string) => string[];
}

type Found = [directory: string, other: OtherBranch];

const placeOf = ({ label, worktree }: OtherBranch): string =>
  worktree ? `the worktree ${worktree}` : `the branch ${label}`;

/** Takes away an agent's turn wherever the work is begun elsewhere, overtaken on the default branch, or given up. */
export async function withWorkElsewhere(
  repository: Repository,
  comparison: Comparison,
  root: string,
  initiatives: readonly InitiativeReport[],
): Promise<{ initiatives: InitiativeReport[]; gaps: Gap[] }> {
  const gaps: Gap[] = [];
  const unbegun = await withBegun(repository, comparison, root, initiatives, gaps);
  const wanted = await withIdleSpecs(repository, comparison, root, unbegun, gaps);
  return { initiatives: await withDefaultBranch(repository, { head: comparison.head, root }, wanted, gaps), gaps };
}

async function withBegun(
  repository: Repository,
  comparison: Comparison,
  root: string,
  initiatives: readonly InitiativeReport[],
  gaps: Gap[],
): Promise<InitiativeReport[]> {
  const wanted = new Map(initiatives.filter(({ actor }) => actor === 'agent').map((one) => [one.path, one]));
  const isLive = ({ worktree, time = 0 }: OtherBranch): boolean =>
    worktree !== undefined || time > Date.now() / 1000 - GIVEN_UP_SECONDS;
  const others = wanted.size > 0 ? (await listOtherBranches(repository)).filter(isLive) : [];
  const find = nameFinder(initiatives);
  const named = (name: string): string[] => find(name).filter((directory) => wanted.has(directory));
  const search = { repository, comparison, root, others, wanted, named };
  const [committed, uncommitted] = await Promise.all([inCommits(search), inWorktrees(search, gaps)]);
  const [inBranch, inWorktree] = [new Map(committed.reverse()), new Map(uncommitted.reverse())];
  return initiatives.map((one) => {
    const other = wanted.has(one.path) && (inBranch.get(one.path) ?? inWorktree.get(one.path));
    if (!other) return one;
    const hasLanded = other.isDefault && inBranch.has(one.path);
    return hasLanded ? begunIn(one, `the branch ${other.label}`, other.label) : begunIn(one, placeOf(other));
  });
}

async function inCommits(search: Search): Promise<Found[]> {
  const { repository, comparison, root, others, wanted, named } = search;
  const { head, after: here } = comparison;
  const ahead = others.filter(({ commit }) => commit !== head);
  if (ahead.length === 0) return [];
  const revisions = [...ahead.map(({ commit }) => commit), ...(head === undefined ? [] : [`^${head}`])];
  const log = await logCommits(repository.git, revisions, { paths: foldersIn(here, root), renames: false });
  const commits = new Map(log.map((commit) => [commit.id, commit]));
  const found: Found[] = [];
  const diverged: Version[] = [];
  const coded: Code[] = [];
  for (const other of ahead) {
    const own = commitsOf(other.commit, commits);
    const work = groupBy(workIn(own), ([path]) => placesOf(path, root).at(-1)?.path);
    for (const [directory, entries] of work) {
      if (directory === undefined || !wanted.has(directory)) continue;
      const files = new Map(entries);
      const standing = compareWork(files, here);
      if (standing === 'ahead') found.push([directory, other]);
      const there = standing === 'diverged' && overlay(here, asChanges(files, here));
      if (there) diverged.push(...initiativesAt(there, [directory], root).map((version) => ({ other, version })));
    }
    const code = codeCommitsIn(own);
    const names = code.length > 0 ? [other.branch ?? [], ...code.map(({ initiatives }) => initiatives)].flat() : [];
    const directories = unique(names.flatMap(named)).filter((directory) => !work.has(directory));
    if (directories.length > 0) coded.push({ other, directories, commits: code });
  }
  return [...found, ...(await notLanded(search, coded)), ...(await furtherAlong(search, diverged))];
}

/** Work outside the initiatives, in a branch that is named for some or has their trailers. */
interface Code {
  other: OtherBranch;
  directories: string[];
  commits: Commit[];
}

/** A branch that was squashed keeps its commits, so only their files show whether it has landed. */
async function notLanded({ repository, comparison }: Search, coded: readonly Code[]): Promise<Found[]> {
  if (coded.length === 0) return [];
  const ids = unique(coded.flatMap(({ commits }) => commits.map(({ id }) => id)));
  const log = await logCommits(repository.git, ids, { replayable: true, renames: false });
  const whole = new Map(log.map((commit) => [commit.id, commit]));
  const standings = coded.map(({ commits }) => {
    const files = workIn(commits.flatMap(({ id }) => whole.get(id) ?? []));
    // An empty commit is how some say that they have begun.
    return files.size > 0 ? compareWork(files, comparison.after) : 'ahead';
  });
  // Where both sides have edited its files, it takes a merge to tell.
  const edited = coded.flatMap(({ other }, index) => (standings[index] === 'diverged' ? other.commit : []));
  const { head } = comparison;
  const squashed =
    head && edited.length > 0
      ? await (await import('./read-squashed.ts')).readSquashed(repository, head, edited)
      : null;
  return coded.flatMap(({ other, directories }, index) =>
    standings[index] === 'landed' || squashed?.has(other.commit)
      ? []
      : directories.map((directory): Found => [directory, other]),
  );
}

/** An initiative as another branch has it, where both sides have edited it. */
interface Version {
  other: OtherBranch;
  version: Initiative;
}

async function furtherAlong({ repository, wanted }: Search, diverged: readonly Version[]): Promise<Found[]> {
  const versions = await readProposals(
    repository,
    diverged.map(({ version }) => version),
  );
  const stages = (await readEvidence(repository, versions)).map((one) => STAGES.indexOf(stageOf(one).stage));
  const further = diverged.filter(
    ({ version }, index) =>
      (stages[index] ?? 0) > STAGES.findIndex((stage) => stage === wanted.get(version.path)?.stage),
  );
  return further.map(({ other, version }) => [version.path, other]);
}

async function inWorktrees(search: Search, gaps: Gap[]): Promise<Found[]> {
  const { comparison, root, others, wanted, named } = search;
  const folders = wanted.size > MOST_PATHS ? foldersIn(comparison.after, root) : [...wanted.keys()];
  const found = await fewAtATime(others, async (other): Promise<Found[]> => {
    if (other.worktree === undefined) return [];
    // In a worktree whose branch is named for an initiative, any edit is work on that.
    const own = named(other.branch ?? '');
    try {
      const { uncommitted } = await readUncommitted(other.worktree, other.label, [], own.length > 0 ? [] : folders);
      const touched = uncommitted ? [...own, ...ownersOf(touchedPaths(uncommitted.files), root)] : [];
      return touched.map((directory) => [directory, other]);
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      gaps.push({
        path: root,
        message: `The worktree of ${other.label} could not be read, so work that is not committed there was not seen.`,
        fix: `To see why, run: git -C ${shellWord(other.worktree)} status`,
      });
      return [];
    }
  });
  return found.flat();
}
