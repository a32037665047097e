import type { Commit } from '../../core/history.ts';
import { linesOf } from '../../core/text.ts';
import { logCommits } from '../../git/commits.ts';
import type { Repository } from '../../git/repository.ts';
import { resolveRevisions, type Base } from '../../git/revisions.ts';
import { COPY_PATH, DEFAULT_POLICY, POLICY_PATH } from '../../policy/policy.ts';
import { foldersIn } from '../discover.ts';
import { changesPolicy, readRoots, readStages } from './read-trail.ts';
import { stageHistories, stepsIn, type StageHistory } from './recent.ts';
import { dateOf } from './trail.ts';

/** One step of the default branch: a merge, a squash or a commit that was pushed. */
export interface Landing {
  commit: string;
  /** When it was committed. */
  date: string;
  author: string;
  subject: string;
  /** The reasons in its `Governance-Override:` trailers. */
  overrides: string[];
}

export interface ActiveBranch {
  name: string;
  date: string;
  author: string;
  subject: string;
}

export interface RecentHistory {
  /** Newest first, here and below. */
  landings: Landing[];
  stages: StageHistory[];
  /** Those with a commit in that time which the default branch does not hold. */
  branches: ActiveBranch[];
}

export const contains = async (repository: Repository, commit: string, ancestor: string): Promise<boolean> =>
  commit === ancestor || (await repository.git.ask(['merge-base', commit, ancestor])) === ancestor;

/** The remote's default branch, or the local one where agents have landed more on it than was pushed. */
export async function readDefaultBranch(repository: Repository): Promise<Base> {
  const { base } = await resolveRevisions(repository);
  if (base.commit === repository.emptyTree) return base;
  const remote =
    (await repository.git.ask(['rev-parse', '--abbrev-ref', '--verify', '--quiet', base.name])) ?? base.name;
  const name = remote.slice(remote.indexOf('/') + 1);
  const commit = await repository.git.ask(['rev-parse', '--verify', '--quiet', `refs/heads/${name}`]);
  return commit && commit !== base.commit && (await contains(repository, commit, base.commit))
    ? { name, commit }
    : base;
}

/** How many commits in a row must be older than `since` before the rest are taken to be. */
const LOOK_AHEAD = 100;

/** The first-parent line since a time. A commit with an older date counts if it lies on top of one from that time. */
export async function readLandedSince({ git }: Repository, tip: string, since: number): Promise<string[]> {
  // One wrong date in the future must not make all that follows it new.
  const tomorrow = Date.now() / 1000 + 24 * 60 * 60;
  for (let most = 4 * LOOK_AHEAD; ; most *= 8) {
    const listing = await git.text(['rev-list', '--first-parent', '--timestamp', `--max-count=${most}`, tip, '--']);
    const line = [...listing.matchAll(/^(-?\d+) (\w+)$/gm)].map(([, time, id = '']) => ({ id, time: Number(time) }));
    const count = line.findLastIndex(({ time }) => time >= since && time < tomorrow) + 1;
    if (line.length < most || count + LOOK_AHEAD <= most) return line.slice(0, count).map(({ id }) => id);
  }
}

/** `since` is in seconds. `complete` is false if a shallow clone ends before that time is reached. */
export async function readRecent(
  repository: Repository,
  tip: string,
  root: string,
  since: number,
): Promise<RecentHistory & { complete: boolean }> {
  if (tip === repository.emptyTree) return { landings: [], stages: [], branches: [], complete: true };
  const { git } = repository;
  const [ids, snapshot, branches] = await Promise.all([
    readLandedSince(repository, tip, since),
    repository.snapshot(tip),
    readBranches(repository, tip, since),
  ]);
  repository.progress(`Reading ${ids.length} commits`);
  const cutOff = repository.cutOff();
  // A commit at which a shallow clone ends seems to add every file.
  const log = async (roots: readonly string[]): Promise<Commit[]> => {
    const paths = [...roots, ...foldersIn(snapshot, root), POLICY_PATH, COPY_PATH];
    const commits = ids.length > 0 ? await logCommits(git, ids, { paths, replayable: true }) : [];
    return commits.map((commit) => (cutOff.has(commit.id) ? { ...commit, changes: [] } : commit));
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
    branches,
    complete: !ids.some((id) => cutOff.has(id)),
  };
}

async function readBranches({ git }: Repository, tip: string, since: number): Promise<ActiveBranch[]> {
  const format = '--format=%(refname)%00%(symref)%00%(committerdate:unix)%00%(authorname)%00%(subject)';
  const listing = await git.text([
    'for-each-ref',
    `--no-merged=${tip}`,
    '--sort=-committerdate',
    format,
    'refs/heads',
    'refs/remotes',
  ]);
  const branches = new Map<string, ActiveBranch>();
  for (const line of linesOf(listing)) {
    const [ref = '', target, time, author = '', subject = ''] = line.split('\0');
    // A branch and its copy on a remote are one, under the name that has the newer commit.
    const key = ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '');
    if (target || Number(time) < since || branches.has(key)) continue;
    branches.set(key, { name: ref.replace(/^refs\/\w+\//, ''), date: dateOf(Number(time)), author, subject });
  }
  return [...branches.values()];
}
