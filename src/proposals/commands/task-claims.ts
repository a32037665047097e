import type { Identity } from '../../coordination/commands/caller.ts';
import { refuseOverlap } from '../../coordination/commands/claims.ts';
import { coordinatorOf } from '../../coordination/commands/coordinator.ts';
import { transact } from '../../coordination/commands/transaction.ts';
import { isHeldBy } from '../../coordination/leases.ts';
import { taskOf } from '../../coordination/resource.ts';
import { claimsNear } from '../../coordination/store/claims.ts';
import { ReadOnlyStore } from '../../coordination/store/read-only.ts';
import type { Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';

/** Throws a `Refusal` if another agent holds `task:<slug>` for one of the initiatives. */
export async function refuseClaimedTasks(
  repository: Repository,
  policy: Policy,
  slugs: readonly string[],
  identity?: Identity,
): Promise<void> {
  const tasks = slugs.map(taskOf);
  const access = coordinatorOf(repository, policy, identity);
  await transact(access, { heartbeat: 'if-joined', quiet: true, mayUseCopy: true }, async (transaction) => {
    const held = await claimsNear(transaction.store, tasks);
    const others = held.filter((claim) => !isHeldBy([access.caller.name], claim, transaction.agents.get(claim.agent)));
    refuseOverlap(transaction, tasks, others);
    return {};
  }).catch((error: unknown) => {
    if (!(error instanceof ReadOnlyStore)) throw error;
  });
}
