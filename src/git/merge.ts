import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ensure, unique } from '../core/collections.ts';
import { lastSegment } from '../core/paths.ts';
import { touchedPaths, type Entry, type FileChange } from '../core/snapshot.ts';
import { Git, type GitOptions } from './git.ts';
import { inShares } from './parallel.ts';
import type { Repository } from './repository.ts';
import { ON_DISK, entryOf, listTree, modeOf } from './trees.ts';

/** A file that git could not merge, with its version on each side that has one. */
export interface Conflict {
  path: string;
  ancestor?: Entry;
  ours?: Entry;
  theirs?: Entry;
}

export interface Merged {
  /** Conflicted files hold git's markers. */
  tree: string;
  clean: boolean;
  conflicts: Conflict[];
}

/** A regular file that two sides have changed. */
export type FileVersions = Required<Conflict>;

export interface MergedFile {
  /** If it is not clean, a text file holds git's markers. */
  entry: Entry;
  clean: boolean;
}

/** Longer than git's own, so that no line of a file is taken for a marker. */
const MARKER_SIZE = 41;

/** Git's defaults, whatever the user has configured, and nothing that runs a program or writes to the clone. */
const SETTINGS = [
  'merge.default=text',
  'merge.renames=true',
  'merge.directoryRenames=conflict',
  'merge.renameLimit=7000',
  'merge.renormalize=false',
  'merge.conflictStyle=merge',
  'diff.algorithm=histogram',
  'core.looseCompression=0',
  'core.fsync=none',
  'core.attributesFile=/dev/null',
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
  'core.safecrlf=false',
];

const MARKERS = `* conflict-marker-size=${MARKER_SIZE}\n`;
/** How an attributes file says what `git check-attr` answers in words. */
const DRIVER_STATES: Record<string, string> = { unspecified: '!merge', set: 'merge', unset: '-merge' };

const SIDES = ['ancestor', 'ours', 'theirs'] as const;

type Pair = readonly [ours: string, theirs: string];

/** Makes trees, commits and merges in a temporary object store, which sees the clone's objects and adds none to it. */
export class Merger {
  /** Reads both the clone's objects and the new ones. */
  readonly git: Git;
  /** The time, as `Date.now` gives it, at which a merge that is still running is ended and fails. */
  deadline?: number;
  readonly #repository: Repository;
  readonly #folder: string;
  #files = 0;

  constructor(repository: Repository, folder: string) {
    this.#repository = repository;
    this.#folder = folder;
    this.git = this.#gitIn(repository.root);
  }

  /** Each has an index of its own, so that no worktree's is read, changed or locked. */
  #gitIn(directory: string, env: Record<string, string> = {}): Git {
    const own = { GIT_OBJECT_DIRECTORY: path.join(this.#folder, 'objects'), GIT_INDEX_FILE: this.#newFile() };
    return new Git(directory, { GIT_DIR: undefined, GIT_WORK_TREE: undefined, ...own, ...env }, SETTINGS);
  }

  #newFile(): string {
    return path.join(this.#folder, String(this.#files++));
  }

  /** Runs git under the attribute files in a folder. */
  #withAttributes(folder: string, args: readonly string[], input: string): Promise<string> {
    const options: GitOptions = { input, timeout: this.deadline && Math.max(1, Math.ceil(this.deadline - Date.now())) };
    return this.#gitIn(folder, { GIT_DIR: this.#repository.gitDirectory, GIT_WORK_TREE: folder }).text(args, options);
  }

  async #mergeUnder(attributes: string, pairs: readonly Pair[]): Promise<Merged[]> {
    const args = ['merge-tree', '--stdin', '--no-messages', '--allow-unrelated-histories'];
    const output = await this.#withAttributes(attributes, args, pairs.map((pair) => `${pair.join(' ')}\n`).join(''));
    return output.split('\0\0', pairs.length).map(parseMerged);
  }

  /** Merges the second commit of each pair into the first, in a few processes however many pairs there are. */
  merge(pairs: readonly Pair[]): Promise<Merged[]> {
    return inShares(pairs, 8, (share) => this.#mergeUnder(path.join(this.#folder, 'attributes'), share));
  }

  /**
   * Merges files as a merge of their commits would, without the cost of its history and trees. The ancestors are laid
   * side by side in one small commit, and each side's versions in a child of it.
   */
  async mergeFiles(files: readonly FileVersions[]): Promise<MergedFile[]> {
    if (files.length === 0) return [];
    const paths = unique(files.map((file) => file.path));
    const asking = ['check-attr', '-z', '--stdin', 'merge'];
    const answers = await this.#withAttributes(path.join(this.#folder, 'attributes'), asking, paths.join('\0'));
    // Each answer is three fields: the path, the attribute and its value.
    const values = answers.split('\0').filter((_, index) => index % 3 === 2);
    const drivers = unique(values);
    const extensions = new Map(paths.map((file, index) => [file, drivers.indexOf(values[index] ?? '')]));
    const attributes = this.#newFile();
    const lines = drivers.map((driver, index) => `*.${index} ${DRIVER_STATES[driver] ?? `merge=${driver}`}\n`);
    writeIn(attributes, '.gitattributes', MARKERS + lines.join(''));

    return inShares(files, 64, async (share) => {
      const names = share.map((file, index) => `${index}.${extensions.get(file.path) ?? ''}`);
      const [ancestor = '', ...sides] = await this.flatTrees(
        SIDES.map((side) => share.map((file, index) => ({ ...file[side], path: names[index] ?? '' }))),
      );
      const parents = await this.commit([{ tree: ancestor, parents: [] }]);
      const [ours = '', theirs = ''] = await this.commit(sides.map((tree) => ({ tree, parents })));
      const [{ tree, conflicts }] = (await this.#mergeUnder(attributes, [[ours, theirs]])) as [Merged];
      const [merged, conflicted] = [await listTree(this.git, tree), new Set(conflicts.map((file) => file.path))];
      return share.map((file, index) => {
        const name = names[index] ?? '';
        return { entry: { ...(merged.entry(name) as Entry), path: file.path }, clean: !conflicted.has(name) };
      });
    });
  }

  /** Makes a tree of each list in one process. No list is empty, and its names are plain words. */
  async flatTrees(lists: readonly (readonly Entry[])[]): Promise<string[]> {
    const listings = lists.map((list) =>
      list.map((file) => `${modeOf(file)} blob ${file.id}\t${file.path}\n`).join(''),
    );
    return (await this.git.text(['mktree', '--missing', '--batch'], { input: listings.join('\n') })).trim().split('\n');
  }

  /** Stores text as git would if it were saved as `file` in this worktree, and gives its id. */
  async blob(file: string, text: string): Promise<string> {
    return (await this.git.text(['hash-object', '-w', '--stdin', `--path=${file}`], { input: text })).trim();
  }

  /** Removes everything that it made. */
  close(): void {
    fs.rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Makes commits in one process. The same tree and parents always give the same id. */
  async commit(commits: readonly { tree: string; parents: readonly string[] }[]): Promise<string[]> {
    if (commits.length === 0) return [];
    // Git finds merge bases soonest where no commit is dated before its parents.
    const signature = 'governance <> 4000000000 +0000';
    const files = commits.map(({ tree, parents }) => {
      const file = this.#newFile();
      const ancestry = parents.map((parent) => `parent ${parent}\n`).join('');
      fs.writeFileSync(file, `tree ${tree}\n${ancestry}author ${signature}\ncommitter ${signature}\n\n`);
      return `${file}\n`;
    });
    const hashing = ['hash-object', '-t', 'commit', '-w', '--no-filters', '--stdin-paths'];
    return (await this.git.text(hashing, { input: files.join('') })).trim().split('\n');
  }

  /** The tree of a commit with changes made to it. Files that git has not hashed are read from `worktree`. */
  async treeWith(commit: string, changes: readonly FileChange[], worktree = this.#repository.root): Promise<string> {
    const git = this.#gitIn(worktree);
    const entries = changes.flatMap(({ after }) => after ?? []);
    const unhashed = entries.filter(({ id }) => id.startsWith(ON_DISK));
    const removals = [...touchedPaths(changes)].map((file) => `0 ${'0'.repeat(commit.length)}\t${file}\0`);
    // An unhashed file gets a stand-in first, so that it keeps its mode where the file system has none.
    const additions = entries.map(
      (entry) => `${modeOf(entry)} ${entry.id.startsWith(ON_DISK) ? commit : entry.id}\t${entry.path}\0`,
    );
    await git.text(['read-tree', commit]);
    await git.text(['update-index', '-z', '--index-info'], { input: [...removals, ...additions].join('') });
    if (unhashed.length > 0) {
      const input = unhashed.map((entry) => `${entry.path}\0`).join('');
      await git.text(['update-index', '--remove', '-z', '--stdin'], { input });
    }
    return (await git.text(['write-tree', '--missing-ok'])).trim();
  }
}

function parseMerged(record: string): Merged {
  const [status, tree = '', ...stages] = record.split('\0');
  const conflicts = new Map<string, Conflict>();
  for (const line of stages) {
    const [, mode = '', id = '', stage, file = ''] = /^(\d+) (\w+) (\d)\t(.*)$/s.exec(line) ?? [];
    const side = stage === '1' ? 'ancestor' : stage === '2' ? 'ours' : 'theirs';
    ensure(conflicts, file, (): Conflict => ({ path: file }))[side] = entryOf(mode, id, file);
  }
  return { tree, clean: status === '1', conflicts: [...conflicts.values()] };
}

function writeIn(folder: string, file: string, text: string): void {
  fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
  fs.writeFileSync(path.join(folder, file), text);
}

/** A `Merger` for merges into `base`, whose `merge` attributes apply. The caller closes it. */
export async function openMerger(repository: Repository, base: string): Promise<Merger> {
  const attributes = new Map(await mergeAttributes(repository, base));
  attributes.set('.gitattributes', MARKERS + (attributes.get('.gitattributes') ?? '').replace(/^\uFEFF/, ''));
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'governance-merge-'));
  const merger = new Merger(repository, folder);
  try {
    const objects = process.env.GIT_OBJECT_DIRECTORY ?? path.join(repository.commonDirectory, 'objects');
    writeIn(folder, 'objects/info/alternates', `${path.resolve(objects)}\n`);
    for (const [file, text] of attributes) writeIn(folder, `attributes/${file}`, text);
    return merger;
  } catch (error) {
    merger.close();
    throw error;
  }
}

/** Lends a `Merger` for merges into `base`. Everything that it made is gone afterwards. */
export async function withMerger<T>(
  repository: Repository,
  base: string,
  work: (merger: Merger) => Promise<T>,
): Promise<T> {
  const merger = await openMerger(repository, base);
  try {
    return await work(merger);
  } finally {
    merger.close();
  }
}

const OWN_MARKER_SIZE = /(?<=\s)[-!]?conflict-marker-size\S*/g;
const CUSTOM_DRIVER = /(?<=\s)merge=(?!(?:text|binary|union)(?!\S))(\S+)/g;

/** The base's attribute files, so that a change has no say in how it is merged. A driver that is a program is left out. */
async function mergeAttributes(repository: Repository, base: string): Promise<[path: string, text: string][]> {
  const entries = (await repository.snapshot(base))
    .list('')
    .filter((entry) => lastSegment(entry.path) === '.gitattributes' && !/(^|[/\\])\.\.[/\\]/.test(entry.path));
  const texts = (await repository.contents.read(entries)).map(({ value = '' }) => value.replace(OWN_MARKER_SIZE, ''));
  // `true`, which keeps our side, is the usual driver for `merge=ours`.
  const harmless = texts.some((text) => text.match(CUSTOM_DRIVER))
    ? await repository.git.ask(['config', '--get-regexp', String.raw`^merge\..*\.driver$`, '^true$'])
    : undefined;
  const keep = (attribute: string, name: string): string =>
    harmless?.split('\n').includes(`merge.${name}.driver true`) ? attribute : '!merge';
  return entries.map((entry, index) => [entry.path, texts[index]?.replace(CUSTOM_DRIVER, keep) ?? '']);
}
