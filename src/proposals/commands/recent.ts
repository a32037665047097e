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
import { contains, readDefaultBranch } from '../history/read-default-branch.ts';
import { readRecent, type RecentHistory } from '../history/read-recent.ts';
import { readCatalog } from '../read-initiatives.ts';
import { readBranches, type ActiveBranch, type OnBranch } from './open-branches.ts';

/** What only a person can move on, however long it has waited. */
export interface Waiting {
  stop: LiveStop | null;
  spentRuns: LiveRun[];
  gates: LiveState['waiting'];
  /** As `status --actor human` gives them. Those whose stage has just changed come first. */
  initiatives: InitiativeReport[];
  /** Those that wait on a branch that has not landed. */
  onBranches: OnBranch[];
  /** Whether `initiatives` were read from the default branch, because the working tree lacks its newest commits. */
  notPulled: boolean;
}

/** What happened in a stretch of time that ends now. */
export interface RecentLog extends RecentHistory, AgentActivity {
  version: 1;
  since: string;
  now: string;
  /** The default branch, whose landings and stages these are. */
  base: string;
  /** Those with a commit in that time whose work has not landed, newest first. */
  branches: ActiveBranch[];
  waiting: Waiting;
  /** What could not be told, and why. */
  gaps: string[];
}

export async function recentLog(repository: Repository, typed = '24h'): Promise<RecentLog> {
  const now = Date.now();
  const since = parseSince(typed, now);
  const branch = await readDefaultBranch(repository);
  const base = branch.tip;
  const here = await openView(repository);
  const { head } = here.comparison;
  const isBehind = head !== undefined && !(await contains(repository, head, base.commit));
  const view = isBehind ? await openView(repository, base.commit) : here;
  const [root, seconds] = [view.policy.initiatives, Math.floor(since / 1000)];
  const catalog = await readCatalog(repository, view.comparison.after, root);
  const [history, { activity, live, gaps }, standings] = await Promise.all([
    readRecent(repository, branch, root, seconds),
    readActivity(repository, since),
    readStandings(repository, view.comparison, catalog),
  ]);
  const initiatives = initiativesOf(standings);
  const { branches, onBranches } = await readBranches(repository, { base, catalog, initiatives, root, since: seconds });
  const moved = new Set(history.stages.map(({ path }) => path));
  const waiting = {
    stop: live?.stop ?? null,
    spentRuns: live?.runs.filter(({ state }) => state === 'spent') ?? [],
    gates: live?.waiting ?? [],
    initiatives: initiatives
      .filter(({ actor }) => actor === 'human')
      .sort((a, b) => Number(moved.has(b.path)) - Number(moved.has(a.path))),
    onBranches,
    notPulled: isBehind,
  };
  return {
    version: 1,
    since: isoOf(since),
    now: isoOf(now),
    base: base.name,
    landings: history.landings,
    stages: history.stages,
    branches,
    ...activity,
    waiting,
    gaps: [...history.gaps, ...gaps],
  };
}
