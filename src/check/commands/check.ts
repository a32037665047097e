import { rules as builtInRules } from '../../../rules/index.ts';
import { readDecisions } from '../../approvals/read-decisions.ts';
import { readTransitions } from '../../approvals/read-transitions.ts';
import type { Reviews } from '../../approvals/reviews.ts';
import { newNumbers } from '../../collisions/numbers.ts';
import { once } from '../../core/collections.ts';
import type { CheckOptions } from '../../core/options.ts';
import { parentsOf, within } from '../../core/paths.ts';
import type { Finding, Report } from '../../core/report.ts';
import { touchedPaths } from '../../core/snapshot.ts';
import { compare, comparisonOf, type Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import { resolveRevisions } from '../../git/revisions.ts';
import type { KnownRules } from '../../policy/parsed.ts';
import { COPY_PATH, DEFAULT_POLICY, MISNAMED_POLICY_PATH, POLICY_PATH, type Policy } from '../../policy/policy.ts';
import { BrokenPolicy, lastValidPolicy, policyIn, readPolicy } from '../../policy/read-policy.ts';
import { readSharedFiles } from '../../policy/read-shared.ts';
import type { SharedFiles } from '../../policy/shared.ts';
import { isInInitiative } from '../../proposals/discover.ts';
import { readRelated } from '../../proposals/read-related.ts';
import { evaluate, excuseInherited, type Scope } from '../evaluate.ts';
import type { Facts } from '../facts.ts';
import { readExcerpts } from '../read-excerpts.ts';
import { readFacts, type FactsRequest } from '../read-facts.ts';
import { buildReport } from '../report.ts';
import type { Rule } from '../rule.ts';
import { engineRules } from '../team-rules/engine-rules.ts';
import { readTeamFacts } from '../team-rules/read-team-facts.ts';
import type { Occasion } from '../team-rules/read-verdicts.ts';

export interface JudgeOptions {
  /** The default is the built-in ones. */
  rules?: readonly Rule[];
  /** Audits everything at full severity, not only what the change touches. */
  all?: boolean;
  /** Takes the place of the policy on the comparison's base. */
  policy?: Policy;
  /** The files that the policy shares on the base, where they are known already. */
  shared?: SharedFiles;
  /** Reports only on these of the change's files: the ones being committed or pushed. */
  only?: ReadonlySet<string>;
  /** The commit is still being made, so it may yet get an override trailer. */
  committing?: boolean;
  /** What the change is judged for, if not `merge`. */
  action?: string;
  /** The workflow file that runs the Action. */
  workflow?: string;
  /** Who is asking, and where. Without it, the change is a step that a command is about to write. */
  occasion?: Occasion;
  reviews?: (policy: Policy) => Promise<Reviews>;
  otherBranches?: (policy: Policy) => FactsRequest['otherBranches'];
}

export const check = async (...args: Parameters<typeof judgeCheck>): Promise<Report> =>
  (await judgeCheck(...args)).report;

export async function judgeCheck(
  repository: Repository,
  { base, head, staged, all, branches }: CheckOptions = {},
  occasion: Occasion = { env: process.env },
): ReturnType<typeof judgeChange> {
  const revisions = resolveRevisions(repository, { base, head });
  const branch = head === undefined || head === 'HEAD' ? undefined : head;
  const comparison = await compare(
    repository,
    revisions,
    head !== undefined ? 'commit' : staged ? 'index' : 'worktree',
    branch,
  );
  const { report, facts } = await judgeChange(repository, comparison, { all, occasion });
  if (!branches || comparison.head === undefined) return { report, facts };
  const name = branch?.replace(/^refs\/heads\//, '') ?? (head && ((await repository.branch()) ?? head));
  const change = name ? { name, commit: comparison.head } : undefined;
  const { withCollisions } = await import('./collisions.ts');
  return { report: await withCollisions(repository, report, facts.policy, { base: comparison.base, change }), facts };
}

/** The one path from a change to a verdict. The command line, the hooks and the Action all take it. */
export async function judgeChange(
  repository: Repository,
  comparison: Comparison,
  options: JudgeOptions = {},
): Promise<{ report: Report; facts: Facts }> {
  const { rules = builtInRules, all, only, action = 'merge', workflow, committing } = options;
  const policy = options.policy ?? (await judgingPolicy(repository, comparison, rules, workflow));
  const shared = options.shared ?? (await readSharedFiles(repository, comparison.base, policy, workflow));
  const { reviews: readReviews, occasion = { env: process.env, unfinished: true } } = options;
  const reviews = readReviews && once(() => readReviews(policy));
  // Git's merge can carry an edit to a file that the head never touched, as when the base has renamed it.
  const own = touchedPaths(comparison.own);
  const touched = new Set([...comparison.touched].filter((path) => !only || only.has(path) || !own.has(path)));

  const isGoverned = (path: string): boolean =>
    shared.has(path) || isInInitiative(comparison.after, path, policy.initiatives);
  // Rules that judge only the change ask nothing of an ordinary file, nor of the document or of what has gone stale.
  const changeOnly = rules.every(({ judgesChange }) => judgesChange);
  const bears = (path: string): boolean => isGoverned(path) || shared.leadsTo(path) || path === MISNAMED_POLICY_PATH;
  const paths = changeOnly ? new Set([...touched].filter(bears)) : touched;
  const related = all
    ? undefined
    : paths.size === 0
      ? new Set<string>()
      : await narrowed(repository, comparison, { policy, shared, alone: !options.otherBranches });
  const request = {
    related,
    comparison,
    policy,
    rules: changeOnly ? builtInRules : rules,
    changeOnly,
    paths: all ? undefined : paths,
  };
  const transitions = await readTransitions(repository, comparison, policy.initiatives);
  const otherBranches = options.otherBranches?.(policy);
  const touchesShared = otherBranches && [...touched].some(shared.has);
  const [state, team] = await Promise.all([
    readFacts(repository, { ...request, known: transitions.touched, otherBranches, touchesShared }),
    // A team's rules hold a change back from landing. What has landed is not asked again for a deploy.
    action === 'merge'
      ? readTeamFacts(repository, comparison, policy, { ...occasion, only: touched, reviews })
      : undefined,
  ]);
  const { catalog } = state;
  const change = await readDecisions(repository, { comparison, policy, shared, catalog, transitions, action, reviews });
  const facts = {
    ...state,
    team,
    numbersTaken: numbersTakenBy(comparison, touched),
    declinedBefore: transitions.transitions.flatMap(({ before, after }) =>
      before?.proposal.status === 'declined' && after ? after.proposal.path : [],
    ),
    change: { ...change, committing },
  };

  const scope: Scope = { touched: all ? undefined : withRemovedDirectories(touched, comparison) };
  const found = evaluate(facts, [...rules, ...engineRules(policy.teamRules)], scope);
  const findings = all
    ? found
    : excuseInherited(found, await findingsOnBase(repository, { ...request, rules }, scope, found));
  const report = buildReport(facts, changeOnly ? findings : await readExcerpts(repository, comparison, findings), {
    previousStages: transitions.previousStages,
    touched: new Set(transitions.touched.keys()),
    change: {
      base: comparison.base.name,
      files: comparison.changes.length,
      governed: [...touched].some(isGoverned),
      touchesDocument: touched.has(policy.document),
    },
  });
  return { report, facts };
}

/** The initiatives that must be read, or undefined for all. Any may cover a shared file, or rival another branch's. */
async function narrowed(
  repository: Repository,
  comparison: Comparison,
  { policy, shared, alone }: { policy: Policy; shared: SharedFiles; alone: boolean },
): Promise<Set<string> | undefined> {
  const paths = [...comparison.offBase];
  if (paths.some((path) => shared.has(path) || shared.leadsTo(path) || path === MISNAMED_POLICY_PATH)) return undefined;
  if (!alone && paths.some((path) => isInInitiative(comparison.after, path, policy.initiatives))) return undefined;
  const related = await readRelated(repository, comparison, policy.initiatives);
  return alone || related?.size === 0 ? related : undefined;
}

/** The base's policy, so that a change cannot loosen its own rules. */
export async function judgingPolicy(
  repository: Repository,
  { base, before, after, touched }: Comparison,
  rules: KnownRules = builtInRules,
  workflow?: string,
): Promise<Policy> {
  const { policy, problems } = await readPolicy(repository, policyIn(before), rules);
  const proposed =
    touched.has(POLICY_PATH) || touched.has(COPY_PATH)
      ? (await readPolicy(repository, policyIn(after), rules)).policy
      : undefined;
  if (problems && !proposed) throw new BrokenPolicy(problems, base.name);
  if (problems) return lastValidPolicy(repository, base, rules);
  if (!proposed || (await readSharedFiles(repository, base, policy, workflow)).adoptedIn(before)) return policy;
  // The change that adopts the tool says where the files are, and nothing more.
  const { document, namesDocument, initiatives } = proposed;
  return { ...DEFAULT_POLICY, document, namesDocument, initiatives };
}

const numbersTakenBy = ({ base, before, changes }: Comparison, touched: ReadonlySet<string>): Facts['numbersTaken'] =>
  newNumbers(changes, before).takenOnBase.map((taken) => ({
    ...taken,
    base: base.name,
    file: [...touched].find((path) => within(path, taken.path)) ?? taken.path,
  }));

function withRemovedDirectories(touched: ReadonlySet<string>, { after }: Comparison): Set<string> {
  const emptied = new Set([...touched].filter((path) => !after.entry(path)).flatMap(parentsOf));
  return new Set([...touched, ...[...emptied].filter((directory) => !after.isDirectory(directory))]);
}

/** What the rules that gave an error find in the files as they were before the change. */
async function findingsOnBase(
  repository: Repository,
  request: Omit<FactsRequest, 'rules'> & { rules: readonly Rule[] },
  scope: Scope,
  found: readonly Finding[],
): Promise<Finding[]> {
  const { comparison, rules } = request;
  const failed = new Set(found.filter(({ severity }) => severity === 'error').map(({ rule }) => rule));
  const again = rules.filter(({ id, judgesChange }) => !judgesChange && failed.has(id));
  if (again.length === 0) return [];
  const earlier = comparisonOf({ ...comparison, head: undefined, offBase: undefined, before: comparison.from }, []);
  const renamed = new Map(
    comparison.changes.flatMap(({ before, after }) => (before && after ? [[before.path, after.path] as const] : [])),
  );
  // The files as they were may tie the change to other initiatives.
  const related = request.related?.size === 0 ? request.related : undefined;
  const facts = await readFacts(repository, { ...request, related, comparison: earlier });
  return evaluate(facts, again, { ...scope, renamed });
}
