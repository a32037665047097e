import { rules } from '../../rules/index.ts';
import { judgeChange, judgingPolicy, type JudgeOptions } from '../check/commands/check.ts';
import { review } from '../check/commands/views.ts';
import { combineReports } from '../check/report.ts';
import type { Report } from '../core/report.ts';
import { compare, type Comparison } from '../git/comparison.ts';
import type { Base } from '../git/revisions.ts';
import type { Policy } from '../policy/policy.ts';
import { ShallowHistory, readBasePolicy } from '../policy/read-policy.ts';
import type { ReportWithCollisions } from '../render/collisions-markdown.ts';
import { occasionOf, reviewsOf } from './approvals.ts';
import { targetOf } from './github/pulls.ts';
import { OtherProposals } from './other-proposals.ts';
import type { Range, Run } from './run.ts';
import type { Search } from './search.ts';

export interface Judgement {
  report: ReportWithCollisions;
  /** The last change that was judged. */
  comparison?: Comparison;
  /** The branch that it is bound for, and the policy that judged it. */
  base?: Base;
  policy?: Policy;
  uncompared?: Search['uncompared'];
  /** The pull requests whose changes fail. */
  failing?: number[];
}

export async function judgeRanges(run: Run, ranges: readonly Range[]): Promise<Judgement> {
  const { repository, action, workflow } = run;
  // A deploy can be started on any branch, and must not be judged by a policy that the branch brought along.
  const fixedPolicy = action === 'merge' ? undefined : await defaultPolicy(run);
  const reports: Report[] = [];
  const failing: number[] = [];
  let last: Pick<Judgement, 'comparison' | 'base' | 'policy'> = {};
  for (const range of ranges) {
    const { base, head, branch, pull, forced, all } = range;
    const compared = await compare(repository, { base, head, forced }, 'commit', branch);
    const own = pull?.open ? { base: targetOf(pull), number: pull.number } : undefined;
    const others = new OtherProposals(run, [base.commit, head], own);
    const options: JudgeOptions = {
      action,
      workflow,
      all,
      occasion: occasionOf(run, range),
      reviews: (judgedBy) => reviewsOf(run, range, compared, judgedBy),
      otherBranches: ({ initiatives }) => others.reader(initiatives),
    };
    const { report, facts } = await withHistory(run, async () => {
      const policy = fixedPolicy ?? (await judgingPolicy(repository, compared, rules, workflow));
      return others.fetchDuring(compared, policy.initiatives, () =>
        judgeChange(repository, compared, { ...options, policy }),
      );
    });
    reports.push(report);
    last = { comparison: compared, base, policy: facts.policy };
    if (pull && report.verdict === 'fail') failing.push(pull.number);
  }
  return { report: combineReports(reports), failing, ...last };
}

/** Does work again for as long as it lacks history that can be fetched. */
function withHistory<T>(run: Run, work: () => Promise<T>): Promise<T> {
  return work().catch(async (error: unknown) => {
    if (error instanceof ShallowHistory && (await run.origin.deepen())) return withHistory(run, work);
    throw error;
  });
}

async function defaultPolicy(run: Run): Promise<Policy> {
  const name = run.defaultBranch;
  const [commit = ''] = await run.origin.fetch({ branches: [name] });
  return readBasePolicy(run.repository, { name, commit }, rules);
}

/** The whole queue at the run's commit, with the proposals of every open pull request. */
export async function judgeQueue(run: Run): Promise<Judgement> {
  const { repository, origin, commit, ref } = run;
  await origin.fetch({ commits: [commit] });
  await origin.complete();
  const base = { name: ref.replace(/^refs\/heads\//, ''), commit };
  let policy: Policy | undefined;
  const report = await review(repository, {
    commit,
    document: true,
    otherBranches: (used) => new OtherProposals(run, [commit], { base: base.name }).reader((policy = used).initiatives),
  });
  return { report, base, policy };
}
