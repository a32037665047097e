import { ensure, groupBy } from '../../core/collections.ts';
import type { FileChange } from '../../core/snapshot.ts';
import { placesOf } from '../discover.ts';
import type { Place } from '../proposal.ts';

/** A directory that is, or once was, an initiative, and the initiatives directory that it lay in. */
export interface Home extends Place {
  root: string;
}

/** The initiatives that hold a file, under the first of `roots` where any does. */
export function homesOf(file: string, roots: readonly string[]): Home[] {
  for (const root of roots) {
    const places = placesOf(file, root);
    if (places.length > 0) return places.map((place) => ({ ...place, root }));
  }
  return [];
}

const nameOf = ({ slug, formerSlug }: Home): string => formerSlug ?? slug;

/** For each directory that a commit adds to, the directories that it may have been before, likeliest first. */
export function movesIn(changes: readonly FileChange[], roots: readonly string[]): Map<string, string[]> {
  const moved = changes.filter(({ before, after }) => before?.path !== after?.path);
  const moves = new Map<string, string[]>();
  if (!moved.some(({ before }) => before)) return moves;
  const link = (from: Home, to: Home): void => {
    const origins = ensure(moves, to.path, () => []);
    if (from.path !== to.path && !origins.includes(from.path)) origins.push(from.path);
  };
  const side = (key: keyof FileChange): Home[] => {
    const homes = moved.flatMap((change) => (change[key] ? homesOf(change[key].path, roots) : []));
    return [...new Map(homes.map((home) => [home.path, home])).values()];
  };
  // The name comes first: git sees no rename in a file that was also rewritten, and may cross files that look alike.
  const left = groupBy(side('before'), nameOf);
  for (const to of side('after')) for (const from of left.get(nameOf(to)) ?? []) link(from, to);

  const renames = moved.flatMap(({ before, after }) => (before && after ? { from: before.path, to: after.path } : []));
  const weight = ({ to }: { to: string }): number => Number(to.endsWith('/proposal.md'));
  for (const rename of renames.sort((a, b) => weight(b) - weight(a))) {
    for (const to of homesOf(rename.to, roots)) {
      const name = rename.to.slice(to.path.length);
      const from = homesOf(rename.from, roots).find(({ path }) => path + name === rename.from);
      if (from) link(from, to);
    }
  }
  return moves;
}

/** A directory, and every other that a chain of moves joins to it. */
export function relativesOf(directory: string, moves: Iterable<ReadonlyMap<string, readonly string[]>>): Set<string> {
  const neighbours = new Map<string, string[]>();
  for (const [to, origins] of [...moves].flatMap((own) => [...own])) {
    ensure(neighbours, to, () => []).push(...origins);
    for (const from of origins) ensure(neighbours, from, () => []).push(to);
  }
  const found = new Set([directory]);
  for (const path of found) for (const next of neighbours.get(path) ?? []) found.add(next);
  return found;
}
