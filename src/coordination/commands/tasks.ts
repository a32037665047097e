import type { LiveClaim } from '../../core/live.ts';
import { DEFAULT_TTL } from '../leases.ts';
import { stopped } from '../refusals.ts';
import { allClaims, putClaims } from '../store/claims.ts';
import { allHandouts, type HandoutData } from '../store/handouts.ts';
import { chooseTask, sinceLastRest, type Choice, type Task } from '../tasks.ts';
import { latestOf } from '../ties.ts';
import { refuseOverBudget, showHeld } from './claims.ts';
import type { Coordinator } from './coordinator.ts';
import { transact, type WithNotices } from './transaction.ts';

export type Taken = WithNotices<Choice & { claim?: LiveClaim }>;

/** Chooses among tasks, best first. With `claim` it takes the chosen one in the same transaction, so no two agents get one. */
export function takeTask(
  coordinator: Coordinator,
  tasks: readonly Task[],
  { claim, ttl = DEFAULT_TTL }: { claim: boolean; ttl?: number },
): Promise<Taken> {
  const agent = coordinator.caller.name;
  const options = claim ? ({ heartbeat: 'join' } as const) : ({ heartbeat: 'if-joined', mayUseCopy: true } as const);
  return transact(coordinator, options, async (transaction) => {
    const { store, observations } = transaction;
    await refuseOverBudget(transaction);
    if (store.stop) throw stopped(store.stop);
    const choice = chooseTask(tasks, agent, await allClaims(store), sinceLastRest(await allHandouts(store), store.now));
    if (!claim || !choice.chosen) return choice;
    const { resource, action } = choice.chosen;
    const conversation = latestOf(observations.signs.filter((sign) => sign.agent === agent))?.conversation;
    const held = { ...resource, agent, since: store.now, ttl, conversation };
    await putClaims(store, [held]);
    const data: HandoutData = { resources: [resource.name], step: action };
    store.publish({
      type: 'claim.acquired',
      agent,
      message: `${agent} claimed ${resource.name}, to ${action} it.`,
      data,
    });
    return { ...choice, claim: showHeld(transaction, held) };
  });
}
