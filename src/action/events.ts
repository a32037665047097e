import { CannotRun } from '../core/errors.ts';
import {
  closedPullsAt,
  isTargeted,
  pullsFrom,
  pullsWith,
  targetOf,
  type ListedPull,
  type Pull,
} from './github/pulls.ts';
import { isNoCommit } from './github/shapes.ts';
import { landedRanges } from './landed.ts';
import { entriesOf } from './merge-group.ts';
import { branchOf, type Job, type Range, type Run } from './run.ts';

/** One thing that a commit is up for: a pull request, a push or a merge group. */
export interface Change {
  /** The pull request that it is. */
  pull?: Pull;
  /** It only shares its commit with what the event is about. So it bears on the status, and not on the job. */
  other?: boolean;
  /** Fetches the commits, and cuts them into the ranges to judge. */
  ranges(): Promise<Range[]>;
}

/** What an event asks about. */
export interface Subject {
  /** The commit that gets the status. */
  commit?: string;
  /** The pull requests that the event is about, which get the comments. */
  pulls: Pull[];
  changes(): Promise<Change[]>;
}

/** Whether the run is asked for the review queue, and not about a change. */
export const wantsQueue = ({ event, action }: Job): boolean =>
  action === 'merge' && ['schedule', 'workflow_dispatch'].includes(event);

/** The commit that gets the status, where the payload alone tells. */
export function commitInPayload({ payload, event, action, commit, ref }: Job): string | undefined {
  const { pull_request: pull, merge_group: group, workflow_run: earlier } = payload;
  if (pull) return pull.state === 'closed' ? undefined : pull.head.sha;
  if (group) return group.head_sha;
  if (payload.deleted) return undefined;
  if (action !== 'merge') return earlier?.head_sha ?? commit;
  if (earlier) return earlier.event?.startsWith('pull_request') ? earlier.head_sha : undefined;
  return event === 'push' && branchOf(ref) === payload.repository?.default_branch ? commit : undefined;
}

const only = (commit: string | undefined, ranges: Change['ranges']): Subject => ({
  commit,
  pulls: [],
  changes: () => Promise.resolve([{ ranges }]),
});

const NOTHING: Subject = { pulls: [], changes: () => Promise.resolve([]) };

export async function subjectOf(run: Run): Promise<Subject> {
  const { payload, event, action } = run;
  const { merge_group: group, workflow_run: earlier } = payload;
  if (payload.pull_request) return pullSubject(run, payload.pull_request.number);
  if (group) return only(group.head_sha, () => entriesOf(run, group));
  if (earlier && action === 'merge') return followedSubject(run, earlier.head_sha);
  if (payload.deleted) return NOTHING;
  if (event !== 'push' && action === 'merge') {
    throw new CannotRun(
      `There is no change to judge on a ${event} event.`,
      'Run this on pull requests or pushes, or set the input "action" to what the job does, such as deploy.',
    );
  }
  return pushSubject(run, earlier?.head_sha ?? run.commit);
}

/** Nothing that the fork's run produced is trusted. Its commit only says which pull requests to judge again. */
async function followedSubject(run: Run, commit: string): Promise<Subject> {
  const isAtCommit = ({ head }: ListedPull): boolean => head.commit === commit;
  const open = (await run.openPulls.read()).pulls.filter(isAtCommit);
  // A closed pull request can be reviewed too, and its head has been set to pending by now.
  const listed = open.length > 0 || commitInPayload(run) === undefined ? open : await closedPullsAt(run.github, commit);
  const pulls = (await Promise.all(listed.map(({ number }) => run.readings.pull(number)))).filter(isAtCommit);
  const changes = pulls.map((pull) => presentChange(run, pull));
  return pulls.length > 0
    ? { commit, pulls: pulls.filter(isUnmerged), changes: () => Promise.resolve(changes) }
    : NOTHING;
}

const isUnmerged = ({ landedAs }: Pull): boolean => landedAs === undefined;

/** A pull request as it would land, or as it has. */
function presentChange(run: Run, pull: Pull): Change {
  const { landedAs } = pull;
  return landedAs === undefined ? pullChange(run, pull) : { pull, ranges: () => landedRanges(run, landedAs) };
}

/** `begun` is the commit that this run has set to pending for it. */
export async function pullSubject(run: Run, number: number, begun = commitInPayload(run)): Promise<Subject> {
  const pull = await run.readings.pull(number);
  const { landedAs, head } = pull;
  // If it has merged since then, the run owes that commit the verdict all the same.
  if (landedAs !== undefined && begun !== head.commit) return only(landedAs, () => landedRanges(run, landedAs));
  const changes = async (): Promise<Change[]> => {
    // A status belongs to a commit, and a pull request into a branch of the author's own making must not decide it.
    const rivals = pull.open && targetOf(pull) === run.defaultBranch ? [] : (await run.openPulls.read()).pulls;
    const numbers = rivals.filter((rival) => rival.head.commit === head.commit).map((rival) => rival.number);
    return [
      presentChange(run, pull),
      ...(await othersAt(
        run,
        head.commit,
        numbers.filter((one) => one !== number),
      )),
    ];
  };
  return { commit: head.commit, pulls: [pull].filter(isUnmerged), changes };
}

/** Those of some pull requests that are open with a commit as their head. */
export async function othersAt(run: Run, commit: string, numbers: readonly number[]): Promise<Change[]> {
  const pulls = await Promise.all(numbers.map((number) => run.readings.pull(number)));
  return pulls
    .filter(({ open, head }) => open && head.commit === commit)
    .map((pull) => ({ ...pullChange(run, pull), other: true }));
}

function pullChange(run: Run, pull: Pull, head = pull.head.commit): Change {
  const range = { head, branch: pull.head.branch, pull, stacked: targetOf(pull) !== pull.base };
  return { pull, ranges: async () => [await againstBranch(run, targetOf(pull), range)] };
}

async function againstBranch({ origin }: Run, name: string, range: Omit<Range, 'base'>): Promise<Range> {
  const [commit = ''] = await origin.fetch({ branches: [name], commits: [range.head] });
  await origin.connect(commit, range.head);
  return { ...range, base: { name, commit } };
}

/** A push, or the commit of a deploy. */
async function pushSubject(run: Run, head: string): Promise<Subject> {
  const { payload, github, origin, repository, readings, event, action, defaultBranch: main } = run;
  const branch = branchOf(run.ref);
  const before =
    event === 'push' && branch !== undefined && !isNoCommit(payload.before ?? '') ? payload.before : undefined;
  const landed = (): Promise<Range[]> => landedRanges(run, head, before);
  if (branch === main && event === 'push' && before === undefined) {
    return only(head, async () => {
      await origin.fetch({ commits: [head] });
      return [{ base: { name: main, commit: head }, head, branch, all: true }];
    });
  }
  if (branch === main) return only(head, landed);

  const whole = await againstBranch(run, main, { head, branch: branch ?? '' });
  const movesTarget = async (): Promise<boolean> =>
    branch !== undefined && (before !== undefined || action !== 'merge') && isTargeted(github, branch);
  if ((await repository.git.ask(['merge-base', whole.base.commit, head])) === head) {
    if (action !== 'merge') return only(head, landed);
    // The commit has its verdict from the default branch, which no other branch or tag may undo.
    return (await movesTarget()) ? only(undefined, landed) : NOTHING;
  }

  const changes = async (): Promise<Change[]> => {
    // GitHub moves a pull request's head some time after the push, so the branch's name is asked about too.
    const [linked, named] = await Promise.all([pullsWith(github, head), branch ? pullsFrom(github, branch) : []]);
    const proposing = [...linked.filter((pull) => pull.open && pull.head.commit === head), ...named];
    const pulls = await Promise.all(
      [...new Set(proposing.map(({ number }) => number))].map((one) => readings.pull(one)),
    );
    const proposed = pulls.map((pull) => pullChange(run, pull, head));
    const merged = linked.some((pull) => pull.landedAs !== undefined && (branch === undefined || pull.base === branch));
    // The status is the commit's, so a push must not give a pull request's head a pass that its own run would not.
    if (merged)
      return [{ ranges: landed }, ...(action === 'merge' ? proposed.map((one) => ({ ...one, other: true })) : [])];
    if (proposed.length > 0) return proposed;
    return [{ ranges: (await movesTarget()) ? landed : () => Promise.resolve([whole]) }];
  };
  return { commit: head, pulls: [], changes };
}
