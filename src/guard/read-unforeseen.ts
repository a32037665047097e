import { changeTimeOf, quietly } from '../git/disk.ts';
import type { RefState } from '../git/ref-state.ts';
import { ToldTopics } from './read-cache.ts';

/** A command may wait this long for its user's permission, or for the calls that were made with it. */
const PATIENCE_MS = 10 * 60 * 1000;

type Note = [root: string, file: string, changed: number, noted: number];

/** The files that a conversation's commands write in ways that cannot be foreseen. They are judged at its next call. */
export class UnforeseenWrites {
  readonly #notes: ToldTopics;

  constructor(refState: RefState, conversation: string) {
    this.#notes = new ToldTopics(refState, `${conversation}-unforeseen`);
  }

  #keep(notes: readonly Note[]): void {
    this.#notes.hold(notes.map((note) => JSON.stringify(note)));
  }

  add(root: string, files: readonly string[], now: number): void {
    this.#keep(files.map((file) => [root, file, changeTimeOf(`${root}/${file}`), now]));
  }

  /** Those that have been written by now. Each is given once. */
  takeWritten(now: number): { root: string; file: string }[] {
    const notes = this.#notes.takeHeld().flatMap((text) => quietly(() => [JSON.parse(text) as Note]) ?? []);
    const waiting = notes.filter(([root, file, changed]) => changeTimeOf(`${root}/${file}`) === changed);
    this.#keep(waiting.filter(([, , , noted]) => now < noted + PATIENCE_MS));
    return notes.filter((note) => !waiting.includes(note)).map(([root, file]) => ({ root, file }));
  }
}
