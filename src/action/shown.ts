import type { Shown } from '../approvals/read-reviewed.ts';
import type { Vote } from '../approvals/reviews.ts';
import { unique } from '../core/collections.ts';
import { listMoves, type Move, type RefEvent } from './github/history.ts';
import { mergedPullsSince, type Pull } from './github/pulls.ts';
import { isNoCommit } from './github/shapes.ts';
import type { Run } from './run.ts';

/** A pull request, and the commits at its two ends in the change that is being judged. */
export interface Ends {
  pull: Pull;
  base: string;
  head: string;
}

interface Branch {
  name: string;
  /** Its last known commit. */
  tip: string;
}

/**
 * What a pull request showed when a review was given. A review names only the head, so the base of that time is traced.
 * A base that held some of the head's commits hid them, and may have dropped them since.
 */
export async function shownAt(run: Run, ends: Ends, vote: Vote): Promise<Shown | 'retargeted' | 'unknown'> {
  const { pull } = ends;
  // Times are in whole seconds, so an event in the review's own second may have come after it.
  const time = vote.time ?? 0;
  const later = await run.readings.eventsSince(pull, time, pull.open && vote.commit === pull.head.commit);
  if (later.some(({ name }) => name === 'base_ref_changed')) return 'retargeted';
  if (vote.commit === null) return 'unknown';

  const head = await reviewedCommit(run, pull, vote.commit, time, later);
  if (head !== ends.head && (await run.origin.obtain([head])).length === 0) return 'unknown';
  const forks = await forksOf(run, head, [ends.base]);
  const baseEvents = later.filter(({ name }) => name !== 'head_ref_force_pushed');
  const steady = baseEvents.length === 0 && (await wasMetAt(run, ends, forks, time));
  if (steady || time >= (pull.mergedAt ?? Infinity)) return forks.length > 0 ? { head, forks } : 'unknown';

  const tips = await baseTipsAt(run, ends, time, baseEvents);
  const others = tips?.filter((tip) => tip !== ends.base) ?? [];
  const whole = tips !== undefined && (await run.origin.obtain(others)).length === others.length;
  const earlier = whole ? await forksOf(run, head, tips) : [];
  if (earlier.length > 0) return { head, forks: earlier };
  // Wherever the base was, the pull request showed its own last commit.
  const parents = (await run.repository.git.text(['rev-parse', `${head}^@`])).match(/\w+/g) ?? [];
  return parents.length === 1 ? { head, forks: parents } : 'unknown';
}

/** GitHub can move a review to the head of a later force push. The branch's own history then has the true commit. */
async function reviewedCommit(
  { github }: Run,
  { head: { branch } }: Pull,
  recorded: string,
  time: number,
  later: readonly RefEvent[],
): Promise<string> {
  if (!later.some(({ name, commit }) => name === 'head_ref_force_pushed' && commit === recorded)) return recorded;
  const { moves = [] } = (await listMoves(github, time, branch)) ?? {};
  // A fork's branch is not listed, and one of this repository may have its name.
  if (!moves.some((move) => move.after === recorded && move.time > time)) return recorded;
  return tipAt(moves, { name: branch, tip: recorded }, time + 1);
}

/** Where a commit left some branches, taken together. */
export async function forksOf({ repository, origin }: Run, head: string, tips: readonly string[]): Promise<string[]> {
  const [tip, ...more] = tips;
  if (tip === undefined) return [];
  await (more.length === 0 ? origin.connect(tip, head) : origin.complete());
  return (await repository.git.ask(['merge-base', '--all', head, ...tips]))?.split('\n') ?? [];
}

/**
 * Whether the default branch met the head where it does now, which saves tracing it. That is so if the branch itself
 * was once at the fork, and no direct push can have taken it there since.
 */
async function wasMetAt(run: Run, { pull, base }: Ends, forks: readonly string[], time: number): Promise<boolean> {
  const [fork, ...more] = forks;
  if (pull.base !== run.defaultBranch || fork === undefined || more.length > 0) return false;
  const line = await run.repository.git.text(['rev-list', '--first-parent', '--parents', base, `^${fork}`]);
  if ((line.trim().split('\n').at(-1)?.split(' ')[1] ?? base) !== fork) return false;
  const { moves = [] } = (await listMoves(run.github, Infinity, pull.base)) ?? {};
  return moves.every((move) => move.byMerge || move.time < time);
}

/** Where the base was at a time, among the tips of branches that it may have been. Undefined if that cannot be told. */
async function baseTipsAt(
  run: Run,
  { pull, base }: Ends,
  time: number,
  later: readonly RefEvent[],
): Promise<string[] | undefined> {
  const retargets = later.filter(({ name }) => name === 'automatic_base_change_succeeded').length;
  const branches = retargets > 0 ? await formerBases(run, pull, time, retargets) : [{ name: pull.base, tip: base }];
  const history = await listMoves(run.github, time, branches.length === 1 ? branches[0]?.name : undefined);
  const moves = history?.moves ?? [];
  const rewritten = later.some(({ name }) => name === 'base_ref_force_pushed');
  if (history?.whole === false || (rewritten && !moves.some((move) => move.time >= time))) return undefined;
  return unique(branches.map((branch) => tipAt(moves, branch, time)).filter((tip) => !isNoCommit(tip)));
}

/**
 * GitHub does not say which base it has retargeted from. It was the branch of a pull request that merged into the new
 * one, and those that were not the base share no commits of their own with the head, so they change nothing.
 */
async function formerBases({ github }: Run, pull: Pull, time: number, retargets: number): Promise<Branch[]> {
  const merged = (await mergedPullsSince(github, time))?.filter(({ number }) => number !== pull.number) ?? [];
  let below: Pull[] = [];
  for (let step = 0; step < retargets; step++) {
    const bases = new Set([pull.base, ...below.map(({ head }) => head.branch)]);
    below = merged.filter(({ base }) => bases.has(base));
  }
  return below.map(({ head }) => ({ name: head.branch, tip: head.commit }));
}

function tipAt(moves: readonly Move[], { name, tip }: Branch, time: number): string {
  const own = moves.filter(({ branch }) => branch === name);
  return own.findLast((move) => move.time >= time)?.before ?? own[0]?.after ?? tip;
}
