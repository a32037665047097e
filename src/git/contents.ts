import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { unique } from '../core/collections.ts';
import { CannotRun } from '../core/errors.ts';
import { digest } from '../core/hash.ts';
import { MAX_BYTES } from '../core/limits.ts';
import type { Parsed } from '../core/problem.ts';
import type { Entry } from '../core/snapshot.ts';
import type { Git } from './git.ts';
import { describeObjects, readObjects } from './objects.ts';
import { ON_DISK } from './trees.ts';

const refused = (message: string, fix: string): Parsed<never> => ({ problem: { line: 1, message, fix } });
const TOO_LARGE = refused('The file is larger than the limit of 1 MiB.', 'Move the bulk of it to other files.');
const NOT_A_FILE = refused(
  'This is a symbolic link or submodule, which is never followed.',
  'Put the file itself here.',
);
const NOT_TEXT = refused(
  'The file is not UTF-8 text: it has another encoding, or a NUL byte.',
  'Save it again as UTF-8.',
);

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function decode(bytes: Uint8Array): Parsed<string> {
  if (bytes.length > MAX_BYTES) return TOO_LARGE;
  try {
    return bytes.includes(0) ? NOT_TEXT : { value: decoder.decode(bytes) };
  } catch {
    return NOT_TEXT;
  }
}

/** The text of a file on disk, exactly as saved. */
export function readText(file: string): Parsed<string> {
  const stats = fs.lstatSync(file);
  if (!stats.isFile()) return NOT_A_FILE;
  return stats.size > MAX_BYTES ? TOO_LARGE : decode(fs.readFileSync(file));
}

/** Reads the text behind entries, in a fixed number of git processes however many there are. */
export class Contents {
  /** Work on old commits switches this off, since few of their files are checked out. */
  triesDisk = true;
  readonly #git: Git;
  readonly #algorithm: string;
  readonly #imagined = new Map<string, Parsed<string>>();

  constructor(git: Git, algorithm: string) {
    this.#git = git;
    this.#algorithm = algorithm;
  }

  /** An entry for text that exists nowhere yet, so that a write can be judged before it is made. */
  imagine(file: string, text: string): Entry {
    const id = `text:${digest(text)}`;
    this.#imagined.set(id, decode(Buffer.from(text)));
    return { path: file, id, kind: 'file' };
  }

  /** Holds on to the text of blobs that only `git` can read, and not for long. */
  async keep(git: Git, entries: readonly Entry[]): Promise<void> {
    const files = entries.filter(({ kind }) => kind === 'file');
    const texts = await this.#fromGit(files, git);
    for (const { id } of files) this.#imagined.set(id, texts.get(id) ?? TOO_LARGE);
  }

  /** Each entry's text, exactly as saved. */
  async read(entries: readonly Entry[]): Promise<Parsed<string>[]> {
    const local = entries.map((entry) =>
      entry.kind === 'file' ? (this.#imagined.get(entry.id) ?? this.#fromDisk(entry)) : NOT_A_FILE,
    );
    const stored = await this.#fromGit(entries.filter((_, index) => !local[index]));
    return entries.map(({ id }, index) => local[index] ?? stored.get(id) ?? TOO_LARGE);
  }

  /** Most blobs are also checked out. One whose file hashes to its id needs no git process. */
  #fromDisk({ path: file, id }: Entry): Parsed<string> | undefined {
    const location = `${this.#git.directory}/${file}`;
    if (id.startsWith(ON_DISK)) return readText(location);
    if (!this.triesDisk) return undefined;
    try {
      const stats = fs.lstatSync(location);
      if (!stats.isFile() || stats.size > MAX_BYTES) return undefined;
      const bytes = fs.readFileSync(location);
      const hash = createHash(this.#algorithm).update(`blob ${bytes.length}\0`).update(bytes);
      return hash.digest('hex') === id ? decode(bytes) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Sizes come first, so that a blob past the limit is never read. */
  async #fromGit(entries: readonly Entry[], git = this.#git): Promise<Map<string, Parsed<string>>> {
    const objects = await describeObjects(
      git,
      entries.map(({ id }) => id),
    );
    const absent = entries.find((_, index) => !objects[index]);
    if (absent)
      throw new CannotRun(`This clone lacks the content of ${absent.path}.`, 'Run git fetch, then run this again.');
    const small = unique(objects.flatMap((object) => (object && object.size <= MAX_BYTES ? object.id : [])));
    const blobs = await readObjects(git, small);
    return new Map(small.map((id, index) => [id, decode(blobs[index] as Buffer)]));
  }
}
