import { present } from '../core/collections.ts';
import { within } from '../core/paths.ts';
import type { Entry } from '../core/snapshot.ts';
import { linesOf } from '../core/text.ts';
import type { Comparison } from '../git/comparison.ts';
import { isBaseBranch } from '../git/default-branch.ts';
import { readTexts } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { modeOf } from '../git/trees.ts';
import { isGated, type Policy } from '../policy/policy.ts';
import type { SharedFiles } from '../policy/shared.ts';
import type { Catalog } from '../proposals/catalog.ts';
import { isAllExact } from '../proposals/next-step.ts';
import { isAuthorised, isOpen, isProposal } from '../proposals/proposal.ts';
import { targetsReaching } from '../proposals/targets.ts';
import { mayBeRun, type SharedEdit } from './coverage.ts';
import {
  editDecision,
  gateDecision,
  isSubmission,
  proposalDecision,
  swapDecision,
  type Decision,
} from './decisions.ts';
import type { ChangeFacts } from './facts.ts';
import { readCoverage } from './read-coverage.ts';
import type { Transitions } from './read-transitions.ts';
import { judge, type Reviews } from './reviews.ts';
import { freeSlug, isReopened, originOf, runsChecks, type WayForward } from './way-forward.ts';

export interface DecisionsRequest {
  comparison: Comparison;
  policy: Policy;
  shared: SharedFiles;
  catalog: Catalog;
  transitions: Transitions;
  /** The action that the change is judged for. */
  action: string;
  /** False where whoever is judged can write an override trailer at will, as an agent can. */
  overridable?: boolean;
  /** Called only if something needs approval. Absent on a developer's machine. */
  reviews?: (policy: Policy) => Promise<Reviews>;
}

/** Who may change what: the shared files that a change edits, and everything in it that needs approval. */
export async function readDecisions(repository: Repository, request: DecisionsRequest): Promise<ChangeFacts> {
  const { comparison, policy, shared, catalog, transitions, action } = request;
  const { covered, obstacles } = await readCoverage(
    repository,
    request,
    await readEdits(repository, comparison, shared),
  );
  const submitted = new Set(covered.flatMap(({ coverage }) => (coverage.by === 'exact' ? coverage.proposals : [])));
  const context = { shared, obstacles, submitted };
  const editDecisions = covered.map(({ edit, coverage }) => editDecision(edit, coverage, context));
  const isChange = comparison.changes.length > 0 || request.reviews !== undefined;
  const decisions: Decision[] = [
    ...transitions.transitions.map((transition) => proposalDecision(transition, context)),
    ...swapDecisions(request),
    ...editDecisions,
    isChange && isGated(policy, action) ? gateDecision(action) : undefined,
  ].filter(present);
  const reviews = decisions.length > 0 ? await request.reviews?.(policy) : undefined;
  const judged = new Map(decisions.map((decision) => [decision, judge(decision, reviews, policy)]));
  const uncovered = covered.some(({ coverage }) => coverage.by === 'nothing');
  const reopened = transitions.transitions.filter(isReopened);
  const edits = covered.map(({ edit, coverage }, index) => ({
    edit,
    coverage,
    origin: originOf(edit, coverage, reopened),
    reason: shared.reasonFor(edit.path),
    pending:
      coverage.by === 'nothing'
        ? catalog.open.filter(
            (proposal) =>
              !isAuthorised(proposal) &&
              proposal.format.recordsApproval &&
              proposal.targets.some(({ path }) => path === edit.path),
          )
        : [],
    waived: judged.get(editDecisions[index] as Decision)?.decided ?? false,
  }));
  return {
    edits,
    wayForward: reviews?.pushed ? undefined : await readWayForward(repository, request, edits),
    decisions: [...judged.values()],
    reviewed: request.reviews !== undefined,
    override:
      uncovered && !request.reviews && request.overridable !== false ? (await comparison.intent()).override : undefined,
  };
}

function swapDecisions({ catalog, comparison, policy, shared, transitions }: DecisionsRequest): Decision[] {
  const removed = (): string | undefined => {
    const paths = [...comparison.touched].filter((path) => !comparison.after.entry(path));
    return paths.find((path) => within(path, policy.initiatives)) ?? paths[0];
  };
  return catalog.open.filter(isAuthorised).flatMap((proposal) =>
    catalog.dependenciesOf(proposal).flatMap(({ on, ...dependency }, index) => {
      if (!on || !isProposal(on) || isOpen(on)) return [];
      if (transitions.approvedDependencies(proposal, catalog)[index]?.on?.path === on.path) return [];
      const path = comparison.touched.has(on.file) ? on.file : (removed() ?? proposal.file);
      return swapDecision(proposal, { ...dependency, on }, path, shared);
    }),
  );
}

async function readWayForward(
  repository: Repository,
  { comparison, shared, catalog, transitions }: DecisionsRequest,
  edits: ChangeFacts['edits'],
): Promise<WayForward | undefined> {
  const direct = edits.filter(({ edit, coverage }) => coverage.by === 'nothing' && edit.before && edit.after);
  if (direct.length === 0) return undefined;
  const own = direct.map(({ edit }) => edit);
  const submit = shared.onBase.workflows.length > 0 && !own.some(({ path }) => runsChecks(path, shared));
  const submitted = transitions.transitions
    .filter(isSubmission)
    .flatMap(({ after }) => after?.proposal ?? [])
    .filter((proposal) => own.some(({ path }) => targetsReaching(proposal, path).length > 0));
  return {
    amends: submit ? catalog.inDependencyOrder(submitted).filter(isAllExact).at(-1)?.slug : undefined,
    slug: freeSlug(own, direct[0]?.origin, catalog),
    submit,
    onDefaultBranch: submit && (await isBaseBranch(repository, comparison.base, (await comparison.intent()).branch)),
  };
}

async function readEdits(
  repository: Repository,
  { changes, before: base }: Comparison,
  shared: SharedFiles,
): Promise<SharedEdit[]> {
  type Draft = Omit<SharedEdit, 'before' | 'after'> & { old?: Entry; now?: Entry };
  const isShared = ({ path, kind }: Entry): boolean => shared.has(path) || (kind !== 'file' && shared.leadsTo(path));
  const drafts = changes.flatMap(({ before: old, after: now }): Draft[] => {
    if (old && now && old.path === now.path)
      return isShared(now) ? [{ path: now.path, action: 'edited', old, now }] : [];
    // Until the base has adopted the tool, a change may bring in shared files that the base does not have.
    const arrives = now && isShared(now) && (base.entry(now.path) !== undefined || shared.adoptedIn(base));
    return [
      ...(old && isShared(old)
        ? [{ path: old.path, action: now ? 'renamed' : 'deleted', other: now?.path, old } as const]
        : []),
      ...(arrives ? [{ path: now.path, action: 'created', now } as const] : []),
    ];
  });
  const textOf = await readTexts(
    repository,
    drafts.flatMap(({ old, now }) => [old, now].filter(present)),
  );
  const linesIn = (entry?: Entry): string[] | undefined => {
    const text = entry ? textOf(entry).value : '';
    return text === undefined ? undefined : linesOf(text);
  };
  const edits = drafts.map(({ old, now, ...edit }) => {
    const changesMode = old && now && old.executable !== now.executable && mayBeRun(now.path);
    return { ...edit, before: linesIn(old), after: linesIn(now), mode: changesMode ? modeOf(now) : undefined };
  });
  // Other line ends or a write that restores the text change nothing that anybody reads.
  return edits.filter(
    ({ action, before, after, mode }) =>
      action !== 'edited' || mode !== undefined || !before || before.join('\n') !== after?.join('\n'),
  );
}
