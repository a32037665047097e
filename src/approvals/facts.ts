import type { Initiative, Proposal } from '../proposals/proposal.ts';
import type { Coverage, SharedEdit } from './coverage.ts';
import type { Judged } from './reviews.ts';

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
