import { present } from '../core/collections.ts';
import { sameFile, type Entry, type FileChange, type Snapshot } from '../core/snapshot.ts';
import { withMerger, type Conflict } from './merge.ts';
import type { Repository } from './repository.ts';
import type { Revisions } from './revisions.ts';
import { ON_DISK, diffTrees } from './trees.ts';

/** Whether the base has changed a file too, and in another way. Laying the head's version over it is then no merge. */
export function needsMerging({ before, after }: FileChange, base: Snapshot): boolean {
  const taken = after && after.path !== before?.path ? base.entry(after.path) : undefined;
  if (after && (before?.path ?? after.path) === after.path && sameFile(after, base.entry(after.path))) return false;
  return taken !== undefined || (before !== undefined && !sameFile(before, base.entry(before.path)));
}

/**
 * What git's merge of a head into the base's tip changes there. A conflicted file keeps the head's own change.
 * For the index or the working tree, `uncommittedFrom` is the commit from which `own` leads to that state.
 */
export function mergedChanges(
  repository: Repository,
  { base, head = '', merging }: Revisions,
  own: readonly FileChange[],
  uncommittedFrom?: string,
): Promise<{ changes: FileChange[]; conflicts: string[] }> {
  return withMerger(repository, base.commit, async (merger) => {
    const tip = await repository.snapshot(base.commit);
    // A new file that nothing meets may be huge, and is not hashed.
    const isApart = ({ before, after }: FileChange): boolean =>
      !before && after !== undefined && after.id.startsWith(ON_DISK) && !tip.entry(after.path);
    let theirs = head;
    if (uncommittedFrom !== undefined) {
      const tree = await merger.treeWith(
        uncommittedFrom,
        own.filter((change) => !isApart(change)),
      );
      [theirs = ''] = await merger.commit([{ tree, parents: [head, merging].filter(present) }]);
    }
    const [{ tree, conflicts } = { tree: '', conflicts: [] }] = await merger.merge([[base.commit, theirs]]);
    const merged = await diffTrees(merger.git, base.commit, { commit: tree });
    const changes = [...withHeadVersions(merged, conflicts), ...own.filter(isApart)];

    const stored = new Set(own.flatMap(({ before, after }) => [before?.id, after?.id]));
    const isNew = (entry: Entry): boolean => !stored.has(entry.id) && tip.entry(entry.path)?.id !== entry.id;
    const entries = changes.flatMap(({ before, after }) => [before, after].filter(present));
    await repository.contents.keep(merger.git, entries.filter(isNew));
    return { changes, conflicts: conflicts.map(({ path }) => path) };
  });
}

function withHeadVersions(merged: readonly FileChange[], conflicts: readonly Conflict[]): FileChange[] {
  const conflicted = new Set(conflicts.map(({ path }) => path));
  const outside = (entry?: Entry): Entry | undefined => (entry && !conflicted.has(entry.path) ? entry : undefined);
  return [
    ...merged.map(({ before, after }) => ({ before: outside(before), after: outside(after) })),
    ...conflicts.map(({ ancestor, theirs }) => ({ before: ancestor, after: theirs })),
  ].filter(({ before, after }) => before ?? after);
}
