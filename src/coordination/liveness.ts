import { groupBy } from '../core/collections.ts';
import { compare, plural } from '../core/text.ts';
import type { Policy } from '../policy/policy.ts';
import { escalate } from './escalation.ts';
import { claimEvents, deathTime, leaseEnd, namesOf, renewedAt } from './leases.ts';
import { isPerson } from './names.ts';
import { combine, type Agent, type Claim, type Effects, type Notice } from './state.ts';
import { isoOf, spanOf } from './time.ts';

export const isSilent = ({ heartbeat }: Policy, agent: Agent, now: number): boolean =>
  agent.status === 'alive' && now >= deathTime(heartbeat, agent);

/** What the time since the last call has done. */
export interface Expired extends Effects {
  /** With those that were signed off. */
  died: Agent[];
  /** Claims that their holders no longer have. */
  lost: Notice[];
  /** Those of them that have a new holder. */
  inherited: Notice[];
}

export interface AgentsAndClaims {
  agents: readonly Agent[];
  /** At least all claims of agents that are dying or have a lease that is over, and all tasks if one is dying. */
  claims: readonly Claim[];
  /** An agent that is calling now. It can inherit even if it is new, or was silent itself. */
  caller?: string;
}

export function findExpired(policy: Policy, { agents, claims, caller }: AgentsAndClaims, now: number): Expired {
  const held = groupBy(claims, ({ agent }) => agent);
  const holdsLease = (agent: Agent): boolean =>
    (held.get(agent.name) ?? []).some((claim) => leaseEnd(claim, agent) > now);
  const died = agents.filter(
    (agent) => isSilent(policy, agent, now) && !(agent.liveness === 'lease' && holdsLease(agent)),
  );
  const survivors = agents.filter((agent) => agent.status === 'alive' && !died.includes(agent));
  const recent = survivors.filter(({ seenAt }) => now < seenAt + policy.heartbeat.dead_after_ms);
  const heirs = [...recent.map(({ name }) => name), ...(caller === undefined ? [] : [caller])];
  const loads = new Map(
    heirs
      .filter((name) => !isPerson(policy, name))
      .map((name) => [name, (held.get(name) ?? []).filter(({ kind }) => kind === 'task').length]),
  );
  const losses = agents.map((agent) => {
    const own = held.get(agent.name) ?? [];
    if (!died.includes(agent)) return expire(agent, own, now);
    return agent.liveness === 'lease' ? afterIdling(agent, own, now) : afterDeath(policy, agent, own, loads, now);
  });
  return {
    ...combine([...losses, quorumAfter(policy, survivors.length + died.length, survivors.length)]),
    died: died.map((agent) => ({ ...agent, status: 'dead', beats: false, ties: [] })),
    lost: losses.flatMap(({ lost }) => lost),
    inherited: losses.flatMap(({ inherited }) => inherited),
  };
}

type Loss = Omit<Expired, 'died'>;

function expire(agent: Agent, claims: readonly Claim[], now: number): Loss {
  const over = claims.filter((claim) => leaseEnd(claim, agent) <= now);
  return {
    events: claimEvents('expired', agent.name, over, 'the lease ran out'),
    stops: [],
    lost: over.map((claim) => ({ ...claim, reason: 'expired' })),
    inherited: [],
  };
}

function afterIdling(agent: Agent, claims: readonly Claim[], now: number): Loss {
  const { name, seenAt } = agent;
  const loss = expire(agent, claims, now);
  const message = `${name} is signed off: it holds nothing, and has been silent for ${spanOf(now - seenAt)}.`;
  return { ...loss, events: [...loss.events, { type: 'agent.left', agent: name, message, data: {} }] };
}

/** `loads` counts the tasks of each possible heir, and is kept up to date. */
function afterDeath(
  policy: Policy,
  agent: Agent,
  claims: readonly Claim[],
  loads: Map<string, number>,
  now: number,
): Loss {
  const { escalation, heartbeat } = policy;
  const { name } = agent;
  const inherited: Notice[] = [];
  const rest: Claim[] = [];
  const lost: Notice[] = [];
  for (const claim of claims) {
    const passes = claim.kind === 'task' && escalation.on_agent_death === 'redistribute';
    const heir = passes ? leastBusy(loads, name) : undefined;
    if (heir !== undefined) {
      loads.set(heir, (loads.get(heir) ?? 0) + 1);
      inherited.push({ ...claim, agent: heir, since: now, conversation: null, reason: 'inherited' });
    }
    if (heir !== undefined || heartbeat.auto_release_claims)
      lost.push({ ...claim, since: renewedAt(claim, agent), reason: 'died' });
    else rest.push(claim);
  }
  const death = escalate(escalation, 'on_agent_death', {
    type: 'heartbeat.expired',
    agent: name,
    message: `${name} is dead: it sent no heartbeat for ${spanOf(heartbeat.dead_after_ms)}.`,
    data: { resources: namesOf(claims), lastSeen: isoOf(agent.seenAt) },
  });
  const expired = expire(agent, rest, now);
  const handovers = [...groupBy(inherited, (claim) => claim.agent)].flatMap(([heir, tasks]) =>
    claimEvents('acquired', heir, tasks, `handed over from ${name}`),
  );
  return {
    events: [...death.events, ...claimEvents('expired', name, lost, 'it is dead'), ...expired.events, ...handovers],
    stops: death.stops,
    lost: [...lost, ...expired.lost],
    inherited,
  };
}

const leastBusy = (loads: ReadonlyMap<string, number>, except: string): string | undefined =>
  [...loads].filter(([name]) => name !== except).sort(([a, x], [b, y]) => x - y || compare(a, b))[0]?.[0];

/** Only a quorum that was there can be lost, so agents may start one by one. */
export function quorumAfter({ quorum, escalation }: Policy, before: number, alive: number): Effects {
  const needed = quorum.min_agents;
  const matters = needed > 1 || escalation.on_quorum_loss !== 'notify';
  if (!matters || before < needed || alive >= needed) return combine([]);
  return escalate(escalation, 'on_quorum_loss', {
    type: 'quorum.lost',
    agent: null,
    message: `The quorum of ${needed} is lost, with ${plural(alive, 'agent')} alive.`,
    data: { alive, needed },
  });
}
