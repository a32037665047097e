import { sameFile } from '../core/snapshot.ts';
import type { Repository } from '../git/repository.ts';
import { isProposalFile } from '../initiatives/discover.ts';
import { compare, type Comparison } from './comparison.ts';

/**
 * The files that would land differently from how they would with the commit that a reviewer saw. Content is compared
 * and dates are not, so a rebase or a merge from the base changes nothing and a backdated commit hides nothing.
 */
export async function changedSinceReview(repository: Repository, now: Comparison, reviewed: string): Promise<string[]> {
  if (reviewed === now.head) return [];
  const then = await compare(repository, { base: now.base, head: reviewed }, 'commit');
  const shown = new Map(then.own.map(({ after }) => [after?.path, after]));
  return [...new Set([...then.touched, ...now.touched])].filter((path) => {
    const landing = now.after.entry(path);
    // Nobody has seen how a conflict was resolved, even if it was by dropping the base's side.
    if (then.conflicts.includes(path) && !now.conflicts.includes(path)) return true;
    // To approve a proposal is to approve all of its text, and anybody may rewrite a pending one on the base.
    return !sameFile(landing, then.after.entry(path)) || (isProposalFile(path) && !sameFile(landing, shown.get(path)));
  });
}
