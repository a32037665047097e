// How long ago somebody worked on the specs of a format in which nothing is approved or closed.
import { parentsOf } from '../core/paths.ts';
import type { Gap } from '../core/problem.ts';
import type { InitiativeReport } from '../core/report.ts';
import { touchedPaths } from '../core/snapshot.ts';
import { logCommits } from '../git/commits.ts';
import type { Comparison } from '../git/comparison.ts';
import type { Repository } from '../git/repository.ts';
import { GIVEN_UP_SECONDS, leftIdle } from '../proposals/begun.ts';
import { FORMATS } from '../proposals/formats/index.ts';
import { readLandedSince } from '../proposals/history/read-landed.ts';
import { dateOf } from '../proposals/history/trail.ts';

interface RecentChanges {
  /** When each folder last changed, in seconds. */
  times: [folder: string, time: number][];
  /** A shallow clone ends within that time. */
  isCutOff: boolean;
}

/** The days are counted back from the newest commit, so that the answer does not change with the clock. */
async function readRecentChanges(repository: Repository, head: string, paths: string[]): Promise<RecentChanges> {
  const { git } = repository;
  const newest = parseInt(await git.text(['rev-list', '--timestamp', '--max-count=1', head, '--']));
  const ids = await readLandedSince(repository, head, Math.min(newest, Date.now() / 1000) - GIVEN_UP_SECONDS);
  const commits = await logCommits(git, ids.length > 0 ? ids : [head], { paths, replayable: true, renames: false });
  const changed = commits.flatMap(({ changes, time }) =>
    [...touchedPaths(changes)].flatMap(parentsOf).map((folder): [string, number] => [folder, time]),
  );
  const cutOff = repository.cutOff();
  return { times: [...new Map(changed.reverse())], isCutOff: ids.some((id) => cutOff.has(id)) };
}

/** Dates those that are an agent's turn, and takes that turn away from the ones that seem to be given up. */
export async function withIdleSpecs(
  repository: Repository,
  { head, touched, after }: Comparison,
  root: string,
  initiatives: InitiativeReport[],
  gaps: Gap[],
): Promise<InitiativeReport[]> {
  const formats = FORMATS.filter(({ neverCloses }) => neverCloses);
  const isAsked = ({ actor, format }: InitiativeReport): boolean =>
    actor === 'agent' && formats.some(({ id }) => id === format);
  const first = initiatives.find(isAsked);
  if (!first || head === undefined) return initiatives;
  const paths = formats.flatMap((format) => format.foldersIn(after, root));
  const key = JSON.stringify([head, paths, [...repository.cutOff()]]);
  const known = repository.cache.get('idle', key) as RecentChanges | undefined;
  const recent = known ?? (await readRecentChanges(repository, head, paths));
  if (!known) repository.cache.set('idle', key, recent);
  if (recent.isCutOff)
    gaps.push({
      path: first.path,
      message: 'This clone is too shallow to show which specs have been left alone for long, so all are offered.',
      fix: 'Run "git fetch --unshallow".',
    });
  const times = new Map(recent.times);
  for (const folder of [...touched].flatMap(parentsOf)) times.set(folder, Math.floor(Date.now() / 1000));
  return initiatives.map((one) => {
    if (!isAsked(one)) return one;
    const time = times.get(one.path);
    return time === undefined ? leftIdle(one) : { ...one, lastChanged: dateOf(time) };
  });
}
