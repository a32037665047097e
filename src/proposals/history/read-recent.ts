import type { Commit } from '../../core/history.ts';
import { logCommits } from '../../git/commits.ts';
import type { Repository } from '../../git/repository.ts';
import { COPY_PATH, DEFAULT_POLICY, POLICY_PATH } from '../../policy/policy.ts';
import { foldersIn } from '../discover.ts';
import type { DefaultBranch } from './read-default-branch.ts';
import { readLanded } from './read-landed.ts';
import { changesPolicy, readRoots, readStages } from './read-trail.ts';
import { stageHistories, stepsIn, type StageHistory } from './recent.ts';
import { dateOf } from './trail.ts';

/** One step of the default branch: a merge, a squash or a commit that was pushed. */
export interface Landing {
  commit: string;
  /** When it was committed, or when it reached the branch if it was committed before the time that is asked about. */
  date: string;
  author: string;
  subject: string;
  /** The reasons in its `Governance-Override:` trailers. */
  overrides: string[];
}

export interface RecentHistory {
  /** Newest first, here and below. */
  landings: Landing[];
  stages: StageHistory[];
}

/** `since` is in seconds. `gaps` say what may be missing. */
export async function readRecent(
  repository: Repository,
  branch: DefaultBranch,
  root: string,
  since: number,
): Promise<RecentHistory & { gaps: string[] }> {
  const tip = branch.tip.commit;
  if (tip === repository.emptyTree) return { landings: [], stages: [], gaps: [] };
  const { git } = repository;
  const [{ ids, arrived, gap }, snapshot] = await Promise.all([
    readLanded(repository, branch, since),
    repository.snapshot(tip),
  ]);
  repository.progress(`Reading ${ids.length} commits`);
  const cutOff = repository.cutOff();
  const log = async (roots: readonly string[]): Promise<Commit[]> => {
    const paths = [...roots, ...foldersIn(snapshot, root), POLICY_PATH, COPY_PATH];
    const commits = ids.length > 0 ? await logCommits(git, ids, { paths, replayable: true }) : [];
    return commits.map((commit) => ({
      ...commit,
      time: commit.time < since ? (arrived.get(commit.id) ?? commit.time) : commit.time,
      // A commit at which a shallow clone ends seems to add every file.
      changes: cutOff.has(commit.id) ? [] : commit.changes,
    }));
  };
  const first = await log([root]);
  const earlier = first.filter(changesPolicy).flatMap(({ parents }) => parents[0] ?? []);
  const roots = await readRoots(repository, earlier.length > 0 ? [root, DEFAULT_POLICY.initiatives] : [root], earlier);
  const commits = roots.length > 1 ? await log(roots) : first;
  const { steps, homes } = stepsIn(commits, snapshot, roots);
  const versions = steps.flatMap(({ before, after }) => [before, after]);
  return {
    landings: commits.map(({ id, time, author, subject, overrides }) => ({
      commit: id,
      date: dateOf(time),
      author,
      subject,
      overrides,
    })),
    stages: stageHistories(steps, homes, await readStages(repository, versions, homes, snapshot)),
    gaps: gap ? [gap] : [],
  };
}
