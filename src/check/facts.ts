import type { ChangeFacts } from '../approvals/facts.ts';
import type { TakenNumber } from '../collisions/report.ts';
import type { Problem, PlacedProblem, Gap } from '../core/problem.ts';
import type { DocumentFacts } from '../document/document.ts';
import type { Policy } from '../policy/policy.ts';
import { Catalog } from '../proposals/catalog.ts';
import type { Integration } from '../proposals/conflicts/recommend.ts';
import type { Evidence } from '../proposals/lifecycle.ts';
import type { Proposal } from '../proposals/proposal.ts';
import type { CollisionFacts } from './collision-drafts.ts';
import type { TeamFacts } from './team-rules/engine-rules.ts';

/** All that rules may know. Each part holds what the command at hand needs, and is empty otherwise. */
export interface Facts {
  policy: Policy;
  /** One with no path is in the policy itself. */
  policyProblems: (Problem & { path?: string })[];
  document?: DocumentFacts;
  catalog: Catalog;
  evidence: Evidence[];
  integration: Integration;
  /** Open proposals in other pull requests or branches. */
  otherBranches: readonly Proposal[];
  /** The initiatives that a change takes away, each with one of its former files, and the slug that it moved to. */
  vanished: { slug: string; file: string; movedTo?: string }[];
  /** The directories of the proposals that a change edits or moves, and that the base had declined already. */
  declinedBefore?: string[];
  /** Files past a limit, or not text. */
  unreadable: PlacedProblem[];
  gaps: Gap[];
  change?: ChangeFacts;
  /** The numbers that the change takes and the base has, each with a changed file of that entry. */
  numbersTaken?: (TakenNumber & { base: string; file: string })[];
  collisions?: CollisionFacts;
  team?: TeamFacts;
}

const NO_INTEGRATION: Integration = {
  groups: [],
  freshness: new Map(),
  stale: [],
  madeStale: [],
  dryRuns: new Map(),
  advice: new Map(),
};

export const noFacts = (policy: Policy): Facts => ({
  policy,
  policyProblems: [],
  catalog: new Catalog([]),
  evidence: [],
  integration: NO_INTEGRATION,
  otherBranches: [],
  vanished: [],
  unreadable: [],
  gaps: [],
});
