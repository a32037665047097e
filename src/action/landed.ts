import { CannotRun } from '../core/errors.ts';
import { firstParents, type Step } from './first-parents.ts';
import type { GitHub } from './github/client.ts';
import { listMoves } from './github/history.ts';
import { pullsWith, type Pull } from './github/pulls.ts';
import { branchOf, type Range, type Run } from './run.ts';

/** How many commits of one push are traced to their pull requests. Any before them count as the pusher's own. */
const MOST_TRACED = 100;
/** GitHub can take 13 seconds to link a merge to its pull request. These pauses, in milliseconds, outlast that. */
const PAUSES = [500, 1000, 2000, 3000, 4000, 4500];

/** Finds the pull requests that brought the commits of one push. */
export class MergeTracer {
  readonly #github: GitHub;
  readonly #branch: string;
  /** One push is waited for once, however many commits it has. */
  readonly #pauses = [...PAUSES];
  #moves?: ReturnType<typeof listMoves>;

  constructor(github: GitHub, branch: string) {
    this.#github = github;
    this.#branch = branch;
  }

  async lookUp(commit: string): Promise<Pull[]> {
    return (await pullsWith(this.#github, commit)).filter(({ landedAs }) => landedAs !== undefined);
  }

  /** Whether a merge on GitHub or a push moved the branch to a commit. Undefined if that is not on record. */
  async #cameByMerge(commit: string): Promise<boolean | undefined> {
    const history = await (this.#moves ??= listMoves(this.#github, Infinity, this.#branch));
    return history?.moves.findLast(({ after }) => after === commit)?.byMerge;
  }

  /** None for a commit that was pushed directly. `head` is where its push ended. */
  async trace({ commit, byGitHub }: Pick<Step, 'commit' | 'byGitHub'>, head: string): Promise<Pull[]> {
    let pulls = await this.lookUp(commit);
    if (pulls.length > 0) return pulls;
    const byMerge = await this.#cameByMerge(commit);
    if ((byMerge ?? (await this.#cameByMerge(head))) === false) return [];
    for (let pause; pulls.length === 0 && (pause = this.#pauses.shift());) {
      await this.#github.clock.sleep(pause);
      pulls = await this.lookUp(commit);
    }
    if (pulls.length > 0 || !(byMerge ?? byGitHub)) return pulls;
    throw new CannotRun(
      `GitHub made the commit ${commit.slice(0, 7)}, and does not say yet which pull request brought it.`,
      'Run the job again in a minute.',
    );
  }
}

/**
 * Cuts the commits that landed on a branch after `since` into a range for each pull request, and one for each run of
 * direct commits. Without `since`, it gives the last of those.
 */
export async function landedRanges(run: Run, head: string, since?: string): Promise<Range[]> {
  const { github, origin, repository } = run;
  await origin.fetch({ commits: since === undefined ? [head] : [head, since] });
  await (since === undefined ? origin.complete() : origin.connect(since, head));
  const name = branchOf(run.ref) ?? 'its base';
  if (since !== undefined && (await repository.git.ask(['merge-base', since, head])) !== since) {
    return run.action === 'merge'
      ? [{ base: { name, commit: since }, head, branch: name, forced: true }]
      : landedRanges(run, head);
  }
  const selection = since === undefined ? [`--max-count=${MOST_TRACED}`, head] : [head, `^${since}`];
  const tracer = new MergeTracer(github, branchOf(run.ref) ?? run.defaultBranch);
  const ranges: Range[] = [];
  for (const [index, step] of (await firstParents(repository, selection)).entries()) {
    const { commit, parent } = step;
    const last = ranges.at(-1);
    const onlyExtends = last !== undefined && since === undefined;
    const merged = index >= MOST_TRACED ? [] : await (onlyExtends ? tracer.lookUp(commit) : tracer.trace(step, head));
    const pull =
      merged.find(({ landedAs }) => landedAs === commit) ??
      merged.find(({ number }) => number === last?.pull?.number) ??
      merged[0];
    const continues = last !== undefined && last.pull?.number === pull?.number;
    if (onlyExtends && !(continues && pull)) break;
    if (continues) last.base = { name, commit: parent };
    else ranges.push({ base: { name, commit: parent }, head: commit, branch: pull?.head.branch ?? name, pull });
  }
  return ranges.reverse();
}
