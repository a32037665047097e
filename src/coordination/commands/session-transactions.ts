import { groupBy } from '../../core/collections.ts';
import type { LiveClaim } from '../../core/live.ts';
import { DEFAULT_TTL, claimEvents } from '../leases.ts';
import { overlaps } from '../overlap.ts';
import { DEFAULT_RUN } from '../state.ts';
import { putAgents } from '../store/agents.ts';
import { claimsMadeIn, claimsNear, claimsOf, dropClaims, putClaims } from '../store/claims.ts';
import { LiveFiles } from '../store/live-files.ts';
import { ReadOnlyStore } from '../store/read-only.ts';
import { observe } from '../ties.ts';
import { chargeReading } from './charge.ts';
import { giveUp, refuseOverBudget, showHeld } from './claims.ts';
import { signOff } from './heartbeat.ts';
import { initiativeIn } from './resources.ts';
import type { IdentifiedCall } from './sessions.ts';
import { beat, runOf, transact, type Transaction } from './transaction.ts';
import { refuseWrites } from './writes.ts';

/** A transaction that begins by charging a call's usage. If the store is out of reach, that waits in its files. */
async function withUsage<T extends object>(
  call: IdentifiedCall,
  work: (transaction: Transaction) => Promise<T>,
): Promise<T> {
  const { repository, caller, usage, initiatives } = call;
  let account = {
    agent: caller.name,
    run: caller.run ?? DEFAULT_RUN,
    initiative: initiativeIn(repository, initiatives, []),
  };
  const heartbeat = usage.length > 0 ? 'join' : 'if-joined';
  try {
    return await transact(call, { heartbeat, quiet: true, mayUseCopy: true }, async (transaction) => {
      const { store, policy, charged } = transaction;
      await takeClaimsAlong(transaction);
      const held = usage.length > 0 ? await claimsOf(store, caller.name) : [];
      account = {
        agent: caller.name,
        run: runOf(transaction),
        initiative: initiativeIn(repository, initiatives, held),
      };
      for (const meter of usage)
        charged.set(meter.key, (await chargeReading(store, policy, { ...meter, ...account })).charged);
      return work(transaction);
    });
  } finally {
    const { readings } = new LiveFiles(repository);
    for (const meter of usage) readings.leave({ ...meter, ...account });
  }
}

/** An agent that has moved into another worktree has that one's name now, and keeps what it claimed before. */
async function takeClaimsAlong(transaction: Transaction): Promise<void> {
  const { store, caller, agents } = transaction;
  const { conversation, session } = caller.sign ?? {};
  // It is only visiting a worktree in which another client works.
  if (
    !conversation ||
    agents
      .get(caller.name)
      ?.ties.some((tie) => tie.session !== session && transaction.observations.stateOf(tie) === 'running')
  )
    return;
  const left = (await claimsMadeIn(store, conversation)).filter(({ agent }) => agent !== caller.name);
  const staying = (await claimsNear(store, left)).filter(
    (held) => held.conversation !== conversation && held.agent !== caller.name,
  );
  const moving = left.filter((claim) => !staying.some((held) => overlaps(claim, held)));
  if (moving.length === 0) return;
  await beat(transaction);
  await dropClaims(store, moving);
  await putClaims(
    store,
    moving.map((claim) => ({ ...claim, agent: caller.name })),
  );
  for (const [agent, claims] of groupBy(moving, (claim) => claim.agent)) {
    store.publish(
      ...claimEvents('released', agent, claims, `it has moved to ${caller.name}`),
      ...claimEvents('acquired', caller.name, claims, `it has moved from ${agent}`),
    );
  }
}

export async function recordInStore(call: IdentifiedCall, { refuses }: { refuses: boolean }): Promise<void> {
  await withUsage(call, async (transaction) => {
    if (refuses) await refuseOverBudget(transaction);
    if (call.written.length > 0) await refuseWrites(transaction, call.written, call.names);
    return {};
  }).catch((error: unknown) => {
    if (!(error instanceof ReadOnlyStore)) throw error;
  });
}

export async function startInStore(call: IdentifiedCall): Promise<LiveClaim[]> {
  const { claims } = await withUsage(call, async (transaction) => ({
    claims: (await claimsOf(transaction.store, call.caller.name)).map((held) => showHeld(transaction, held)),
  }));
  return claims;
}

/** Where another session works under the same name, only this one's own claims go. */
export async function endInStore(call: IdentifiedCall): Promise<void> {
  const { session = '' } = call.sign;
  await withUsage(call, async (transaction) => {
    const { store, policy, agents, observations } = transaction;
    const signs = observations.signs.filter((sign) => sign.session !== session);
    const why = 'its session has ended';
    await giveUp(transaction, await claimsMadeIn(store, session), why);
    for (const before of [...agents.values()]) {
      const { name } = before;
      const isCaller = name === call.caller.name;
      if (!isCaller && !before.ties.some((tie) => tie.session === session)) continue;
      const ties = before.ties.filter((tie) => tie.session !== session);
      const agent = observe(policy, { ...before, ties }, { ...observations, signs });
      const isShared =
        agent.ties.some((tie) => observations.stateOf(tie) !== 'ended') ||
        signs.some((sign) => sign.agent === name && sign.session && !sign.tie && sign.at > store.now - DEFAULT_TTL);
      const held = await claimsOf(store, name);
      if (isShared || (!isCaller && held.length > 0)) {
        agents.set(name, agent);
        await putAgents(store, [agent]);
      } else {
        await giveUp(transaction, held, why);
        await signOff(transaction, name);
      }
    }
    return {};
  });
}
