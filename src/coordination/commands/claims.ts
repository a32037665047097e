import { groupBy, present, unique } from '../../core/collections.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import type { LiveClaim } from '../../core/live.ts';
import { listOf, shellWord } from '../../core/text.ts';
import { DEFAULT_TTL, claimEvents, namesOf, showClaim } from '../leases.ts';
import { overlapping, overlaps } from '../overlap.ts';
import { overBudget, stopped, taken, type Clash } from '../refusals.ts';
import type { Holding, Released } from '../replies.ts';
import type { Resource } from '../resource.ts';
import type { Claim } from '../state.ts';
import { claimsNear, claimsOf, dropClaims, putClaims } from '../store/claims.ts';
import { latestOf } from '../ties.ts';
import { isoOf, parseTtl } from '../time.ts';
import type { Coordinator } from './coordinator.ts';
import { resourcesOf } from './resources.ts';
import { runIfSpent, runOf, transact, type WithNotices, type Transaction } from './transaction.ts';

export const showHeld = ({ policy, agents }: Transaction, held: Claim): LiveClaim =>
  showClaim(policy.heartbeat, held, agents.get(held.agent));

export function refuseOverlap(transaction: Transaction, wanted: readonly Resource[], others: readonly Claim[]): void {
  const clashes = overlapping(wanted, others).map(([{ name }, held]): Clash => ({
    wanted: name,
    held: showHeld(transaction, held),
  }));
  const { caller, store } = transaction;
  if (clashes.length > 0) throw taken(clashes, isoOf(store.now), caller.named ? undefined : caller.name);
}

export async function refuseOverBudget(transaction: Transaction): Promise<void> {
  for (const name of unique([runOf(transaction), transaction.caller.run].filter(present))) {
    const run = await runIfSpent(transaction, name);
    if (run) throw overBudget(run);
  }
}

/** Takes all of the resources or none. */
export async function claim(
  coordinator: Coordinator,
  request: { resources: string[]; ttl?: string },
): Promise<WithNotices<Holding>> {
  const wanted = resourcesOf(coordinator.repository, coordinator.directory, request.resources);
  const ttl = request.ttl === undefined ? undefined : parseTtl(request.ttl);
  const agent = coordinator.caller.name;
  return transact(coordinator, { heartbeat: 'join' }, async (transaction) => {
    const { store } = transaction;
    await refuseOverBudget(transaction);
    if (store.stop) throw stopped(store.stop);
    const near = await claimsNear(store, wanted);
    refuseOverlap(
      transaction,
      wanted,
      near.filter((held) => held.agent !== agent),
    );
    const own = new Map(near.map((held) => [held.key, held]));
    // The guard has just seen the command or the tool call that asks for this.
    const conversation = latestOf(transaction.observations.signs.filter((sign) => sign.agent === agent))?.conversation;
    const claims = wanted.map((resource): Claim => {
      const before = own.get(resource.key);
      return {
        ...resource,
        agent,
        since: before?.since ?? store.now,
        ttl: ttl ?? before?.ttl ?? DEFAULT_TTL,
        conversation,
      };
    });
    await putClaims(store, claims);
    store.publish(
      ...claimEvents(
        'acquired',
        agent,
        claims.filter(({ key }) => !own.has(key)),
      ),
    );
    return { agent, now: isoOf(store.now), claims: claims.map((held) => showHeld(transaction, held)) };
  });
}

export async function release(
  coordinator: Coordinator,
  { resources = [], all = false }: { resources?: string[]; all?: boolean },
): Promise<WithNotices<Released>> {
  if (all === resources.length > 0) {
    throw new CannotRun('It is not clear what to release.', 'Either name the claims, or ask for all of yours (--all).');
  }
  const named = resourcesOf(coordinator.repository, coordinator.directory, resources);
  const agent = coordinator.caller.name;
  return transact(coordinator, { heartbeat: 'if-joined' }, async (transaction) => {
    if (all)
      return { agent, released: await giveUp(transaction, await claimsOf(transaction.store, agent)), unclaimed: [] };
    const near = await claimsNear(transaction.store, named);
    const own = new Map(near.filter((held) => held.agent === agent).map((held) => [held.key, held]));
    const unclaimed = named.filter(({ key }) => !own.has(key));
    const [blocked] = overlapping(unclaimed, near)[0] ?? [];
    if (blocked)
      throw notYours(
        agent,
        blocked,
        near.filter((held) => overlaps(blocked, held)),
      );
    const released = await giveUp(transaction, named.map(({ key }) => own.get(key)).filter(present));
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
      : 'Ask its holder to release it, or wait for the expiry that "governance claims" shows. A person may free it with --force.',
  );
}

export async function giveUp({ store }: Transaction, claims: readonly Claim[], why?: string): Promise<string[]> {
  await dropClaims(store, claims);
  for (const [agent, own] of groupBy(claims, (held) => held.agent))
    store.publish(...claimEvents('released', agent, own, why));
  return namesOf(claims);
}
