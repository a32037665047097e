import { Landings } from '../collisions/read-landings.ts';
import { Search } from '../collisions/read-search.ts';
import { alreadyLanded } from '../collisions/read-squashes.ts';
import { unique } from '../core/collections.ts';
import { GitFailure } from '../git/git.ts';
import type { Repository } from '../git/repository.ts';

/** Those of some branches' tips whose work a commit holds under other commits, after a squash or a rebase. */
export async function readSquashed(
  repository: Repository,
  into: string,
  tips: readonly string[],
): Promise<Set<string>> {
  const { cache, shallow } = repository;
  const known = new Map(unique(tips).map((tip) => [tip, cache.get('squashed', into + tip) as boolean | undefined]));
  const unknown = [...known.keys()].filter((tip) => known.get(tip) === undefined);
  for (const [tip, isSquashed] of unknown.length > 0 ? await prove(repository, into, unknown) : []) {
    known.set(tip, isSquashed);
    // A fetch that deepens the clone can bring the proof.
    if (!shallow) cache.set('squashed', into + tip, isSquashed);
  }
  return new Set(tips.filter((tip) => known.get(tip)));
}

async function prove(repository: Repository, into: string, tips: readonly string[]): Promise<[string, boolean][]> {
  const search = new Search(repository, { name: into, commit: into }, []);
  try {
    const landings = new Landings(search);
    const changes = tips.map((commit) => ({ name: commit, commit }));
    const works = await landings.workOf(changes);
    // An empty commit is how some say that they have begun, and a branch of pages has nothing in common to merge.
    const all = await landings.of(changes.filter((_, index) => works[index]?.forks[0] && works[index].files[0]));
    const doubtful = all.filter(({ conflicts, files }) => conflicts ?? files.length > 0);
    const proven = doubtful.length > 0 ? await alreadyLanded(search, doubtful) : [];
    const open = new Set(doubtful.filter((_, index) => !proven[index]));
    const squashed = new Set(all.flatMap((landing) => (open.has(landing) ? [] : landing.head)));
    return tips.map((tip) => [tip, squashed.has(tip)]);
  } catch (error) {
    // As where a partial clone lacks a file. What is not proven to have landed counts as open.
    if (error instanceof GitFailure) return [];
    throw error;
  } finally {
    await search.close();
  }
}
