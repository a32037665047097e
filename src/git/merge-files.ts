import { unique } from '../core/collections.ts';
import type { Entry } from '../core/snapshot.ts';
import type { Conflict, Merged, Merger } from './merge.ts';
import { allEnded, inShares, sharesOf } from './parallel.ts';
import { listTree } from './trees.ts';

/** A regular file that two sides have edited in place. */
export type FileVersions = Required<Conflict>;

export interface MergedFile {
  /** If it is not clean, a text file holds git's markers. */
  entry: Entry;
  clean: boolean;
}

const SIDES = ['ancestor', 'ours', 'theirs'] as const;
/** Fewer files do not pay for another process. */
const LEAST_SHARE = 150;

/**
 * Merges files as a merge of their commits would, without the cost of its history and trees. The ancestors are laid
 * side by side in one small commit, and each side's versions in a child of it.
 */
export async function mergeFiles(merger: Merger, files: readonly FileVersions[]): Promise<MergedFile[]> {
  const drivers = await merger.driversOf(files.map(({ path }) => path));
  // A file's extension in the small commits stands for its driver.
  const known = unique(drivers.values());
  const attributes = known.map((driver, index) => `*.${index} ${driver ?? '!merge'}\n`).join('');
  return inShares(files, LEAST_SHARE, async (share) => {
    const names = share.map(({ path }, index) => `${index}.${known.indexOf(drivers.get(path))}`);
    const [ancestor = '', ...sides] = await merger.flatTrees(
      SIDES.map((side) => share.map((file, index) => ({ ...file[side], path: names[index] ?? '' }))),
    );
    const parents = await merger.commit([{ tree: ancestor, parents: [] }]);
    const [ours = '', theirs = ''] = await merger.commit(sides.map((tree) => ({ tree, parents })));
    const [{ tree, conflicts }] = (await merger.merge([[ours, theirs]], attributes)) as [Merged];
    const [merged, conflicted] = [await listTree(merger.git, tree), new Set(conflicts.map(({ path }) => path))];
    return share.map(({ path }, index) => {
      const name = names[index] ?? '';
      return { entry: { ...(merged.entry(name) as Entry), path }, clean: !conflicted.has(name) };
    });
  });
}

/** The diff that git's merge makes of each side. The context around each hunk is a margin of safety. */
const AS_IN_A_MERGE = [
  '--patch',
  '--full-index',
  '--histogram',
  '--no-indent-heuristic',
  '--unified=3',
  '--no-renames',
];

type Range = [start: number, end: number];

/** The ancestor's lines in each hunk, by the ids of the two blobs. A binary file has no hunks. */
async function readRanges(merger: Merger, edits: readonly [Entry, Entry][]): Promise<Map<string, Range[]>> {
  const patches = await allEnded(
    sharesOf(edits, LEAST_SHARE).map(async (share) => {
      const named = (side: 0 | 1): Entry[] => share.map((edit, index) => ({ ...edit[side], path: String(index) }));
      return merger.run(['diff-tree', ...AS_IN_A_MERGE, ...(await merger.flatTrees([named(0), named(1)]))]);
    }),
  );
  const ranges = new Map<string, Range[]>();
  let current: Range[] = [];
  for (const [, ids, start, count = 1] of patches.join('').matchAll(/\n(?:index (\w+\.\.\w+)|@@ -(\d+)(?:,(\d+))?)/g)) {
    if (ids === undefined) current.push([Number(start), Number(start) + Number(count)]);
    else ranges.set(ids, (current = []));
  }
  return ranges;
}

/**
 * The files that could fail to merge. Git's merge of a text file is clean unless hunks of the two sides touch, and the
 * hunks cost a fraction of the merge, which must hash and store its result.
 */
export async function mayConflict<T extends FileVersions>(merger: Merger, files: readonly T[]): Promise<T[]> {
  const keyOf = (ancestor: Entry, side: Entry): string => `${ancestor.id}..${side.id}`;
  const edits = files.flatMap(({ ancestor, ours, theirs }) =>
    [ours, theirs].map((side): [Entry, Entry] => [ancestor, side]),
  );
  const drivers = await merger.driversOf(files.map(({ path }) => path));
  const ranges = await readRanges(merger, [...new Map(edits.map((edit) => [keyOf(...edit), edit])).values()]);
  return files.filter(({ path, ancestor, ours, theirs }) => {
    const [first = [], second = []] = [ours, theirs].map((side) => ranges.get(keyOf(ancestor, side)));
    if (drivers.get(path) !== undefined || first.length === 0 || second.length === 0) return true;
    return first.some(([start, end]) => second.some(([from, to]) => start <= to && from <= end));
  });
}
