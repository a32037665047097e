import { filesOf, type Edits } from '../../git/journal.ts';
import type { Repository } from '../../git/repository.ts';
import { withWriteLock } from '../../git/write-lock.ts';
import { hasStore } from '../store/presence.ts';
import type { Identity } from './caller.ts';

export interface WriteOptions {
  /** Takes no lock, and writes nothing. */
  dryRun?: boolean;
  /** Who is calling. The default is what the environment and the worktree say. */
  identity?: Identity;
}

/** Makes all of the edits or none. Paths start at the repository's root. */
export type Write = (edits: Edits) => Promise<void>;

/**
 * The one way in which a command changes files. `work` has the worktree to itself from its first read. The guard does
 * not see these writes, so claims, stops and budgets are enforced here.
 */
export function writing<T>(
  repository: Repository,
  { dryRun, identity }: WriteOptions,
  work: (write: Write) => Promise<T>,
): Promise<T> {
  const admit: Write = async (edits) => {
    // Hooks in the git directory are nobody's to claim.
    const paths = filesOf(edits).filter((file) => !/^\.(\.|git)\//.test(file));
    if (paths.length > 0 && hasStore(repository.stateDirectory))
      await (await import('./admit.ts')).admitCommand(repository, identity, paths);
  };
  if (dryRun) return work(admit);
  return withWriteLock(repository, (write) =>
    work(async (edits) => {
      await admit(edits);
      write(edits);
    }),
  );
}
