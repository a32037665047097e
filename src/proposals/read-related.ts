import { digest } from '../core/hash.ts';
import type { Comparison } from '../git/comparison.ts';
import type { Repository } from '../git/repository.ts';
import { reachedBy } from './conflicts/read-freshness.ts';
import { initiativesAt, placesOf } from './discover.ts';
import type { Place } from './proposal.ts';
import { readCatalog, readProposals } from './read-initiatives.ts';
import { relatedTo, tiesOf, type Ties } from './related.ts';

interface Index {
  ties: Ties[];
  /** Some format has ties that the index does not hold. */
  partial: boolean;
}

/** A dry run asks about every open proposal, and a place that may be out of use depends on files outside it. */
const hasOtherTies = ({ format, formerSlug }: Place): boolean =>
  'dryRun' in format || 'isInUse' in format || formerSlug !== undefined;

async function readIndex(repository: Repository, commit: string, root: string): Promise<Index> {
  const key = digest(JSON.stringify([commit, root]));
  const known = repository.cache.getFile('ties', key);
  if (known) return JSON.parse(known.toString()) as Index;
  const { initiatives } = await readCatalog(repository, await repository.snapshot(commit), root);
  const index = { ties: initiatives.map(tiesOf), partial: initiatives.some(hasOtherTies) };
  repository.cache.setFile('ties', key, Buffer.from(JSON.stringify(index)));
  return index;
}

/**
 * The directories of the initiatives that a change bears on, or undefined if that may be any. Most changes bear on
 * none. The base's ties are cached, so finding them takes no look at the other initiatives.
 */
export async function readRelated(
  repository: Repository,
  comparison: Comparison,
  root: string,
): Promise<Set<string> | undefined> {
  const { base, offBase, after } = comparison;
  const places = [...offBase].flatMap((path) => placesOf(path, root));
  if (places.some(hasOtherTies)) return undefined;
  const directories = new Set(places.map(({ path }) => path));
  const { ties, partial } = await readIndex(repository, base.commit, root);
  const now = await readProposals(repository, initiativesAt(after, directories, root), { brief: true });
  const before = directories.size > 0 ? ties.filter(([directory]) => directories.has(directory)) : [];
  const related = relatedTo([...before, ...now.map(tiesOf)], ties, reachedBy(comparison));
  return partial && related.size > 0 ? undefined : related;
}
