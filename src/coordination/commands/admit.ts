import type { LiveState } from '../../core/live.ts';
import type { Repository } from '../../git/repository.ts';
import { NoBase, resolveRevisions } from '../../git/revisions.ts';
import type { Policy } from '../../policy/policy.ts';
import { BrokenPolicy, lastValidPolicy, readBasePolicy } from '../../policy/read-policy.ts';
import type { Identity } from './caller.ts';
import { coordinatorOf } from './coordinator.ts';
import { stateOf } from './state.ts';
import { admit } from './writes.ts';

/**
 * Throws a `Refusal` if another agent holds one of the paths, work is stopped, or the budget is spent.
 * Paths start at the repository's root. The call is a heartbeat for an agent that the store knows.
 */
export const admitWrites = (
  repository: Repository,
  policy: Policy,
  { paths }: { paths: readonly string[] },
): Promise<void> => admit(coordinatorOf(repository, policy), paths);

/** `admitWrites` for a command, which may be the one that repairs the base's policy or sets up a clone with no base. */
export async function admitCommand(
  repository: Repository,
  identity: Identity | undefined,
  paths: readonly string[],
): Promise<void> {
  const { base } = await resolveRevisions(repository).catch((error: unknown) => {
    if (!(error instanceof NoBase)) throw error;
    return resolveRevisions(repository, { base: repository.checkedOut ?? repository.emptyTree });
  });
  const policy = await readBasePolicy(repository, base).catch((error: unknown) => {
    if (!(error instanceof BrokenPolicy)) throw error;
    return lastValidPolicy(repository, base);
  });
  await admit(coordinatorOf(repository, policy, identity), paths);
}

/** Who holds what, seen by somebody who takes no part. */
export const liveState = (repository: Repository, policy: Policy): Promise<LiveState> =>
  stateOf(coordinatorOf(repository, policy));
