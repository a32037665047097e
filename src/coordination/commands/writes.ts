import { unique } from '../../core/collections.ts';
import { claimEvents, isHeldBy, leaseEnd } from '../leases.ts';
import { overlapping, overlaps } from '../overlap.ts';
import { stopped } from '../refusals.ts';
import { literal, taskOf, type Resource } from '../resource.ts';
import type { Claim } from '../state.ts';
import { dropNotices, noticesFor } from '../store/agents.ts';
import { claimsNear, putClaims } from '../store/claims.ts';
import { ReadOnlyStore } from '../store/read-only.ts';
import { refuseOverBudget, refuseOverlap } from './claims.ts';
import { probeOf } from './resources.ts';
import { transact, type Access, type Transaction } from './transaction.ts';

/** Runs a check that throws to refuse. It joins nobody, and a store that cannot be written does not fail it. */
async function checking(access: Access, check: (transaction: Transaction) => Promise<void>): Promise<void> {
  await transact(access, { heartbeat: 'if-joined', quiet: true, mayUseCopy: true }, async (transaction) => {
    await check(transaction);
    return {};
  }).catch((error: unknown) => {
    if (!(error instanceof ReadOnlyStore)) throw error;
  });
}

/** Refuses writes to paths, given from the root, that the caller may not change now. */
export async function admit(access: Access, paths: readonly string[]): Promise<void> {
  const written = paths.map((path) => literal(path, probeOf(access.repository)));
  await checking(access, async (transaction) => {
    if (written.length === 0) return;
    await refuseOverBudget(transaction);
    await refuseWrites(transaction, written, [access.caller.name]);
  });
}

/** Throws a `Refusal` if another agent holds `task:<slug>` for one of the initiatives. */
export async function refuseClaimedTasks(access: Access, slugs: readonly string[]): Promise<void> {
  const tasks = slugs.map(taskOf);
  await checking(access, async (transaction) => {
    const held = await claimsNear(transaction.store, tasks);
    const others = held.filter((claim) => !isHeldBy([access.caller.name], claim, transaction.agents.get(claim.agent)));
    refuseOverlap(transaction, tasks, others);
  });
}

/** `names` are those under whose claims the caller may write. */
export async function refuseWrites(
  transaction: Transaction,
  written: readonly Resource[],
  names: readonly string[],
): Promise<void> {
  const { store, agents } = transaction;
  const isOwn = (claim: Claim): boolean => isHeldBy(names, claim, agents.get(claim.agent));
  const near = await claimsNear(store, written);
  const finishing = (): boolean =>
    unique(overlapping(written, near.filter(isOwn)).map(([file]) => file)).length === written.length;
  if (store.stop && (store.stop.kind === 'halt' || !finishing())) throw stopped(store.stop);
  refuseOverlap(
    transaction,
    written,
    near.filter((held) => !isOwn(held)),
  );
  if (!store.stop) await retake(transaction, written);
}

/** An agent that was taken for dead and writes under a lease that would still run gets it back, if it is free. */
async function retake({ store, caller: { name } }: Transaction, written: readonly Resource[]): Promise<void> {
  const lost = (await noticesFor(store, name)).filter(
    (notice) =>
      notice.reason === 'died' && leaseEnd(notice) > store.now && written.some((file) => overlaps(file, notice)),
  );
  const rivals = (await claimsNear(store, lost)).filter(({ agent }) => agent !== name);
  const free = lost.filter((notice) => !rivals.some((held) => overlaps(notice, held)));
  await putClaims(
    store,
    free.map((notice) => ({ ...notice, since: store.now })),
  );
  await dropNotices(store, name, free);
  store.publish(...claimEvents('acquired', name, free, 'it is writing there again'));
}
