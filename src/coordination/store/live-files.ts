// Small files beside the store, through which the usual guard call gets by without opening it.
import fs from 'node:fs';
import path from 'node:path';
import { checksum } from '../../agents/usage/checksum.ts';
import { changeTimeOf, entriesIn, quietly, readJson, saveJson } from '../../git/disk.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import type { MeterReading, SignOfLife } from '../state.ts';
import type { Summary } from '../summary.ts';
import { storeFile, type Worktree } from './presence.ts';

/** Names a file that no other process writes, whatever namespace its id is in. */
const unique = (): string => `${process.pid}-${Math.random().toString(36).slice(2)}`;

/**
 * What guard calls leave for the next transaction, one file for each writer. A file holds a latest time or a total,
 * so taking it in twice changes nothing, and neither side needs a lock.
 */
class Inbox<Entry> {
  readonly #folder: string;
  readonly #keyOf: (entry: Entry) => string;

  constructor(folder: string, keyOf: (entry: Entry) => string) {
    this.#folder = folder;
    this.#keyOf = keyOf;
  }

  #fileOf(entry: Entry): string {
    return path.join(this.#folder, `${checksum(this.#keyOf(entry))}.json`);
  }

  read(): Entry[] {
    return entriesIn(this.#folder)
      .filter(({ name }) => name.endsWith('.json'))
      .flatMap(({ name }) => (readJson(path.join(this.#folder, name)) as Entry | undefined) ?? []);
  }

  /** Gives false if it cannot be written. */
  leave(entry: Entry): boolean {
    const draft = path.join(this.#folder, unique());
    const written = quietly(() => {
      fs.mkdirSync(this.#folder, { recursive: true });
      fs.writeFileSync(draft, JSON.stringify(entry));
      fs.renameSync(draft, this.#fileOf(entry));
      return true;
    });
    return written ?? false;
  }

  /** How long ago it was last written. */
  ageOf(entry: Entry): number {
    return Date.now() - changeTimeOf(this.#fileOf(entry));
  }

  remove(entry: Entry): void {
    quietly(() => fs.unlinkSync(this.#fileOf(entry)));
  }
}

export class LiveFiles {
  readonly signs: Inbox<SignOfLife>;
  readonly readings: Inbox<MeterReading>;
  readonly #store: string;
  readonly #summaries: string;
  readonly #summary: string;

  constructor({ commonDirectory }: Worktree) {
    const stateDirectory = stateDirectoryIn(commonDirectory);
    const folder = path.join(stateDirectory, 'live');
    this.signs = new Inbox(
      path.join(folder, 'signs'),
      ({ agent, session = '', conversation }) => conversation ?? `${session} ${agent}`,
    );
    this.readings = new Inbox(path.join(folder, 'readings'), ({ key }) => key);
    this.#store = storeFile(stateDirectory);
    this.#summaries = path.join(folder, 'summary');
    this.#summary = path.join(this.#summaries, 'format-1.json');
  }

  /** None while a transaction commits, after one was killed, or if anything else has changed the store since. */
  readSummary(): Summary | undefined {
    if (changeTimeOf(this.#store) > changeTimeOf(this.#summary)) return undefined;
    return readJson(this.#summary) as Summary | undefined;
  }

  /**
   * Call this while the store is locked, and what it gives after the commit. It also removes the drafts of earlier
   * transactions, so that one which is slow to finish cannot put an old summary back.
   */
  replaceSummary(summary: Summary | undefined): () => void {
    for (const { name } of entriesIn(this.#summaries)) fs.rmSync(path.join(this.#summaries, name), { force: true });
    fs.rmSync(this.#summary, { force: true });
    const draft = path.join(this.#summaries, unique());
    if (summary) saveJson(draft, summary);
    return () => quietly(() => fs.renameSync(draft, this.#summary));
  }
}
