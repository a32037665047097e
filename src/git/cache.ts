import fs from 'node:fs';
import path from 'node:path';
import { ensure } from '../core/collections.ts';
import { digest } from '../core/hash.ts';
import { changeTimeOf, entriesIn, quietly } from './disk.ts';

declare const CACHE_VERSION: string;

const MAX_FILE_BYTES = 32 * 1024 * 1024;
const FILES_OF_A_KIND = 4;

interface CacheFile {
  /** JSON by key, parsed only when asked for. */
  stored: Map<string, string>;
  /** What this run has asked for or added. Callers share these values, and must not change them. */
  used: Map<string, unknown>;
  changed: boolean;
}

/**
 * What is derived from content that cannot change, such as a blob or a commit. Each kind has one file, replaced whole
 * and checked against its own digest, so a missing, damaged or foreign cache is only a slow one.
 */
export class Cache {
  readonly #directory: string | undefined;
  readonly #files = new Map<string, CacheFile>();
  readonly #maxBytes: number;

  /** Without a directory, nothing outlives the process. */
  constructor(directory?: string, maxBytes = MAX_FILE_BYTES) {
    this.#directory = directory;
    this.#maxBytes = maxBytes;
  }

  get(kind: string, key: string): unknown {
    const cached = this.#open(kind);
    const json = cached.stored.get(key);
    return json === undefined ? undefined : ensure(cached.used, key, () => JSON.parse(json) as unknown);
  }

  /** The key must hold no tab and no line break. */
  set(kind: string, key: string, value: unknown): void {
    const cached = this.#open(kind);
    cached.stored.set(key, JSON.stringify(value));
    cached.used.set(key, value);
    cached.changed = true;
  }

  /** Writes what is new. Entries that this run used come first, so the oldest fall out at the size limit. */
  save(): void {
    if (this.#directory === undefined) return;
    for (const [kind, cached] of this.#files) {
      if (!cached.changed) continue;
      cached.changed = false;
      const lines: string[] = [];
      let size = 0;
      for (const key of new Set([...cached.used.keys(), ...cached.stored.keys()])) {
        const line = `${key}\t${cached.stored.get(key) ?? ''}\n`;
        if ((size += Buffer.byteLength(line)) > this.#maxBytes) break;
        lines.push(line);
      }
      this.#write(kind, Buffer.from(lines.join('')));
    }
  }

  getFile(kind: string, key: string): Buffer | undefined {
    return this.#read(`${kind}-${key}`);
  }

  /** Writes a value at once, to a file of its own. Only the few newest of a kind are kept. */
  setFile(kind: string, key: string, value: Buffer): void {
    const directory = this.#directory;
    if (directory === undefined || value.length > this.#maxBytes) return;
    const older = entriesIn(directory)
      .flatMap(({ name }) => (name.startsWith(`${kind}-`) ? path.join(directory, name) : []))
      .map((file) => ({ file, time: changeTimeOf(file) }))
      .sort((a, b) => b.time - a.time);
    for (const { file } of older.slice(FILES_OF_A_KIND - 1)) quietly(() => fs.unlinkSync(file));
    this.#write(`${kind}-${key}`, value);
  }

  #open(kind: string): CacheFile {
    return ensure(this.#files, kind, () => ({ stored: this.#load(kind), used: new Map(), changed: false }));
  }

  #load(kind: string): Map<string, string> {
    const stored = new Map<string, string>();
    for (const line of this.#read(kind)?.toString().split('\n') ?? []) {
      const tab = line.indexOf('\t');
      if (tab > 0) stored.set(line.slice(0, tab), line.slice(tab + 1));
    }
    return stored;
  }

  #read(name: string): Buffer | undefined {
    const file = this.#directory && path.join(this.#directory, name);
    const bytes = file && fs.existsSync(file) ? quietly(() => fs.readFileSync(file)) : undefined;
    if (!bytes) return undefined;
    const start = bytes.indexOf('\n') + 1;
    return bytes.toString('latin1', 0, start) === seal(name, bytes.subarray(start)) ? bytes.subarray(start) : undefined;
  }

  #write(name: string, body: Buffer): void {
    if (this.#directory === undefined) return;
    const file = path.join(this.#directory, name);
    // One name for all runs, so that a killed one leaves nothing for good. Two that mix their drafts break the seal.
    const draft = `${file}.draft`;
    try {
      fs.mkdirSync(this.#directory, { recursive: true });
      fs.writeFileSync(draft, Buffer.concat([Buffer.from(seal(name, body)), body]));
      fs.renameSync(draft, file);
    } catch {
      // A read-only or full disk costs speed and nothing else.
      quietly(() => fs.unlinkSync(draft));
    }
  }
}

/** What is a letter, and how text is composed, depends on the version of Unicode that Node has. */
const seal = (name: string, body: Buffer): string =>
  `${CACHE_VERSION} ${process.versions.unicode} ${name} ${digest(body)}\n`;
