import { present } from '../../core/collections.ts';
import { CannotRun, messageOf } from '../../core/errors.ts';
import { askRemote } from '../../git/remote.ts';
import type { Repository } from '../../git/repository.ts';
import { resolveCommits } from '../../git/revisions.ts';
import { fetchFailure } from './fetch-failure.ts';
import { absentOf, blobsLacking, isPartial } from './partial-clone.ts';
import { cutOffFrom, historyLacking } from './shallow.ts';

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--refmap='];
const OURS = 'refs/governance';
/** How deep a shallow checkout is fetched, step by step. The second step holds the commits that date a proposal's rivals. */
const DEPTHS = [64, 640, 4096, Infinity] as const;
/** The same for collisions. They are advice, for which the whole history is never fetched. */
const COLLISION_DEPTHS = [128, 256, 512, 1024, 2048, 4096];
/** How long one fetch may take, in milliseconds. */
const TIME_LIMIT = 5 * 60_000;

interface Wanted {
  /** Full names on GitHub. */
  refs?: readonly string[];
  /** It is no error if one of the refs is gone. */
  optional?: boolean;
  commits?: readonly string[];
  /** Fetches everything at least this deep, also what was fetched earlier. */
  depth?: number;
}

/** Fetches what a run needs from `origin`, into a checkout of any depth or filter, and touches none of its branches. */
export class Origin {
  readonly #repository: Repository;
  readonly #secrets: readonly string[];
  readonly #timeLimit: number;
  /** A branch's own name may not fit this file system, or may clash with a ref or lock that an earlier job has left. */
  readonly #folder = `${OURS}/${Date.now().toString(36)}`;
  #refs = 0;
  /** The commits that have been fetched. A shallow fetch that left one out could cut its history short. */
  readonly #tips = new Set<string>();
  /** The heads of the pull requests that have been fetched, or undefined for one whose ref is gone. */
  readonly #pulls = new Map<number, string | undefined>();
  #depth: number = DEPTHS[0];
  #filter: string[] = [];
  #lastTurn: Promise<unknown> = Promise.resolve();

  /** `secrets` are kept out of messages. */
  constructor(repository: Repository, secrets: readonly string[], timeLimit = TIME_LIMIT) {
    this.#repository = repository;
    this.#secrets = secrets;
    this.#timeLimit = timeLimit;
  }

  /** Drops the refs of earlier runs in a reused workspace, and has the engine ask here for what the checkout lacks. */
  async attach(): Promise<void> {
    const { git } = this.#repository;
    const [left, partial] = await Promise.all([
      git.ask(['for-each-ref', '--format=delete %(refname)', OURS]),
      isPartial(git),
    ]);
    if (left) await git.ask(['update-ref', '--stdin'], { input: `${left}\n` });
    this.#repository.deepen = () => this.deepen();
    if (!partial) return;
    this.#filter = ['--filter=blob:none'];
    git.prefetch = (names) => this.#fetchBlobs(names);
  }

  async #git(args: readonly string[], lines: readonly string[] = []): Promise<string> {
    const input = lines.length > 0 ? `${lines.join('\n')}\n` : undefined;
    try {
      return await askRemote(this.#repository.git, args, { input, timeout: this.#timeLimit });
    } catch (error) {
      throw fetchFailure(error, this.#secrets);
    }
  }

  get #isCut(): boolean {
    return this.#depth < Infinity && this.#repository.shallow;
  }

  /** A fetch locks and changes the clone's list of cut-off commits, so whatever uses that list takes its turn. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const working = this.#lastTurn.then(work);
    this.#lastTurn = working.catch(() => undefined);
    return working;
  }

  /** Gives the commit of each ref. */
  #fetch(wanted: Wanted): Promise<(string | undefined)[]> {
    return this.#inTurn(() => this.#fetchNow(wanted));
  }

  async #fetchNow({ refs = [], optional, commits = [], depth: least = 0 }: Wanted): Promise<(string | undefined)[]> {
    const depth = Math.max(this.#depth, least);
    const locals = refs.map(() => `${this.#folder}/${this.#refs++}`);
    // A pattern that matches nothing is no error, and its star also matches the empty string.
    const star = optional ? '*' : '';
    const refspecs = [...refs.map((ref, index) => `+${ref}${star}:${locals[index] ?? ''}${star}`), ...commits];
    if (refspecs.length === 0 && (depth === this.#depth || !this.#isCut)) return [];
    const [reach, earlier] = this.#isCut
      ? [[depth < Infinity ? `--depth=${depth}` : '--unshallow'], this.#tips]
      : [[], []];
    await this.#git([...FETCH, ...this.#filter, ...reach, '--stdin', 'origin'], [...refspecs, ...earlier]);
    this.#depth = depth;
    const found = await resolveCommits(this.#repository, locals);
    for (const commit of [...found.filter(present), ...commits]) this.#tips.add(commit);
    return found;
  }

  /** One fetch for the blobs that git would ask for one by one. */
  async #fetchBlobs(names: readonly string[]): Promise<void> {
    const blobs = await blobsLacking(this.#repository.git, names);
    if (blobs.length === 0) return;
    // Without `noop`, the server takes it that a clone which has a commit has its blobs too.
    const args = ['-c', 'fetch.negotiationAlgorithm=noop', ...FETCH, ...this.#filter, '--stdin', 'origin'];
    await this.#git(args, blobs).catch((error: unknown) => {
      // The result of a merge made here is on no server, and fails the batch. Git then fetches the others itself.
      if (!messageOf(error).includes('not our ref')) throw error;
    });
  }

  /** Fetches branches and commits, and gives the commit at the tip of each branch. */
  async fetch({
    branches = [],
    commits = [],
  }: {
    branches?: readonly string[];
    commits?: readonly string[];
  }): Promise<string[]> {
    const tips = await this.#fetch({ refs: branches.map((branch) => `refs/heads/${branch}`), commits });
    if (tips.every(present)) return tips;
    throw new CannotRun(`git fetch did not bring ${branches.join(' and ')}.`, 'Run the job again.');
  }

  /** Fetches the next stretch of history. False if there is no more. */
  async deepen(): Promise<boolean> {
    if (!this.#isCut) return false;
    await this.#fetch({ depth: DEPTHS.find((depth) => depth > this.#depth) });
    return true;
  }

  /** Fetches all of the history. */
  async complete(): Promise<void> {
    await this.#fetch({ depth: Infinity });
  }

  /** Deepens until a head has the same merge bases with its base here as on GitHub, and the same commits of its own. */
  async connect(base: string, head: string): Promise<void> {
    while (this.#isCut) {
      const lack = await this.#inTurn(() => historyLacking(this.#repository, base, head));
      if (!lack) return;
      await (lack === 'some' ? this.deepen() : this.complete());
    }
  }

  /** Those of some commits that must be fetched. One that an earlier job has left may be cut short, or gone from GitHub. */
  async #lacking(commits: readonly string[]): Promise<string[]> {
    const { git } = this.#repository;
    const absent = await absentOf(git, commits);
    const held = commits.filter((commit) => !absent.includes(commit) && !this.#tips.has(commit));
    if (held.length === 0 || !this.#isCut) return absent;
    const input = `${[...held, ...[...this.#tips].map((tip) => `^${tip}`)].join('\n')}\n`;
    const unreached = await git.text(['rev-list', '--stdin'], { input });
    return [...absent, ...held.filter((commit) => unreached.includes(commit))];
  }

  /** Those of the commits that are here or can be had. A force push can have made one unreachable. */
  async obtain(commits: readonly string[]): Promise<string[]> {
    const absent = (): Promise<string[]> => this.#lacking(commits);
    const tryFor = (some: string[]): Promise<unknown> => this.#fetch({ commits: some }).catch(() => undefined);
    const wanted = await absent();
    // One commit that is gone fails the whole fetch.
    if (wanted.length > 1) await tryFor(wanted);
    for (const commit of wanted.length > 1 ? await absent() : wanted) await tryFor([commit]);
    const lost = wanted.length > 0 ? await absent() : [];
    const found = commits.filter((commit) => !lost.includes(commit));
    for (const commit of found) this.#tips.add(commit);
    return found;
  }

  /** The commits of the branches under a prefix, by the rest of their names. */
  async branchesUnder(prefix: string): Promise<Map<string, string>> {
    const start = `refs/heads/${prefix}`;
    const listing = await this.#git(['ls-remote', '--heads', 'origin', `${start}*`]);
    return new Map(
      [...listing.matchAll(/^(\w+)\t(.+)$/gm)].map(([, commit = '', ref = '']) => [ref.slice(start.length), commit]),
    );
  }

  /** The heads of pull requests, forks included, in one fetch. It lacks those whose ref is gone. */
  async #headsOf(numbers: readonly number[], depth?: number): Promise<Map<number, string>> {
    const wanted = numbers.filter((number) => !this.#pulls.has(number));
    const refs = wanted.map((number) => `refs/pull/${number}/head`);
    const found = refs.length > 0 ? await this.#fetch({ refs, optional: true, depth }) : [];
    wanted.forEach((number, index) => this.#pulls.set(number, found[index]));
    return new Map(
      numbers.flatMap((number) => (this.#pulls.get(number) ? [[number, this.#pulls.get(number) ?? '']] : [])),
    );
  }

  async #unconnected(heads: ReadonlyMap<number, string>, base: string): Promise<number[]> {
    if (!this.#isCut) return [];
    const cut = new Set(await this.#inTurn(() => cutOffFrom(this.#repository, base, [...heads.values()])));
    return [...heads].flatMap(([number, head]) => (cut.has(head) ? number : []));
  }

  /** Fetches pull requests as far as their merge bases with a commit, however far that is. */
  async fetchPulls(numbers: readonly number[], base: string): Promise<Map<number, string>> {
    const heads = await this.#headsOf(numbers, DEPTHS[1]);
    while ((await this.#unconnected(heads, base)).length > 0) await this.deepen();
    return heads;
  }

  /** The same within limits of depth and time. `tooFar` names those whose merge base was not reached. */
  async connectPulls(
    numbers: readonly number[],
    base: string,
  ): Promise<{ heads: Map<number, string>; tooFar: number[] }> {
    const heads = await this.#headsOf(numbers);
    let tooFar = await this.#unconnected(heads, base);
    // Half of the time that is left is kept for comparing the others.
    const { git } = this.#repository;
    const deadline = (Date.now() + git.deadline) / 2;
    for (const depth of COLLISION_DEPTHS.filter((one) => one > this.#depth)) {
      if (tooFar.length === 0) break;
      const [fetched] = await Promise.allSettled([git.until(deadline, () => this.#fetch({ depth }))]);
      tooFar = await this.#unconnected(heads, base);
      if (fetched.status === 'rejected') break;
    }
    return { heads, tooFar };
  }
}
