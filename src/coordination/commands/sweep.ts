import type { Policy } from '../../policy/policy.ts';
import { timeOut } from '../gates.ts';
import { isSilent, findExpired } from '../liveness.ts';
import type { Agent, Claim, StoredAgent } from '../state.ts';
import { allAgents, dropAgents, putAgents, putNotices } from '../store/agents.ts';
import { claimsOf, dropClaims, putClaims, taskClaims } from '../store/claims.ts';
import type { LockedStore } from '../store/locked-store.ts';
import { allWaits, putWaits } from '../store/votes.ts';
import { observe, type Observations } from '../ties.ts';
import { DAY } from '../time.ts';

const DEAD_REMEMBERED = 7 * DAY;

/**
 * Applies what the passing of time has done, and gives the agents by name. Every call starts with this, so nothing
 * needs a daemon. `arriving` names the agent for which this call is a heartbeat, if any.
 */
export async function sweep(
  store: LockedStore,
  policy: Policy,
  observations: Observations,
  arriving: (agents: ReadonlyMap<string, Agent>) => string | undefined,
): Promise<Map<string, Agent>> {
  const { now } = store;
  const stored = await allAgents(store);
  const rows = stored.map((row) => ({ ...row, ...observe(policy, row, observations) }));
  const traces = (agent?: StoredAgent): string => JSON.stringify([agent?.seenAt, agent?.activeAt, agent?.ties]);
  await putAgents(
    store,
    rows.filter((agent, index) => traces(agent) !== traces(stored[index])),
  );
  const agents = new Map<string, Agent>(rows.map((agent) => [agent.name, agent]));
  const due = rows.filter(
    (agent) => isSilent(policy, agent, now) || agent.activeAt + (agent.shortestTtl ?? Infinity) <= now,
  );
  if (due.length > 0) {
    const lists: Claim[][] = policy.escalation.on_agent_death === 'redistribute' ? [await taskClaims(store)] : [];
    for (const { name, shortestTtl } of due) if (shortestTtl !== null) lists.push(await claimsOf(store, name));
    const claims = [...new Map(lists.flat().map((claim) => [claim.key, claim])).values()];
    const { died, lost, inherited, ...effects } = findExpired(
      policy,
      { agents: rows, claims, caller: arriving(agents) },
      now,
    );
    await putAgents(store, died);
    await dropClaims(store, lost);
    await putClaims(store, inherited);
    await putNotices(store, [...lost, ...inherited]);
    store.apply(effects);
    for (const agent of died) agents.set(agent.name, agent);
  }
  const forgotten = rows
    .filter(
      ({ status, seenAt, shortestTtl }) => status === 'dead' && shortestTtl === null && seenAt + DEAD_REMEMBERED < now,
    )
    .map(({ name }) => name)
    .filter((name) => name !== arriving(agents));
  await dropAgents(store, forgotten);
  for (const name of forgotten) agents.delete(name);
  await sweepGates(store, policy);
  return agents;
}

async function sweepGates(store: LockedStore, policy: Policy): Promise<void> {
  if (policy.approval.timeout_ms === undefined) return;
  const { waits, ...effects } = timeOut(policy, await allWaits(store), store.now);
  await putWaits(store, waits);
  store.apply(effects);
}
