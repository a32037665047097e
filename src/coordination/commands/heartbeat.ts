import { present } from '../../core/collections.ts';
import type { Policy } from '../../policy/policy.ts';
import { quorumAfter } from '../liveness.ts';
import { stopped } from '../refusals.ts';
import type { Holding, Released } from '../replies.ts';
import { dropAgents } from '../store/agents.ts';
import { claimsOf } from '../store/claims.ts';
import { HOUR, isoOf } from '../time.ts';
import { giveUp, refuseOverBudget, showHeld } from './claims.ts';
import type { Coordinator } from './coordinator.ts';
import { markAlive, transact, type WithNotices, type Transaction } from './transaction.ts';

/** The beat counts even when the answer is that work must stop. */
export const heartbeat = (coordinator: Coordinator): Promise<WithNotices<Holding>> =>
  transact(coordinator, { heartbeat: 'join' }, async (transaction) => {
    const { store, caller } = transaction;
    await refuseOverBudget(transaction);
    if (store.stop?.kind === 'halt') throw stopped(store.stop);
    const claims = (await claimsOf(store, caller.name)).map((held) => showHeld(transaction, held));
    return { agent: caller.name, now: isoOf(store.now), claims };
  });

/** A heartbeat for a call that has nothing else to do with the store. */
export const beatIfJoined = (coordinator: Coordinator): Promise<WithNotices<object>> =>
  transact(coordinator, { heartbeat: 'if-joined', mayUseCopy: true }, () => Promise.resolve({}));

/** Beats on behalf of agents that the store knows. It keeps them alive, but does not renew their leases. */
export async function keepAlive(coordinator: Coordinator, names: Iterable<string>): Promise<void> {
  await transact(coordinator, { heartbeat: 'none' }, async (transaction) => {
    for (const agent of [...names].map((name) => transaction.agents.get(name)).filter(present))
      await markAlive(transaction, { ...agent, beats: true });
    return {};
  });
}

/** At least two beats fit before death, whatever the policy's interval. A timer holds at most 2^31 ms. */
export const beatInterval = ({ heartbeat: { interval_ms, dead_after_ms } }: Policy): number =>
  Math.min(interval_ms, dead_after_ms / 2, HOUR);

/** Releases the caller's claims and signs it off, so that its silence is not taken for death. */
export const leave = (coordinator: Coordinator): Promise<WithNotices<Released>> =>
  transact(coordinator, { heartbeat: 'if-joined' }, async (transaction) => {
    const agent = transaction.caller.name;
    const released = await giveUp(transaction, await claimsOf(transaction.store, agent));
    await signOff(transaction, agent);
    return { agent, released, unclaimed: [] };
  });

/** Signs off those that hold nothing. The others keep their claims until they are dead, in case they come back. */
export async function leaveIfIdle(coordinator: Coordinator, names: Iterable<string>): Promise<void> {
  await transact(coordinator, { heartbeat: 'none' }, async (transaction) => {
    for (const name of names)
      if ((await claimsOf(transaction.store, name)).length === 0) await signOff(transaction, name);
    return {};
  });
}

export async function signOff({ store, policy, agents }: Transaction, name: string): Promise<void> {
  const countAlive = (): number => [...agents.values()].filter(({ status }) => status === 'alive').length;
  const before = countAlive();
  if (!agents.delete(name)) return;
  await dropAgents(store, [name]);
  store.publish({ type: 'agent.left', agent: name, message: `${name} left.`, data: {} });
  store.apply(quorumAfter(policy, before, countAlive()));
}
