import { listOf } from '../core/text.ts';
import type { Repository } from '../git/repository.ts';
import type { Base } from '../git/revisions.ts';
import {
  contains,
  uncommittedPaths,
  type ComparedPair,
  type Examined,
  type ListedChange,
  type Outline,
  type BaseMerge,
} from './facts.ts';
import { footprintOf, meetingFinder } from './footprint.ts';
import { newNumbers } from './numbers.ts';
import { pathOf } from './plan.ts';
import { Landings } from './read-landings.ts';
import { readPairs } from './read-pairs.ts';
import { alreadyLanded } from './read-squashes.ts';
import type { Both, Notice } from './report.ts';
import { Search } from './read-search.ts';

/** One run merges at most this many pairs that the cache does not have. */
const MOST_PAIRS = 20_000;

/** Reads the facts about changes in three steps, each dearer than the last and each cached by the commits' ids. */
export class CollisionReader {
  /** Of the changes that were asked for, those whose work the base has already. */
  readonly landed: string[] = [];
  readonly #search: Search;
  readonly #landings: Landings;

  constructor(search: Search) {
    this.#search = search;
    this.#landings = new Landings(search);
  }

  /** Leaves out the changes that have no commit in common with the base, with a notice unless they are of no concern. */
  async outlines(
    changes: readonly ListedChange[],
    { ignoreUnrelated = false } = {},
  ): Promise<Map<ListedChange, Outline>> {
    const { base, repository, notices } = this.#search;
    const step = { kind: 'outlines', doing: 'Reading changes', noun: 'change', round: 2000 };
    const isAhead = ({ commit, uncommitted }: ListedChange): boolean =>
      uncommitted !== undefined || commit !== base.commit;
    const ahead = changes.filter(isAhead);
    for (const change of changes) if (!change.found && !isAhead(change)) this.landed.push(change.name);
    const outlines = await this.#search.cached(
      step,
      ahead,
      (change) => [change],
      async (batch) => {
        const [works, baseFiles] = await Promise.all([this.#landings.workOf(batch), this.#search.baseFiles()]);
        return works.map((work): Outline => ({
          related: work.forks.length > 0,
          commits: work.commits,
          started: work.started,
          paths: work.files.map(pathOf),
          folders: [...work.addedFolders, ...work.removedFolders],
          footprint: footprintOf(work, work.files, newNumbers(work.files, baseFiles).added, baseFiles),
        }));
      },
    );
    const unrelated = ahead.filter((change) => outlines.get(change)?.related === false);
    for (const change of unrelated) outlines.delete(change);
    if (unrelated.length > 0 && (repository.shallow || !ignoreUnrelated))
      notices.push(
        unrelatedNotice(
          unrelated.map(({ name }) => name),
          base.name,
          repository.shallow,
        ),
      );
    return outlines;
  }

  /** Merges each into the base. Those that would change nothing there are left out. */
  async examine(outlines: readonly [ListedChange, Outline][]): Promise<Examined[]> {
    const step = { kind: 'baseMerges', doing: 'Merging changes into the base', noun: 'change', round: 250 };
    const open = outlines.filter(([, { commits }]) => commits.length > 0).map(([change]) => change);
    const baseMerges = await this.#search.cached(
      step,
      open,
      (change) => [change],
      async (batch) => {
        const [landings, baseFiles] = await Promise.all([this.#landings.of(batch), this.#search.baseFiles()]);
        return landings.map(({ work, conflicts, files }, index): BaseMerge => {
          const { added, takenOnBase } = newNumbers(conflicts ? work.files : files, baseFiles);
          const footprint = conflicts
            ? { keys: [], folders: [], meetsAll: false }
            : footprintOf(work, files, added, baseFiles);
          const landed = !conflicts && files.length === 0;
          const unlanded = new Set(uncommittedPaths(batch[index] as ListedChange));
          const commitsLanded = unlanded.size > 0 && !conflicts && files.every((file) => unlanded.has(pathOf(file)));
          const landedPaths = commitsLanded ? work.files.map(pathOf).filter((path) => !unlanded.has(path)) : [];
          const partlyLanded = !conflicts && files.length < work.files.length;
          return {
            conflicts,
            landed,
            partlyLanded,
            landedPaths,
            numbers: added,
            numbersTakenOnBase: takenOnBase,
            footprint,
          };
        });
      },
    );
    return outlines.flatMap(([change, outline]) => {
      const baseMerge = baseMerges.get(change);
      const hasLanded = outline.commits.length === 0 || baseMerge?.landed === true;
      if (hasLanded && !change.found) this.landed.push(change.name);
      return baseMerge && !hasLanded ? { change, outline, baseMerge } : [];
    });
  }

  /** Starts on what `compare` will need of these changes, so that it runs beside other work. A failure shows there. */
  async prepare(all: readonly Examined[]): Promise<void> {
    await Promise.allSettled([this.#landings.of(all.map(({ change }) => change))]);
  }

  /**
   * Leaves out the branches that have landed as other commits, and differ from the base only because it has moved on.
   * A pull request stays, since it is open whatever the base has.
   */
  async withoutSquashed(all: readonly Examined[]): Promise<Examined[]> {
    const step = {
      kind: 'squashes',
      doing: 'Looking for squashed branches',
      noun: 'change',
      round: Infinity,
    };
    const doubtful = new Map(
      all
        .filter(
          ({ change, baseMerge }) =>
            change.pullRequest === undefined && (baseMerge.conflicts ?? baseMerge.partlyLanded),
        )
        .filter(({ change, outline }) => !change.uncommitted || outline.commits.length > 1)
        .map((one) => [one, one.change.uncommitted ? { ...one.change, uncommitted: undefined } : one.change]),
    );
    const squashed = await this.#search.cached(
      step,
      [...doubtful.values()],
      (change) => [change],
      async (batch) => {
        const works = await this.#landings.workOf(batch);
        return alreadyLanded(
          this.#search,
          works.map((work, index) => ({ work, head: batch[index]?.commit ?? '' })),
        );
      },
    );
    return all.flatMap((one) => {
      if (!squashed.get(doubtful.get(one) ?? one.change)) return one;
      const unlanded = new Set(uncommittedPaths(one.change));
      const landedPaths = one.outline.paths.filter((path) => !unlanded.has(path));
      if (unlanded.size === 0 && !one.change.found) this.landed.push(one.change.name);
      return unlanded.size > 0 ? { ...one, baseMerge: { ...one.baseMerge, landedPaths } } : [];
    });
  }

  /** Merges, in both orders, the pairs that could collide. With `subjects`, only the pairs that one of them is in. */
  async compare(all: readonly Examined[], subjects = all): Promise<ComparedPair[]> {
    const mergeable = all.filter(({ baseMerge }) => !baseMerge.conflicts);
    const meeting = meetingFinder(mergeable, ({ baseMerge }) => baseMerge.footprint);
    const pairs: ComparedPair[] = [];
    const done = new Set<Examined>();
    for (const one of subjects.filter(({ baseMerge }) => !baseMerge.conflicts)) {
      done.add(one);
      for (const other of meeting(one.baseMerge.footprint)) {
        if (done.has(other) || contains(one, other) || contains(other, one)) continue;
        // The cache has each pair in one order.
        pairs.push({
          between: (one.outline.commits[0] ?? '') < (other.outline.commits[0] ?? '') ? [one, other] : [other, one],
        });
      }
    }
    const changesOf = ({ between }: ComparedPair): Both<ListedChange> => [between[0].change, between[1].change];
    const step = { kind: 'pairs', doing: 'Merging pairs', noun: 'pair', round: 1000, most: MOST_PAIRS };
    const conflicts = await this.#search.cached(step, pairs, changesOf, (batch) =>
      readPairs(this.#search, this.#landings, batch.map(changesOf)),
    );
    return pairs.map((pair) => {
      const conflict = conflicts.get(pair);
      if (!conflict) return pair;
      const files = conflict.files.filter(
        ({ path }) => !pair.between.some((one) => one.baseMerge.landedPaths.includes(path)),
      );
      return files.length > 0 ? { ...pair, conflict: { ...conflict, files } } : pair;
    });
  }
}

function unrelatedNotice(names: readonly string[], base: string, shallow: boolean): Notice {
  const who = `${listOf(names)} ${names.length === 1 ? 'has' : 'have'} no commit in common with ${base}`;
  return shallow
    ? { message: `${who} in this shallow clone, and could not be compared.`, fix: 'Run: git fetch --unshallow' }
    : {
        message: `${who}, and could not be compared.`,
        fix: 'If that is meant, as for a branch of pages, nothing needs doing.',
      };
}

/** Lends a reader. Whatever it made in order to merge is gone afterwards. */
export async function withReader<T>(
  repository: Repository,
  { base, notices, deadline }: { base: Base; notices: Notice[]; deadline?: number },
  work: (reader: CollisionReader) => Promise<T>,
): Promise<T> {
  const search = new Search(repository, base, notices, deadline);
  try {
    return await work(new CollisionReader(search));
  } finally {
    await search.close();
  }
}
