import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../core/hash.ts';
import { parentsOf } from '../core/paths.ts';
import { quietly, readJson } from './disk.ts';
import { refuseLinks, statOf, type Writes } from './writes.ts';

export interface Edits {
  writes: Writes;
  /** Sets or clears the executable bit. A file that only this names keeps its content. */
  executable?: ReadonlyMap<string, boolean>;
  /** Files or links to copy as they are now, by the path that each is copied to. */
  copies?: ReadonlyMap<string, string>;
}

interface Step {
  file: string;
  /** Fingerprints. Null where there is no file. */
  before: string | null;
  after: string | null;
  /** The folders above the file that did not exist. */
  newFolders: string[];
}

interface Plan {
  head?: string;
  steps: Step[];
}

export interface Recovery {
  outcome: 'finished' | 'undone';
  /** Written, edited by somebody since, and so not undone. */
  kept: string[];
}

export const filesOf = ({ writes, executable, copies }: Edits): string[] => [
  ...new Set([...(copies?.keys() ?? []), ...writes.keys(), ...(executable?.keys() ?? [])]),
];

function fingerprint(location: string): string | null {
  const stats = statOf('', location);
  if (!stats) return null;
  if (stats.isSymbolicLink()) return `link ${fs.readlinkSync(location)}`;
  return stats.isFile() ? `${stats.mode} ${digest(fs.readFileSync(location))}` : 'other';
}

/** As git does it: whoever may read an executable file may run it. */
const withExecutable = (mode: number, executable: boolean | undefined): number =>
  executable === undefined ? mode : executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;

function copy(from: string, to: string): void {
  if (fs.lstatSync(from).isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from), to);
  else fs.copyFileSync(from, to);
}

const halfway = (target: string): string => `${target}.governance-write`;

/** Replaces a file in one step. A worktree's hooks may be on another disk, which a rename cannot reach. */
function move(from: string, target: string): void {
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    fs.renameSync(from, target);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    copy(from, halfway(target));
    fs.renameSync(halfway(target), target);
  }
}

/**
 * One write of several files. Their new and old versions are first saved in a folder, then the plan is, and only
 * then is the first file replaced. So whoever finds the plan can finish or undo the write, with no room on the disk.
 */
export class Journal {
  readonly #root: string;
  readonly #folder: string;
  readonly #planFile: string;

  constructor(root: string, folder: string) {
    this.#root = root;
    this.#folder = folder;
    this.#planFile = path.join(folder, 'plan.json');
  }

  /** Whether the working tree may hold a part of a write. */
  get underWay(): boolean {
    return fs.existsSync(this.#planFile);
  }

  /** Gives the time by the disk's own clock. */
  begin(): number {
    fs.mkdirSync(this.#folder);
    return fs.statSync(this.#folder).ctimeMs;
  }

  /** `onStep` runs before each step, and may throw to stop there. */
  write(edits: Edits, head: string | undefined, onStep: () => void): void {
    const steps = filesOf(edits).map((file, index) => (onStep(), this.#prepare(edits, file, index)));
    fs.writeFileSync(this.#planFile, JSON.stringify({ head, steps } satisfies Plan));
    steps.forEach((step, index) => {
      onStep();
      if (this.#now(step) !== step.before) throw new Error(`${step.file} was changed by something else meanwhile`);
      this.#make(step, index);
    });
    this.#finish(steps);
  }

  /**
   * Settles a write that was cut short, and leaves alone each file that somebody has edited since. It undoes the write,
   * unless that is complete, or somebody has built on the written part at the same commit and the rest still fits.
   */
  recover(head: string | undefined): Recovery | undefined {
    const plan = readJson(this.#planFile) as Plan | undefined;
    const steps = (plan?.steps ?? []).map((step, index) => {
      quietly(() => fs.unlinkSync(halfway(this.#at(step.file))));
      const now = this.#now(step);
      const made = now === step.after || (step.after !== null && !statOf('', this.#saved(index, 'new')));
      return { ...step, index, now, made };
    });
    const rest = steps.filter(({ made }) => !made);
    const kept = steps.filter(({ made, now, before, after }) => made && now !== before && now !== after);
    const fits = steps.every(({ made, now, before, after }) => before === after || made === (now !== before));
    if (rest.length === 0 || (kept.length > 0 && fits && plan?.head === head)) {
      for (const step of rest) this.#make(step, step.index);
      this.#finish(steps);
      return plan && { outcome: 'finished', kept: [] };
    }
    for (const { file, index, now, before, after, newFolders } of steps.reverse()) {
      if (now === after && now !== before) {
        if (before === null) fs.unlinkSync(this.#at(file));
        else move(this.#saved(index, 'old'), this.#at(file));
      }
      this.#removeEmpty(newFolders);
    }
    this.#finish([]);
    return { outcome: 'undone', kept: kept.map(({ file }) => file) };
  }

  #prepare({ writes, executable, copies }: Edits, file: string, index: number): Step {
    refuseLinks(this.#root, path.posix.dirname(file));
    const [target, draft] = [this.#at(file), this.#saved(index, 'new')];
    const [text, source, stats] = [writes.get(file), copies?.get(file), statOf(this.#root, file)];
    // A file that is copied elsewhere has moved there, and leaves neither its link nor its permissions behind.
    const movedAway = [...(copies?.values() ?? [])].includes(file);
    if (!movedAway) refuseLinks(this.#root, file);
    if (stats) copy(target, this.#saved(index, 'old'));
    if (source !== undefined) copy(this.#at(source), draft);
    else if (text !== null) {
      fs.writeFileSync(draft, text ?? fs.readFileSync(target));
      const { mode } = stats && !movedAway ? stats : fs.statSync(draft);
      fs.chmodSync(draft, withExecutable(mode, executable?.get(file)));
    }
    const newFolders = parentsOf(file).filter((folder) => !statOf(this.#root, folder));
    return { file, before: fingerprint(target), after: fingerprint(draft), newFolders };
  }

  #make({ file, after }: Step, index: number): void {
    if (after === null) fs.rmSync(this.#at(file), { force: true });
    else move(this.#saved(index, 'new'), this.#at(file));
  }

  /** The plan goes first, since it is of no use without the saved versions. */
  #finish(steps: readonly Step[]): void {
    for (const { file, after } of steps) if (after === null) this.#removeEmpty(parentsOf(file));
    fs.rmSync(this.#planFile, { force: true });
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  #removeEmpty(folders: readonly string[]): void {
    for (const folder of folders) quietly(() => fs.rmdirSync(this.#at(folder)));
  }

  /** A link that has taken a folder's place since is somebody's edit, and is never followed. */
  #now({ file }: Step): string | null {
    const behindLink = parentsOf(file).some((folder) => statOf(this.#root, folder)?.isSymbolicLink());
    return behindLink ? 'other' : fingerprint(this.#at(file));
  }

  #at(file: string): string {
    return path.join(this.#root, file);
  }

  #saved(index: number, version: 'old' | 'new'): string {
    return path.join(this.#folder, `${index}.${version}`);
  }
}
