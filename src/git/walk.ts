import { digest } from '../core/hash.ts';
import { placesAbout, type Commit } from '../core/history.ts';
import { logCommits } from './commits.ts';
import type { Repository } from './repository.ts';

const FIRST_BATCH = 128;
/** How far back files are followed that are only of interest. These commits are cached apart, so they load quickly. */
const RECENT = 600;

export interface Walk {
  commits: Commit[];
  /** How many commits were walked, and the place of each of `commits` among them if some were left out. */
  length: number;
  orders?: number[];
  /** It stopped before it had passed the creation of every file of interest. */
  partial: boolean;
}

interface Files {
  needed: readonly string[];
  ofInterest: readonly string[];
}

/** With `about`, only those paths and the files will be asked about, so a long walk is cached without the rest. */
export async function walkHistory(
  repository: Repository,
  tips: readonly string[],
  files: Files,
  about?: readonly string[],
): Promise<Walk> {
  const { cache } = repository;
  if (!about || files.needed.length === 0 || repository.shallow) return walk(repository, tips, files);
  const key = digest(JSON.stringify([tips, files, about]));
  const known = cache.getFile('walk', key);
  if (known) return JSON.parse(known.toString()) as Walk;
  const whole = await walk(repository, tips, files);
  if (whole.length <= RECENT) return whole;
  const orders = placesAbout(whole.commits, [...files.needed, ...files.ofInterest, ...about]);
  const short = { ...whole, commits: orders.map((order) => whole.commits[order] as Commit), orders };
  cache.setFile('walk', key, Buffer.from(JSON.stringify(short)));
  return short;
}

/**
 * Walks back from the tips, newest first, until the creation of each file has been passed and no side branch is left
 * open. Commits are read in growing batches and cached, so the cost follows the age of the `needed` files.
 */
async function walk(repository: Repository, tips: readonly string[], { needed, ofInterest }: Files): Promise<Walk> {
  const { cache, git } = repository;
  // A cut-off commit looks as if it had no parents, which a later fetch would make untrue.
  const cutOff = repository.cutOff();
  const cached = cutOff.size === 0;
  // Up to a cut-off commit, the walk is that of a whole clone. Other work may have moved the cuts meanwhile.
  const leadsFurther = async (id: string): Promise<boolean> =>
    (cutOff.has(id) && Boolean(await repository.deepen?.())) || [...repository.cutOff()].join() !== [...cutOff].join();
  const loaded = new Map<string, Commit>();
  const commits: Commit[] = [];
  let batch = FIRST_BATCH;
  const load = async (id: string): Promise<Commit> => {
    repository.progress(`Reading history: ${commits.length} commits`);
    for (const commit of await logCommits(git, [id], { most: batch })) loaded.set(commit.id, commit);
    batch *= 4;
    return loaded.get(id) as Commit;
  };
  const seen = new Set<string>();
  const frontier: Commit[] = [];
  const reach = async (ids: readonly string[]): Promise<void> => {
    const kind = commits.length <= RECENT ? 'recent-commits' : 'commits';
    for (const id of ids) {
      if (seen.has(id)) continue;
      seen.add(id);
      const known = cached ? (cache.get(kind, id) as Commit | undefined) : undefined;
      const commit = known ?? loaded.get(id) ?? (await load(id));
      if (cached && !known) cache.set(kind, id, commit);
      frontier.splice(frontier.findLastIndex(({ time }) => time >= commit.time) + 1, 0, commit);
    }
  };
  const unborn = [new Set(needed), new Set(ofInterest)] as const;
  const searching = (): boolean => unborn[0].size > 0 || (unborn[1].size > 0 && commits.length < RECENT);
  if (searching()) await reach(tips);
  // The last one left is an ancestor of all that were passed, unless a line of history has ended on the way.
  let ended = false;
  while (frontier.length > (searching() || ended ? 0 : 1)) {
    const commit = frontier.shift() as Commit;
    if (commit.parents.length === 0 && (await leadsFurther(commit.id)))
      return walk(repository, tips, { needed, ofInterest });
    commits.push(commit);
    ended ||= commit.parents.length === 0;
    for (const { before, after } of commit.changes) {
      if (!after || before?.path === after.path) continue;
      for (const files of unborn) if (files.delete(after.path) && before) files.add(before.path);
    }
    await reach(commit.parents);
  }
  return { commits, length: commits.length, partial: frontier.length > 0 && unborn[1].size > 0 };
}
