import fs from 'node:fs';
import path from 'node:path';
import { ensure } from '../core/collections.ts';
import { CannotRun, messageOf } from '../core/errors.ts';
import { snapshotOf, type Snapshot } from '../core/snapshot.ts';
import { Cache } from './cache.ts';
import { Contents } from './contents.ts';
import { Git, GitFailure, requireRecentGit } from './git.ts';
import { whileRefsStand } from './known-refs.ts';
import { realLocation } from './location.ts';
import { LOCATION_QUERY, stateDirectoryIn, worktreeAround } from './ref-state.ts';
import { listTree } from './trees.ts';
import { WRITE_FOLDER, statOf } from './writes.ts';

const EMPTY_TREES = {
  sha1: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  sha256: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
};

export class NoRepository extends CannotRun {}

/** One worktree of a clone, for the length of one command. */
export class Repository {
  /** The top of the working tree. */
  readonly root: string;
  /** This worktree's own git directory. */
  readonly gitDirectory: string;
  /** The git directory that all worktrees of the clone share. */
  readonly commonDirectory: string;
  /** Where this tool keeps its cache and store. */
  readonly stateDirectory: string;
  /** Stands in for a commit where there is none yet. */
  readonly emptyTree: string;
  /** The commit at HEAD when it was opened, if that is known. */
  readonly checkedOut?: string;
  readonly git: Git;
  readonly cache: Cache;
  readonly contents: Contents;
  /** Told what long work is being done. A front end with a terminal sets it. */
  progress: (message: string) => void = () => undefined;
  /** Fetches more of a shallow clone's history, and says whether there was any. A front end that may fetch sets it. */
  deepen?: () => Promise<boolean>;
  readonly #snapshots = new Map<string, Promise<Snapshot>>();

  /** Takes git's answers to `LOCATION_QUERY`, which the checked-out commit may follow. */
  constructor([root = '', gitDirectory = '', commonDirectory = '', format, head]: string[]) {
    this.checkedOut = head || undefined;
    const algorithm = format === 'sha256' ? format : 'sha1';
    this.root = path.resolve(root);
    this.gitDirectory = path.resolve(gitDirectory);
    this.commonDirectory = path.resolve(commonDirectory);
    this.stateDirectory = stateDirectoryIn(commonDirectory);
    this.emptyTree = EMPTY_TREES[algorithm];
    this.git = new Git(this.root);
    this.cache = new Cache(path.join(this.stateDirectory, 'cache'));
    this.contents = new Contents(this.git, algorithm);
  }

  static async open(directory: string): Promise<Repository> {
    const repository = await Repository.#find(directory);
    if (statOf(repository.root, WRITE_FOLDER)) await (await import('./write-lock.ts')).recoverWrites(repository);
    return repository;
  }

  static async #find(directory: string): Promise<Repository> {
    if (!fs.statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
      throw new CannotRun(`${directory} is not a directory.`, 'Name a folder of your repository.');
    }
    const git = new Git(directory);
    const ask = async (): Promise<{ answer: string[]; gitDirectory: string }> => {
      const answer = (await git.text(['rev-parse', ...LOCATION_QUERY, '--revs-only', 'HEAD'])).split('\n');
      const [, gitDirectory = '', commonDirectory = ''] = answer;
      // Where this tool has run before, git is asked for its version only when it fails.
      if (!fs.existsSync(stateDirectoryIn(commonDirectory))) await requireRecentGit(git);
      return { answer, gitDirectory };
    };
    const here = realLocation(path.resolve(directory));
    const root = git.env.GIT_WORK_TREE || git.env.GIT_CEILING_DIRECTORIES ? undefined : worktreeAround(here);
    try {
      return new Repository(root ? await whileRefsStand(root, [here], ask) : (await ask()).answer);
    } catch (error) {
      if (error instanceof GitFailure) await requireRecentGit(git);
      // Git's own words are the best help with a repository that it distrusts.
      if (!(error instanceof GitFailure) || messageOf(error).includes('safe.directory')) throw error;
      throw new NoRepository(
        `${path.resolve(directory)} is not in the working tree of a git repository.`,
        'Run this inside your repository, or name it with -C <dir>.',
      );
    }
  }

  /** The commits whose parents a shallow clone lacks. It is read each time, since a fetch can change it. */
  cutOff(): Set<string> {
    const file = path.join(this.commonDirectory, 'shallow');
    return new Set(fs.existsSync(file) ? fs.readFileSync(file, 'latin1').match(/\w+/g) : []);
  }

  get shallow(): boolean {
    return this.cutOff().size > 0;
  }

  /** The files of a commit, given by its id. `keep` is for one that the next run will want too, such as the base. */
  snapshot(commit: string, { keep = false } = {}): Promise<Snapshot> {
    if (commit === this.emptyTree) return Promise.resolve(snapshotOf([]));
    return ensure(this.#snapshots, commit, () => listTree(this.git, commit, keep ? this.cache : undefined));
  }

  /** The checked-out branch, unless the head is detached. */
  branch(): Promise<string | undefined> {
    return this.git.ask(['symbolic-ref', '--quiet', '--short', 'HEAD']);
  }
}

/** Opens the repository around a directory for one piece of work, and keeps what that work has derived. */
export async function withRepository<T>(directory: string, work: (repository: Repository) => Promise<T>): Promise<T> {
  const repository = await Repository.open(directory);
  try {
    return await work(repository);
  } catch (error) {
    if (error instanceof GitFailure) await requireRecentGit(repository.git);
    throw error;
  } finally {
    repository.git.close();
    repository.cache.save();
  }
}
