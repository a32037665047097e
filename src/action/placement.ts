import { parentsOf, within } from '../core/paths.ts';
import type { Location } from '../core/report.ts';
import { compare, type Comparison } from '../git/comparison.ts';
import { linesShown, readHunks } from '../git/hunks.ts';
import { forkPoint } from '../git/revisions.ts';
import type { InlineComment } from './github/comments.ts';
import type { Pull } from './github/pulls.ts';
import type { Run } from './run.ts';

/** More inline comments than this help nobody, and the summary has them all. */
const MOST_INLINE = 30;
/** GitHub shows this many lines above a comment, its own included. */
const LINES_IN_VIEW = 4;

/** A review comment that has no line yet. */
export interface Item {
  key: string;
  body: string;
  /** The places where it could stand, best first. */
  places: Location[];
  /** Set if it is about this many lines from its place on, or about a whole file or folder, and may stand near them. */
  span?: number;
}

/** By file: the lines that GitHub's diff shows, and whether each was added. */
type Diff = ReadonlyMap<string, ReadonlyMap<number, boolean>>;
type Spot = Pick<InlineComment, 'path' | 'line'>;

/** Git's conflict can start outside the diff's hunks, or lie where the change has only removed lines. */
function spotNear({ path: place, line: start }: Location, span: number, diff: Diff): Spot | undefined {
  const [path, shown] = [...diff].find(([file, lines]) => within(file, place) && lines.size > 0) ?? [];
  if (path === undefined || !shown) return undefined;
  const added = [...shown].flatMap(([line, isAdded]) => (isAdded ? line : []));
  const first = start ?? added[0] ?? 1;
  const own = added.filter((line) => line >= first && line < first + span);
  const best = first + Math.max(0, Math.min(span, LINES_IN_VIEW) - 1);
  const lines = own.length > 0 ? own : [...shown.keys()];
  return { path, line: lines.reduce((a, b) => (Math.abs(b - best) < Math.abs(a - best) ? b : a)) };
}

function spotOf({ places, span }: Item, diff: Diff): Spot | undefined {
  if (span !== undefined) return places[0] && spotNear(places[0], span, diff);
  const spot = places.find(({ path, line = 0 }) => diff.get(path)?.has(line));
  return spot?.line ? { path: spot.path, line: spot.line } : undefined;
}

/** A layer of a stack is judged with those below it, and GitHub shows only its own part. */
async function shownBy({ origin, repository }: Run, pull: Pull, judged: Comparison): Promise<Comparison> {
  if (pull.base === judged.base.name) return judged;
  const [commit = ''] = await origin.fetch({ branches: [pull.base] });
  await origin.connect(commit, pull.head.commit);
  return compare(repository, { base: { name: pull.base, commit }, head: pull.head.commit }, 'commit');
}

/** Gives a line of the diff to each item that has one there. One comment elsewhere would fail the whole review. */
export async function placeInDiff(
  run: Run,
  pull: Pull,
  judged: Comparison,
  items: readonly Item[],
  addedOnly: boolean,
): Promise<InlineComment[]> {
  const candidates = items
    .filter(
      ({ places, span }) => span !== undefined || places.some(({ path, line }) => line && judged.touched.has(path)),
    )
    .slice(0, MOST_INLINE * 10);
  if (candidates.length === 0) return [];
  const comparison = await shownBy(run, pull, judged);
  const paths = new Set(candidates.flatMap(({ places }) => places.map(({ path }) => path)));
  const changes = comparison.own.filter(
    ({ after }) => after && [after.path, ...parentsOf(after.path)].some((path) => paths.has(path)),
  );
  const fork = await forkPoint(run.repository, comparison);
  const hunksOf = await readHunks(run.repository.git, fork, pull.head.commit, changes);
  const diff: Diff = new Map(
    changes.map((change) => [
      change.after?.path ?? '',
      new Map([...linesShown(hunksOf(change))].filter(([, isAdded]) => isAdded || !addedOnly)),
    ]),
  );
  const placed = candidates.flatMap((item) => {
    const spot = spotOf(item, diff);
    return spot ? { key: item.key, body: item.body, ...spot } : [];
  });
  return placed.slice(0, MOST_INLINE);
}
