import type { Coverage, SharedEdit } from '../approvals/coverage.ts';
import type { Judged } from '../approvals/reviews.ts';
import type { Problem } from '../core/problem.ts';
import type { GovernanceDocument } from '../document/document.ts';
import type { Policy } from '../policy/policy.ts';
import { Catalog } from '../proposals/catalog.ts';
import type { Freshness } from '../proposals/conflicts/freshness.ts';
import type { Group } from '../proposals/conflicts/groups.ts';
import type { Advice } from '../proposals/conflicts/recommend.ts';
import type { Evidence } from '../proposals/lifecycle.ts';
import type { ProposalWithDiffs, Initiative, Proposal } from '../proposals/proposal.ts';

export interface DocumentFacts {
  path: string;
  /** Whether the five-section format is in force, so that the rules apply. */
  adopted: boolean;
  exists: boolean;
  /** Absent if there is no file, or it cannot be read. */
  content?: GovernanceDocument;
  /** Whether the file that the snapshot names as its report exists. */
  hasReport: boolean;
}

/** An initiative that is being looked at, with its evidence. */
export interface InitiativeEvidence extends Evidence {
  /** Why the body of its proposal could not be read. */
  bodyProblem?: Problem;
}

export interface Integration {
  groups: Group[];
  freshness: ReadonlyMap<ProposalWithDiffs, Freshness>;
  advice: ReadonlyMap<ProposalWithDiffs, Advice>;
}

export interface ChangeFacts {
  /** `reason` says why a file is shared, if only a link or an import makes it so. */
  edits: { edit: SharedEdit; coverage: Coverage; reason?: string; pending: Proposal[]; waived: boolean }[];
  decisions: Judged[];
  /** Whether reviews were read. On a developer's machine there are none. */
  reviewed: boolean;
  /** The reason in a `Governance-Override` trailer. */
  override?: string;
  /** The commit is still being made, so it may yet get that trailer. */
  committing?: boolean;
  /** The initiatives that the change removes. */
  removed: Initiative[];
}

export type PlacedProblem = Problem & { path: string };

/** Something that could not be found out, where that affects only advice. */
export type Gap = Omit<PlacedProblem, 'line'>;

/** All that rules may know. Each part holds what the command at hand needs, and is empty otherwise. */
export interface Facts {
  policy: Policy;
  /** One with no path is in the policy itself. */
  policyProblems: (Problem & { path?: string })[];
  document?: DocumentFacts;
  catalog: Catalog;
  evidence: InitiativeEvidence[];
  integration: Integration;
  /** Open proposals in other pull requests or branches. */
  otherBranches: readonly Proposal[];
  /** Files past a limit, or not text. */
  unreadable: PlacedProblem[];
  gaps: Gap[];
  change?: ChangeFacts;
}

const NO_INTEGRATION: Integration = { groups: [], freshness: new Map(), advice: new Map() };

export const noFacts = (policy: Policy): Facts => ({
  policy,
  policyProblems: [],
  catalog: new Catalog([]),
  evidence: [],
  integration: NO_INTEGRATION,
  otherBranches: [],
  unreadable: [],
  gaps: [],
});
