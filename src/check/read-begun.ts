import { readUncommitted } from '../collisions/read-uncommitted.ts';
import { lastSegment } from '../core/paths.ts';
import type { Gap } from '../core/problem.ts';
import { STAGES, type InitiativeReport } from '../core/report.ts';
import { overlay, touchedPaths } from '../core/snapshot.ts';
import { shellWord } from '../core/text.ts';
import { logCommits } from '../git/commits.ts';
import type { Comparison } from '../git/comparison.ts';
import { GitFailure } from '../git/git.ts';
import { fewAtATime } from '../git/parallel.ts';
import type { Repository } from '../git/repository.ts';
import { asChanges, begunIn, commitsOf, compareWork, namesIn, workIn } from '../proposals/begun.ts';
import { foldersIn, initiativesAt, ownersOf } from '../proposals/discover.ts';
import { stageOf } from '../proposals/lifecycle.ts';
import type { Initiative } from '../proposals/proposal.ts';
import { readEvidence, readProposals } from '../proposals/read-initiatives.ts';
import { listOtherBranches, type OtherBranch } from '../proposals/read-other-branches.ts';

/** A branch that has no worktree, and no commit for this long, is taken to be given up. */
const RECENT_SECONDS = 30 * 24 * 60 * 60;

interface Search {
  repository: Repository;
  comparison: Comparison;
  root: string;
  others: OtherBranch[];
  /** The initiatives that are an agent's turn here, by directory. */
  wanted: ReadonlyMap<string, InitiativeReport>;
}

type Found = [directory: string, other: OtherBranch];

const placeOf = ({ label, worktree }: OtherBranch): string =>
  worktree ? `the worktree ${worktree}` : `the branch ${label}`;

/** Takes away an agent's turn wherever another worktree or branch has begun the work. */
export async function withWorkElsewhere(
  repository: Repository,
  comparison: Comparison,
  root: string,
  initiatives: readonly InitiativeReport[],
): Promise<{ initiatives: InitiativeReport[]; gaps: Gap[] }> {
  const wanted = new Map(initiatives.filter(({ actor }) => actor === 'agent').map((one) => [one.path, one]));
  const isLive = ({ worktree, time = 0 }: OtherBranch): boolean =>
    worktree !== undefined || time > Date.now() / 1000 - RECENT_SECONDS;
  const others = wanted.size > 0 ? (await listOtherBranches(repository)).filter(isLive) : [];
  const search = { repository, comparison, root, others, wanted };
  const gaps: Gap[] = [];
  const found = await Promise.all([inCommits(search), inWorktrees(search, gaps)]);
  const first = new Map(found.flat().reverse());
  const marked = initiatives.map((one) => {
    const other = wanted.has(one.path) && first.get(one.path);
    return other ? begunIn(one, placeOf(other)) : one;
  });
  return { initiatives: marked, gaps };
}

const named = ({ wanted }: Search): ((names: readonly string[]) => string[]) => {
  const byName = new Map([...wanted.values()].map(({ slug, path }) => [lastSegment(slug), path]));
  return (names) => names.flatMap((name) => byName.get(name) ?? []);
};

async function inCommits(search: Search): Promise<Found[]> {
  const { repository, comparison, root, others, wanted } = search;
  const { head, after: here } = comparison;
  const ahead = others.filter(({ commit }) => commit !== head);
  if (ahead.length === 0) return [];
  const revisions = [...ahead.map(({ commit }) => commit), ...(head === undefined ? [] : [`^${head}`])];
  const log = await logCommits(repository.git, revisions, { paths: foldersIn(here, root) });
  const [commits, directoriesOf] = [new Map(log.map((commit) => [commit.id, commit])), named(search)];
  const found: Found[] = [];
  const diverged: { other: OtherBranch; version: Initiative }[] = [];
  for (const other of ahead) {
    const own = commitsOf(other.commit, commits);
    const work = workIn(own, root);
    const behind = new Set<string>();
    for (const [directory, files] of work) {
      if (!wanted.has(directory)) continue;
      const standing = compareWork(files, here);
      if (standing === 'ahead') found.push([directory, other]);
      else behind.add(directory);
      const there = standing === 'diverged' && overlay(here, asChanges(files, here));
      if (there) diverged.push(...initiativesAt(there, [directory], root).map((version) => ({ other, version })));
    }
    for (const directory of directoriesOf(namesIn(other.branch, own)))
      if (!behind.has(directory)) found.push([directory, other]);
  }
  const versions = await readProposals(
    repository,
    diverged.map(({ version }) => version),
  );
  const stages = (await readEvidence(repository, versions)).map((one) => STAGES.indexOf(stageOf(one).stage));
  const further = diverged.filter(
    ({ version }, index) =>
      (stages[index] ?? 0) > STAGES.findIndex((stage) => stage === wanted.get(version.path)?.stage),
  );
  return [...found, ...further.map(({ other, version }): Found => [version.path, other])];
}

async function inWorktrees(search: Search, gaps: Gap[]): Promise<Found[]> {
  const { comparison, root, others } = search;
  const [folders, directoriesOf] = [foldersIn(comparison.after, root), named(search)];
  const found = await fewAtATime(others, async (other): Promise<Found[]> => {
    if (other.worktree === undefined) return [];
    // In a worktree whose branch is named for an initiative, any edit is work on that.
    const own = directoriesOf([lastSegment(other.branch ?? '')]);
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
