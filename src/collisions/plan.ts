import { unique } from '../core/collections.ts';
import { parentsOf } from '../core/paths.ts';
import { sameFile, type Entry, type FileChange, type Snapshot } from '../core/snapshot.ts';

/** What a head has done since it left the base. */
export interface Work {
  /** The newest commits that it shares with the base: one, unless each has merged the other. */
  forks: string[];
  /** Its own commits, newest first, by the start of their ids. */
  commits: string[];
  /** Those of them that follow no other. Two heads that share a commit share one of these. */
  firstCommits: string[];
  /** When its oldest commit was written, in seconds since 1970. */
  started: number;
  /** Since the first fork. A rename is a deletion and an addition. */
  files: FileChange[];
  addedFolders: string[];
  removedFolders: string[];
}

export const pathOf = ({ before, after }: FileChange): string => (after ?? before)?.path ?? '';

/** A file that both sides have edited in place. Git's verdict on it depends on these three versions alone. */
export type EditedByBoth = Record<'ancestor' | 'ours' | 'theirs', Entry> & { path: string };

/** The files and folders that the work builds on and the target has lost. Git looks for them among all new files. */
export function lostPaths({ files, addedFolders }: Work, target: Snapshot): string[] {
  const added = new Set(addedFolders);
  return files.flatMap((file) =>
    file.before
      ? [file.before.path].filter((path) => !target.entry(path))
      : parentsOf(pathOf(file)).filter((folder) => !added.has(folder) && !target.isDirectory(folder)),
  );
}

/**
 * What it takes to merge a head into `target`, a later state of its fork. Mostly that is a merge of the files that both
 * have edited, with the other files taken as they are. Wherever a rename, a deletion, a folder or a special file could
 * play a part, there is no plan, and git must merge the commits.
 */
export function planMerge(work: Work, target: Snapshot): { taken: FileChange[]; edited: EditedByBoth[] } | undefined {
  if (work.forks.length !== 1 || lostPaths(work, target).length > 0) return undefined;
  if (work.addedFolders.some((folder) => target.entry(folder))) return undefined;
  const deleted = new Set(work.files.filter(({ after }) => !after).map(pathOf));
  if (work.removedFolders.some((folder) => target.list(folder).some(({ path }) => !deleted.has(path))))
    return undefined;

  const [taken, edited]: [FileChange[], EditedByBoth[]] = [[], []];
  for (const file of work.files) {
    const [path, { before: ancestor, after: theirs }] = [pathOf(file), file];
    const ours = target.entry(path);
    // A name that is not UTF-8, or that differs only in how its accents are stored, may stand for another file.
    if (path.includes('\uFFFD') || (ours && ours.path !== path)) return undefined;
    if (!ancestor && target.isDirectory(path)) return undefined;
    if (sameFile(ancestor, ours)) taken.push(file);
    else if (ancestor?.kind !== 'file' || ours?.kind !== 'file' || theirs?.kind !== 'file') return undefined;
    else if (!sameFile(ours, theirs)) edited.push({ path, ancestor, ours, theirs });
  }
  return { taken, edited };
}

/**
 * Stands in for the paths of a conflict in which git names no file. That is its answer when a folder's files have been
 * moved to several places, and the other side adds one more.
 */
export function splitFolders(works: readonly Work[], base: Snapshot): string[] {
  const adding = new Set(
    works.flatMap(({ files }) =>
      files
        .filter(({ before }) => !before)
        .map(pathOf)
        .flatMap(parentsOf),
    ),
  );
  const gone = works.flatMap((work) => [...work.removedFolders, ...lostPaths(work, base)]);
  const choices = [gone.filter((folder) => adding.has(folder)), gone, ['.']];
  return unique(choices.find((folders) => folders.length > 0) ?? []);
}
