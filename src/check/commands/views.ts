import { rules } from '../../../rules/index.ts';
import { CannotRun } from '../../core/errors.ts';
import { nearest } from '../../core/nearest.ts';
import type { Actor, Report, Stage } from '../../core/report.ts';
import { listOf } from '../../core/text.ts';
import { look, type Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
import { policyIn, readPolicy, requirePolicy } from '../../policy/read-policy.ts';
import type { Catalog } from '../../proposals/catalog.ts';
import { stageOf } from '../../proposals/lifecycle.ts';
import type { Initiative } from '../../proposals/proposal.ts';
import { readCatalog, readEvidence } from '../../proposals/read-initiatives.ts';
import { evaluate } from '../evaluate.ts';
import { noFacts, type Facts } from '../facts.ts';
import { readExcerpts } from '../read-excerpts.ts';
import { readFacts, type FactsRequest } from '../read-facts.ts';
import { buildReport } from '../report.ts';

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

export function findInitiative(catalog: Catalog, name: string): Initiative {
  const matches = catalog.named(name);
  const active = matches.filter(({ inArchive }) => !inArchive);
  const [found, other] = active.length > 0 ? active : matches;
  if (found && !other) return found;
  if (found)
    throw new CannotRun(
      `"${name}" could mean ${listOf(
        matches.map(({ path }) => path),
        { joiner: 'or' },
      )}.`,
      'Give the whole slug, or the directory.',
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

async function reportOn(
  repository: Repository,
  comparison: Comparison,
  facts: Facts,
  ruleIds?: readonly string[],
): Promise<Report> {
  const findings = evaluate(facts, ruleIds ? rules.filter(({ id }) => ruleIds.includes(id)) : rules);
  return buildReport(facts, await readExcerpts(repository, comparison, findings));
}

export interface StatusOptions {
  slug?: string;
  stage?: Stage;
  actor?: Actor;
}

/** Where each initiative stands. Its findings are only those that put a stage in doubt. */
export async function status(repository: Repository, { slug, stage, actor }: StatusOptions = {}): Promise<Report> {
  const { comparison, policy } = await openView(repository);
  const catalog = await readCatalog(repository, comparison.after, policy.initiatives);
  const asked = slug === undefined ? catalog.initiatives : [findInitiative(catalog, slug)];
  const evidence = (await readEvidence(repository, asked)).filter((one) => {
    const standing = stageOf(one);
    return (stage === undefined || standing.stage === stage) && (actor === undefined || standing.actor === actor);
  });
  const facts = { ...noFacts(policy), catalog, evidence, unreadable: evidence.flatMap((one) => one.unreadable) };
  return reportOn(repository, comparison, facts, ['invalid-proposal', 'unreadable-file']);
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
  return reviewView(repository, await openView(repository, options.commit), options);
}

export async function reviewView(
  repository: Repository,
  { comparison, policy }: View,
  options: Omit<ReviewOptions, 'commit'>,
): Promise<Report> {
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
  return reportOn(
    repository,
    comparison,
    await readFacts(repository, { comparison, policy, rules, otherBranches, document: options.document ?? false }),
  );
}
