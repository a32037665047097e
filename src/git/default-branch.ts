import type { Repository } from './repository.ts';
import type { Base } from './revisions.ts';

/** The name of the branch that a base such as "origin/HEAD" stands for. */
export const ownNameOf = async ({ git }: Repository, { name }: Base): Promise<string | undefined> =>
  name.endsWith('/HEAD') ? git.ask(['rev-parse', '--abbrev-ref', name]) : name;

/** Whether a branch is the base itself, or the local copy of it. */
export async function isBaseBranch(repository: Repository, base: Base, branch: string | undefined): Promise<boolean> {
  if (branch === undefined) return false;
  const name = await ownNameOf(repository, base);
  return name === branch || name?.replace(/^[^/]+\//, '') === branch;
}
