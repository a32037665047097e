import { ensure } from '../core/collections.ts';
import { overlay, type Entry, type Snapshot } from '../core/snapshot.ts';
import type { ListedChange, PairConflict } from './facts.ts';
import { planMerge, type EditedByBoth } from './plan.ts';
import { withoutCommitId, type Landing, type Landings } from './read-landings.ts';
import { quoteConflicts, type Attempt } from './read-quotes.ts';
import { provenApart } from './read-renames.ts';
import type { Both } from './report.ts';
import type { Workspace } from './workspace.ts';

const versionOf = ({ id, executable }: Entry): string => `${id}${executable ? 'x' : ''}`;

/** The same for the two orders of one merge, which conflict alike. */
const keyOf = ({ path, ancestor, ours, theirs }: EditedByBoth): string =>
  [versionOf(ancestor), ...[ours, theirs].map(versionOf).sort(), path].join();

/** Asks git about each attempt: about just the files that both edit where that settles it, and else about the commits. */
async function merge(workspace: Workspace, landings: Landings, attempts: readonly Attempt[]): Promise<void> {
  const [merger, baseFiles] = [await workspace.merger(), await workspace.baseFiles()];
  const landed = new Map<Landing, Snapshot>();
  const landedFiles = (landing: Landing): Snapshot =>
    ensure(landed, landing, () => {
      const [files, folders] = [overlay(baseFiles, landing.files), new Map<string, boolean>()];
      return { ...files, isDirectory: (path) => ensure(folders, path, () => files.isDirectory(path)) };
    });
  const plans = attempts.map(({ landings: [first, second] }) => {
    if (first.work.firstCommits.some((commit) => second.work.firstCommits.includes(commit))) return undefined;
    // What the first leaves as the base has it is known to merge.
    return planMerge(second.work, landedFiles(first))?.edited.filter(
      ({ path, ours }) => versionOf(ours) !== versionOf(baseFiles.entry(path) ?? { ...ours, id: '' }),
    );
  });

  const files = [...new Map(plans.flatMap((plan) => plan ?? []).map((file) => [keyOf(file), file])).values()];
  const results = await merger.mergeFiles(files);
  const merged = new Map(files.map((file, index) => [keyOf(file), { ours: file.ours.id, ...results[index] }]));
  for (const [index, attempt] of attempts.entries()) {
    for (const file of plans[index] ?? []) {
      const { clean, entry, ours } = merged.get(keyOf(file)) ?? {};
      if (!clean)
        (attempt.conflicts ??= []).push({ ...file, marked: entry?.id ?? '', mirrored: ours !== file.ours.id });
    }
  }

  const doubtful = attempts.filter((_, index) => !plans[index]);
  const apart = await provenApart(
    workspace,
    doubtful.map((attempt) => attempt.landings),
  );
  const unplanned = doubtful.filter((_, index) => !apart[index]);
  const commits = await landings.commitsOf(unplanned.map(({ changes }) => changes[0]));
  const merges = await merger.merge(unplanned.map((one, index) => [commits[index] ?? '', one.landings[1].head]));
  for (const [index, { clean, conflicts, tree }] of merges.entries()) {
    if (clean) continue;
    (unplanned[index] as Attempt).conflicts = conflicts.map((conflict) => ({
      ...conflict,
      path: withoutCommitId(conflict.path),
      marked: `${tree}:${conflict.path}`,
    }));
  }
}

/** Merges pairs of changes in both orders. Each must merge cleanly into the base. False stands for no conflict. */
export async function readPairs(
  workspace: Workspace,
  landings: Landings,
  pairs: readonly Both<ListedChange>[],
): Promise<(PairConflict | false)[]> {
  const landed = await landings.of(pairs.flat());
  const attempts = pairs.map(([a, b], index): Both<Attempt> => {
    const [ofA, ofB] = landed.slice(index * 2, index * 2 + 2) as Both<Landing>;
    return [
      { changes: [a, b], landings: [ofA, ofB] },
      { changes: [b, a], landings: [ofB, ofA] },
    ];
  });
  await merge(workspace, landings, attempts.flat());

  return quoteConflicts(workspace, attempts);
}
