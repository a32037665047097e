import { findCollisions } from '../../collisions/commands/find.ts';
import type { CollisionReport } from '../../collisions/report.ts';
import { CannotRun } from '../../core/errors.ts';
import type { Repository } from '../../git/repository.ts';

/** What was merged until then is kept for the next board. */
const TIME_LIMIT = 30_000;

/** The page may be passed around, so folders of this machine stay out of it. So do the notices, which name them. */
export async function collisionsForBoard(
  repository: Repository,
): Promise<{ collisions?: CollisionReport; leftOut: string[] }> {
  try {
    const report = await findCollisions(repository, { deadline: Date.now() + TIME_LIMIT });
    const changes = report.changes.map((change) => ({ ...change, worktree: undefined }));
    return {
      collisions: { ...report, changes, notices: [] },
      leftOut: report.notices.map(({ message, fix }) => `${message} ${fix}`),
    };
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    return { leftOut: [`Collisions in code are left out. ${error.message}`] };
  }
}
