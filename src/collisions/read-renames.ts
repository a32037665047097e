import { ensure, groupBy, present, unique } from '../core/collections.ts';
import type { Entry } from '../core/snapshot.ts';
import { parseRaw } from '../git/trees.ts';
import { footprintOf, meetingFinder, type Footprint } from './footprint.ts';
import { lostPaths, pathOf } from './plan.ts';
import type { Landing } from './read-landings.ts';
import type { Both } from './report.ts';
import type { Search } from './read-search.ts';

/** Git's merge takes a file for a renamed one from 50% on. */
const SIMILAR = '--find-copies=40%';

/** The ids of those of `files` that git could take for one of `lost` under a new name. */
async function possibleRenames(search: Search, lost: readonly Entry[], files: readonly Entry[]): Promise<Set<string>> {
  if (files.length === 0 || lost.length === 0) return new Set();
  const merger = await search.merger();
  const named = (entries: readonly Entry[], prefix: string): Entry[] =>
    unique(entries.map(({ id }) => id)).map((id) => ({ path: prefix + id, id, kind: 'file' }));
  const trees = await merger.flatTrees([named(lost, 'old-'), named(files, 'new-')]);
  const raw = await merger.git.text(['diff-tree', '-z', '--raw', SIMILAR, '-l0', '--diff-filter=CR', ...trees]);
  return new Set(parseRaw(raw.split('\0')).changes.map(({ after }) => after?.id ?? ''));
}

/**
 * Whether each second change is sure to merge after the first as it does into the base, though git follows the base's
 * renames to merge it. That holds if the two share nothing, and the first deletes no file and has none that git could
 * take for a renamed one. It spares a slow merge of such a change with every other.
 */
export async function provenApart(search: Search, pairs: readonly Both<Landing>[]): Promise<boolean[]> {
  const base = await search.baseFiles();
  const footprints = new Map<Landing, Footprint>();
  const ownFootprint = (landing: Landing): Footprint =>
    ensure(footprints, landing, () => ({ ...footprintOf(landing.work, landing.files, [], base), meetsAll: false }));
  const isStored = ({ kind }: Entry): boolean => kind !== 'submodule';
  const apart = new Set<Both<Landing>>();
  for (const [second, group] of groupBy(pairs, (pair) => pair[1])) {
    const met = meetingFinder(group, ([first]) => ownFootprint(first))(ownFootprint(second));
    const disjoint = group.filter(
      (pair) => !met.has(pair) && pair[0].files.every(({ after }) => after && isStored(after)),
    );
    const [fork = '', ...otherForks] = second.work.forks;
    if (disjoint.length === 0 || otherForks.length > 0) continue;
    const old = await search.repository.snapshot(fork);
    const lost = unique(lostPaths(second.work, base)).flatMap((path) => old.entry(path) ?? old.list(path));
    const newFiles = ([first]: Both<Landing>): Entry[] =>
      first.files
        .filter((file) => !old.entry(pathOf(file)))
        .flatMap(({ before, after }) => [before, after].filter(present).filter(isStored));
    const similar = await possibleRenames(search, lost.filter(isStored), disjoint.flatMap(newFiles));
    for (const pair of disjoint) if (!newFiles(pair).some(({ id }) => similar.has(id))) apart.add(pair);
  }
  return pairs.map((pair) => apart.has(pair));
}
