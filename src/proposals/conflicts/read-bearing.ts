import { unique } from '../../core/collections.ts';
import { digest } from '../../core/hash.ts';
import type { Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import { placesOf } from '../discover.ts';
import { readCatalog } from '../read-initiatives.ts';
import { reachedBy } from './read-freshness.ts';

/**
 * Whether a change touches an initiative, or the target of an open proposal. Most do neither. The base's targets are
 * cached, so finding that out takes no look at the initiatives, however many there are.
 */
export async function bearsOnProposals(repository: Repository, comparison: Comparison, root: string): Promise<boolean> {
  const { base, offBase } = comparison;
  if ([...offBase].some((path) => placesOf(path, root).length > 0)) return true;
  const key = digest(JSON.stringify([base.commit, root]));
  let targets = repository.cache.getFile('targets', key);
  if (!targets) {
    const { open } = await readCatalog(repository, await repository.snapshot(base.commit), root);
    targets = Buffer.from(JSON.stringify(unique(open.flatMap((one) => one.targets.map(({ path }) => path)))));
    repository.cache.setFile('targets', key, targets);
  }
  const isReached = reachedBy(comparison);
  return (JSON.parse(targets.toString()) as string[]).some((path) => isReached({ path }));
}
