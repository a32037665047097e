import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ensure } from '../core/collections.ts';
import { lastSegment } from '../core/paths.ts';
import { touchedPaths, type Entry, type FileChange } from '../core/snapshot.ts';
import { Git } from './git.ts';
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

/** Git's defaults, whatever the user has configured, and nothing that runs a program or writes to the clone. */
const SETTINGS = [
  'merge.default=text',
  'merge.renames=true',
  'merge.directoryRenames=conflict',
  'merge.renormalize=false',
  'core.attributesFile=/dev/null',
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
  'core.safecrlf=false',
];

/** Makes trees, commits and merges in a temporary object store, which sees the clone's objects and adds none to it. */
export class Merger {
  /** Reads both the clone's objects and the new ones. */
  readonly git: Git;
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

  /** Merges the second commit of each pair into the first, all in one process. */
  async merge(pairs: readonly (readonly [ours: string, theirs: string])[]): Promise<Merged[]> {
    if (pairs.length === 0) return [];
    const attributes = path.join(this.#folder, 'attributes');
    const git = this.#gitIn(attributes, { GIT_DIR: this.#repository.gitDirectory, GIT_WORK_TREE: attributes });
    const output = await git.text(['merge-tree', '--stdin', '--no-messages', '--allow-unrelated-histories'], {
      input: pairs.map((pair) => `${pair.join(' ')}\n`).join(''),
    });
    return output.split('\0\0', pairs.length).map(parseMerged);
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

/** Lends a `Merger` for merges into `base`, whose `merge` attributes apply. Everything that it made is gone afterwards. */
export async function withMerger<T>(
  repository: Repository,
  base: string,
  work: (merger: Merger) => Promise<T>,
): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'governance-merge-'));
  const write = (file: string, text: string): void => {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  };
  try {
    const objects = process.env.GIT_OBJECT_DIRECTORY ?? path.join(repository.commonDirectory, 'objects');
    write('objects/info/alternates', `${path.resolve(objects)}\n`);
    fs.mkdirSync(path.join(folder, 'attributes'));
    for (const [file, text] of await mergeAttributes(repository, base)) write(`attributes/${file}`, text);
    return await work(new Merger(repository, folder));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

const CUSTOM_DRIVER = /(?<=\s)merge=(?!(?:text|binary|union)(?!\S))(\S+)/g;

/** The base's attribute files, so that a change has no say in how it is merged. A driver that is a program is left out. */
async function mergeAttributes(repository: Repository, base: string): Promise<[path: string, text: string][]> {
  const entries = (await repository.snapshot(base))
    .list('')
    .filter((entry) => lastSegment(entry.path) === '.gitattributes' && !/(^|[/\\])\.\.[/\\]/.test(entry.path));
  const texts = (await repository.contents.read(entries)).map(({ value = '' }) => value);
  // `true`, which keeps our side, is the usual driver for `merge=ours`.
  const harmless = texts.some((text) => text.match(CUSTOM_DRIVER))
    ? await repository.git.ask(['config', '--get-regexp', String.raw`^merge\..*\.driver$`, '^true$'])
    : undefined;
  const keep = (attribute: string, name: string): string =>
    harmless?.split('\n').includes(`merge.${name}.driver true`) ? attribute : '!merge';
  return entries.map((entry, index) => [entry.path, texts[index]?.replace(CUSTOM_DRIVER, keep) ?? '']);
}
