import type { CollisionReport } from '../collisions/report.ts';
import type { LiveState } from '../core/live.ts';
import type { Report } from '../core/report.ts';

/** All that the board's page is given. */
export interface BoardData {
  /** The name of the repository's folder. */
  name: string;
  branch?: string;
  commit?: string;
  /** Whether the working tree differs from the commit. */
  edited: boolean;
  writtenAt: string;
  report: Report;
  collisions?: CollisionReport;
  /** Set when some worktree or branch could not be compared. */
  collisionsIncomplete?: true;
  /** The page may be passed around, so it does not say where the store is. */
  live?: Omit<LiveState, 'store'>;
  /** Set when there is a store, and it could not be read. */
  liveUnknown?: true;
}
