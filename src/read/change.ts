import { coverageOf, reaches, type CoverageContext, type SharedEdit } from '../approvals/coverage.ts';
import {
  coveringVersion,
  editDecision,
  gateDecision,
  proposalDecision,
  type Decision,
} from '../approvals/decisions.ts';
import { judge, type Reviews } from '../approvals/reviews.ts';
import { present } from '../core/collections.ts';
import type { Entry } from '../core/snapshot.ts';
import { compare, linesOf } from '../core/text.ts';
import type { ChangeFacts } from '../engine/facts.ts';
import type { Repository } from '../git/repository.ts';
import type { Catalog } from '../initiatives/catalog.ts';
import { isAuthorised, type Detailed } from '../initiatives/proposal.ts';
import { attempt } from '../core/problem.ts';
import { isGated, type Policy } from '../policy/policy.ts';
import type { SharedFiles } from '../policy/shared.ts';
import type { Comparison } from './comparison.ts';
import { OUTLINE } from './derivations.ts';
import { readTexts } from './facts.ts';
import { readExact } from './initiatives.ts';
import type { Transitions } from './transitions.ts';

export interface Gate {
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
export async function readChange(repository: Repository, gate: Gate): Promise<ChangeFacts> {
  const { comparison, policy, shared, catalog, transitions, action } = gate;
  const covered = await cover(repository, gate, await readEdits(repository, comparison, shared));
  const applied = new Set(
    covered.flatMap(({ coverage }) => (coverage.by === 'exact' ? coverage.proposals.map(({ path }) => path) : [])),
  );
  const editDecisions = covered.map(({ edit, coverage }) => editDecision(edit, coverage, shared));
  const isChange = comparison.changes.length > 0 || gate.reviews !== undefined;
  const decisions: Decision[] = [
    ...transitions.transitions.map((transition) => proposalDecision(transition, shared, applied)),
    ...editDecisions,
    isChange && isGated(policy, action) ? gateDecision(action) : undefined,
  ].filter(present);
  const reviews = decisions.length > 0 ? await gate.reviews?.(policy) : undefined;
  const judged = new Map(decisions.map((decision) => [decision, judge(decision, reviews, policy)]));
  const uncovered = covered.some(({ coverage }) => coverage.by === 'nothing');
  return {
    edits: covered.map(({ edit, coverage }, index) => ({
      edit,
      coverage,
      reason: shared.reasonFor(edit.path),
      pending:
        coverage.by === 'nothing'
          ? catalog.open.filter(
              (proposal) =>
                !isAuthorised(proposal) &&
                proposal.format === 'initiative' &&
                proposal.targets.some(({ path }) => path === edit.path),
            )
          : [],
      waived: judged.get(editDecisions[index] as Decision)?.decided ?? false,
    })),
    decisions: [...judged.values()],
    reviewed: gate.reviews !== undefined,
    override:
      uncovered && !gate.reviews && gate.overridable !== false ? (await comparison.intent()).override : undefined,
    removed: transitions.removed,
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
  const edits = drafts.map(({ old, now, ...edit }) => ({ ...edit, before: linesIn(old), after: linesIn(now) }));
  // Other line ends, another mode or a write that restores the text change nothing that anybody reads.
  return edits.filter(
    ({ action, before, after }) => action !== 'edited' || !before || before.join('\n') !== after?.join('\n'),
  );
}

async function cover(
  repository: Repository,
  { catalog, comparison, transitions }: Gate,
  edits: SharedEdit[],
): Promise<Omit<ChangeFacts['edits'][number], 'pending' | 'waived'>[]> {
  if (edits.length === 0) return [];
  const changed = new Set(transitions.transitions.map(({ after }) => after?.proposal.path));
  const standing = catalog.open.filter((proposal) => isAuthorised(proposal) && !changed.has(proposal.path));
  const relevant = [...standing, ...transitions.transitions.map(coveringVersion).filter(present)].filter(
    ({ targets }) => targets.some((target) => edits.some(({ path }) => reaches(target, path))),
  );
  const proposals: Detailed[] = catalog.inDependencyOrder(
    (await readExact(repository, relevant)).toSorted((a, b) => compare(a.path, b.path)),
  );
  const targets = proposals.flatMap((proposal) => proposal.targets);
  const [intent, outlineOf] = await Promise.all([
    targets.some((target) => edits.some(({ path }) => target.path !== path && reaches(target, path)))
      ? comparison.intent()
      : undefined,
    targets.some(({ section }) => section !== undefined) ? OUTLINE.load() : undefined,
  ]);
  const context: CoverageContext = {
    isNamed: (proposal) => intent?.isNamed(proposal) ?? false,
    sectionsOf: (lines) => attempt(() => outlineOf?.(lines.join('\n'))).value?.sections ?? [],
  };
  return edits.map((edit) => ({ edit, coverage: coverageOf(edit, proposals, context) }));
}
