import type { Repository } from './repository.ts';
import type { Base } from './revisions.ts';

/** Whether a branch is the base itself, or the local copy of it. */
export async function isBaseBranch({ git }: Repository, base: Base, branch: string | undefined): Promise<boolean> {
  if (branch === undefined) return false;
  const name = base.name.endsWith('/HEAD') ? await git.ask(['rev-parse', '--abbrev-ref', base.name]) : base.name;
  return name === branch || name?.replace(/^[^/]+\//, '') === branch;
}
