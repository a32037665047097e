import { ensure, firstWhere, once, unique } from './collections.ts';
import { parentsOf, within } from './paths.ts';
import { compare } from './text.ts';

export interface Entry {
  /** As git stores it, from the repository's root. */
  path: string;
  /** Names the content: a blob id, or a stand-in for content that git does not hold yet. */
  id: string;
  kind: 'file' | 'link' | 'submodule';
  executable?: true;
}

/** Whether two entries have one content and mode, or are both absent. */
export const sameFile = (a: Entry | undefined, b: Entry | undefined): boolean =>
  a?.id === b?.id && a?.kind === b?.kind && a?.executable === b?.executable;

/** One file that differs between two snapshots. A rename has both sides, under different paths. */
export interface FileChange {
  before?: Entry;
  after?: Entry;
}

/** Every path that the changes touch. A rename counts under both names. */
export const touchedPaths = (changes: readonly FileChange[]): Set<string> =>
  new Set(changes.flatMap(({ before, after }) => [before, after].flatMap((entry) => entry?.path ?? [])));

/** The files of a commit, the index or the working tree. */
export interface Snapshot {
  entry(path: string): Entry | undefined;
  /** Every file under a directory, at any depth, ordered by path. */
  list(directory: string): Entry[];
  isDirectory(path: string): boolean;
  /** The files and folders of one name, at any depth, but not inside each other. The name may have several parts. */
  find(name: string): string[];
}

/**
 * A snapshot of entries that are looked up by position, so that a large tree need not be unpacked.
 * `skipTo` gives a position at or after `from`, and may skip the paths that do not hold a text.
 */
export function sortedSnapshot(
  size: number,
  pathAt: (index: number) => string,
  at: (index: number) => Entry,
  skipTo = (_text: string, from: number): number => from,
): Snapshot {
  const places = new Map<string, number>();
  const firstFrom = (path: string): number =>
    ensure(places, path, () => firstWhere(size, (index) => pathAt(index) >= path));
  const exact = (path: string): Entry | undefined => {
    const index = firstFrom(path);
    return index < size && pathAt(index) === path ? at(index) : undefined;
  };
  // '0' follows '/', so the paths under a directory lie between the two.
  const range = (directory: string): [number, number] =>
    directory === '' ? [0, size] : [firstFrom(`${directory}/`), firstFrom(`${directory}0`)];
  return {
    entry: (path) => exact(path) ?? (/[^ -~]/.test(path) ? exact(path.normalize('NFD')) : undefined),
    list(directory) {
      const [start, end] = range(directory);
      return Array.from({ length: end - start }, (_, offset) => at(start + offset));
    },
    isDirectory(path) {
      const first = path === '' ? 0 : firstFrom(`${path}/`);
      return first < size && within(pathAt(first), path);
    },
    find(name) {
      const found: string[] = [];
      for (let index = skipTo(name, 0); index < size; index = skipTo(name, index + 1)) {
        const path = pathAt(index);
        const start = path.includes(name) ? `/${path}/`.indexOf(`/${name}/`) : -1;
        if (start < 0) continue;
        const own = path.slice(0, start + name.length);
        found.push(own);
        if (own !== path) index = range(own)[1] - 1;
      }
      return found;
    },
  };
}

const byPath = (a: Entry, b: Entry): number => compare(a.path, b.path);

export function snapshotOf(entries: readonly Entry[]): Snapshot {
  const sorted = entries.toSorted(byPath);
  return sortedSnapshot(
    sorted.length,
    (index) => sorted[index]?.path ?? '',
    (index) => sorted[index] as Entry,
  );
}

/** `snapshot` with the changes made to it. */
export function overlay(snapshot: Snapshot, changes: readonly FileChange[]): Snapshot {
  if (changes.length === 0) return snapshot;
  const touched = touchedPaths(changes);
  const added = snapshotOf(changes.flatMap(({ after }) => after ?? []));
  const changedDirectories = once(() => new Set(['', ...[...touched].flatMap(parentsOf)]));
  const list = (directory: string): Entry[] =>
    changedDirectories().has(directory)
      ? [...snapshot.list(directory).filter(({ path }) => !touched.has(path)), ...added.list(directory)].sort(byPath)
      : snapshot.list(directory);
  const result: Snapshot = {
    entry(path) {
      const kept = snapshot.entry(path);
      return added.entry(path) ?? (kept && !touched.has(kept.path) ? kept : undefined);
    },
    list,
    isDirectory: (path) =>
      added.isDirectory(path) || (changedDirectories().has(path) ? list(path).length > 0 : snapshot.isDirectory(path)),
    find: (name) =>
      unique([...snapshot.find(name), ...added.find(name)]).filter(
        (path) => result.entry(path) ?? result.isDirectory(path),
      ),
  };
  return result;
}

/** The symbolic link or submodule that stands at a path or above it, if any. Nothing is read through one. */
export const barrierAt = (snapshot: Snapshot, path: string): Entry | undefined =>
  [path, ...parentsOf(path)].map((part) => snapshot.entry(part)).find((entry) => entry && entry.kind !== 'file');
