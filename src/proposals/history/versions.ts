import { present, unique } from '../../core/collections.ts';
import type { Commit } from '../../core/history.ts';
import { within } from '../../core/paths.ts';
import type { Entry, FileChange } from '../../core/snapshot.ts';
import { movesIn, relativesOf } from './moves.ts';

type Files = ReadonlyMap<string, Entry>;

/** An initiative as one commit left it. */
export interface InitiativeVersion {
  commit: Commit;
  directory: string;
  /** Empty once it is deleted. Versions with the same content share one map. */
  files: Files;
  /** What it was on each side of the commit, under whichever name. */
  earlier: InitiativeVersion[];
}

/** An initiative's files at one time. */
export type Contents = Pick<InitiativeVersion, 'directory' | 'files'>;

/** The versions that a commit holds, by directory. */
type Holdings = ReadonlyMap<string, InitiativeVersion>;

const NO_FILES: Files = new Map();

export function changed(files: Files, changes: readonly FileChange[], directory: string): Files {
  const own = (key: keyof FileChange): Entry[] =>
    changes.flatMap((change) => (change[key] && within(change[key].path, directory) ? change[key] : []));
  const [removed, added] = [own('before'), own('after')];
  if (removed.length + added.length === 0) return files;
  const result = new Map(files);
  for (const { path } of removed) result.delete(path);
  for (const entry of added) result.set(entry.path, entry);
  return result;
}

/** Whether an initiative is gone from a directory that now holds `now`. A move may leave notes, but not the proposal. */
export function hasLeft({ directory, files }: Contents, now = NO_FILES): boolean {
  const proposal = `${directory}/proposal.md`;
  return files.size > 0 && (now.size === 0 || (files.has(proposal) && !now.has(proposal)));
}

function replay(
  commit: Commit,
  parents: readonly Holdings[],
  directories: readonly string[],
  moves: ReadonlyMap<string, readonly string[]>,
): Holdings {
  const contents = new Map(
    directories.map((path) => [path, changed(parents[0]?.get(path)?.files ?? NO_FILES, commit.changes, path)]),
  );
  const movedAway = new Set<InitiativeVersion>();
  const originOf = (directory: string, parent: Holdings, side: number): InitiativeVersion | undefined => {
    const same = parent.get(directory);
    if (same?.files.size || !contents.get(directory)?.size) return same;
    // Only the first parent has a diff. Another may still know the initiative by any of its names.
    const names = side === 0 ? (moves.get(directory) ?? []) : directories;
    const origin = names
      .flatMap((name) => parent.get(name) ?? [])
      .find((one) => hasLeft(one, contents.get(one.directory)));
    if (origin) movedAway.add(origin);
    return origin ?? same;
  };
  const versions = [...contents].map(([directory, files]): InitiativeVersion => {
    const earlier = unique(parents.map((parent, side) => originOf(directory, parent, side)).filter(present));
    return { commit, directory, files, earlier };
  });
  const holdings = new Map<string, InitiativeVersion>();
  for (const version of versions) {
    const { directory, files, earlier } = version;
    const [first, second] = earlier;
    // What was moved away leaves its name free for another initiative. What was deleted may be restored.
    if (files.size === 0 && (!first || earlier.some((one) => movedAway.has(one)))) continue;
    holdings.set(directory, first?.files === files && !second ? first : version);
  }
  return holdings;
}

/**
 * Replays a history for one initiative, and gives its versions, oldest first. The last is what became of it.
 * `commits` are oldest first, each with its changes against its first parent, and the last is the head.
 */
export function versionsOf(
  directory: string,
  commits: readonly Commit[],
  roots: readonly string[],
): InitiativeVersion[] {
  const moves = commits.map(({ changes }) => movesIn(changes, roots));
  const directories = [...relativesOf(directory, moves)];
  const held = new Map<string, Holdings>();
  const all = new Set<InitiativeVersion>();
  let head: Holdings = new Map();
  commits.forEach((commit, index) => {
    const parents = commit.parents.flatMap((id) => held.get(id) ?? []);
    const [first] = parents;
    const quiet = first && commit.changes.length === 0 && parents.every((parent) => parent === first);
    head = quiet ? first : replay(commit, parents, directories, moves[index] ?? new Map());
    held.set(commit.id, head);
    for (const version of head.values()) all.add(version);
  });

  const ancestryOf = (last: InitiativeVersion): InitiativeVersion[] => {
    const found = new Set([last]);
    for (const { earlier } of found) for (const version of earlier) found.add(version);
    return [...all].filter((version) => found.has(version));
  };
  const here = head.get(directory);
  if (here) return ancestryOf(here);
  const renamed = [...head.values()].map(ancestryOf).find((line) => line.some((one) => one.directory === directory));
  return renamed ?? [];
}
