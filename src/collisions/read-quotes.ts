import { present, unique } from '../core/collections.ts';
import { MAX_BYTES } from '../core/limits.ts';
import { lastSegment } from '../core/paths.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { generatedOf, isLockFile } from '../git/generated.ts';
import type { Git } from '../git/git.ts';
import type { Conflict } from '../git/merge.ts';
import { describeObjects, readObjects } from '../git/objects.ts';
import type { ListedChange, PairConflict } from './facts.ts';
import { placesIn } from './lines.ts';
import type { Landing } from './read-landings.ts';
import { swapSides, type Both, type CollidingFile } from './report.ts';
import { sideOf } from './sides.ts';
import type { Search } from './read-search.ts';

/** Of a pair's files, this many have their lines looked up. */
const MOST_QUOTED = 20;
/** Pairs whose files are in memory at one time. */
const PAIRS_AT_ONCE = 100;

const CHANGELOG = /^(change[-_]?log|changes|history|news|release[-_]?notes)(\.(md|mdx|markdown|rst|txt|adoc))?$/i;

/** `marked` names the blob with git's markers. If `mirrored`, their first side is `theirs`. */
type Marked = Conflict & { marked: string; mirrored?: boolean };

/** One of a pair lands, and then the other is merged. */
export interface Attempt {
  changes: Both<ListedChange>;
  landings: Both<Landing>;
  /** Undefined if the merge is clean. */
  conflicts?: Marked[];
}

/** The lines of those blobs that are text and not too large, by name. */
async function readLines(git: Git, names: readonly string[]): Promise<Map<string, string[]>> {
  const objects = await describeObjects(git, names);
  const ids = unique(objects.flatMap((one) => (one?.type === 'blob' && one.size <= 4 * MAX_BYTES ? one.id : [])));
  const texts = (await readObjects(git, ids)).map((blob) => (blob.includes(0) ? undefined : blob.toString()));
  const byId = new Map(texts.map((text, index) => [ids[index], text?.replace(/\n$/, '').split('\n')]));
  return new Map(
    names.flatMap((name, index) => {
      const lines = byId.get(objects[index]?.id);
      return lines ? [[name, lines]] : [];
    }),
  );
}

/** A file with its sides as git's markers have them, and the names of the marked blob and of each head's. */
interface Unquoted {
  file: CollidingFile;
  blobs: string[];
  swapped: boolean;
}

/** Each conflicted path once, those that need thought first. */
function conflictedFiles([forward, backward]: Both<Attempt>, base: Snapshot, routine: ReadonlySet<string>): Unquoted[] {
  const byPath = [forward, backward].map(({ conflicts }) => new Map(conflicts?.map((one) => [one.path, one])));
  const paths = unique(byPath.flatMap((conflicts) => [...conflicts.keys()])).sort();
  return paths
    .sort((a, b) => Number(routine.has(a)) - Number(routine.has(b)))
    .map((path, index) => {
      const [ahead, back] = byPath.map((conflicts) => conflicts.get(path));
      // From an older ancestor, the first side's lines would hold the base's own edits too.
      const conflict = ([ahead, back].find((one) => one && one.ancestor?.id === base.entry(path)?.id) ??
        ahead ??
        back) as Marked;
      const first = sideOf(forward.landings[0].work, conflict, [back?.theirs, ahead?.ours].filter(present));
      const second = sideOf(forward.landings[1].work, conflict, [ahead?.theirs, back?.ours].filter(present));
      const swapped = (conflict === back) !== Boolean(conflict.mirrored);
      const [ours, theirs] = swapped ? [second, first] : [first, second];
      const hasLines = conflict.ours && conflict.theirs && index < MOST_QUOTED;
      return {
        file: { path, routine: routine.has(path), sides: [ours.side, theirs.side], places: [] },
        blobs: hasLines ? [conflict.marked, ours.blob ?? '', theirs.blob ?? ''] : [],
        swapped,
      };
    });
}

/** Looks up the files and lines behind git's verdicts on pairs. False stands for no conflict. */
export async function quoteConflicts(
  search: Search,
  pairs: readonly Both<Attempt>[],
): Promise<(PairConflict | false)[]> {
  const [{ git }, base] = [await search.merger(), await search.baseFiles()];
  const conflicted = pairs.filter((attempts) => attempts.some(({ conflicts }) => conflicts));
  const paths = unique(conflicted.flat().flatMap(({ conflicts = [] }) => conflicts.map(({ path }) => path)));
  const routine = await generatedOf(search.repository, base, paths);
  for (const path of paths) if (isLockFile(path) || CHANGELOG.test(lastSegment(path))) routine.add(path);

  const results = new Map<Both<Attempt>, PairConflict>();
  for (let start = 0; start < conflicted.length; start += PAIRS_AT_ONCE) {
    const found = conflicted
      .slice(start, start + PAIRS_AT_ONCE)
      .map((pair) => ({ pair, all: conflictedFiles(pair, base, routine) }));
    const texts = await readLines(
      git,
      unique(found.flatMap(({ all }) => all.flatMap(({ blobs }) => blobs)).filter(Boolean)),
    );
    for (const { pair, all } of found) {
      const files = all.map(({ file, blobs, swapped }) => {
        const [marked, ours, theirs] = blobs.map((name) => texts.get(name));
        const quoted = { ...file, places: marked ? placesIn(marked, [ours, theirs]) : [] };
        return swapped ? swapSides(quoted) : quoted;
      });
      results.set(pair, { blocks: [pair[0].conflicts !== undefined, pair[1].conflicts !== undefined], files });
    }
  }
  return pairs.map((pair) => results.get(pair) ?? false);
}
