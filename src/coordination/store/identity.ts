import { CannotRun } from '../../core/errors.ts';
import { digest } from '../../core/hash.ts';
import { clip } from '../../core/text.ts';
import { realLocation } from '../../git/location.ts';
import { Repository } from '../../git/repository.ts';
import { databaseUrl, worktreeName, type Worktree } from './presence.ts';
import { hostName } from './processes.ts';

/** "host/owner/name" for a remote on a network, whatever its protocol, port and credentials. */
export function remoteName(remote: string): string | undefined {
  const url = URL.parse(remote.replace(/^([^/\\:]{2,}):(?!\/\/)/, 'ssh://$1/'));
  if (!url?.hostname) return undefined;
  return `${url.hostname}/${url.pathname.replace(/^\/+|(\.git)?\/*$/g, '')}`.toLowerCase();
}

/** The name under which every clone of a repository finds the same rows in a shared database. */
export async function repositoryName(worktree: Worktree): Promise<string> {
  const repository =
    worktree instanceof Repository
      ? worktree
      : new Repository([worktree.root, worktree.gitDirectory, worktree.commonDirectory]);
  const name =
    process.env.GOVERNANCE_REPOSITORY ||
    remoteName((await repository.git.ask(['remote', 'get-url', 'origin'])) ?? '') ||
    (repository.shallow ? '' : await repository.git.ask(['rev-list', '--first-parent', '--max-parents=0', 'HEAD']));
  // The name is part of every index entry, whose size PostgreSQL limits.
  if (name) return name.length > 150 ? `${clip(name, 130)}${digest(name)}` : name;
  throw new CannotRun(
    'This clone has no origin on a network and no first commit, so the shared database cannot tell which repository it is.',
    'Set GOVERNANCE_REPOSITORY to the same name on every machine.',
  );
}

/** The name of an agent that gives none. A shared database also needs to know which clone its worktree is in. */
export function worktreeAgent(worktree: Worktree): string {
  if (!databaseUrl()) return worktreeName(worktree);
  return `${worktreeName(worktree)}@${hostName()}-${digest(realLocation(worktree.commonDirectory)).slice(0, 6)}`;
}
