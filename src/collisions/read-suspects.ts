import fs from 'node:fs';
import path from 'node:path';
import { once } from '../core/collections.ts';
import { parentsOf } from '../core/paths.ts';
import { stateDirectoryIn } from '../git/ref-state.ts';
import { changeTimeOf, quietly, readJson, saveJson } from '../git/disk.ts';
import { sameNumbered } from './numbers.ts';
import { readFormerNames } from './read-former-names.ts';

/** Whether any later change of a file would give it another time. A clock that counts whole seconds can lag by two. */
export const isSettled = (changed: number, now: number): boolean => changed < now - (changed % 1000 === 0 ? 2000 : 50);

export interface WorktreeFolder {
  folder: string;
  gitDirectory: string;
}

/** The clone's worktrees, from git's own records and without a process. */
export function worktreeFolders(commonDirectory: string): WorktreeFolder[] {
  const linked = (quietly(() => fs.readdirSync(`${commonDirectory}/worktrees`)) ?? []).flatMap((name) => {
    const gitDirectory = [commonDirectory, 'worktrees', name].join(path.sep);
    const link = quietly(() => fs.readFileSync(`${gitDirectory}/gitdir`, 'utf8').trimEnd());
    if (!link) return [];
    // Git mostly writes a clean absolute path. Resolving ten of them makes V8 optimize that code, which takes 5 ms.
    return { folder: link.startsWith('/') ? path.dirname(link) : path.resolve(gitDirectory, link, '..'), gitDirectory };
  });
  if (path.basename(commonDirectory) !== '.git') return linked;
  return [{ folder: path.resolve(commonDirectory, '..'), gitDirectory: commonDirectory }, ...linked];
}

/** What a worktree had changed, committed or not, when it was last read. */
export interface Scan {
  /** When the reading began, as `Date.now` gives it. */
  at: number;
  /** Its files, and the folders that it has added or removed. */
  paths: string[];
  /** Part of it could not be read, so this holds only for a short while. */
  partial: boolean;
  /** Those of the paths that cannot collide with a worktree whose head and base are at `tips`. */
  harmless?: { tips: string; paths: string[] };
}

/** Where the guard stands. */
export interface GuardPlace {
  root: string;
  commonDirectory: string;
  base: { name: string; commit: string };
  /** Any text that changes when this worktree's head or the base moves. */
  tips: string;
}

const scansFile = (commonDirectory: string): string =>
  path.join(stateDirectoryIn(commonDirectory), 'cache', 'worktree-scans');

function readScans({ commonDirectory, base }: GuardPlace): Map<string, Scan> {
  const scans = quietly(() => {
    const [against, kept] = readJson(scansFile(commonDirectory)) as [string, [string, Scan][]];
    return against === base.name ? new Map(kept) : undefined;
  });
  return scans ?? new Map<string, Scan>();
}

export function saveScans(place: GuardPlace, fresh: ReadonlyMap<string, Scan>): void {
  const scans = [...new Map([...readScans(place), ...fresh])].filter(([folder]) => fs.existsSync(folder));
  saveJson(scansFile(place.commonDirectory), [place.base.name, scans]);
}

const PARTIAL_SCAN_MS = 60_000;

const statsAt = (file: string): fs.Stats | undefined => quietly(() => fs.lstatSync(file, { throwIfNoEntry: false }));

/**
 * What stands for a file in another worktree: the file, or else the topmost folder that is missing above it. It comes
 * with the time of its last change, which for something missing is that of the folder that would hold it.
 */
export function lastChangeOf(
  folder: string,
  file: string,
): { part: string; changed: number; absent: boolean } | undefined {
  let part = file;
  for (const one of [file, ...parentsOf(file), '']) {
    const stats = statsAt(`${folder}/${one}`);
    if (!stats) part = one;
    else if (one === file || !stats.isDirectory()) return { part: one, changed: stats.ctimeMs, absent: false };
    else return { part, changed: stats.ctimeMs, absent: true };
  }
  return undefined;
}

/**
 * A file that a worktree had not changed when it was last read, and that nothing has touched since, is still unchanged,
 * wherever its head and the base have moved.
 */
function mayCollide(place: GuardPlace, other: WorktreeFolder, file: string, scan: Scan | undefined): boolean {
  const trace = lastChangeOf(other.folder, file);
  if (!trace || (trace.absent && trace.part === file && !statsAt(`${place.root}/${file}`))) return false;
  if (!scan || !isSettled(trace.changed, scan.at) || (scan.partial && Date.now() > scan.at + PARTIAL_SCAN_MS))
    return true;
  if (!scan.paths.includes(trace.part)) return false;
  // Git writes a worktree's index whenever it commits, rebases or switches there.
  const stands = scan.harmless?.tips === place.tips && isSettled(changeTimeOf(`${other.gitDirectory}/index`), scan.at);
  return !(stands && scan.harmless?.paths.includes(trace.part));
}

/** A file that is about to be written, and the folder of another worktree that may have changed it. */
export interface Suspect {
  path: string;
  worktree: string;
  /** Set if the suspicion is not about the file itself, but about this entry there, which has the same number. */
  sameNumber?: string;
  /** Set if the file has been renamed, here or on the base, and that worktree has it under this name. */
  formerName?: string;
  /** That worktree lacks the file, and git has not been asked yet whether it has it under another name. */
  mayBeRenamed?: boolean;
}

/**
 * The other worktrees that may have changed some files of this one. This runs before each of an agent's writes, so it
 * starts no process. It mostly finds none, and `collisionsOfWrites` settles the rest.
 */
export function suspectsFor(place: GuardPlace, files: readonly string[]): Suspect[] {
  const root = path.resolve(place.root);
  const others = worktreeFolders(place.commonDirectory).filter(({ folder }) => folder !== root);
  if (others.length === 0) return [];
  const scans = readScans(place);
  const formerNames = once(() => readFormerNames(place));
  return files.flatMap((file) =>
    others.flatMap((other) => {
      const suspect = { path: file, worktree: other.folder };
      const suspectIf = (entry: string, more?: Partial<Suspect>): Suspect[] =>
        mayCollide(place, other, entry, scans.get(other.folder)) ? [{ ...suspect, ...more }] : [];
      const namesIn = (folder: string): string[] => quietly(() => fs.readdirSync(`${other.folder}/${folder}`)) ?? [];
      const numbered = sameNumbered(file, namesIn).filter((entry) => !statsAt(`${place.root}/${entry}`));
      const found = [...suspectIf(file), ...numbered.flatMap((sameNumber) => suspectIf(sameNumber, { sameNumber }))];
      if (statsAt(`${other.folder}/${file}`) || !statsAt(`${place.root}/${file}`)) return found;
      const formerName = formerNames().get(other.folder)?.get(file);
      if (formerName === undefined) return [...found, { ...suspect, mayBeRenamed: true }];
      return formerName === '' ? found : [...found, ...suspectIf(formerName, { formerName })];
    }),
  );
}
