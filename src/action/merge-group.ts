import { CannotRun } from '../core/errors.ts';
import { firstParents, type Step } from './first-parents.ts';
import { type ListedPull } from './github/pulls.ts';
import { branchOf, type Payload, type Range, type Run } from './run.ts';

type MergeGroup = NonNullable<Payload['merge_group']>;

const numberIn = (ref: string): number | undefined => Number(/(?:^|\/)pr-(\d+)-[^/]*$/.exec(ref)?.[1]) || undefined;

/** The pull request that a commit of the queue merges, or names as GitHub's own messages do. */
function pullBehind({ merged, subject }: Step, pulls: readonly ListedPull[]): ListedPull | undefined {
  const [, merge, squash] = /^Merge pull request #(\d+)|\(#(\d+)\)$/.exec(subject) ?? [];
  const named = pulls.find(({ number }) => number === Number(merge ?? squash));
  return named ?? pulls.find(({ head }) => head.commit === merged);
}

/**
 * A range for each entry of a merge queue up to this one, since a queue may merge them all once its last passes.
 * Commits that cannot be traced stay with the entry after them, whose reviewers were not shown them.
 */
export async function entriesOf(run: Run, group: MergeGroup): Promise<Range[]> {
  const { origin, repository, readings } = run;
  const { head_sha: head, base_sha: parent } = group;
  const name = branchOf(group.base_ref) ?? group.base_ref;
  const own = numberIn(group.head_ref);
  if (own === undefined)
    throw new CannotRun(`${group.head_ref} names no pull request.`, 'Add the pull request to the queue again.');
  const [tip = ''] = await origin.fetch({ branches: [name], commits: [parent, head] });
  await origin.connect(tip, head);
  await origin.connect(parent, head);
  const waiting = await firstParents(repository, [head, `^${tip}`]);
  // On a rerun, the group may have merged already.
  const steps = waiting.length > 0 ? waiting : await firstParents(repository, [head, `^${parent}`]);

  const branches = steps.length > 1 ? await origin.branchesUnder(`gh-readonly-queue/${name}/`) : [];
  const numbers = new Map([...branches].map(([ref, commit]) => [commit, numberIn(ref)])).set(head, own);
  const pulls = steps.every(({ commit }) => numbers.has(commit)) ? [] : (await run.openPulls.read()).pulls;

  const ranges: Range[] = [];
  for (const step of steps) {
    const number = numbers.get(step.commit) ?? pullBehind(step, pulls)?.number;
    const [base, later] = [{ name, commit: step.parent }, ranges.at(-1)];
    if (later && (number === undefined || number === later.pull?.number)) later.base = base;
    else {
      const pull = await readings.pull(number ?? own);
      ranges.push({ base, head: step.commit, branch: pull.head.branch, pull });
    }
  }
  return ranges.reverse();
}
