import fs from 'node:fs';
import { lastChangeOf } from '../collisions/read-suspects.ts';
import { changeTimeOf, entriesIn, quietly, readJson, saveJson } from '../git/disk.ts';
import { conversationFile } from './read-cache.ts';
import type { Worktree } from './read-worktrees.ts';
import type { Watched } from './watch-list.ts';

/** A look at this many files and folders takes a fraction of a millisecond. */
const FREE_ENTRIES = 60;
/** Past this many, git's own look is quicker. */
export const MOST_ENTRIES = 3000;
/** The pause after a larger look is about a thousand times as long as the look. */
const PAUSE_MS_PER_ENTRY = 10;

/** Whether something at or under the paths may have changed since a time, and how many entries it took to tell. */
export function lookAt(root: string, watched: Watched, since: number): { changed: boolean; entries: number } {
  const queue = [...watched];
  for (const [entries, [path, expected]] of queue.entries()) {
    if (queue.length > MOST_ENTRIES) return { changed: true, entries: MOST_ENTRIES };
    const stats = quietly(() => fs.lstatSync(`${root}/${path}`, { throwIfNoEntry: false }));
    const time = stats?.ctimeMs ?? (expected ? lastChangeOf(root, path)?.changed : undefined) ?? 0;
    if (time >= since) return { changed: true, entries };
    for (const { name } of stats?.isDirectory() ? entriesIn(`${root}/${path}`) : [])
      if (name !== '.git' && name !== 'node_modules') queue.push([path === '' ? name : `${path}/${name}`, true]);
  }
  return { changed: false, entries: queue.length };
}

/** When the next look may be made. After one at many entries it waits, so that it never slows an agent down. */
export const dueAfter = (entries: number, now: number): number =>
  entries > FREE_ENTRIES ? now + entries * PAUSE_MS_PER_ENTRY : 0;

interface State {
  /** A program of the agent's may be running. */
  isOpen?: boolean;
  due?: number;
  /** Since when programs may have run, if the turn ended before their changes could be told. */
  untoldSince?: number;
}

/** When a conversation last looked at a worktree's files, and when its programs may have written there since. */
export class Watch {
  /** By the file system's clock, which can lag behind `Date.now`. It is 0 while nothing is watched. */
  readonly since: number;
  /** What has changed between `since` and this time may be a program's doing. It is 0 if none has run. */
  readonly until: number;
  readonly isOpen: boolean;
  readonly due: number;
  readonly #file: string;

  constructor(worktree: Worktree, conversation: string) {
    this.#file = `${conversationFile(worktree, `${conversation}-${worktree.root.slice(-40)}`)}.watch`;
    const saved = changeTimeOf(this.#file);
    const { isOpen = false, due = 0, untoldSince } = ((saved && readJson(this.#file)) ?? {}) as State;
    [this.isOpen, this.due, this.since] = [isOpen, due, untoldSince ?? saved];
    this.until = isOpen ? Infinity : untoldSince === undefined ? 0 : saved;
  }

  restart(state: State): void {
    // Some file systems flush a file that is overwritten, which takes milliseconds.
    this.end();
    saveJson(this.#file, state);
  }

  end(): void {
    quietly(() => fs.unlinkSync(this.#file));
  }
}
