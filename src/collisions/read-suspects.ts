import fs from 'node:fs';
import path from 'node:path';
import { parentsOf } from '../core/paths.ts';
import { stateDirectoryIn } from '../git/glance.ts';
import { quietly, recall, remember } from '../git/marks.ts';

/** Whether any later change of a file would give it another time. A clock that counts whole seconds can lag by two. */
export const isSettled = (changed: number, now: number): boolean => changed < now - (changed % 1000 === 0 ? 2000 : 50);

export interface WorktreeFolder {
  folder: string;
  gitDirectory: string;
}

/** The clone's worktrees, from git's own records and without a process. */
export function worktreeFolders(commonDirectory: string): WorktreeFolder[] {
  const linked = (quietly(() => fs.readdirSync(`${commonDirectory}/worktrees`)) ?? []).flatMap((name) => {
    const gitDirectory = path.join(commonDirectory, 'worktrees', name);
    const link = quietly(() => fs.readFileSync(`${gitDirectory}/gitdir`, 'utf8').trimEnd());
    return link ? { folder: path.resolve(gitDirectory, link, '..'), gitDirectory } : [];
  });
  if (path.basename(commonDirectory) !== '.git') return linked;
  return [{ folder: path.resolve(commonDirectory, '..'), gitDirectory: commonDirectory }, ...linked];
}

/** What a worktree had changed, committed or not, when it was last read. */
export interface Scan {
  /** When the reading began, as `Date.now` gives it. */
  at: number;
  name: string;
  /** Its files, and the folders that it has added or removed. */
  paths: string[];
}

/** Where the guard stands. `base` is the base's name. */
export interface GuardPlace {
  root: string;
  commonDirectory: string;
  base: string;
}

const scansFile = (commonDirectory: string): string =>
  path.join(stateDirectoryIn(commonDirectory), 'cache', 'worktree-scans');

function readScans({ commonDirectory, base }: GuardPlace): Map<string, Scan> {
  const scans = quietly(() => {
    const [against, kept] = recall(scansFile(commonDirectory)) as [string, [string, Scan][]];
    return against === base ? new Map(kept) : undefined;
  });
  return scans ?? new Map<string, Scan>();
}

export function saveScans(place: GuardPlace, fresh: ReadonlyMap<string, Scan>): void {
  const scans = [...new Map([...readScans(place), ...fresh])].filter(([folder]) => fs.existsSync(folder));
  remember(scansFile(place.commonDirectory), [place.base, scans]);
}

const statsAt = (file: string): fs.Stats | undefined => quietly(() => fs.lstatSync(file, { throwIfNoEntry: false }));

/**
 * A file that a worktree had not changed when it was last read, and that has not been touched since, is still
 * unchanged, wherever its head and the base have moved. For a missing file, the folder above it tells.
 */
function mayHaveChanged(folder: string, file: string, scan: Scan | undefined, isNew: boolean): boolean {
  let missing = file;
  for (const part of [file, ...parentsOf(file), '']) {
    const stats = statsAt(`${folder}/${part}`);
    if (!stats) {
      missing = part;
      continue;
    }
    if (isNew && part !== file && missing === file && stats.isDirectory()) return false;
    return !scan || scan.paths.includes(file) || scan.paths.includes(missing) || !isSettled(stats.ctimeMs, scan.at);
  }
  return false;
}

/** A file that is about to be written, and another worktree that may have changed it. */
export interface Suspect {
  path: string;
  worktree: string;
}

/**
 * The other worktrees that may have changed some files of this one. This runs before each of an agent's writes, so it
 * starts no process. It mostly finds none, and `collisionsOfWrites` settles the rest.
 */
export function suspectsFor(place: GuardPlace, files: readonly string[]): Suspect[] {
  const others = worktreeFolders(place.commonDirectory).filter(({ folder }) => folder !== path.resolve(place.root));
  if (others.length === 0) return [];
  const scans = readScans(place);
  return files.flatMap((file) => {
    const isNew = !statsAt(`${place.root}/${file}`);
    return others
      .filter(({ folder }) => mayHaveChanged(folder, file, scans.get(folder), isNew))
      .map(({ folder }) => ({ path: file, worktree: folder }));
  });
}
