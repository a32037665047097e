import { openView } from '../../check/commands/views.ts';
import { readStandings } from '../../check/read-standings.ts';
import { initiativesOf } from '../../check/report.ts';
import type { AgentActivity } from '../../coordination/activity.ts';
import { readActivity } from '../../coordination/commands/activity.ts';
import { parseSince } from '../../coordination/since.ts';
import { isoOf } from '../../coordination/time.ts';
import type { LiveRun, LiveState, LiveStop } from '../../core/live.ts';
import type { InitiativeReport } from '../../core/report.ts';
import type { Repository } from '../../git/repository.ts';
import { contains, readDefaultBranch, readRecent, type RecentHistory } from '../history/read-recent.ts';
import { readCatalog } from '../read-initiatives.ts';

/** What only a person can move on, however long it has waited. */
export interface Waiting {
  stop: LiveStop | null;
  spentRuns: LiveRun[];
  gates: LiveState['waiting'];
  /** As `status --actor human` gives them. Those whose stage has just changed come first. */
  initiatives: InitiativeReport[];
  /** Whether they were read from the default branch, because the working tree lacks its newest commits. */
  notPulled: boolean;
}

/** What happened in a stretch of time that ends now. */
export interface RecentLog extends RecentHistory, AgentActivity {
  version: 1;
  since: string;
  now: string;
  /** The default branch, whose landings and stages these are. */
  base: string;
  waiting: Waiting;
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
  const [{ complete, ...history }, { activity, live, gaps }, standings] = await Promise.all([
    readRecent(repository, base.commit, view.policy.initiatives, Math.floor(since / 1000)),
    readActivity(repository, since),
    readCatalog(repository, view.comparison.after, view.policy.initiatives).then((catalog) =>
      readStandings(repository, view.comparison, catalog),
    ),
  ]);
  const moved = new Set(history.stages.map(({ path }) => path));
  const waiting = {
    stop: live?.stop ?? null,
    spentRuns: live?.runs.filter(({ state }) => state === 'spent') ?? [],
    gates: live?.waiting ?? [],
    initiatives: initiativesOf(standings)
      .filter(({ actor }) => actor === 'human')
      .sort((a, b) => Number(moved.has(b.path)) - Number(moved.has(a.path))),
    notPulled: isBehind,
  };
  return {
    version: 1,
    since: isoOf(since),
    now: isoOf(now),
    base: base.name,
    ...history,
    ...activity,
    waiting,
    gaps: complete ? gaps : [SHALLOW, ...gaps],
  };
}
