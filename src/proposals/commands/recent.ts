import { openView } from '../../check/commands/views.ts';
import type { AgentActivity } from '../../coordination/activity.ts';
import { readActivity } from '../../coordination/commands/activity.ts';
import { parseSince } from '../../coordination/since.ts';
import { isoOf } from '../../coordination/time.ts';
import type { Repository } from '../../git/repository.ts';
import { contains, readDefaultBranch, readRecent, type RecentHistory } from '../history/read-recent.ts';

/** What happened in a stretch of time that ends now. */
export interface RecentLog extends RecentHistory, AgentActivity {
  version: 1;
  since: string;
  now: string;
  /** The default branch, whose landings and stages these are. */
  base: string;
  /** What could not be told, and why. */
  gaps: string[];
}

const SHALLOW =
  'This clone is shallow and ends within that time, so earlier landings and stages are missing. Run "git fetch --unshallow" for the rest.';

export async function recentLog(repository: Repository, typed = '24h'): Promise<RecentLog> {
  const now = Date.now();
  const since = parseSince(typed, now);
  const base = await readDefaultBranch(repository);
  const here = await openView(repository);
  const { head } = here.comparison;
  const isBehind = head !== undefined && !(await contains(repository, head, base.commit));
  const view = isBehind ? await openView(repository, base.commit) : here;
  const [{ complete, ...history }, { activity, gaps }] = await Promise.all([
    readRecent(repository, base.commit, view.policy.initiatives, Math.floor(since / 1000)),
    readActivity(repository, since),
  ]);
  return {
    version: 1,
    since: isoOf(since),
    now: isoOf(now),
    base: base.name,
    ...history,
    ...activity,
    gaps: complete ? gaps : [SHALLOW, ...gaps],
  };
}
