import { unique } from '../../core/collections.ts';
import { ownNameOf } from '../../git/default-branch.ts';
import type { Repository } from '../../git/repository.ts';
import { NoBase, mergeBases, resolveCommits, resolveRevisions, type Base } from '../../git/revisions.ts';

/** False too where a shallow clone cannot show it. */
export async function contains(repository: Repository, commit: string, ancestor: string): Promise<boolean> {
  if (ancestor === repository.emptyTree) return true;
  try {
    return (await mergeBases(repository, { base: { name: ancestor, commit: ancestor }, head: commit }))[0] === ancestor;
  } catch (error) {
    if (error instanceof NoBase) return false;
    throw error;
  }
}

export interface DefaultBranch {
  /** The remote's, or the local one where agents have landed more on it than was pushed. */
  tip: Base;
  remote?: Base;
  local?: Base;
}

export async function readDefaultBranch(repository: Repository): Promise<DefaultBranch> {
  const { base } = await resolveRevisions(repository);
  const found = { ...base, name: (await ownNameOf(repository, base)) ?? base.name };
  if (!found.name.includes('/')) return { tip: found, local: found };
  const name = found.name.slice(found.name.indexOf('/') + 1);
  const [commit] = await resolveCommits(repository, [`refs/heads/${name}`]);
  const local = commit === undefined ? undefined : { name, commit };
  const isAhead = local && commit !== found.commit && (await contains(repository, local.commit, found.commit));
  return { tip: isAhead ? local : found, remote: found, local };
}

/** The copies of the default branch that have commits which a head lacks. Two, if each has gone its own way. */
export async function readAhead(repository: Repository, head: string): Promise<Base[]> {
  const { tip, local = tip } = await readDefaultBranch(repository);
  const tips = unique([tip, (await contains(repository, tip.commit, local.commit)) ? tip : local]);
  const known = await Promise.all(tips.map(({ commit }) => contains(repository, head, commit)));
  return tips.filter((_, index) => !known[index]);
}
