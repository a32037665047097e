import type { Proposal } from '../proposals/proposal.ts';
import type { Coverage, SharedEdit } from './coverage.ts';
import type { Judged } from './reviews.ts';
import type { Origin, WayForward } from './way-forward.ts';

export interface ChangeFacts {
  edits: {
    edit: SharedEdit;
    coverage: Coverage;
    /** Why the file is shared, if only a link or an import makes it so. */
    reason?: string;
    origin?: Origin;
    pending: Proposal[];
    waived: boolean;
  }[];
  /** Absent if no proposal could hold a direct edit, or if the edits are on the base already. */
  wayForward?: WayForward;
  decisions: Judged[];
  /** Whether reviews were read. On a developer's machine there are none. */
  reviewed: boolean;
  /** The reason in a `Governance-Override` trailer. */
  override?: string;
  /** The commit is still being made, so it may yet get that trailer. */
  committing?: boolean;
}
