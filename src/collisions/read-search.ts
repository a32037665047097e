import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { ensure, unique } from '../core/collections.ts';
import { CannotRun } from '../core/errors.ts';
import { digest } from '../core/hash.ts';
import type { FileChange, Snapshot } from '../core/snapshot.ts';
import { listOf, plural } from '../core/text.ts';
import { Cache } from '../git/cache.ts';
import { changeTimeOf, quietly } from '../git/disk.ts';
import { openMerger, type Merger } from '../git/merge.ts';
import type { Repository } from '../git/repository.ts';
import type { Base } from '../git/revisions.ts';
import type { ListedChange } from './facts.ts';
import { pathOf } from './plan.ts';
import type { Notice } from './report.ts';

interface Step {
  /** The cache's name for its facts. */
  kind: string;
  /** What the progress line calls it, and what a notice calls one of its items. */
  doing: string;
  noun: string;
  /** How many items are read at once, and how many in all. */
  round: number;
  most?: number;
}

const KEPT_BASES = 4;

/** Every fact is about one commit of the base. Each has a cache of its own, so that old ones never slow a run down. */
function dropOldCaches(parent: string): void {
  const folders = fs.readdirSync(parent).map((name) => join(parent, name));
  for (const folder of folders.sort((a, b) => changeTimeOf(b) - changeTimeOf(a)).slice(KEPT_BASES))
    fs.rmSync(folder, { recursive: true, force: true });
}

/** One notice for all that failed in a step, since they mostly have one cause. Git names that in its last line. */
function failureNotice(changes: readonly ListedChange[], { message, fix }: CannotRun): Notice {
  const who = `${listOf(changes.map(({ name }) => name))} could not be compared`;
  return changes.some(({ worktree }) => worktree !== undefined && !fs.existsSync(worktree))
    ? { message: `${who}: a worktree was removed meanwhile.`, fix: 'Run this again.' }
    : { message: `${who}: ${message.split('\n').at(-1) ?? ''}`, fix };
}

/** What one search for collisions works with. While the cache has every answer, it starts no git and makes no folder. */
export class Search {
  readonly repository: Repository;
  readonly base: Base;
  readonly notices: Notice[];
  readonly #deadline: number | undefined;
  readonly #cache: Cache;
  readonly #cacheFolder: string;
  readonly #heads = new Map<ListedChange, Promise<string>>();
  #merger: Promise<Merger> | undefined;

  constructor(repository: Repository, base: Base, notices: Notice[], deadline?: number) {
    this.repository = repository;
    this.base = base;
    this.notices = notices;
    this.#deadline = deadline;
    // A fetch that deepens a shallow clone can change the answers for the same commits.
    const scope = digest([base.commit, ...repository.cutOff()].join());
    this.#cacheFolder = join(repository.stateDirectory, 'cache', 'collisions', scope);
    this.#cache = new Cache(this.#cacheFolder);
  }

  merger(): Promise<Merger> {
    return (this.#merger ??= openMerger(this.repository, this.base.commit));
  }

  baseFiles(): Promise<Snapshot> {
    return this.repository.snapshot(this.base.commit);
  }

  get #isLate(): boolean {
    return this.#deadline !== undefined && Date.now() >= this.#deadline;
  }

  #keyOf(changes: readonly ListedChange[]): string {
    const ids = changes.map(({ commit, uncommitted }) => commit.slice(0, 20) + (uncommitted?.stamp ?? ''));
    return ids.join(' ');
  }

  /** The commit that holds all of a change. For uncommitted files it is made here, and only the merger's git sees it. */
  headOf(change: ListedChange): Promise<string> {
    return ensure(this.#heads, change, async () => {
      if (!change.uncommitted) return change.commit;
      const merger = await this.merger();
      const { files, unsaved = new Map<string, null>() } = change.uncommitted;
      const all: FileChange[] = files.filter((file) => !unsaved.has(pathOf(file)));
      for (const [path, text] of unsaved) {
        const entry = { ...files.find((file) => pathOf(file) === path)?.after, path, kind: 'file' as const };
        all.push(
          text === null
            ? { before: { ...entry, id: '' } }
            : { after: { ...entry, id: await merger.blob(change.commit, path, text) } },
        );
      }
      const tree = await merger.treeWith(change.commit, all, change.worktree);
      return (await merger.commit([{ tree, parents: [change.commit] }]))[0] ?? '';
    });
  }

  /**
   * Does work in a batch. If git fails, as it does where an object is missing, the batch is halved until the items at
   * fault are found, and the others still get their result. Nothing is started after the deadline.
   */
  async #attempt<T, R>(
    items: readonly T[],
    work: (batch: readonly T[]) => Promise<R[]>,
    failed: (item: T, error: CannotRun) => void,
  ): Promise<(R | undefined)[]> {
    if (items.length === 0 || this.#isLate) return items.map(() => undefined);
    try {
      return await work(items);
    } catch (error) {
      if (!(error instanceof CannotRun)) throw error;
      const half = Math.floor(items.length / 2);
      if (half === 0) {
        failed(items[0] as T, error);
        return [undefined];
      }
      const first = await this.#attempt(items.slice(0, half), work, failed);
      return [...first, ...(await this.#attempt(items.slice(half), work, failed))];
    }
  }

  /** Gives each item's fact from the cache, or else from `work`. New ones are read in rounds, so that progress shows. */
  async cached<T, R>(
    { kind, doing, noun, round, most = Infinity }: Step,
    items: readonly T[],
    changesOf: (item: T) => ListedChange[],
    work: (batch: readonly T[]) => Promise<R[]>,
  ): Promise<Map<T, R>> {
    const cache = this.#cache;
    const results = new Map<T, R>();
    const unknown = items.filter((item) => {
      const known = cache.get(kind, this.#keyOf(changesOf(item))) as R | undefined;
      if (known !== undefined) results.set(item, known);
      return known === undefined;
    });
    const failures = new Map<T, CannotRun>();
    const failed = (item: T, error: CannotRun): void => void failures.set(item, error);
    // The deadline is looked at between rounds, so with one they are short.
    const size = this.#deadline === undefined ? round : Math.ceil(round / 10);
    for (let start = 0; start < Math.min(unknown.length, most); start += size) {
      this.repository.progress(`${doing}: ${start} of ${unknown.length} done`);
      const batch = unknown.slice(start, start + size);
      for (const [index, result] of (await this.#attempt(batch, work, failed)).entries()) {
        if (result === undefined) continue;
        results.set(batch[index] as T, result);
        cache.set(kind, this.#keyOf(changesOf(batch[index] as T)), result);
      }
    }
    const [error] = failures.values();
    if (error) this.notices.push(failureNotice(unique([...failures.keys()].flatMap(changesOf)), error));
    const left = items.length - results.size - failures.size;
    if (left > 0) {
      const reason = this.#isLate ? 'The time ran out' : `One run merges at most ${most} new pairs`;
      this.notices.push({
        message: `${reason}, so ${plural(left, noun)} of ${items.length} could not be compared.`,
        fix: 'What is known is kept, so to compare the rest, run: governance collisions',
      });
    }
    // In the items' order, so that a report is the same whatever the cache had.
    return new Map(items.flatMap((item) => (results.has(item) ? [[item, results.get(item) as R]] : [])));
  }

  async close(): Promise<void> {
    const isNew = !fs.existsSync(this.#cacheFolder);
    this.#cache.save();
    if (isNew) quietly(() => dropOldCaches(dirname(this.#cacheFolder)));
    (await this.#merger?.catch(() => undefined))?.close();
  }
}
