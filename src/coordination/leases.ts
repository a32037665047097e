import type { LiveClaim } from '../core/live.ts';
import { listOf } from '../core/text.ts';
import type { Governance } from '../policy/policy.ts';
import type { Resource } from './resource.ts';
import type { Agent, Claim, NewEvent } from './state.ts';
import { HOUR, isoOf } from './time.ts';

type Heartbeat = Governance['heartbeat'];

/** It follows from the holder's last call, so that renewing any number of leases is one write. */
export const renewedAt = (claim: Claim, holder?: Agent): number => Math.max(claim.since, holder?.activeAt ?? 0);

export const leaseEnd = (claim: Claim, holder?: Agent): number => renewedAt(claim, holder) + claim.ttl;

export const DEFAULT_TTL = HOUR;

/** An agent that is held only to its lease does not die then. It is signed off, once it holds nothing. */
export const deathTime = (heartbeat: Heartbeat, { seenAt, liveness }: Agent): number =>
  seenAt + (liveness === 'lease' ? Math.max(heartbeat.dead_after_ms, DEFAULT_TTL) : heartbeat.dead_after_ms);

export function showClaim(heartbeat: Heartbeat, claim: Claim, holder: Agent | undefined): LiveClaim {
  const end = leaseEnd(claim, holder);
  const mayDie = holder?.status === 'alive' && holder.liveness === 'heartbeat';
  const freed = heartbeat.auto_release_claims && mayDie ? deathTime(heartbeat, holder) : end;
  return {
    resource: claim.name,
    agent: claim.agent,
    since: isoOf(claim.since),
    expires: isoOf(end),
    freedIfSilent: freed < end ? isoOf(freed) : null,
  };
}

export const namesOf = (resources: readonly Resource[]): string[] => resources.map(({ name }) => name);

const VERBS = { acquired: 'claimed', released: 'released', expired: 'lost' };

/** One event for all that a step did to an agent's claims, or none if that is nothing. */
export function claimEvents(
  change: keyof typeof VERBS,
  agent: string,
  claims: readonly Resource[],
  why = '',
): NewEvent[] {
  if (claims.length === 0) return [];
  const resources = namesOf(claims);
  const message = `${agent} ${VERBS[change]} ${listOf(resources)}${why && `: ${why}`}.`;
  return [{ type: `claim.${change}`, agent, message, data: { resources } }];
}

/** A hook cannot tell which of the helpers on one MCP connection is writing, so their claims count as the host's. */
export const isHeldBy = (names: readonly string[], { agent }: Claim, holder?: Agent): boolean =>
  names.some((name) => name === agent || name === holder?.host);
