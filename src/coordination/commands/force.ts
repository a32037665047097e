import { authorshipOf } from '../../agents/marks.ts';
import { groupBy, present } from '../../core/collections.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import { clip, listOf, shellWord } from '../../core/text.ts';
import { claimEvents, namesOf } from '../leases.ts';
import { overlapping, overlaps } from '../overlap.ts';
import { forcedByAgent } from '../refusals.ts';
import type { Freed } from '../replies.ts';
import type { Resource } from '../resource.ts';
import type { Claim } from '../state.ts';
import { putNotices } from '../store/agents.ts';
import { claimsNear, dropClaims } from '../store/claims.ts';
import type { Coordinator } from './coordinator.ts';
import { resourcesOf } from './resources.ts';
import { isKnownAgent, transact } from './transaction.ts';

/** A person frees claims, whoever holds them. The event names the person, and each holder is told at its next call. */
export async function forceRelease(
  coordinator: Coordinator,
  { resources, reason = '' }: { resources: string[]; reason?: string },
): Promise<Freed> {
  const { repository, directory, policy, caller } = coordinator;
  const { mark } = authorshipOf({ env: process.env, via: caller.via === 'mcp' ? 'mcp' : undefined }, policy.agents);
  if (mark) throw forcedByAgent(mark, resources);
  if (resources.length === 0)
    throw new CannotRun('--force needs the claims to free.', 'Name them as "governance claims" lists them.');
  const named = resourcesOf(repository, directory, resources);
  const by = caller.named ? caller.name : clip((await repository.git.ask(['config', 'user.name'])) || 'a person', 200);
  const why = clip(reason.trim().replace(/\.$/, ''), 500);
  // The person may stand in the holder's worktree, and must not keep it alive.
  return transact(coordinator, { heartbeat: 'none' }, async (transaction) => {
    const { store } = transaction;
    if (isKnownAgent(transaction)) throw forcedByAgent(`${caller.name} is an agent's name`, resources);
    const near = await claimsNear(store, named);
    const held = new Map(near.map((claim) => [claim.key, claim]));
    const unclaimed = named.filter(({ key }) => !held.has(key));
    const freed = named.map(({ key }) => held.get(key)).filter(present);
    const staying = near.filter((claim) => !freed.includes(claim));
    const [inexact] = overlapping(unclaimed, staying)[0] ?? [];
    if (inexact) throw notAsClaimed(inexact, staying);
    await dropClaims(store, freed);
    await putNotices(
      store,
      freed.map((claim) => ({ ...claim, reason: 'freed' })),
    );
    for (const [agent, claims] of groupBy(freed, (claim) => claim.agent)) {
      const message = `${by} freed ${listOf(namesOf(claims))}, which ${agent} held${why && `: ${why}`}.`;
      for (const event of claimEvents('released', agent, claims))
        store.publish({ ...event, message, data: { ...event.data, forcedBy: by, reason: why || null } });
    }
    return { by, freed: freed.map(({ name, agent }) => ({ resource: name, agent })), unclaimed: namesOf(unclaimed) };
  });
}

function notAsClaimed(resource: Resource, near: readonly Claim[]): Refusal {
  const around = near.filter((claim) => overlaps(resource, claim));
  const holdings = listOf(around.map(({ agent, name }) => `${agent} holds ${name}`));
  return new Refusal(
    `Nobody has claimed ${resource.name} itself: ${holdings}. Nothing was freed.`,
    `Free a claim as it was made, from the repository's root: governance release --force ${namesOf(around).slice(0, 10).map(shellWord).join(' ')}`,
  );
}
