import { authorshipOf, type Signs } from '../../agents/marks.ts';
import type { Account, Reviews, Standing } from '../../approvals/reviews.ts';
import { once } from '../../core/collections.ts';
import { touchedPaths, type FileChange } from '../../core/snapshot.ts';
import type { Comparison } from '../../git/comparison.ts';
import { generatedOf } from '../../git/generated.ts';
import type { SignedCommit } from '../../git/messages.ts';
import type { Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
import { loadEngine } from '../../policy/rules/patterns.ts';
import { isAuthorised } from '../../proposals/proposal.ts';
import { readEvidence } from '../../proposals/read-initiatives.ts';
import { judgeApproval, teamsNamedBy } from './approvals.ts';
import { diffKey, type LineDiff, type Need, type PullFacts, type RuleFacts } from './facts.ts';
import { readNamedInitiatives } from './read-scopes.ts';
import { judgeRule, needsOf, type Verdict } from './verdicts.ts';

/** What only the Action knows. Its functions are called only if a rule's outcome hangs on them. */
export interface OnGitHub {
  /** The pull request's author, or who pushed. */
  account: Account | null;
  /** The branch that the change goes into, or was pushed to. */
  base: string;
  /** Null for commits that were pushed with no pull request. */
  pull: PullFacts | null;
  standingOf: (login: string, teams: readonly string[]) => Promise<Standing>;
}

/** Where and when a change is judged. */
export interface Occasion extends Pick<Signs, 'env' | 'via'> {
  /** The files being written, committed or pushed, where the rest of the change was judged before. */
  only?: ReadonlySet<string>;
  /** They are being written or committed, so more may follow. */
  unfinished?: boolean;
  /** The head, where that is not the branch's own. If it is a merge, it is none of the change's commits. */
  landedBy?: string;
  github?: OnGitHub;
  /** Absent away from GitHub. The standings must tell the teams that `teamsNamedBy` gives for `approval`. */
  reviews?: () => Promise<Reviews>;
  /** Tells the files among some that count toward no size. The default is those that the base marks as generated. */
  generated?: (paths: string[]) => Promise<Set<string>>;
  /** Texts by id that exist nowhere yet. */
  texts?: ReadonlyMap<string, string>;
}

/** A branch's own name. A commit's id or a revision such as HEAD~2 has none. */
const branchIn = (name: string | undefined): string | undefined =>
  name === undefined || /^([\da-f]{7,}|HEAD)$|[~^: ]/.test(name)
    ? undefined
    : name.replace(/^(refs\/heads|refs\/remotes\/[^/]+|origin|upstream)\//, '');

/** Judges rules on a change, and reads each fact only once an outcome hangs on it. */
export async function judgeReading(
  repository: Repository,
  comparison: Comparison,
  policy: Policy,
  occasion: Occasion,
): Promise<{ verdicts: Verdict[]; facts: RuleFacts }> {
  const { github, unfinished, only = comparison.touched } = occasion;
  const facts: RuleFacts = {
    changes: comparison.changes,
    unfinished: unfinished ? only : undefined,
    roles: policy.roles,
    agents: policy.agents,
    base: github?.base ?? branchIn(comparison.base.name),
    pull: github?.pull,
  };
  const readers = readersOf(repository, comparison, policy, occasion, facts);
  const tried = new Set<Need>();
  const settled: Verdict[] = [];
  for (let rules = policy.teamRules; rules.length > 0;) {
    const judged = rules.flatMap((rule) => {
      const verdicts = judgeRule(rule, facts);
      if (verdicts.length === 0) return [];
      const { needs, unread } = needsOf(verdicts, tried);
      return { rule, verdicts, needs, unread, open: needs.size > 0 };
    });
    settled.push(...judged.flatMap(({ verdicts, open }) => (open ? [] : verdicts)));
    const needs = new Set(judged.flatMap((one) => [...one.needs]));
    const unread = judged.flatMap((one) => one.unread);
    for (const need of needs) tried.add(need);
    Object.assign(facts, ...(await Promise.all([...needs].map((need) => readers[need](unread)))));
    rules = judged.flatMap(({ rule, open }) => (open ? rule : []));
  }
  return { verdicts: settled, facts };
}

function readersOf(
  repository: Repository,
  comparison: Comparison,
  policy: Policy,
  { env, via, github, reviews, generated, landedBy, texts }: Occasion,
  facts: RuleFacts,
): Record<Need, (unread: FileChange[]) => Promise<Partial<RuleFacts>>> {
  const { before, changes } = comparison;
  const branch = async (): Promise<string | undefined> => {
    const { branch: name } = await comparison.intent();
    return github ? name : branchIn(name);
  };
  const commits = async (): Promise<SignedCommit[]> =>
    (await comparison.intent()).commits.filter(({ id, merge }) => !merge || id !== landedBy);
  return {
    branch: async () => ({ branch: await branch() }),
    commits: async () => ({ commits: await commits() }),
    async author() {
      const [name, signed] = via ? [] : await Promise.all([branch(), commits()]);
      return {
        author: authorshipOf({ account: github?.account, env, via, branch: name, commits: signed }, policy.agents),
      };
    },
    diffs: async (unread) => ({
      diffs: new Map([...(facts.diffs ?? []), ...(await diffsOf(repository, comparison, unread, texts))]),
    }),
    engine: async () => ({ engine: await loadEngine() }),
    async generated() {
      const paths = [...touchedPaths(changes)];
      return { generated: await (generated?.(paths) ?? generatedOf(repository, before, paths)) };
    },
    async initiatives() {
      const approved = (await readNamedInitiatives(repository, comparison, before, policy)).filter(isAuthorised);
      const evidence = await readEvidence(repository, approved);
      return {
        initiatives: evidence.map(({ initiative, plan }) => ({
          slug: initiative.slug,
          planned: plan?.filled ?? false,
        })),
      };
    },
    async approve() {
      const given = await reviews?.();
      return { approve: given && ((request) => judgeApproval(request, given, policy)) };
    },
    async teams() {
      const teams = teamsNamedBy(policy.teamRules, policy.roles, 'by');
      return { teams: github?.account ? await github.standingOf(github.account.login, teams) : undefined };
    },
  };
}

/** Git's merge of a large or binary file is not kept, so the head's own change to it stands in. */
async function diffsOf(
  repository: Repository,
  { own }: Comparison,
  unread: readonly FileChange[],
  texts?: ReadonlyMap<string, string>,
): Promise<Map<string, LineDiff>> {
  const { readDiffs } = await import('./read-diffs.ts');
  const diffs = await readDiffs(repository, unread, texts);
  const owns = once(() => new Map(own.map((change) => [change.after?.path, change])));
  const standIns = unread.flatMap((change) => {
    const mine = diffs.get(diffKey(change))?.unreadable && change.after && owns().get(change.after.path);
    return mine && mine.after?.id !== change.after?.id
      ? { change, mine: { ...mine, before: change.before && mine.before } }
      : [];
  });
  const others = await readDiffs(
    repository,
    standIns.map(({ mine }) => mine),
    texts,
  );
  for (const { change, mine } of standIns) diffs.set(diffKey(change), others.get(diffKey(mine)) as LineDiff);
  return diffs;
}
