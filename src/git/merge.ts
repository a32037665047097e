import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ensure, unique } from '../core/collections.ts';
import { lastSegment } from '../core/paths.ts';
import { touchedPaths, type Entry, type FileChange } from '../core/snapshot.ts';
import { Git } from './git.ts';
import { inShares } from './parallel.ts';
import type { Repository } from './repository.ts';
import { ON_DISK, entryOf, modeOf } from './trees.ts';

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
type Pair = readonly [ours: string, theirs: string];

/** Makes trees, commits and merges in a temporary object store, which sees the clone's objects and adds none to it. */
export class Merger {
  /** Reads both the clone's objects and the new ones. */
  readonly git: Git;
  readonly #repository: Repository;
  readonly #folder: string;
  readonly #drivers = new Map<string, string | undefined>();
  #files = 0;

  constructor(repository: Repository, folder: string) {
    this.#repository = repository;
    this.#folder = folder;
    this.git = this.#gitIn(repository.root);
    process.on('exit', this.close);
  }

  /** Each has an index of its own, so that no worktree's is read, changed or locked. */
  #gitIn(directory: string, env: Record<string, string> = {}): Git {
    const own = { GIT_OBJECT_DIRECTORY: path.join(this.#folder, 'objects'), GIT_INDEX_FILE: this.#newFile() };
    const git = new Git(directory, { GIT_DIR: undefined, GIT_WORK_TREE: undefined, ...own, ...env }, [
      ...SETTINGS,
      `lfs.storage=${path.join(this.#folder, 'lfs')}`,
    ]);
    git.deadline = this.#repository.git.deadline;
    return git;
  }

  #newFile(): string {
    return path.join(this.#folder, String(this.#files++));
  }

  /** Runs git under the base's attribute files, or those in another folder. */
  run(args: readonly string[], input?: string, attributes = path.join(this.#folder, 'attributes')): Promise<string> {
    const git = this.#gitIn(attributes, { GIT_DIR: this.#repository.gitDirectory, GIT_WORK_TREE: attributes });
    return git.text(args, { input });
  }

  /**
   * Merges the second commit of each pair into the first, in a few processes however many pairs there are.
   * `attributes` is the text of an attribute file that applies in place of the base's.
   */
  merge(pairs: readonly Pair[], attributes?: string): Promise<Merged[]> {
    const folder = attributes === undefined ? undefined : this.#newFile();
    if (folder) writeIn(folder, '.gitattributes', MARKERS + (attributes ?? ''));
    return inShares(pairs, 8, async (share) => {
      const args = ['merge-tree', '--stdin', '--no-messages', '--allow-unrelated-histories'];
      const output = await this.run(args, share.map((pair) => `${pair.join(' ')}\n`).join(''), folder);
      return output.split('\0\0', share.length).map(parseMerged);
    });
  }

  /** Each path's `merge` attribute as an attribute file would give it, or undefined for git's own merge of text. */
  async driversOf(paths: readonly string[]): Promise<Map<string, string | undefined>> {
    const unknown = unique(paths).filter((file) => !this.#drivers.has(file));
    const answers =
      unknown.length > 0 ? await this.run(['check-attr', '-z', '--stdin', 'merge'], unknown.join('\0')) : '';
    // Each answer is three fields: the path, the attribute and its value.
    const fields = answers.split('\0');
    for (const [index, file] of unknown.entries()) {
      const value = fields[index * 3 + 2] ?? '';
      const isText = ['unspecified', 'set', 'text'].includes(value);
      this.#drivers.set(file, isText ? undefined : value === 'unset' ? '-merge' : `merge=${value}`);
    }
    return this.#drivers;
  }

  /** Makes a tree of each list in one process. No list is empty, and its names are plain words. */
  async flatTrees(lists: readonly (readonly Entry[])[]): Promise<string[]> {
    const listings = lists.map((list) =>
      list.map((file) => `${modeOf(file)} blob ${file.id}\t${file.path}\n`).join(''),
    );
    return (await this.git.text(['mktree', '--missing', '--batch'], { input: listings.join('\n') })).trim().split('\n');
  }

  /** Stores text as git would if it were saved as `file` in this worktree, which stands on `commit`. Gives its id. */
  async blob(commit: string, file: string, text: string): Promise<string> {
    // Git leaves the line ends alone in a file that was committed with those of Windows.
    const asItIs =
      text.includes('\r\n') && (await this.git.ask(['cat-file', 'blob', `${commit}:${file}`]))?.includes('\r');
    const hashing = ['hash-object', '-w', '--stdin', asItIs ? '--no-filters' : `--path=${file}`];
    return (await this.git.text(hashing, { input: text })).trim();
  }

  /** Removes everything that it made. */
  readonly close = (): void => {
    process.off('exit', this.close);
    fs.rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  };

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
    const unhashed = changes.flatMap(({ after }) => (after?.id.startsWith(ON_DISK) ? after : []));
    const removals = [...touchedPaths(changes)].map((file) => `0 ${'0'.repeat(commit.length)}\t${file}\0`);
    // An unhashed file gets a stand-in first, so that it keeps its mode where the file system has none. That is its
    // old version if it has one, from which git tells whether to convert its line ends.
    const additions = changes.flatMap(({ before, after }) => {
      const standIn = before && !before.id.startsWith(ON_DISK) ? before.id : commit;
      return after ? `${modeOf(after)} ${after.id.startsWith(ON_DISK) ? standIn : after.id}\t${after.path}\0` : [];
    });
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
