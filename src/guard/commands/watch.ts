import { callerOf } from '../../coordination/commands/caller.ts';
import { isHeldBy } from '../../coordination/leases.ts';
import { LiveFiles } from '../../coordination/store/live-files.ts';
import { databaseUrl, hasStore, worktreeName } from '../../coordination/store/presence.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import { folderOf } from '../../policy/patterns.ts';
import type { GuardCache } from '../read-cache.ts';
import { MOST_ENTRIES, Watch, dueAfter, lookAt } from '../read-watch.ts';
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

function isTimeToLook({ moment, ahead, runsProgram }: ToolCall, watch: Watch, now: number): boolean {
  if (moment === 'stop') return watch.isOpen;
  if (moment === 'start' || (!watch.isOpen && watch.until > 0)) return true;
  return watch.isOpen ? now >= watch.due : watch.since > 0 && ahead && runsProgram === true;
}

/**
 * Nobody can tell beforehand which files a program will write. So the calls after one look at the change times of shared
 * and claimed files, until the agent writes a file itself or ends its turn. A look before a turn's first program
 * finds what others have changed meanwhile. Git is asked only if a file has changed.
 */
export async function watchPrograms(call: ToolCall, home: Worktree, cached?: GuardCache): Promise<string[]> {
  const { listener, session, moment, ahead, runsProgram = false, writes } = call;
  if (listener === undefined || !cached) return [];
  const [watch, now] = [new Watch(home, listener), Date.now()];
  const { since, until } = watch;
  if (moment === 'end') watch.end();
  if (moment === 'end' || !isTimeToLook(call, watch, now)) {
    if (since === 0 && (moment === 'stop' || (ahead && runsProgram))) watch.restart({ isOpen: ahead });
    return [];
  }

  const claimed = claimedByOthers(home);
  const [shared, claims] = [
    lookAt(home.root, cached.watched, since),
    claimed ? lookAt(home.root, claimed, since) : { changed: true, entries: MOST_ENTRIES },
  ];
  const changed = shared.changed || claims.changed;
  if (moment === 'stop') {
    // An agent hears nothing at the end of its turn, so that news waits for its next call.
    watch.restart({ untoldSince: changed ? since : undefined });
    return [];
  }
  const due = watch.isOpen ? dueAfter(shared.entries + claims.entries, now) : 0;
  if (watch.isOpen && writes.length > 0 && !runsProgram && due === 0) watch.end();
  else if (changed || due > 0 || !watch.isOpen) watch.restart({ isOpen: watch.isOpen || runsProgram, due });
  const suspected = { shared: shared.changed, claims: claims.changed && !hasCompany(home) };
  if (!suspected.shared && !suspected.claims) return [];
  return (await import('./written.ts')).judgeWritten(home, cached, { listener, session, since, until, ...suspected });
}
