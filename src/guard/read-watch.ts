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

export const isLarge = (entries: number): boolean => entries > FREE_ENTRIES;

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

/** The time since which a conversation's programs may have written files in a worktree that nobody has looked at. */
export class Watch {
  /** By the file system's clock, which can lag behind `Date.now`. It is 0 while nothing is watched. */
  readonly since: number;
  readonly #file: string;

  constructor(worktree: Worktree, conversation: string) {
    this.#file = `${conversationFile(worktree, `${conversation}-${worktree.root.slice(-40)}`)}.watch`;
    this.since = changeTimeOf(this.#file);
  }

  isDue(now: number): boolean {
    return this.since > 0 && now >= Number(readJson(this.#file) ?? 0);
  }

  /** Watches from now on. After a look at many entries, the next one waits, so that it never slows an agent down. */
  restart(entries = 0, now = 0): void {
    saveJson(this.#file, isLarge(entries) ? now + entries * PAUSE_MS_PER_ENTRY : 0);
  }

  end(): void {
    quietly(() => fs.unlinkSync(this.#file));
  }
}
