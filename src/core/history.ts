import { ensure } from './collections.ts';
import { parentsOf, within } from './paths.ts';
import { touchedPaths, type FileChange } from './snapshot.ts';

export interface Commit {
  id: string;
  parents: string[];
  /** When it was committed, and when it was first written, in seconds. */
  time: number;
  authored: number;
  author: string;
  subject: string;
  /** The values of its `Initiative:` and `Governance-Override:` trailers. */
  initiatives: string[];
  overrides: string[];
  /** Empty for a merge, and for a commit without parents, in which everything begins. */
  changes: FileChange[];
}

/** One commit's change to one file. `order` is the commit's place in the history, newest first. */
export interface Revision extends FileChange {
  commit: Commit;
  order: number;
}

/** The recent commits, newest first, looked up by the files that they changed. */
export class History {
  readonly commits: readonly Commit[];
  readonly revisions: Revision[] = [];
  readonly #byPath = new Map<string, Revision[]>();

  /** Where commits were left out between them, `orders` gives each one's place. */
  constructor(commits: readonly Commit[], orders?: readonly number[]) {
    this.commits = commits;
    commits.forEach((commit, index) => {
      for (const change of commit.changes) {
        const revision = { before: change.before, after: change.after, commit, order: orders?.[index] ?? index };
        this.revisions.push(revision);
        const [from, to] = [change.before?.path, change.after?.path];
        if (from !== undefined) ensure(this.#byPath, from, () => []).push(revision);
        if (to !== undefined && to !== from) ensure(this.#byPath, to, () => []).push(revision);
      }
    });
  }

  /** Every change to a path, or that took a file away from it. */
  at(path: string): readonly Revision[] {
    return this.#byPath.get(path) ?? [];
  }

  /** The newest change to any file under a directory. */
  lastUnder(directory: string): Revision[] {
    const last = this.revisions.find(({ before }) => before && within(before.path, directory));
    return last ? [last] : [];
  }

  /** The life of the file that is now at a path, through renames, back to its creation if the walk saw that. */
  lifeOf(path: string): Revision[] {
    const life: Revision[] = [];
    for (let name: string | undefined = path, older = -1; name !== undefined;) {
      const current: string = name;
      name = undefined;
      for (const revision of this.at(current)) {
        if (revision.order <= older || revision.after?.path !== current) continue;
        life.push(revision);
        if (revision.before?.path === current) continue;
        [name, older] = [revision.before?.path, revision.order];
        break;
      }
    }
    return life;
  }

  /** Where a file that left a path is now, after any number of renames. */
  movedTo(path: string, exists: (path: string) => boolean): string | undefined {
    for (let [name, newer] = [path, Infinity]; ;) {
      const last = this.at(name)[0];
      if (!last?.after || last.after.path === name || last.order >= newer) return undefined;
      if (exists(last.after.path)) return last.after.path;
      [name, newer] = [last.after.path, last.order];
    }
  }
}

/**
 * The places of the commits that a history needs in order to tell all about some paths and what lies under them, and
 * about every file that was moved or deleted. The commits without parents are among them.
 */
export function placesAbout(commits: readonly Commit[], paths: readonly string[]): number[] {
  const wanted = new Set(paths.map((path) => path.normalize('NFC')));
  const moved = touchedPaths(
    commits.flatMap(({ changes }) => changes.filter(({ before, after }) => before && before.path !== after?.path)),
  );
  const matters = (path: string): boolean =>
    moved.has(path) || [path, ...parentsOf(path)].some((part) => wanted.has(part.normalize('NFC')));
  return commits.flatMap(({ parents, changes }, place) =>
    parents.length === 0 || [...touchedPaths(changes)].some(matters) ? place : [],
  );
}
