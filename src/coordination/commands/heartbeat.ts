import { present } from '../../core/collections.ts';
import type { Policy } from '../../policy/policy.ts';
import { quorumAfter } from '../liveness.ts';
import { stopped } from '../refusals.ts';
import type { Holding, Released } from '../replies.ts';
import { dropAgents } from '../store/agents.ts';
import { claimsOf } from '../store/claims.ts';
import { HOUR, isoOf } from '../time.ts';
import { giveUp, refuseOverBudget, shown } from './claims.ts';
import { markAlive, transact, type Coordinator, type WithNotices, type Transaction } from './transaction.ts';

/** The beat counts even when the answer is that work must stop. */
export const heartbeat = (coordinator: Coordinator): Promise<WithNotices<Holding>> =>
  transact(coordinator, { as: 'join' }, async (transaction) => {
    const { ledger, caller } = transaction;
    await refuseOverBudget(transaction);
    if (ledger.stop?.kind === 'halt') throw stopped(ledger.stop);
    const claims = (await claimsOf(ledger, caller.name)).map((held) => shown(transaction, held));
    return { agent: caller.name, now: isoOf(ledger.now), claims };
  });

/** A heartbeat for a call that has nothing else to do with the store. */
export const visit = (coordinator: Coordinator): Promise<WithNotices<object>> =>
  transact(coordinator, { as: 'visit' }, () => Promise.resolve({}));

/** Beats on behalf of agents that the store knows. It keeps them alive, but does not renew their leases. */
export async function keepAlive(coordinator: Coordinator, names: Iterable<string>): Promise<void> {
  await transact(coordinator, { as: 'watch' }, async (transaction) => {
    for (const agent of [...names].map((name) => transaction.agents.get(name)).filter(present))
      await markAlive(transaction, agent);
    return {};
  });
}

/** At least two beats fit before death, whatever the policy's interval. A timer holds at most 2^31 ms. */
export const beatInterval = ({ heartbeat: { interval_ms, dead_after_ms } }: Policy): number =>
  Math.min(interval_ms, dead_after_ms / 2, HOUR);

/** Releases the caller's claims and signs it off, so that its silence is not taken for death. */
export const leave = (coordinator: Coordinator): Promise<WithNotices<Released>> =>
  transact(coordinator, { as: 'visit' }, async (transaction) => {
    const agent = transaction.caller.name;
    const released = await giveUp(transaction, await claimsOf(transaction.ledger, agent));
    await signOff(transaction, agent);
    return { agent, released, unclaimed: [] };
  });

/** Signs off those that hold nothing. The others keep their claims until they are dead, in case they come back. */
export async function leaveIfIdle(coordinator: Coordinator, names: Iterable<string>): Promise<void> {
  await transact(coordinator, { as: 'watch' }, async (transaction) => {
    for (const name of names)
      if ((await claimsOf(transaction.ledger, name)).length === 0) await signOff(transaction, name);
    return {};
  });
}

async function signOff({ ledger, policy, agents }: Transaction, name: string): Promise<void> {
  const countAlive = (): number => [...agents.values()].filter(({ status }) => status === 'alive').length;
  const before = countAlive();
  if (!agents.delete(name)) return;
  await dropAgents(ledger, [name]);
  ledger.publish({ type: 'agent.left', agent: name, message: `${name} left.`, data: {} });
  ledger.enact(quorumAfter(policy, before, countAlive()));
}
