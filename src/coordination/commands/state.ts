import type { LiveState } from '../../core/live.ts';
import { newRun, showRun } from '../budget.ts';
import { DEFAULT_RUN } from '../state.ts';
import { allClaims } from '../store/claims.ts';
import { allRuns } from '../store/runs.ts';
import { allWaits } from '../store/votes.ts';
import { isoOf } from '../time.ts';
import { shown } from './claims.ts';
import { transact, type Coordinator, type WithNotices } from './transaction.ts';

export const readState = (coordinator: Coordinator, as: 'visit' | 'watch'): Promise<WithNotices<LiveState>> =>
  transact(coordinator, { as }, async (transaction) => {
    const { ledger, policy, store } = transaction;
    const agents = [...transaction.agents.values()];
    const inUse = new Set([DEFAULT_RUN, ...agents.map(({ run }) => run)]);
    const runs = new Map([newRun(DEFAULT_RUN), ...(await allRuns(ledger))].map((run) => [run.name, run]));
    return {
      store,
      now: isoOf(ledger.now),
      stop: ledger.stop && { ...ledger.stop, since: isoOf(ledger.stop.since) },
      claims: (await allClaims(ledger)).map((held) => shown(transaction, held)),
      agents: agents.map(({ name, status, seenAt, run }) => ({
        name,
        alive: status === 'alive',
        lastSeen: isoOf(seenAt),
        run,
      })),
      runs: [...runs.values()]
        .map((run) => showRun(policy.budget, run))
        .filter(({ name, state }) => inUse.has(name) || state === 'spent'),
      waiting: (await allWaits(ledger)).map(({ action, commit, agent, since }) => ({
        action,
        commit,
        agent,
        since: isoOf(since),
      })),
    };
  });
