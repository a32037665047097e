import { present, unique } from '../../core/collections.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import type { LiveClaim } from '../../core/live.ts';
import { listOf, shellWord } from '../../core/text.ts';
import { claimEvents, namesOf, showClaim } from '../leases.ts';
import { overlapping, overlaps } from '../overlap.ts';
import { overBudget, stopped, taken, type Clash } from '../refusals.ts';
import type { Holding, Released } from '../replies.ts';
import type { Resource } from '../resource.ts';
import type { Claim } from '../state.ts';
import { claimsNear, claimsOf, dropClaims, putClaims } from '../store/claims.ts';
import { HOUR, isoOf, parseTtl } from '../time.ts';
import { resourcesOf } from './caller.ts';
import { runOf, spent, takeTurn, type Authority, type Told, type Turn } from './transaction.ts';

export const shown = ({ policy, agents }: Turn, held: Claim): LiveClaim =>
  showClaim(policy.heartbeat, held, agents.get(held.agent));

export function refuseOverlap(turn: Turn, wanted: readonly Resource[], others: readonly Claim[]): void {
  const clashes = overlapping(wanted, others).map(([{ name }, held]): Clash => ({
    wanted: name,
    held: shown(turn, held),
  }));
  const { caller, ledger } = turn;
  if (clashes.length > 0) throw taken(clashes, isoOf(ledger.now), caller.named ? undefined : caller.name);
}

export async function refuseOverBudget(turn: Turn): Promise<void> {
  for (const name of unique([runOf(turn), turn.caller.run].filter(present))) {
    const run = await spent(turn, name);
    if (run) throw overBudget(run);
  }
}

/** Takes all of the resources or none. */
export async function claim(
  authority: Authority,
  request: { resources: string[]; ttl?: string },
): Promise<Told<Holding>> {
  const wanted = resourcesOf(authority.repository, authority.directory, request.resources);
  const ttl = request.ttl === undefined ? undefined : parseTtl(request.ttl);
  const agent = authority.caller.name;
  return takeTurn(authority, { as: 'join' }, async (turn) => {
    const { ledger } = turn;
    await refuseOverBudget(turn);
    if (ledger.stop) throw stopped(ledger.stop);
    const near = await claimsNear(ledger, wanted);
    refuseOverlap(
      turn,
      wanted,
      near.filter((held) => held.agent !== agent),
    );
    const own = new Map(near.map((held) => [held.key, held]));
    const claims = wanted.map((resource): Claim => {
      const before = own.get(resource.key);
      return { ...resource, agent, since: before?.since ?? ledger.now, ttl: ttl ?? before?.ttl ?? HOUR };
    });
    await putClaims(ledger, claims);
    ledger.publish(
      ...claimEvents(
        'acquired',
        agent,
        claims.filter(({ key }) => !own.has(key)),
      ),
    );
    return { agent, now: isoOf(ledger.now), claims: claims.map((held) => shown(turn, held)) };
  });
}

export async function release(
  authority: Authority,
  { resources = [], all = false }: { resources?: string[]; all?: boolean },
): Promise<Told<Released>> {
  if (all === resources.length > 0) {
    throw new CannotRun('It is not clear what to release.', 'Either name the claims, or ask for all of yours (--all).');
  }
  const named = resourcesOf(authority.repository, authority.directory, resources);
  const agent = authority.caller.name;
  return takeTurn(authority, { as: 'visit' }, async (turn) => {
    if (all) return { agent, released: await giveUp(turn, await claimsOf(turn.ledger, agent)), unclaimed: [] };
    const near = await claimsNear(turn.ledger, named);
    const own = new Map(near.filter((held) => held.agent === agent).map((held) => [held.key, held]));
    const unclaimed = named.filter(({ key }) => !own.has(key));
    const [blocked] = overlapping(unclaimed, near)[0] ?? [];
    if (blocked)
      throw notYours(
        agent,
        blocked,
        near.filter((held) => overlaps(blocked, held)),
      );
    const released = await giveUp(turn, named.map(({ key }) => own.get(key)).filter(present));
    return { agent, released, unclaimed: namesOf(unclaimed) };
  });
}

function notYours(agent: string, { name }: Resource, around: readonly Claim[]): Refusal {
  const own = namesOf(around.filter((held) => held.agent === agent));
  const holdings = listOf(around.map((held) => `${held.agent} holds ${held.name}`));
  return new Refusal(
    `${agent} has no claim on ${name} itself: ${holdings}. Nothing was released.`,
    own.length > 0
      ? `Release a claim as it was made: "governance release ${own.slice(0, 3).map(shellWord).join(' ')}".`
      : 'Only its holder releases a claim. Ask it, or wait for the expiry that "governance claims" shows.',
  );
}

export async function giveUp({ ledger, caller }: Turn, claims: readonly Claim[]): Promise<string[]> {
  await dropClaims(ledger, claims);
  ledger.publish(...claimEvents('released', caller.name, claims));
  return namesOf(claims);
}
