import { rules } from '../../../rules/index.ts';
import { taskOf } from '../../coordination/resource.ts';
import { CannotRun } from '../../core/errors.ts';
import type { LiveClaim } from '../../core/live.ts';
import { nearest } from '../../core/nearest.ts';
import type { Gap } from '../../core/problem.ts';
import {
  isClosed,
  type Actor,
  type Finding,
  type InitiativeReport,
  type Report,
  type Stage,
} from '../../core/report.ts';
import { listOf } from '../../core/text.ts';
import { look, type Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
import { policyIn, readPolicy, requirePolicy } from '../../policy/read-policy.ts';
import type { Catalog } from '../../proposals/catalog.ts';
import { isReadyToApply } from '../../proposals/next-step.ts';
import { isOpen, isProposal, type Initiative } from '../../proposals/proposal.ts';
import { readCatalog } from '../../proposals/read-initiatives.ts';
import { evaluate } from '../evaluate.ts';
import { noFacts, type Facts } from '../facts.ts';
import { readExcerpts } from '../read-excerpts.ts';
import { readFacts, type FactsRequest } from '../read-facts.ts';
import { readStandings } from '../read-standings.ts';
import { buildReport, initiativesOf } from '../report.ts';

export interface View {
  comparison: Comparison;
  /** A view judges nothing, so it reads the policy that it shows. */
  policy: Policy;
}

/** Opens the working tree, or a commit, to look at. */
export async function openView(repository: Repository, commit?: string): Promise<View> {
  const comparison = await look(repository, commit);
  return {
    comparison,
    policy: requirePolicy(await readPolicy(repository, policyIn(comparison.after), rules)),
  };
}

/** Where formats share a slug, `editable` chooses the initiative that this tool's own commands can edit. */
export function findInitiative(catalog: Catalog, name: string, { editable = false } = {}): Initiative {
  const matches = catalog.named(name);
  const active = matches.filter(({ inArchive }) => !inArchive);
  const own = active.filter(({ format }) => editable && format.recordsApproval);
  const [found, other] = [own, active, matches].find((some) => some.length > 0) ?? [];
  if (found && !other) return found;
  if (found)
    throw new CannotRun(
      `"${name}" could mean ${listOf(
        matches.map(({ path }) => path),
        { joiner: 'or' },
      )}.`,
      'Give one of those directories.',
    );
  const guess = nearest(
    name,
    catalog.initiatives.map(({ slug }) => slug),
  );
  throw new CannotRun(
    `There is no initiative "${name}".`,
    guess ? `The nearest is "${guess}". "governance status" lists them all.` : 'Start one with "governance new".',
  );
}

function findingsIn(
  repository: Repository,
  comparison: Comparison,
  facts: Facts,
  ruleIds?: readonly string[],
): Promise<Finding[]> {
  const findings = evaluate(facts, ruleIds ? rules.filter(({ id }) => ruleIds.includes(id)) : rules);
  return readExcerpts(repository, comparison, findings);
}

/** Looks at other worktrees and branches, the default one included, if anything is an agent's turn. */
export async function seeOtherWork(
  repository: Repository,
  { comparison, policy }: View,
  initiatives: InitiativeReport[],
): Promise<{ initiatives: InitiativeReport[]; gaps: Gap[] }> {
  if (!initiatives.some(({ actor }) => actor === 'agent')) return { initiatives, gaps: [] };
  const { withWorkElsewhere } = await import('../read-begun.ts');
  return withWorkElsewhere(repository, comparison, policy.initiatives, initiatives);
}

/** The stages and next steps of some initiatives, as `status` gives them. */
export async function stepsIn(
  repository: Repository,
  view: View,
  catalog: Catalog,
  some: readonly Initiative[],
): Promise<InitiativeReport[]> {
  const standings = await readStandings(repository, view.comparison, catalog, some);
  return (await seeOtherWork(repository, view, initiativesOf(standings))).initiatives;
}

export interface StatusOptions {
  slug?: string;
  stage?: Stage;
  actor?: Actor;
  /** What agents hold. An initiative whose task is claimed is left out of those that are an agent's turn. */
  claims?: readonly LiveClaim[];
}

/** Where each initiative stands, and its next step. Its findings are only those that put a stage in doubt. */
export async function status(
  repository: Repository,
  { slug, stage, actor, claims = [] }: StatusOptions = {},
): Promise<Report> {
  const { comparison, policy } = await openView(repository);
  const catalog = await readCatalog(repository, comparison.after, policy.initiatives);
  // What is closed has no advice, which is what takes the time.
  const closed = isClosed(stage) ? catalog.initiatives.filter((one) => !isProposal(one) || !isOpen(one)) : undefined;
  const asked = slug === undefined ? closed : [findInitiative(catalog, slug)];
  const all = await readStandings(repository, comparison, catalog, asked);
  const atStage = initiativesOf(all).filter((one) => stage === undefined || one.stage === stage);
  const seen =
    actor === 'human'
      ? { initiatives: atStage, gaps: [] }
      : await seeOtherWork(repository, { comparison, policy }, atStage);
  const claimed = new Set(actor === 'agent' ? claims.map(({ resource }) => resource.toLowerCase()) : []);
  const isClaimed = (one: InitiativeReport): boolean => claimed.size > 0 && claimed.has(taskOf(one.slug).key);
  const initiatives = seen.initiatives.filter((one) => (actor === undefined || one.actor === actor) && !isClaimed(one));
  const shown = new Set(initiatives.map(({ path }) => path));
  const evidence = all.evidence.filter(({ initiative }) => shown.has(initiative.path));
  const facts = {
    ...noFacts(policy),
    catalog,
    gaps: seen.gaps,
    evidence,
    unreadable: evidence.flatMap((one) => one.unreadable),
  };
  const findings = await findingsIn(repository, comparison, facts, [
    'invalid-proposal',
    'unreadable-file',
    'incomplete-review',
  ]);
  return { ...buildReport(noFacts(policy), findings), initiatives };
}

export interface ReviewOptions {
  /** Adds the proposals of other branches and worktrees. */
  branches?: boolean;
  /** Keeps the findings about GOVERNANCE.md, which a review of proposals leaves out. */
  document?: boolean;
  commit?: string;
  otherBranches?: (policy: Policy) => FactsRequest['otherBranches'];
}

/** The integration review of every open proposal. */
export async function review(repository: Repository, options: ReviewOptions = {}): Promise<Report> {
  const view = await openView(repository, options.commit);
  const facts = await reviewFacts(repository, view, options);
  // Of an agent's steps, a review offers only `apply`, so it has no other reason to look elsewhere.
  const offersOne = options.commit === undefined && facts.catalog.open.some(isReadyToApply);
  return reportOn(repository, view, facts, { begun: options.branches === true || offersOne });
}

/** The report of a review. With `begun`, it looks for agents' steps that are begun elsewhere, as `status` does. */
export async function reportOn(
  repository: Repository,
  view: View,
  facts: Facts,
  { begun }: { begun: boolean },
): Promise<Report> {
  const seen = begun ? await seeOtherWork(repository, view, initiativesOf(facts)) : undefined;
  const all = seen ? { ...facts, gaps: [...facts.gaps, ...seen.gaps] } : facts;
  const report = buildReport(all, await findingsIn(repository, view.comparison, all));
  return seen ? { ...report, initiatives: seen.initiatives } : report;
}

export function reviewFacts(
  repository: Repository,
  { comparison, policy }: View,
  options: Omit<ReviewOptions, 'commit'>,
): Promise<Facts> {
  const fromBranches: FactsRequest['otherBranches'] = async (catalog) => {
    const { listOtherBranches, readOtherBranches } = await import('../../proposals/read-other-branches.ts');
    const ours = comparison.head === undefined ? [] : [comparison.head];
    return {
      proposals: await readOtherBranches(
        repository,
        catalog,
        policy.initiatives,
        await listOtherBranches(repository),
        ours,
      ),
      gaps: [],
    };
  };
  const otherBranches = options.branches ? fromBranches : options.otherBranches?.(policy);
  return readFacts(repository, {
    comparison,
    policy,
    rules,
    otherBranches,
    document: options.document ?? false,
  });
}
