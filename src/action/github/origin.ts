import { unique } from '../../core/collections.ts';
import { CannotRun, messageOf } from '../../core/errors.ts';
import { askRemote } from '../../git/remote.ts';
import type { Repository } from '../../git/repository.ts';
import { resolveCommits } from '../../git/revisions.ts';
import { cutOffFrom } from './shallow.ts';

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc', '--refmap=', '--stdin'];
const OURS = 'refs/governance';
/** How deep a shallow checkout is fetched, step by step, before all of it is. */
const DEPTHS = [64, 1024] as const;
/** The same for other pull requests. They are advice, for which the whole history is never fetched. */
const PULL_DEPTHS = [128, 256, 512, 1024, 2048, 4096];
/** How long one fetch may take, in milliseconds, and for how many seconds the server may send nothing. */
const TIME_LIMIT = 5 * 60_000;
const MOST_SILENCE = 60;

/** Fetches what a run needs from `origin`, into a checkout of any depth, and touches none of its branches. */
export class Origin {
  readonly #repository: Repository;
  readonly #env: Record<string, string>;
  /** What has been asked for, so that deepening covers all of it. */
  readonly #wanted = new Set<string>();
  readonly #timeLimit: number;
  /** The heads of the pull requests that have been fetched, or undefined for one whose ref is gone. */
  readonly #pulls = new Map<number, string | undefined>();
  #whole = false;
  /** How deep that has been fetched. Less would cut off commits that are here. */
  #depth: number = DEPTHS[0];

  constructor(repository: Repository, serverUrl: string, token: string, timeLimit = TIME_LIMIT) {
    this.#timeLimit = timeLimit;
    this.#repository = repository;
    // The token goes in the environment, never into arguments or a file. The empty value drops the checkout's own header.
    const header = `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
    const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
    this.#env = {
      GIT_TERMINAL_PROMPT: '0',
      GIT_HTTP_LOW_SPEED_LIMIT: '1',
      GIT_HTTP_LOW_SPEED_TIME: String(Math.ceil(Math.min(MOST_SILENCE, timeLimit / 1000))),
      GIT_CONFIG_COUNT: String(first + 2),
    };
    ['', header].forEach((value, index) => {
      this.#env[`GIT_CONFIG_KEY_${first + index}`] = `http.${serverUrl}/.extraheader`;
      this.#env[`GIT_CONFIG_VALUE_${first + index}`] = value;
    });
  }

  /** The variables with which git may read from GitHub. */
  get env(): Record<string, string> {
    return this.#env;
  }

  async #fetch(refspecs: readonly string[], ...depth: string[]): Promise<void> {
    await this.#git([...FETCH, ...depth, 'origin'], `${refspecs.join('\n')}\n`);
  }

  async #git(args: readonly string[], input?: string): Promise<string> {
    try {
      return await askRemote(this.#repository.git, args, { input, env: this.#env, timeout: this.#timeLimit });
    } catch (error) {
      const refused = /authenticat|could not read username|error: 40[134]|repository .*not found/i.test(
        messageOf(error),
      );
      throw new CannotRun(
        messageOf(error),
        refused ? 'Give the job the permission "contents: read", and run it again.' : 'Run the job again.',
      );
    }
  }

  /** Fetches branches and commits, and gives the commit at the tip of each branch. */
  async fetch({
    branches = [],
    commits = [],
  }: {
    branches?: readonly string[];
    commits?: readonly string[];
  }): Promise<string[]> {
    // A reused workspace keeps these refs, and git cannot have both "release" and "release/1.0".
    const local = (branch: string): string => `${OURS}/branches/${branch.replace(/[%/]/g, encodeURIComponent)}`;
    const refspecs = [...branches.map((branch) => `+refs/heads/${branch}:${local(branch)}`), ...commits];
    for (const refspec of refspecs) this.#wanted.add(refspec);
    await this.#fetch(refspecs, ...(this.#isCut() ? [`--depth=${this.#depth}`] : []));
    return (await resolveCommits(this.#repository, branches.map(local))) as string[];
  }

  #isCut(): boolean {
    return !this.#whole && this.#repository.shallow;
  }

  /** Deepens until everything between two commits and their common ancestor is here. */
  async connect(a: string, b: string): Promise<void> {
    for (const depth of [...DEPTHS.slice(1), undefined]) {
      if (!this.#isCut()) return;
      const cutOff = this.#repository.cutOff();
      const between = await this.#repository.git.text(['rev-list', `${a}...${b}`]);
      if (!between.split('\n').some((commit) => cutOff.has(commit))) return;
      if (depth === undefined) await this.complete();
      else if (depth > this.#depth) await this.#deepen(depth);
    }
  }

  async #deepen(depth: number, more: readonly string[] = []): Promise<void> {
    await this.#fetch([...this.#wanted, ...more], `--depth=${depth}`);
    this.#depth = depth;
  }

  /** Fetches all of the history, which freshness and other pull requests need. */
  async complete(): Promise<void> {
    if (this.#isCut()) await this.#fetch([...this.#wanted], '--unshallow');
    this.#whole = true;
  }

  /** Those of the commits that are here or can be had. A force push can have made one unreachable. */
  async obtain(commits: readonly string[]): Promise<string[]> {
    if (commits.length === 0) return [];
    const absent = async (): Promise<string[]> => {
      const found = await resolveCommits(this.#repository, commits);
      return unique(commits.filter((_, index) => !found[index]));
    };
    await this.complete();
    const wanted = await absent();
    if (wanted.length === 0) return [...commits];
    // One commit that is gone fails the whole fetch.
    if (wanted.length > 1) await this.#fetch(wanted).catch(() => undefined);
    for (const commit of await absent()) await this.#fetch([commit]).catch(() => undefined);
    const lost = await absent();
    return commits.filter((commit) => !lost.includes(commit));
  }

  /** The commits of the branches under a prefix, by the rest of their names. */
  async branchesUnder(prefix: string): Promise<Map<string, string>> {
    const start = `refs/heads/${prefix}`;
    const listing = await this.#git(['ls-remote', '--heads', 'origin', `${start}*`]);
    return new Map(
      [...listing.matchAll(/^(\w+)\t(.+)$/gm)].map(([, commit = '', ref = '']) => [ref.slice(start.length), commit]),
    );
  }

  /** The head of each pull request, forks included, with its whole history. Undefined for one whose ref is gone. */
  async fetchPulls(numbers: readonly number[]): Promise<(string | undefined)[]> {
    if (numbers.length === 0) return [];
    await this.complete();
    await this.#fetchPulls(numbers);
    return numbers.map((number) => this.#pulls.get(number));
  }

  /** One fetch for those that this run has not asked for yet. */
  async #fetchPulls(numbers: readonly number[], depth?: number): Promise<void> {
    const wanted = numbers.filter((number) => depth !== undefined || !this.#pulls.has(number));
    if (wanted.length === 0) return;
    // A pattern that matches nothing is no error, so one missing ref does not lose the rest.
    const refspecs = wanted.map((number) => `+refs/pull/${number}/hea*:${OURS}/pull/${number}/hea*`);
    await (this.#isCut() ? this.#deepen(depth ?? this.#depth, refspecs) : this.#fetch(refspecs));
    const refs = wanted.map((number) => `${OURS}/pull/${number}/head`);
    const heads = await resolveCommits(this.#repository, refs);
    wanted.forEach((number, index) => this.#pulls.set(number, heads[index]));
  }

  /**
   * Fetches pull requests as far as their merge bases with a commit: all at once, and then deeper only those that
   * need it. `heads` lacks those whose ref is gone, and `tooFar` names those whose merge base was not reached.
   */
  async connectPulls(
    numbers: readonly number[],
    base: string,
  ): Promise<{ heads: Map<number, string>; tooFar: number[] }> {
    const heads = (): Map<number, string> =>
      new Map(numbers.flatMap((number) => (this.#pulls.get(number) ? [[number, this.#pulls.get(number) ?? '']] : [])));
    const unconnected = async (): Promise<number[]> => {
      const cut = new Set(this.#isCut() ? await cutOffFrom(this.#repository, base, [...heads().values()]) : []);
      return [...heads()].flatMap(([number, head]) => (cut.has(head) ? number : []));
    };
    this.#wanted.add(base);
    await this.#fetchPulls(numbers);
    let tooFar = await unconnected();
    // Half of the time that is left is kept for comparing the others.
    const { git } = this.#repository;
    const deadline = (Date.now() + git.deadline) / 2;
    for (const depth of PULL_DEPTHS.filter((one) => one > this.#depth)) {
      if (tooFar.length === 0) break;
      const [fetched] = await Promise.allSettled([git.until(deadline, () => this.#fetchPulls(tooFar, depth))]);
      tooFar = await unconnected();
      if (fetched.status === 'rejected') break;
    }
    return { heads: heads(), tooFar };
  }
}
