import { ensure } from '../core/collections.ts';
import { overlay, sameFile, type Entry, type Snapshot } from '../core/snapshot.ts';
import { mayConflict, mergeFiles, type MergedFile } from '../git/merge-files.ts';
import type { Merged, Merger } from '../git/merge.ts';
import { allEnded } from '../git/parallel.ts';
import type { ListedChange, PairConflict } from './facts.ts';
import { planMerge, splitFolders, type EditedByBoth } from './plan.ts';
import { withoutCommitId, type Landing, type Landings } from './read-landings.ts';
import { quoteConflicts, type Attempt } from './read-quotes.ts';
import { provenApart } from './read-renames.ts';
import type { Both } from './report.ts';
import type { Search } from './read-search.ts';

const versionOf = ({ id, executable }: Entry): string => `${id}${executable ? 'x' : ''}`;

/** The same for the two orders of one merge, which conflict alike. */
const keyOf = ({ path, ancestor, ours, theirs }: EditedByBoth): string =>
  [versionOf(ancestor), ...[ours, theirs].map(versionOf).sort(), path].join();

/** For each attempt, the files whose merge settles it, or undefined if git must merge the commits. */
function plansFor(attempts: readonly Attempt[], base: Snapshot): (EditedByBoth[] | undefined)[] {
  const landed = new Map<Landing, Snapshot>();
  const landedFiles = (landing: Landing): Snapshot =>
    ensure(landed, landing, () => {
      const [files, folders] = [overlay(base, landing.files), new Map<string, boolean>()];
      return { ...files, isDirectory: (path) => ensure(folders, path, () => files.isDirectory(path)) };
    });
  return attempts.map(({ landings: [first, second] }) => {
    if (first.work.firstCommits.some((commit) => second.work.firstCommits.includes(commit))) return undefined;
    // What the first leaves as the base has it is known to merge.
    return planMerge(second.work, landedFiles(first))?.edited.filter(
      ({ path, ours }) => !sameFile(ours, base.entry(path)),
    );
  });
}

async function tryFiles(
  merger: Merger,
  attempts: readonly Attempt[],
  plans: ReturnType<typeof plansFor>,
): Promise<void> {
  const edited = new Map(plans.flatMap((plan) => plan ?? []).map((file) => [keyOf(file), file]));
  const files = await mayConflict(merger, [...edited.values()]);
  const results = await mergeFiles(merger, files);
  const merged = new Map(files.map((file, index) => [keyOf(file), { file, ...(results[index] as MergedFile) }]));
  for (const [index, attempt] of attempts.entries()) {
    for (const file of plans[index] ?? []) {
      const result = merged.get(keyOf(file));
      if (!result || result.clean) continue;
      (attempt.conflicts ??= []).push({
        ...file,
        marked: result.entry.id,
        mirrored: result.file.ours.id !== file.ours.id,
      });
    }
  }
}

async function tryCommits(search: Search, landings: Landings, doubtful: readonly Attempt[]): Promise<void> {
  const [merger, base] = [await search.merger(), await search.baseFiles()];
  const apart = await provenApart(
    search,
    doubtful.map((attempt) => attempt.landings),
  );
  const attempts = doubtful.filter((_, index) => !apart[index]);
  const commits = await landings.commitsOf(attempts.map(({ changes }) => changes[0]));
  const merges = await merger.merge(attempts.map((one, index) => [commits[index] ?? '', one.landings[1].head]));
  for (const [index, attempt] of attempts.entries()) {
    const { clean, conflicts, tree } = merges[index] as Merged;
    if (clean) continue;
    const works = attempt.landings.map(({ work }) => work);
    const named = conflicts.length > 0 ? conflicts : splitFolders(works, base).map((path) => ({ path }));
    attempt.conflicts = named.map((one) => ({
      ...one,
      path: withoutCommitId(one.path),
      marked: `${tree}:${one.path}`,
    }));
  }
}

/** Merges pairs of changes in both orders. Each must merge cleanly into the base. False stands for no conflict. */
export async function readPairs(
  search: Search,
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
  const all = attempts.flat();
  const plans = plansFor(all, await search.baseFiles());
  await allEnded([
    tryFiles(await search.merger(), all, plans),
    tryCommits(
      search,
      landings,
      all.filter((_, index) => !plans[index]),
    ),
  ]);
  return quoteConflicts(search, attempts);
}
