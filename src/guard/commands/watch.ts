import { callerOf } from '../../coordination/commands/caller.ts';
import { isHeldBy } from '../../coordination/leases.ts';
import { LiveFiles } from '../../coordination/store/live-files.ts';
import { databaseUrl, hasStore, worktreeName } from '../../coordination/store/presence.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import { folderOf } from '../../policy/patterns.ts';
import type { GuardCache } from '../read-cache.ts';
import { MOST_ENTRIES, Watch, isLarge, lookAt } from '../read-watch.ts';
import type { Worktree } from '../read-worktrees.ts';
import type { ToolCall } from '../tool-call.ts';
import type { Watched } from '../watch-list.ts';

/** Where other agents' claims lie. Undefined if only the database knows. */
function claimedByOthers(home: Worktree): Watched | undefined {
  if (!hasStore(stateDirectoryIn(home.commonDirectory))) return [];
  const summary = databaseUrl() ? undefined : new LiveFiles(home).readSummary();
  const names = [callerOf(worktreeName(home), {}).name];
  const holders = new Map(summary?.agents.map((agent) => [agent.name, agent]));
  return summary?.claims
    .filter((claim) => claim.kind !== 'task' && !isHeldBy(names, claim, holders.get(claim.agent)))
    .map(({ name, kind }) => [kind === 'file' ? name : folderOf(name), true]);
}

/** The files of a claim change all the time in a worktree where its holder may be at work. */
function hasCompany(home: Worktree): boolean {
  const { name, named } = callerOf(worktreeName(home), {});
  const own = named ? name : undefined;
  return new LiveFiles(home).signs.read().some(({ caller }) => caller?.root === home.root && caller.agent !== own);
}

/**
 * Nobody can tell beforehand which files a program will write. So the calls after one look at the change times of shared
 * and claimed files, until the agent writes a file itself or ends its turn. Git is asked only if one has changed.
 */
export async function watchPrograms(call: ToolCall, home: Worktree, cached?: GuardCache): Promise<string[]> {
  const { listener, moment, ahead, runsProgram, writes } = call;
  if (listener === undefined || !cached) return [];
  const [watch, now] = [new Watch(home, listener), Date.now()];
  if (moment === 'end') watch.end();
  else if (watch.since === 0 && ahead && runsProgram) watch.restart();
  if (moment === 'end' || !watch.isDue(now)) return [];

  const claimed = claimedByOthers(home);
  const [shared, claims] = [
    lookAt(home.root, cached.watched, watch.since),
    claimed ? lookAt(home.root, claimed, watch.since) : { changed: true, entries: MOST_ENTRIES },
  ];
  const [changed, entries] = [shared.changed || claims.changed, shared.entries + claims.entries];
  // An agent hears nothing at the end of its turn, so that news waits for its next call.
  if (moment === 'stop' && changed) return [];
  if (moment === 'stop' || (writes.length > 0 && !runsProgram && !isLarge(entries))) watch.end();
  else if (changed || isLarge(entries)) watch.restart(entries, now);
  const suspected = { shared: shared.changed, claims: claims.changed && !hasCompany(home) };
  if (!suspected.shared && !suspected.claims) return [];
  return (await import('./written.ts')).judgeWritten(home, cached, { listener, since: watch.since, ...suspected });
}
