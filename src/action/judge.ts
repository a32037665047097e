import { rules } from '../../rules/index.ts';
import { judgeChange, type JudgeOptions } from '../check/commands/check.ts';
import { review } from '../check/commands/views.ts';
import type { FactsRequest } from '../check/read-facts.ts';
import { combineReports } from '../check/report.ts';
import { UserError } from '../core/errors.ts';
import type { Gap } from '../core/problem.ts';
import type { Report } from '../core/report.ts';
import { compare, type Comparison } from '../git/comparison.ts';
import type { Base } from '../git/revisions.ts';
import type { Policy } from '../policy/policy.ts';
import { ShallowHistory, readBasePolicy } from '../policy/read-policy.ts';
import { readOtherBranches } from '../proposals/read-other-branches.ts';
import type { ReportWithCollisions } from '../render/collisions-markdown.ts';
import { occasionOf, reviewsOf } from './approvals.ts';
import { targetOf } from './github/pulls.ts';
import { leftOutNotices } from './open-pulls.ts';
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
  const { repository, origin, action, workflow } = run;
  // A deploy can be started on any branch, and must not be judged by a policy that the branch brought along.
  const policy = action === 'merge' ? undefined : await defaultPolicy(run);
  const reports: Report[] = [];
  const failing: number[] = [];
  let last: Pick<Judgement, 'comparison' | 'base' | 'policy'> = {};
  for (const range of ranges) {
    const { base, head, branch, pull, forced, all } = range;
    const compared = await compare(repository, { base, head, forced }, 'commit', branch);
    const own = pull?.open ? { base: targetOf(pull), number: pull.number } : null;
    const options: JudgeOptions = {
      policy,
      action,
      workflow,
      all,
      occasion: occasionOf(run, range),
      reviews: (judgedBy) => reviewsOf(run, range, compared, judgedBy),
      otherBranches: ({ initiatives }) => otherPulls(run, initiatives, [base.commit, head], own),
    };
    const { report, facts } = await judgeChange(repository, compared, options).catch(async (error: unknown) => {
      if (!(error instanceof ShallowHistory)) throw error;
      await origin.complete();
      return judgeChange(repository, compared, options);
    });
    reports.push(report);
    last = { comparison: compared, base, policy: facts.policy };
    if (pull && report.verdict === 'fail') failing.push(pull.number);
  }
  return { report: combineReports(reports), failing, ...last };
}

async function defaultPolicy(run: Run): Promise<Policy> {
  const name = run.defaultBranch;
  await run.origin.complete();
  const [commit = ''] = await run.origin.fetch({ branches: [name] });
  return readBasePolicy(run.repository, { name, commit }, rules);
}

/** The whole queue at the run's commit, with the proposals of every open pull request. */
export async function judgeQueue(run: Run): Promise<Judgement> {
  const { repository, origin, commit, ref } = run;
  await origin.fetch({ commits: [commit] });
  const base = { name: ref.replace(/^refs\/heads\//, ''), commit };
  let policy: Policy | undefined;
  const report = await review(repository, {
    commit,
    document: true,
    otherBranches: (used) => otherPulls(run, (policy = used).initiatives, [commit], { base: base.name }),
  });
  return { report, base, policy };
}

/**
 * Called only when a proposal is in view, which is also when freshness needs the whole history.
 * Other pull requests affect advice alone, so failing to read them is a notice.
 */
function otherPulls(
  { repository, openPulls, origin }: Run,
  root: string,
  ours: string[],
  own: { base: string; number?: number } | null,
): FactsRequest['otherBranches'] {
  const gap = (message: string, fix: string): Gap => ({ path: root, message, fix });
  return async (catalog) => {
    try {
      const [{ pulls, whole }] = await Promise.all([
        own ? openPulls.known() : { pulls: [], whole: true },
        origin.complete(),
      ]);
      const others = pulls
        .filter(({ number, base }) => base === own?.base && number !== own.number)
        .sort((a, b) => a.number - b.number);
      const heads = await origin.fetchPulls(others.map(({ number }) => number));
      const branches = others.flatMap(({ number }, index) =>
        heads[index] ? { label: `#${number}`, pullRequest: number, commit: heads[index] } : [],
      );
      const lost = others.flatMap(({ number }, index) => (heads[index] ? [] : number));
      const gaps = leftOutNotices(whole ? undefined : pulls.length, lost).map(({ message, fix }) => gap(message, fix));
      const known = ours.filter((commit) => commit !== repository.emptyTree);
      return { proposals: await readOtherBranches(repository, catalog, root, branches, known), gaps };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { proposals: [], gaps: [gap(`Other pull requests were not compared. ${error.message}`, error.fix)] };
    }
  };
}
