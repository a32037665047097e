import type { LiveEvent, LiveState } from '../../core/live.ts';
import { newRun, showRun } from '../budget.ts';
import { openersOf } from '../gates.ts';
import { DEFAULT_RUN } from '../state.ts';
import { allClaims } from '../store/claims.ts';
import { allRuns, allSpending } from '../store/runs.ts';
import { allWaits } from '../store/votes.ts';
import { DAY, RECORDS_KEPT, isoOf } from '../time.ts';
import { showHeld } from './claims.ts';
import type { Coordinator } from './coordinator.ts';
import { transact, type Transaction, type WithNotices } from './transaction.ts';

/** How long a run is shown that no agent is in, and that is not spent. */
const RUNS_LISTED = 7 * DAY;

export const readState = (coordinator: Coordinator): Promise<WithNotices<LiveState>> =>
  transact(coordinator, { heartbeat: 'if-joined', mayUseCopy: true }, describe);

/** The same, for somebody who takes no part and so has no notices. */
export const stateOf = async (coordinator: Coordinator): Promise<LiveState> =>
  (
    await transact(coordinator, { heartbeat: 'none', mayUseCopy: true }, async (transaction) => ({
      state: await describe(transaction),
    }))
  ).state;

/** The state with the events since a time. `keptFrom` is the oldest that there is, if some of that time's are gone. */
export const stateWithEvents = (
  coordinator: Coordinator,
  since: number,
): Promise<{ live: LiveState; events: LiveEvent[]; keptFrom?: string }> =>
  transact(coordinator, { heartbeat: 'none', mayUseCopy: true }, async (transaction) => {
    const { store } = transaction;
    const before = await store.lastEventBefore(since);
    const { events } = await store.events(before, Number.MAX_SAFE_INTEGER);
    const [first] = events;
    const isCut = first !== undefined && first.id > before + 1 && since < store.now - RECORDS_KEPT;
    return { live: await describe(transaction), events, keptFrom: isCut ? first.at : undefined };
  });

async function describe(transaction: Transaction): Promise<LiveState> {
  const { store, policy } = transaction;
  const agents = [...transaction.agents.values()];
  const inUse = new Set([DEFAULT_RUN, ...agents.map(({ run }) => run)]);
  const runs = new Map([newRun(DEFAULT_RUN, store.now), ...(await allRuns(store))].map((run) => [run.name, run]));
  const listed = [...runs.values()]
    .filter(
      (run) =>
        inUse.has(run.name) || run.startedAt > store.now - RUNS_LISTED || showRun(policy.budget, run).state === 'spent',
    )
    .map((run) => showRun(policy.budget, run));
  const spending = (await allSpending(store)).filter(({ run }) => listed.some(({ name }) => name === run));
  return {
    store: store.label,
    now: isoOf(store.now),
    stop: store.stop && { ...store.stop, since: isoOf(store.stop.since) },
    claims: (await allClaims(store)).map((held) => showHeld(transaction, held)),
    agents: agents.map(({ name, status, liveness, seenAt, run }) => ({
      name,
      alive: status === 'alive',
      liveness,
      lastSeen: isoOf(seenAt),
      run,
    })),
    runs: listed,
    spending,
    waiting: (await allWaits(store)).map(({ action, commit, agent, since }) => ({
      action,
      commit,
      agent,
      since: isoOf(since),
      openers: openersOf(policy) ?? [],
    })),
  };
}
