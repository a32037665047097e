import { digest } from '../core/hash.ts';
import type { FileChange, Snapshot } from '../core/snapshot.ts';
import type { Examined, ListedChange, Outline } from './facts.ts';
import { pathOf } from './plan.ts';
import type { CollisionReader } from './read-collisions.ts';

/** A change, less the files in which it conflicts with the base. */
export interface Mergeable extends Examined {
  setAside: string[];
}

/** The change as if it had taken the base's version of some files. */
function withBaseVersions(change: ListedChange, paths: readonly string[], base: Snapshot): ListedChange {
  const { files = [], stamp = '', started = 0, unsaved = [] } = change.uncommitted ?? {};
  const taken = paths.map((path): FileChange => ({ before: { path, id: '', kind: 'file' }, after: base.entry(path) }));
  const isTaken = new Set(paths);
  const uncommitted = {
    files: [...files.filter((file) => !isTaken.has(pathOf(file))), ...taken],
    unsaved: new Map([...unsaved].filter(([path]) => !isTaken.has(path))),
    stamp: digest(JSON.stringify([stamp, 'base', paths])),
    started,
  };
  return { ...change, uncommitted };
}

/**
 * Nobody knows how a conflict with the base will be resolved, but the change's other files will stay as they are, and
 * can collide. Changes that have landed are left out.
 */
export async function readMergeable(
  reader: CollisionReader,
  outlines: readonly [ListedChange, Outline][],
  baseFiles: () => Promise<Snapshot>,
): Promise<Mergeable[]> {
  const examined = await reader.examine(outlines);
  const setAside = new Map<ListedChange, string[]>();
  for (const { change, baseMerge } of examined)
    if (baseMerge.conflicts)
      setAside.set(withBaseVersions(change, baseMerge.conflicts, await baseFiles()), baseMerge.conflicts);
  const rest = await reader.examine([...(await reader.outlines([...setAside.keys()]))]);
  return [...examined, ...rest]
    .filter(({ baseMerge }) => !baseMerge.conflicts)
    .map((one) => ({ ...one, setAside: setAside.get(one.change) ?? [] }));
}
