import os from 'node:os';
import path from 'node:path';
import { CannotRun } from '../../core/errors.ts';
import { digest } from '../../core/hash.ts';
import { clip } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { databaseUrl } from './presence.ts';

/** "host/owner/name" for a remote on a network, whatever its protocol, port and credentials. */
export function remoteName(remote: string): string | undefined {
  const url = URL.parse(remote.replace(/^([^/\\:]{2,}):(?!\/\/)/, 'ssh://$1/'));
  if (!url?.hostname) return undefined;
  return `${url.hostname}/${url.pathname.replace(/^\/+|(\.git)?\/*$/g, '')}`.toLowerCase();
}

/** The name under which every clone of a repository finds the same rows in a shared database. */
export async function repositoryName(repository: Repository): Promise<string> {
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

/** Git's own name for a worktree is unique in its clone. A shared database also needs to know which clone. */
export function worktreeAgent({ gitDirectory, commonDirectory }: Repository): string {
  const worktree = gitDirectory === commonDirectory ? 'main-worktree' : `worktrees/${path.basename(gitDirectory)}`;
  return databaseUrl() ? `${worktree}@${os.hostname()}-${digest(commonDirectory).slice(0, 6)}` : worktree;
}
