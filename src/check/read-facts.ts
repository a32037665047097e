import { groupBy } from '../core/collections.ts';
import { readDocument } from '../document/read-document.ts';
import type { Comparison } from '../git/comparison.ts';
import type { Repository } from '../git/repository.ts';
import type { KnownRules } from '../policy/parsed.ts';
import { COPY_PATH, POLICY_PATH, type Policy } from '../policy/policy.ts';
import { readPolicyProblems } from '../policy/read-policy.ts';
import { Catalog } from '../proposals/catalog.ts';
import { readConflicts } from '../proposals/conflicts/read-conflicts.ts';
import { reachedBy } from '../proposals/conflicts/read-freshness.ts';
import { findSharedTargets } from '../proposals/conflicts/shared-targets.ts';
import { discover, inDiscoveryOrder, initiativesAt, isDeclaring, ownersOf, placesOf } from '../proposals/discover.ts';
import { stageOf, type Evidence } from '../proposals/lifecycle.ts';
import { isAuthorised, isOpen, isProposal, type Initiative, type Proposal } from '../proposals/proposal.ts';
import { readEvidence, readProposals } from '../proposals/read-initiatives.ts';
import type { Facts } from './facts.ts';

export interface FactsRequest {
  comparison: Comparison;
  policy: Policy;
  rules: KnownRules;
  /** The files to ask about. Without them, everything. */
  paths?: ReadonlySet<string>;
  /** False leaves GOVERNANCE.md out. */
  document?: boolean;
  /** Only the rules that judge a change will run. Of all conflicts they ask about those among authorised proposals. */
  changeOnly?: boolean;
  /** The change edits a shared file, which a proposal in another branch may be about. */
  touchesShared?: boolean;
  /** The change is known to bear only on the initiatives in these directories, so no other is read. */
  related?: ReadonlySet<string>;
  /** Initiatives that have been read already, by directory. */
  known?: ReadonlyMap<string, Initiative>;
  /** Gives open proposals from other pull requests or branches. It is called only if the change may bear on one. */
  otherBranches?: (catalog: Catalog) => Promise<Pick<Facts, 'gaps'> & { proposals: Proposal[] }>;
}

const rivalsAmong = (proposals: readonly Proposal[]): Proposal[] =>
  findSharedTargets(proposals).flatMap(({ namedBy }) => namedBy.map(({ proposal }) => proposal));

/** The open proposals that somebody would be told to act on. That step is right only if the review agrees. */
const turnsIn = (evidence: readonly Evidence[]): Proposal[] =>
  evidence.flatMap((one) =>
    isProposal(one.initiative) && isOpen(one.initiative) && stageOf(one).actor ? one.initiative : [],
  );

function vanishedIn({ changes }: Comparison, catalog: Catalog, root: string): Facts['vanished'] {
  const gone = changes.flatMap(({ before, after }) => {
    const place = before && placesOf(before.path, root).at(-1);
    if (!place || catalog.at(place.path)) return [];
    return { slug: place.slug, file: before.path, movedTo: after && placesOf(after.path, root).at(-1)?.slug };
  });
  return [...groupBy(gone, ({ slug }) => slug).values()].flatMap(
    (own) => own.find(({ movedTo }) => movedTo) ?? own[0] ?? [],
  );
}

/** Everything that the rules need to know about the snapshot after a change. */
export async function readFacts(
  repository: Repository,
  {
    comparison,
    policy,
    rules,
    paths,
    changeOnly,
    touchesShared,
    related,
    document = !changeOnly,
    known,
    otherBranches,
  }: FactsRequest,
): Promise<Facts> {
  const asked = (path: string): boolean => !paths || paths.has(path);
  const found = related
    ? initiativesAt(comparison.after, inDiscoveryOrder(related), policy.initiatives)
    : discover(comparison.after, policy.initiatives);
  const [initiatives, documentPart, policyProblems] = await Promise.all([
    readProposals(repository, found, { brief: true }),
    document && (asked(policy.document) || asked(POLICY_PATH) || asked(COPY_PATH))
      ? readDocument(repository, comparison, policy)
      : undefined,
    readPolicyProblems(repository, comparison.after, rules, asked),
  ]);
  const catalog = new Catalog(
    known?.size ? initiatives.map((initiative) => known.get(initiative.path) ?? initiative) : initiatives,
    comparison.after,
  );
  const owners = paths && ownersOf(paths, policy.initiatives);
  const inView = catalog.initiatives.filter(({ path }) => !owners || owners.has(path));
  const declaring = [...(paths ?? [])].filter((path) => isDeclaring(path, policy.initiatives));
  const rewritten = ownersOf(declaring, policy.initiatives);
  const candidates = changeOnly && rewritten.size > 0 ? rivalsAmong(catalog.open.filter(isAuthorised)) : catalog.open;
  const focus = paths && new Set(candidates.filter(({ path }) => rewritten.has(path)));
  const bears = (): boolean => {
    const isReached = reachedBy(comparison);
    return rewritten.size > 0 || touchesShared === true || catalog.open.some(({ targets }) => targets.some(isReached));
  };
  const others = otherBranches && (!paths || bears()) ? await otherBranches(catalog) : undefined;
  // Another branch's version of a proposal that is here, or that this change lands, is no other proposal.
  const foreign = others?.proposals.filter(({ path }) => !catalog.at(path)) ?? [];
  const bystanders =
    owners && !changeOnly ? [...catalog.open, ...foreign].filter(({ path }) => !rewritten.has(path)) : [];
  const reading = readEvidence(repository, inView);
  const advised = focus && !changeOnly ? turnsIn(await reading) : [];
  const [evidence, { gaps, ...integration }] = await Promise.all([
    reading,
    readConflicts(repository, {
      comparison,
      catalog,
      otherBranches: others?.proposals ?? [],
      focus,
      advised,
      bystanders,
    }),
  ]);
  return {
    policy,
    policyProblems,
    document: documentPart?.document,
    catalog,
    evidence,
    integration,
    otherBranches: others?.proposals ?? [],
    vanished: owners ? vanishedIn(comparison, catalog, policy.initiatives) : [],
    unreadable: [...(documentPart?.unreadable ?? []), ...evidence.flatMap(({ unreadable }) => unreadable)],
    gaps: [...(others?.gaps ?? []), ...gaps],
  };
}
