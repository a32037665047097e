import { CannotRun } from '../core/errors.ts';
import { totalOf } from '../render/fold.ts';
import { othersAt, type Change, type Subject } from './events.ts';
import { openPullIn, targetOf, type Pull } from './github/pulls.ts';
import { isRateLimit } from './github/transport.ts';
import { judgeRanges, type Judgement } from './judge.ts';
import { Readings } from './readings.ts';
import type { Run } from './run.ts';
import { StatusNotSet, labelOf, type CommitStatus, type Statuses, type Verdict } from './status.ts';

/** How often a pull request that keeps changing is judged, and how often a failed write of a pass is tried. */
const MOST_TRIES = 3;
/** In milliseconds: the pause before another write, and how old the last look may be when a pass is written. */
const PAUSE = 300;
export const MOST_AGE = 3000;

export interface Judged extends Judgement, Pick<Change, 'pull' | 'other'> {}

/** How far a run has come with a subject. It is filled in as it goes, so that a failure can be reported in the right place. */
export interface Progress {
  pulls: Pull[];
  judged: Judged[];
  status?: CommitStatus;
  /** When the verdict was written, as `Date.now` gives it. */
  settledAt?: number;
}

const fails = ({ report }: Judgement): boolean => report.verdict === 'fail';

const labelFor = ({ defaultBranch }: Run, pull?: Pull, always = false): string =>
  pull && (always || targetOf(pull) !== defaultBranch) ? labelOf(pull.number, targetOf(pull)) : '';

/** A commit passes only if everything that it is up for does. */
function verdictOf(run: Run, judged: readonly [Judged, ...Judged[]]): Verdict {
  const worst = judged.find(fails) ?? judged[0];
  const { report, pull, other, failing = [] } = worst;
  const needed = fails(worst) ? report.decisions.find(({ approved }) => !approved)?.needed : undefined;
  const where = pull || failing.length === 0 ? '' : ` in ${failing.map((number) => `#${number}`).join(', ')}`;
  return {
    state: fails(worst) ? 'failure' : 'success',
    description: `${labelFor(run, pull, other)}${totalOf(report)}${where}${needed ? `; waits for ${needed}` : ''}`,
  };
}

/** Judges a subject and sets its status. If GitHub has something else to say by the end, it is judged again. */
export async function reachVerdict(
  start: Run,
  statuses: Statuses,
  find: (run: Run) => Promise<Subject>,
  progress: Progress,
): Promise<void> {
  const inPayload = openPullIn(start.payload.pull_request);
  const likely = (number: number): Pull | undefined =>
    number === inPayload?.number ? inPayload : start.openPulls.likelyPull(number);
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const run = { ...start, readings: new Readings(start.github, tries === 0 ? likely : undefined) };
    const subject = await find(run);
    const { commit, pulls } = subject;
    const status = commit === undefined ? undefined : await statuses.begin(commit, labelFor(run, pulls[0]));
    const judged: Judged[] = [];
    Object.assign(progress, { pulls, status, judged });
    const judge = async (changes: readonly Change[]): Promise<void> => {
      for (const change of changes) judged.push({ ...change, ...(await judgeRanges(run, await change.ranges())) });
    };
    run.readings.mayGuess = tries === 0 && commit !== undefined;
    try {
      await judge(await subject.changes());
    } catch (error) {
      // The payload may name a base that has been replaced and deleted since.
      if (run.readings.guessedPull && !(await run.readings.stillHold().catch(() => true))) continue;
      throw error;
    }
    if (commit === undefined || !status) return;

    const asked = new Set(judged.map(({ pull }) => pull?.number));
    const judgeLabelled = async (): Promise<boolean> => {
      const numbers = run.action === 'merge' ? status.labelled.filter((number) => !asked.has(number)) : [];
      for (const number of numbers) asked.add(number);
      // Anybody with write access can word a status, so one that names no pull request is passed over.
      const open = numbers.length > 0 ? (await run.openPulls.read()).pulls.map(({ number }) => number) : [];
      await judge(
        await othersAt(
          run,
          commit,
          numbers.filter((number) => open.includes(number)),
        ),
      );
      return numbers.length > 0;
    };
    if (await confirmAndWrite(run, status, judged as [Judged], judgeLabelled)) {
      progress.settledAt = Date.now();
      // The last look has the latest count of comments.
      progress.pulls = await Promise.all(pulls.map(({ number }) => run.readings.pull(number)));
      return;
    }
  }
  throw new CannotRun('The pull request kept changing while it was judged.', 'Run the job again.');
}

/** False if what was judged no longer holds. Whatever delays the write is followed by another look. */
async function confirmAndWrite(
  run: Run,
  status: CommitStatus,
  judged: readonly [Judged, ...Judged[]],
  judgeMore: () => Promise<boolean>,
): Promise<boolean> {
  const { waiter, clock } = run.github;
  const holds = (): Promise<boolean> =>
    run.readings.stillHold().catch((error: unknown) => {
      if (!judged.some(fails) || run.readings.guessedReviews) throw error;
      return true;
    });
  for (let failures = 0; ;) {
    const [waits, lookedAt] = [waiter.count, clock.now()];
    if (!(await holds())) return false;
    await status.read();
    if (waiter.count > waits || (!judged.some(fails) && (await judgeMore()))) continue;
    if (clock.now() - lookedAt > MOST_AGE && !(await holds())) return false;
    try {
      await status.settle(verdictOf(run, judged));
      return true;
    } catch (error) {
      if (!(error instanceof StatusNotSet) || status.settled || judged.some(fails)) throw error;
      if (await waiter.waitOut(error.cause)) continue;
      if (isRateLimit(error.cause) || ++failures === MOST_TRIES) throw error;
      await clock.sleep(PAUSE * failures);
    }
  }
}
