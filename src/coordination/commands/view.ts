import { UserError } from '../../core/errors.ts';
import type { LiveState } from '../../core/live.ts';
import type { Repository } from '../../git/repository.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import { hasStore } from '../store/presence.ts';

/** Claims and budget for a view, if there is a store. One out of reach costs only this part, and `unknown` says why. */
export async function lookAtLive(repository: Repository): Promise<{ live?: LiveState; unknown?: string }> {
  if (!hasStore(repository.stateDirectory)) return {};
  try {
    const { liveState } = await import('./admit.ts');
    // Budgets are limits, so they come from the base.
    return { live: await liveState(repository, await readBasePolicy(repository)) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { unknown: `Claims and budget are left out. ${error.message} ${error.fix}` };
  }
}
