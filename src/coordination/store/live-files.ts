// Small files beside the store, through which the usual guard call gets by without opening it.
import fs from 'node:fs';
import path from 'node:path';
import { checksum } from '../../agents/usage/checksum.ts';
import { changeTimeOf, entriesIn, quietly, readJson, saveJson } from '../../git/disk.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import { draftIn, moveOver, replaceJson } from '../../git/replace-file.ts';
import type { MeterReading, SignOfLife } from '../state.ts';
import type { Summary } from '../summary.ts';
import { storeFile, type Worktree } from './presence.ts';

/** Windows cannot remove a file at once while another program has it open. Node.js retries only with `recursive`. */
const remove = (file: string): void => fs.rmSync(file, { force: true, recursive: true, maxRetries: 5, retryDelay: 20 });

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
    return replaceJson(this.#fileOf(entry), entry);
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
    for (const { name } of entriesIn(this.#summaries)) remove(path.join(this.#summaries, name));
    remove(this.#summary);
    const draft = draftIn(this.#summaries);
    if (summary) saveJson(draft, summary);
    return () => void moveOver(draft, this.#summary);
  }
}
