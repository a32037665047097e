import path from 'node:path';
import { Refusal } from '../../core/errors.ts';
import { entriesIn } from '../../git/disk.ts';
import { parseSpending, showRun } from '../budget.ts';
import { parseName } from '../names.ts';
import { overBudget, stopped } from '../refusals.ts';
import type { Resumed, Spent } from '../replies.ts';
import type { Run } from '../state.ts';
import { claimsOf } from '../store/claims.ts';
import { allRuns } from '../store/runs.ts';
import { chargeRun, restartRun } from './charge.ts';
import type { Coordinator } from './coordinator.ts';
import { initiativeIn } from './resources.ts';
import { isKnownAgent, runIfSpent, runOf, transact, type WithNotices } from './transaction.ts';

export async function spend(
  coordinator: Coordinator,
  typed: { cost?: string | number; tokens?: string | number; initiative?: string },
): Promise<WithNotices<Spent>> {
  const spending = parseSpending(typed);
  const named = typed.initiative === undefined ? undefined : parseName('an initiative', typed.initiative);
  const { repository } = coordinator;
  const slugs = entriesIn(path.join(repository.root, coordinator.policy.initiatives)).map(({ name }) => name);
  return transact(coordinator, { heartbeat: 'join' }, async (transaction) => {
    const { store, policy, caller } = transaction;
    const initiative = named ?? initiativeIn(repository, slugs, await claimsOf(store, caller.name));
    const account = { run: caller.run ?? runOf(transaction), agent: caller.name, initiative };
    const after = await chargeRun(store, policy, account, spending);
    const run = showRun(policy.budget, after);
    const halt = store.stop?.kind === 'halt' ? stopped(store.stop) : undefined;
    const used = run.state === 'spent' ? run : await runIfSpent(transaction, runOf(transaction));
    const refusal = used ? overBudget(used) : halt;
    return { agent: caller.name, run, refusal: refusal && { message: refusal.message, fix: refusal.fix } };
  });
}

/** Lifts a pause or halt. Starts afresh every run that is spent, and the one that the caller names. */
export const resume = (coordinator: Coordinator, named?: string): Promise<Resumed> =>
  transact(coordinator, { heartbeat: 'none' }, async (transaction) => {
    const { store, policy, caller } = transaction;
    const { name } = caller;
    if (isKnownAgent(transaction)) {
      throw new Refusal(
        `${name} is an agent, and only a person resumes work.`,
        'Ask a person to run "governance resume" in a shell where GOVERNANCE_AGENT is not set.',
      );
    }
    const agent = caller.named ? name : null;
    const isNamed = (run: Run): boolean => named !== undefined && run.name === parseName('a run', named);
    const runs = (await allRuns(store)).filter((run) => isNamed(run) || showRun(policy.budget, run).state === 'spent');
    for (const run of runs) await restartRun(store, policy, run, agent);
    const restarted = runs.map((run) => showRun(policy.budget, run));
    const lifted = store.stop?.kind ?? null;
    if (lifted) store.resume({ type: 'work.resumed', agent, message: `The ${lifted} is lifted.`, data: { lifted } });
    return { lifted, restarted };
  });
