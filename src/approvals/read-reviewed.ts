import { overlay, sameFile, touchedPaths, type Entry } from '../core/snapshot.ts';
import type { Comparison } from '../git/comparison.ts';
import { withMerger } from '../git/merge.ts';
import type { Repository } from '../git/repository.ts';
import { mergeBases } from '../git/revisions.ts';
import { diffTrees } from '../git/trees.ts';
import { isProposalFile } from '../proposals/discover.ts';
import { mayBeRun } from './coverage.ts';

const isSame = (a?: Entry, b?: Entry): boolean =>
  sameFile(a, a && b && !mayBeRun(a.path) ? { ...b, executable: a.executable } : b);

/** What a pull request showed: the difference between its head and a commit where that left its base. */
export interface Shown {
  head: string;
  /** With several merge bases it may have shown the difference from any of them. */
  forks: readonly string[];
}

/**
 * The files that would land differently if just the difference that was shown were merged into the base. Content is
 * compared, so a rebase or a merge from the base changes nothing and a backdated commit hides nothing.
 */
export async function changedSinceShown(repository: Repository, now: Comparison, shown: Shown): Promise<string[]> {
  const { base, head, before, after } = now;
  const [only, ...more] = shown.forks;
  if (shown.head === head && more.length === 0 && (await mergeBases(repository, { base, head })).join() === only)
    return [];
  const reviewed = await repository.snapshot(shown.head);
  const isAsReviewed = (path: string): boolean => isSame(after.entry(path), reviewed.entry(path));
  // To approve a proposal, or a file's arrival, is to approve all of its text. Anybody may have rewritten that on the
  // base, as a pending proposal or under a name that is not shared.
  const isWhole = (path: string): boolean => isProposalFile(path) || !before.entry(path);
  const changed = new Set([...now.touched].filter((path) => isWhole(path) && !isAsReviewed(path)));

  await withMerger(repository, base.commit, async (merger) => {
    // The base's files on top of a fork make git take that fork for the merge base.
    const tree = (await merger.git.text(['rev-parse', `${base.commit}^{tree}`])).trim();
    const bases = await merger.commit(shown.forks.map((fork) => ({ tree, parents: [fork] })));
    for (const merged of await merger.merge(bases.map((commit) => [commit, shown.head]))) {
      const changes = await diffTrees(merger.git, base.commit, { commit: merged.tree });
      const expected = overlay(before, changes);
      const conflicts = new Set(merged.conflicts.map(({ path }) => path));
      for (const path of new Set([...touchedPaths(changes), ...conflicts, ...now.touched])) {
        // Nobody has seen how a conflict was resolved, even if it was by dropping the base's side.
        const same = conflicts.has(path)
          ? now.conflicts.includes(path) && isAsReviewed(path)
          : isSame(after.entry(path), expected.entry(path));
        if (!same) changed.add(path);
      }
    }
  });
  return [...changed];
}

/** The proposals and renamed files that the base has changed too since the head left it. */
export const outdatedFiles = ({ own, before: tip }: Comparison): string[] =>
  own.flatMap(({ before, after }) =>
    before &&
    after &&
    (isProposalFile(after.path) || after.path !== before.path) &&
    (tip.entry(before.path)?.id ?? before.id) !== before.id
      ? after.path
      : [],
  );
