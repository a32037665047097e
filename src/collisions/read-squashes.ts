import { groupBy } from '../core/collections.ts';
import { touchedPaths } from '../core/snapshot.ts';
import { logCommits } from '../git/commits.ts';
import { describeObjects } from '../git/objects.ts';
import { pathOf } from './plan.ts';
import type { Landing } from './read-landings.ts';
import type { Search } from './read-search.ts';

/** How far back the base's history is searched. */
const MOST_COMMITS = 3000;
const MOST_TRIES = 8;

const keyOf = (paths: Iterable<string>): string => [...paths].sort().join('\0');

/**
 * Whether each change was squashed or rebased into the base, and differs from it only because its lines have been
 * changed again since. The proof is a commit of the base that stays as it is when the change is merged into it.
 */
export async function alreadyLanded(
  search: Search,
  landings: readonly Pick<Landing, 'work' | 'head'>[],
): Promise<boolean[]> {
  const { git } = await search.merger();
  const since = landings.reduce((oldest, { work }) => Math.min(oldest, work.started), Infinity);
  const line = ['rev-list', '--first-parent', `--max-count=${MOST_COMMITS}`, `--max-age=${since}`, search.base.commit];
  const recent = (await git.text(line)).match(/\w+/g);
  if (!recent) return landings.map(() => false);
  const [history, tips] = await Promise.all([
    logCommits(git, recent, { replayable: true, renames: false }),
    logCommits(
      git,
      landings.map(({ head }) => head),
      { replayable: true, renames: false },
    ),
  ]);
  // A squash changes the same files as the whole branch, and a rebase keeps the date and subject of its last commit.
  const byFiles = groupBy(history.toReversed(), ({ changes }) => keyOf(touchedPaths(changes)));
  const byAuthorship = groupBy(history, ({ authored, subject }) => `${authored} ${subject}`);
  const authorships = new Map(tips.map(({ id, authored, subject }) => [id, `${authored} ${subject}`]));
  const tries = landings.flatMap((landing) =>
    [
      ...(byAuthorship.get(authorships.get(landing.head) ?? '') ?? []).slice(0, MOST_TRIES),
      ...(byFiles.get(keyOf(landing.work.files.map(pathOf))) ?? [])
        .filter(({ time, id }) => time >= landing.work.started && !landing.work.forks.includes(id))
        .slice(0, MOST_TRIES),
    ].map(({ id }) => ({ landing, commit: id })),
  );
  const merges = await (await search.merger()).merge(tries.map(({ commit, landing }) => [commit, landing.head]));
  const trees = await describeObjects(
    git,
    tries.map(({ commit }) => `${commit}^{tree}`),
  );
  const proven = tries.filter((_, index) => merges[index]?.clean && merges[index].tree === trees[index]?.id);
  const landed = new Set(proven.map(({ landing }) => landing));
  return landings.map((landing) => landed.has(landing));
}
