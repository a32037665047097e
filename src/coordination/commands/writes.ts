import { unique } from '../../core/collections.ts';
import { claimEvents, isHeldBy, leaseEnd } from '../leases.ts';
import { overlapping, overlaps } from '../overlap.ts';
import { stopped } from '../refusals.ts';
import { literal, type Resource } from '../resource.ts';
import type { Claim } from '../state.ts';
import { dropNotices, noticesFor } from '../store/agents.ts';
import { claimsNear, putClaims } from '../store/claims.ts';
import { ReadOnlyStore } from '../store/read-only.ts';
import { refuseOverBudget, refuseOverlap } from './claims.ts';
import { probeOf } from './resources.ts';
import { transact, type Access, type Transaction } from './transaction.ts';

/** Refuses writes to paths, given from the root, that the caller may not change now. */
export async function admit(access: Access, paths: readonly string[]): Promise<void> {
  const written = paths.map((path) => literal(path, probeOf(access.repository)));
  await transact(access, { heartbeat: 'if-joined', quiet: true, mayUseCopy: true }, async (transaction) => {
    if (written.length === 0) return {};
    await refuseOverBudget(transaction);
    await refuseWrites(transaction, written, [access.caller.name]);
    return {};
  }).catch((error: unknown) => {
    if (!(error instanceof ReadOnlyStore)) throw error;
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
