import * as core from '@actions/core';
import { collisionsWith, findCollisions } from '../collisions/commands/find.ts';
import type { Change, CollisionReport, Notice } from '../collisions/report.ts';
import { unique } from '../core/collections.ts';
import { UserError, messageOf } from '../core/errors.ts';
import { listOf, plural } from '../core/text.ts';
import type { Base } from '../git/revisions.ts';
import { oneLine } from './github/fetch-failure.ts';
import { prefetchForMerges } from './github/partial-clone.ts';
import { targetOf, type ListedPull, type Pull } from './github/pulls.ts';
import { inert } from './log.ts';
import { leftOutNotices, namesOf } from './open-pulls.ts';
import type { Run } from './run.ts';
import { stackOf } from './stack.ts';

const RECENT_DAYS = 30;

/** What a search for collisions among pull requests has found. */
export interface Search {
  report: CollisionReport;
  /** The pull requests that may collide though the report does not say so, or 'any' where that is not known. */
  uncompared: number[] | 'any';
}

export interface SearchRequest {
  base: Base;
  /** The pull request that is compared with the others. Without one, every pair is. */
  own?: Pull;
  /** As `Date.now` gives it. */
  deadline: number;
}

const changeOf = ({ number, createdAt }: ListedPull, commit: string): Change => ({
  name: `#${number}`,
  commit,
  pullRequest: number,
  // Numbers break a tie, and they rise with time.
  started: Math.floor((createdAt ?? 0) / 1000),
});

const emptyReport = (base: Base): CollisionReport => ({
  version: 1,
  base: base.name,
  changes: [],
  collisions: [],
  order: [],
  landed: [],
  notices: [],
});

/** The heads of the recent pull requests that are bound for the base, and what keeps any from being compared. */
async function fetchCandidates(
  { openPulls, origin, repository }: Run,
  { base, own }: SearchRequest,
): Promise<{ changes: Change[]; left: number[]; notices: Notice[] }> {
  const { pulls, whole } = await openPulls.known();
  const isRecent = ({ updatedAt = Infinity }: ListedPull): boolean => updatedAt > Date.now() - RECENT_DAYS * 86_400_000;
  const ownStack = new Set(own && stackOf(own, pulls).map(({ number }) => number));
  const candidates = pulls
    .filter((pull) => targetOf(pull) === base.name && isRecent(pull) && !ownStack.has(pull.number))
    .sort((a, b) => a.number - b.number);
  const { heads, tooFar } = await origin.connectPulls(
    candidates.map(({ number }) => number),
    base.commit,
  );
  const lost = candidates.map(({ number }) => number).filter((number) => !heads.has(number));
  const notices = leftOutNotices(whole || !pulls.every(isRecent) ? undefined : pulls.length, lost);
  if (tooFar.length > 0)
    notices.push({
      message: `${namesOf(tooFar)} could not be compared, because the history of ${base.name} could not be fetched far enough back.`,
      fix: 'Give actions/checkout the input "fetch-depth: 0".',
    });
  const changes = candidates.flatMap((pull) => {
    const head = heads.get(pull.number);
    return head === undefined || tooFar.includes(pull.number) ? [] : changeOf(pull, head);
  });
  const commits = changes.map(({ commit }) => commit);
  await prefetchForMerges(repository, base.commit, own && commits.length > 0 ? [...commits, own.head.commit] : commits);
  return { changes, left: [...lost, ...tooFar], notices };
}

const numbersIn = ({ changes, collisions }: CollisionReport): number[] => {
  const colliding = new Set(collisions.flatMap(({ between }) => between));
  return unique(changes.flatMap(({ name, pullRequest }) => (colliding.has(name) ? (pullRequest ?? []) : [])));
};

/** Ends every request and every git that `work` has running at the deadline. */
const until = <T>({ github, repository }: Run, deadline: number, work: () => Promise<T>): Promise<T> =>
  github.waiter.until(deadline, () => repository.git.until(deadline, work));

async function search(run: Run, request: SearchRequest): Promise<Search> {
  const { base, own, deadline } = request;
  const { changes, left, notices } = await until(run, deadline, () => fetchCandidates(run, request));
  const compare = (approved: ReadonlySet<number>): Promise<CollisionReport> => {
    const rated = (change: Change): Change => ({ ...change, approved: approved.has(change.pullRequest ?? 0) });
    const others = changes.map(rated);
    return until(run, deadline, () =>
      own
        ? collisionsWith(run.repository, { base, deadline, others, change: rated(changeOf(own, own.head.commit)) })
        : findCollisions(run.repository, { base, deadline, changes: others }),
    );
  };
  let report = changes.length > 0 ? await compare(new Set()) : emptyReport(base);
  const approved = await run.openPulls.approvedAmong(numbersIn(report)).catch((error: unknown) => {
    notices.push(noticeOf('The colliding pull requests are ordered by age alone.', error));
    return new Set<number>();
  });
  // The merges are cached by now, so this only orders them again.
  if (approved.size > 0) report = await compare(approved);

  const gaps = report.notices.map(({ message, fix }) => ({
    message,
    fix: Date.now() >= deadline ? moreTime(run) : fix,
  }));
  const blocked = report.changes.find(({ pullRequest }) => own && pullRequest === own.number)?.conflictsWithBase ?? [];
  if (blocked.length > 0)
    gaps.push({
      message: `This pull request conflicts with ${base.name} in ${listOf(blocked)}, so it was not compared with the others.`,
      fix: `Merge ${base.name} into it, or rebase it.`,
    });
  return { report: { ...report, notices: [...gaps, ...notices] }, uncompared: gaps.length > 0 ? 'any' : left };
}

const moreTime = ({ collisionSeconds }: Run): string =>
  `Run the job again, or raise the input "collision-seconds" from ${collisionSeconds}.`;

function noticeOf(consequence: string, error: unknown): Notice {
  if (!(error instanceof UserError)) core.debug(inert(error instanceof Error ? (error.stack ?? '') : ''));
  const fix = error instanceof UserError ? error.fix : 'Run the job again with debug logging, and report this.';
  return { message: `${consequence} ${oneLine(messageOf(error))}`, fix };
}

/** Compares pull requests. This is advice, so whatever goes wrong becomes a notice. */
export function searchPulls(run: Run, request: SearchRequest): Promise<Search> {
  return search(run, request).catch((error: unknown) => {
    const late = `The search for collisions with other pull requests was given up after ${plural(run.collisionSeconds, 'second')}.`;
    const notice =
      Date.now() >= request.deadline
        ? { message: late, fix: moreTime(run) }
        : noticeOf('Other pull requests were not compared.', error);
    return { report: { ...emptyReport(request.base), notices: [notice] }, uncompared: 'any' };
  });
}
