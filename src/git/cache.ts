import fs from 'node:fs';
import path from 'node:path';
import { ensure } from '../core/collections.ts';
import { digest } from '../core/hash.ts';
import { quietly } from './disk.ts';

declare const CACHE_VERSION: string;

const MAX_FILE_BYTES = 32 * 1024 * 1024;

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
      const body = Buffer.from(lines.join(''));
      const file = path.join(this.#directory, kind);
      // One name for all runs, so that a killed one leaves nothing for good. Two that mix their drafts break the seal.
      const draft = `${file}.draft`;
      try {
        fs.mkdirSync(this.#directory, { recursive: true });
        fs.writeFileSync(draft, Buffer.concat([Buffer.from(seal(body)), body]));
        fs.renameSync(draft, file);
      } catch {
        // A read-only or full disk costs speed and nothing else.
        quietly(() => fs.unlinkSync(draft));
      }
    }
  }

  #open(kind: string): CacheFile {
    return ensure(this.#files, kind, () => ({ stored: this.#load(kind), used: new Map(), changed: false }));
  }

  #load(kind: string): Map<string, string> {
    const stored = new Map<string, string>();
    if (this.#directory === undefined) return stored;
    let file: Buffer;
    try {
      file = fs.readFileSync(path.join(this.#directory, kind));
    } catch {
      return stored;
    }
    const start = file.indexOf('\n') + 1;
    if (file.toString('latin1', 0, start) !== seal(file.subarray(start))) return stored;
    for (const line of file.toString('utf8', start).split('\n')) {
      const tab = line.indexOf('\t');
      if (tab > 0) stored.set(line.slice(0, tab), line.slice(tab + 1));
    }
    return stored;
  }
}

/** What is a letter, and how text is composed, depends on the version of Unicode that Node has. */
const seal = (body: Buffer): string => `${CACHE_VERSION} ${process.versions.unicode} ${digest(body)}\n`;
