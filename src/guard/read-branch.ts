import { CannotRun } from '../core/errors.ts';
import { compareUnmerged, look, type Comparison } from '../git/comparison.ts';
import type { Repository } from '../git/repository.ts';
import { resolveRevisions, type Revisions } from '../git/revisions.ts';
import { DEFAULT_POLICY, type Policy } from '../policy/policy.ts';
import { lastValidPolicy } from '../policy/read-policy.ts';
import { readSharedFiles } from '../policy/read-shared.ts';
import { UNKNOWN_BASE, sharedFiles, type SharedFiles } from '../policy/shared.ts';
import type { GuardCache } from './read-cache.ts';

/** The branch's change so far, and the policy that judges it. */
export interface BranchState {
  comparison: Comparison;
  policy: Policy;
  shared: SharedFiles;
  /** Why `check` could not run here. Shared files are closed then, and ordinary work goes on. */
  doubt?: CannotRun;
  /** Absent if the base was not found, so that the head stands in for it. */
  revisions?: Revisions;
}

export async function readBranchState(repository: Repository, cached?: GuardCache): Promise<BranchState> {
  let doubt: CannotRun | undefined;
  const failing =
    <T>(instead: () => T | Promise<T>) =>
    (error: unknown): T | Promise<T> => {
      if (!(error instanceof CannotRun)) throw error;
      doubt ??= error;
      return instead();
    };
  const { comparison, revisions } = await Promise.resolve(cached?.revisions ?? resolveRevisions(repository))
    .then(async (found) => ({ comparison: await compareUnmerged(repository, found), revisions: found }))
    .catch(failing(async () => ({ comparison: await look(repository), revisions: undefined })));
  if (cached && !cached.broken)
    return { comparison, revisions, policy: cached.policy, shared: sharedFiles(cached.policy, cached.onBase), doubt };
  const { judgingPolicy } = await import('../check/commands/check.ts');
  const policy = await judgingPolicy(repository, comparison)
    .catch(failing(() => lastValidPolicy(repository, comparison.base)))
    .catch(failing(() => DEFAULT_POLICY));
  const shared = await readSharedFiles(repository, comparison.base, policy).catch(
    failing(() => sharedFiles(policy, UNKNOWN_BASE)),
  );
  return { comparison, revisions, policy, shared, doubt };
}
