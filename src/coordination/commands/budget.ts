import { Refusal } from '../../core/errors.ts';
import { isListedAgent } from '../../policy/policy.ts';
import { charge, newRun, parseSpending, showRun, usageOf } from '../budget.ts';
import { isPerson, parseName } from '../names.ts';
import { overBudget, stopped } from '../refusals.ts';
import type { Resumed, Spent } from '../replies.ts';
import { allRuns, putRun, runNamed } from '../store/runs.ts';
import { runIfSpent, runOf, transact, type Coordinator, type WithNotices } from './transaction.ts';

export async function spend(
  coordinator: Coordinator,
  typed: { cost?: string | number; tokens?: string | number },
): Promise<WithNotices<Spent>> {
  const spending = parseSpending(typed);
  return transact(coordinator, { heartbeat: 'join' }, async (transaction) => {
    const { store, policy, caller } = transaction;
    const before = await runNamed(store, caller.run ?? runOf(transaction));
    const { run: after, ...effects } = charge(policy, before, caller.name, spending);
    await putRun(store, after);
    store.apply(effects);
    const run = showRun(policy.budget, after);
    const halt = store.stop?.kind === 'halt' ? stopped(store.stop) : undefined;
    const used = run.state === 'spent' ? run : await runIfSpent(transaction, runOf(transaction));
    const refusal = used ? overBudget(used) : halt;
    return { agent: caller.name, run, refusal: refusal && { message: refusal.message, fix: refusal.fix } };
  });
}

/** Lifts a pause or halt. Starts afresh every run that is spent, and the one that the caller names. */
export const resume = (coordinator: Coordinator, named?: string): Promise<Resumed> =>
  transact(coordinator, { heartbeat: 'none' }, async ({ store, policy, caller, agents }) => {
    const { name } = caller;
    if (caller.named && !isPerson(policy, name) && (isListedAgent(policy, name) || agents.has(name))) {
      throw new Refusal(
        `${name} is an agent, and only a person resumes work.`,
        'Ask a person to run "governance resume" in a shell where GOVERNANCE_AGENT is not set.',
      );
    }
    const agent = caller.named ? name : null;
    const restarted = (await allRuns(store))
      .map((run) => showRun(policy.budget, run))
      .filter((run) => run.state === 'spent' || (named !== undefined && run.name === parseName('a run', named)));
    for (const run of restarted) {
      await putRun(store, newRun(run.name));
      const message = `Run "${run.name}" starts again from zero, after ${usageOf(run)}.`;
      store.publish({
        type: 'run.started',
        agent,
        message,
        data: { run: run.name, cost: run.cost, tokens: run.tokens },
      });
    }
    const lifted = store.stop?.kind ?? null;
    if (lifted) store.resume({ type: 'work.resumed', agent, message: `The ${lifted} is lifted.`, data: { lifted } });
    return { lifted, restarted };
  });
