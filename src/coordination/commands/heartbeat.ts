import { present } from '../../core/collections.ts';
import type { Policy } from '../../policy/policy.ts';
import { quorumAfter } from '../liveness.ts';
import { stopped } from '../refusals.ts';
import type { Holding, Released } from '../replies.ts';
import { dropAgents } from '../store/agents.ts';
import { claimsOf } from '../store/claims.ts';
import { HOUR, isoOf } from '../time.ts';
import { giveUp, refuseOverBudget, shown } from './claims.ts';
import { markAlive, takeTurn, type Authority, type Told, type Turn } from './transaction.ts';

/** The beat counts even when the answer is that work must stop. */
export const heartbeat = (authority: Authority): Promise<Told<Holding>> =>
  takeTurn(authority, { as: 'join' }, async (turn) => {
    const { ledger, caller } = turn;
    await refuseOverBudget(turn);
    if (ledger.stop?.kind === 'halt') throw stopped(ledger.stop);
    const claims = (await claimsOf(ledger, caller.name)).map((held) => shown(turn, held));
    return { agent: caller.name, now: isoOf(ledger.now), claims };
  });

/** A heartbeat for a call that has nothing else to do with the store. */
export const visit = (authority: Authority): Promise<Told<object>> =>
  takeTurn(authority, { as: 'visit' }, () => Promise.resolve({}));

/** Beats on behalf of agents that the store knows. It keeps them alive, but does not renew their leases. */
export async function keepAlive(authority: Authority, names: Iterable<string>): Promise<void> {
  await takeTurn(authority, { as: 'watch' }, async (turn) => {
    for (const agent of [...names].map((name) => turn.agents.get(name)).filter(present)) await markAlive(turn, agent);
    return {};
  });
}

/** At least two beats fit before death, whatever the policy's interval. A timer holds at most 2^31 ms. */
export const beatInterval = ({ heartbeat: { interval_ms, dead_after_ms } }: Policy): number =>
  Math.min(interval_ms, dead_after_ms / 2, HOUR);

/** Releases the caller's claims and signs it off, so that its silence is not taken for death. */
export const leave = (authority: Authority): Promise<Told<Released>> =>
  takeTurn(authority, { as: 'visit' }, async (turn) => {
    const agent = turn.caller.name;
    const released = await giveUp(turn, await claimsOf(turn.ledger, agent));
    await signOff(turn, agent);
    return { agent, released, unclaimed: [] };
  });

/** Signs off those that hold nothing. The others keep their claims until they are dead, in case they come back. */
export async function leaveIfIdle(authority: Authority, names: Iterable<string>): Promise<void> {
  await takeTurn(authority, { as: 'watch' }, async (turn) => {
    for (const name of names) if ((await claimsOf(turn.ledger, name)).length === 0) await signOff(turn, name);
    return {};
  });
}

async function signOff({ ledger, policy, agents }: Turn, name: string): Promise<void> {
  const countAlive = (): number => [...agents.values()].filter(({ status }) => status === 'alive').length;
  const before = countAlive();
  if (!agents.delete(name)) return;
  await dropAgents(ledger, [name]);
  ledger.publish({ type: 'agent.left', agent: name, message: `${name} left.`, data: {} });
  ledger.enact(quorumAfter(policy, before, countAlive()));
}
