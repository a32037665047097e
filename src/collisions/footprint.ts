import { ensure, unique } from '../core/collections.ts';
import { parentsOf } from '../core/paths.ts';
import type { FileChange, Snapshot } from '../core/snapshot.ts';
import { numberKey, type Numbered } from './numbers.ts';
import { lostPaths, pathOf, type Work } from './plan.ts';

/** Where a change could meet another. Two changes whose footprints do not meet cannot collide. */
export interface Footprint {
  /** Its files, the folders that it removes, the numbers that it takes and the commits that it starts with. */
  keys: string[];
  /** The folders in which it adds files, at any depth. They meet another's file, or a folder that another removes. */
  folders: string[];
  /** Git follows renames to merge it, or merges its forks first, so that any change could sway the result. */
  meetsAll: boolean;
}

/** The folders of the base that have no file left. */
function emptiedFolders(files: readonly FileChange[], base: Snapshot): string[] {
  const deleted = new Set(files.filter(({ after }) => !after).map(pathOf));
  const emptied = new Map<string, boolean>();
  const isEmptied = (folder: string): boolean =>
    ensure(emptied, folder, () => base.list(folder).every(({ path }) => deleted.has(path)));
  for (const path of deleted) parentsOf(path).every(isEmptied);
  return [...emptied.keys()].filter(isEmptied);
}

/** `landed` is what the work changes on the base's tip, as far as that is known. */
export function footprintOf(
  work: Work,
  landed: readonly FileChange[],
  numbers: readonly Numbered[],
  base: Snapshot,
): Footprint {
  const files = [...work.files, ...landed];
  return {
    // No path starts with a slash.
    keys: unique([
      ...files.map(pathOf),
      ...work.removedFolders,
      ...emptiedFolders(landed, base),
      ...numbers.map((entry) => `/number/${numberKey(entry)}`),
      ...work.firstCommits.map((commit) => `/commit/${commit}`),
    ]),
    folders: unique(files.filter(({ before }) => !before).flatMap((file) => parentsOf(pathOf(file)))),
    meetsAll: work.forks.length > 1 || lostPaths(work, base).length > 0,
  };
}

/** Gives, for any footprint, those of `items` that it meets. */
export function meetingFinder<T>(items: readonly T[], of: (item: T) => Footprint): (footprint: Footprint) => Set<T> {
  const [byKey, byFolder] = [new Map<string, T[]>(), new Map<string, T[]>()];
  for (const item of items) {
    for (const key of of(item).keys) ensure(byKey, key, () => []).push(item);
    for (const folder of of(item).folders) ensure(byFolder, folder, () => []).push(item);
  }
  const everywhere = items.filter((item) => of(item).meetsAll);
  return ({ keys, folders, meetsAll }) => {
    const met = new Set(meetsAll ? items : everywhere);
    for (const key of [...keys, ...folders]) for (const item of byKey.get(key) ?? []) met.add(item);
    for (const key of keys) for (const item of byFolder.get(key) ?? []) met.add(item);
    return met;
  };
}
