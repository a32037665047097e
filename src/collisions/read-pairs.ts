import { ensure, present, unique } from '../core/collections.ts';
import { MAX_BYTES } from '../core/limits.ts';
import { lastSegment } from '../core/paths.ts';
import { overlay, type Entry, type Snapshot } from '../core/snapshot.ts';
import { generatedOf, isLockFile } from '../git/generated.ts';
import type { Git } from '../git/git.ts';
import type { Conflict } from '../git/merge.ts';
import { describeObjects, readObjects } from '../git/objects.ts';
import type { ListedChange, PairConflict } from './facts.ts';
import { placesIn } from './lines.ts';
import { planMerge, type EditedByBoth } from './plan.ts';
import { withoutCommitId, type Landing, type Landings } from './read-landings.ts';
import { swapSides, type Both, type CollidingFile } from './report.ts';
import { sideOf } from './sides.ts';
import type { Workspace } from './workspace.ts';

/** Of a pair's files, this many have their lines looked up. */
const MOST_QUOTED = 20;

const CHANGELOG = /^(change[-_]?log|changes|history|news|release[-_]?notes)(\.(md|mdx|markdown|rst|txt|adoc))?$/i;

/** `marked` names the blob with git's markers. If `mirrored`, their first side is `theirs`. */
type Marked = Conflict & { marked: string; mirrored?: boolean };

/** One of a pair lands, and then the other is merged. */
interface Attempt {
  changes: Both<ListedChange>;
  landings: Both<Landing>;
  /** Undefined if the merge is clean. */
  conflicts?: Marked[];
}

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

  const unplanned = attempts.filter((_, index) => !plans[index]);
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

/** The text of those blobs that are text and not too large, by name. */
async function readTexts(git: Git, names: readonly string[]): Promise<Map<string, string>> {
  const objects = await describeObjects(git, names);
  const ids = unique(objects.flatMap((one) => (one?.type === 'blob' && one.size <= 4 * MAX_BYTES ? one.id : [])));
  const blobs = new Map((await readObjects(git, ids)).map((blob, index) => [ids[index], blob]));
  return new Map(
    names.flatMap((name, index) => {
      const blob = blobs.get(objects[index]?.id);
      return blob && !blob.includes(0) ? [[name, blob.toString()]] : [];
    }),
  );
}

/** Each conflicted path once, with its sides in the order of the first attempt. */
function conflictedFiles([forward, backward]: Both<Attempt>): {
  file: CollidingFile;
  blobs: string[];
  swap: boolean;
}[] {
  const paths = unique([forward, backward].flatMap(({ conflicts = [] }) => conflicts.map(({ path }) => path)));
  const byPath = [forward, backward].map(({ conflicts }) => new Map(conflicts?.map((one) => [one.path, one])));
  return paths.sort().map((path, index) => {
    const [ahead, back] = byPath.map((conflicts) => conflicts.get(path));
    const conflict = (ahead ?? back) as Marked;
    const first = sideOf(forward.landings[0].work, conflict, [back?.theirs, ahead?.ours].filter(present));
    const second = sideOf(forward.landings[1].work, conflict, [ahead?.theirs, back?.ours].filter(present));
    const swap = !ahead !== Boolean(conflict.mirrored);
    const [ours, theirs] = swap ? [second, first] : [first, second];
    const hasLines = conflict.ours && conflict.theirs && index < MOST_QUOTED;
    return {
      file: { path, sides: [ours.side, theirs.side], places: [] },
      blobs: hasLines ? [conflict.marked, ours.blob ?? '', theirs.blob ?? ''] : [],
      swap,
    };
  });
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

  const found = attempts.map(conflictedFiles);
  const all = found.flat();
  const [texts, generated] = await Promise.all([
    readTexts((await workspace.merger()).git, unique(all.flatMap(({ blobs }) => blobs).filter(Boolean))),
    generatedOf(workspace.repository, await workspace.baseFiles(), unique(all.map(({ file }) => file.path))),
  ]);
  const isRoutine = (path: string): boolean =>
    isLockFile(path) || CHANGELOG.test(lastSegment(path)) || generated.has(path);
  return attempts.map(([forward, backward], index) => {
    if (!forward.conflicts && !backward.conflicts) return false;
    const files = (found[index] ?? []).map(({ file, blobs, swap }) => {
      const [marked, ours, theirs] = blobs.map((name) => texts.get(name));
      const quoted = { ...file, places: marked === undefined ? [] : placesIn(marked, [ours, theirs]) };
      return swap ? swapSides(quoted) : quoted;
    });
    const paths = files.map(({ path }) => path);
    const blocks: Both<boolean> = [forward.conflicts !== undefined, backward.conflicts !== undefined];
    return { blocks, paths, routine: paths.length > 0 && paths.every(isRoutine), files };
  });
}
