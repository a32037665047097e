import type { Comparison } from '../git/comparison.ts';
import type { Repository } from '../git/repository.ts';
import type { Policy } from '../policy/policy.ts';
import type { SharedFiles } from '../policy/shared.ts';
import { Catalog } from '../proposals/catalog.ts';
import { readCatalog } from '../proposals/read-initiatives.ts';
import type { ChangeFacts } from './facts.ts';
import { readDecisions } from './read-decisions.ts';
import { readTransitions } from './read-transitions.ts';

/** The edits of shared files and the decisions in work that is under way, where no trailer excuses anything. */
export async function readChange(
  repository: Repository,
  comparison: Comparison,
  { policy, shared }: { policy: Policy; shared: SharedFiles },
): Promise<ChangeFacts> {
  // Other proposals matter only to a shared file.
  const needsAll = [...comparison.touched].some(shared.has);
  const [transitions, catalog] = await Promise.all([
    readTransitions(repository, comparison, policy.initiatives),
    needsAll ? readCatalog(repository, comparison.after, policy.initiatives) : new Catalog([]),
  ]);
  return readDecisions(repository, {
    comparison,
    policy,
    shared,
    catalog,
    transitions,
    action: 'merge',
    overridable: false,
  });
}
