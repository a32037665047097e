// What history says about a target that is not there.
import { ensure } from '../../core/collections.ts';
import type { History, Revision } from '../../core/history.ts';
import { parentsOf } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { deletesWhole, type Proposal } from '../proposal.ts';
import type { Birth } from './recommend.ts';
import type { ProposalTarget, SharedTarget } from './shared-targets.ts';

export interface Past {
  history: History;
  births: ReadonlyMap<Proposal, Birth>;
}

const removals = new WeakMap<History, Map<string, Revision>>();

/** The newest removal of each file, and of any file under each directory. */
function removalsIn(history: History): Map<string, Revision> {
  const found = removals.get(history) ?? new Map<string, Revision>();
  if (removals.has(history)) return found;
  for (const revision of history.revisions) {
    const { before, after } = revision;
    if (!before || before.path === after?.path) continue;
    for (const path of [before.path, ...parentsOf(before.path)]) ensure(found, path, () => revision);
  }
  removals.set(history, found);
  return found;
}

/** The commit that took away a target that is not there now, if that was after its proposal was first committed. */
export function removalOf({ proposal, target }: ProposalTarget, { history, births }: Past): Revision | undefined {
  const born = births.get(proposal)?.order;
  const last = born === undefined ? undefined : removalsIn(history).get(target.path);
  return last && last.order <= (born ?? 0) ? last : undefined;
}

const has = (snapshot: Snapshot, path: string): boolean =>
  snapshot.entry(path) !== undefined || snapshot.isDirectory(path);

/**
 * Once a deletion is done, there is nothing left to fight over: only those that would create the path can still clash.
 * A path that has never been there is not gone, since one proposal may delete what another is about to bring.
 */
export function withoutDoneDeletions(
  shared: SharedTarget,
  past: Past,
  before: Snapshot,
  after: Snapshot,
): SharedTarget {
  const isDone = (named: ProposalTarget): boolean => {
    const { path, pin, wide } = named.target;
    if (!deletesWhole(named.target) || wide === 'glob' || has(after, path)) return false;
    return pin !== undefined || has(before, path) || removalOf(named, past) !== undefined;
  };
  return shared.namedBy.some(isDone)
    ? { ...shared, namedBy: shared.namedBy.filter(({ target }) => target.op === 'create') }
    : shared;
}
