import { ensure, groupBy, present, unique } from '../../core/collections.ts';
import type { Commit } from '../../core/history.ts';
import type { Stage } from '../../core/report.ts';
import { touchedPaths, type Snapshot } from '../../core/snapshot.ts';
import { homesOf, movesIn, type Home } from './moves.ts';
import { dateOf, type Reading } from './trail.ts';
import { changed, hasLeft, type Contents } from './versions.ts';

/** What one commit did to one initiative. `before` lies in another directory if the commit moved it. */
export interface Step {
  commit: Commit;
  before: Contents;
  after: Contents;
}

/** The stages that one initiative went through. Null is where it did not exist. */
export interface StageHistory {
  slug: string;
  path: string;
  from: Stage | null;
  stage: Stage | null;
  changes: { commit: string; date: string; stage: Stage | null }[];
}

/**
 * Undoes a line of commits, newest first, from the files at its tip. So the cost follows what they changed, and not the
 * age of the repository. The steps come oldest first.
 */
export function stepsIn(
  commits: readonly Commit[],
  tip: Snapshot,
  roots: readonly string[],
): { steps: Step[]; homes: Map<string, Home> } {
  const homes = new Map<string, Home>();
  const held = new Map<string, Contents>();
  const contentsOf = (directory: string): Contents =>
    ensure(held, directory, () => ({
      directory,
      files: new Map(tip.list(directory).map((entry) => [entry.path, entry])),
    }));
  const steps = commits.flatMap((commit) => {
    const touches = commit.changes.flatMap((change) =>
      [...touchedPaths([change])]
        .flatMap((path) => homesOf(path, roots))
        .filter((home) => home.format.isInUse?.(tip, home) ?? true)
        .map((home) => ({ home, undo: { before: change.after, after: change.before } })),
    );
    for (const { home } of touches) homes.set(home.path, home);
    const own = [...groupBy(touches, ({ home }) => home.path)].map(([directory, all]): Step => {
      const after = contentsOf(directory);
      const undone = all.map(({ undo }) => undo);
      const before = { directory, files: changed(after.files, undone, directory) };
      held.set(directory, before);
      return { commit, before, after };
    });
    return joinMoves(own, movesIn(commit.changes, roots));
  });
  return { steps: steps.reverse(), homes };
}

/** A directory that went and one that came are one step, if the initiative moved between them. */
function joinMoves(steps: readonly Step[], moves: ReadonlyMap<string, readonly string[]>): Step[] {
  const left = new Map(
    steps.filter(({ before, after }) => hasLeft(before, after.files)).map((step) => [step.before.directory, step]),
  );
  const origins = new Set<Step>();
  const joined = steps.map((step) => {
    const candidates = step.before.files.size === 0 ? (moves.get(step.after.directory) ?? []) : [];
    const origin = candidates.map((directory) => left.get(directory)).find(present);
    if (!origin) return step;
    left.delete(origin.before.directory);
    origins.add(origin);
    return { ...step, before: origin.before };
  });
  return joined.filter((step) => !origins.has(step));
}

/** The initiatives whose stage changed, under their newest name. The one that changed last comes first. */
export function stageHistories(
  steps: readonly Step[],
  homes: ReadonlyMap<string, Home>,
  read: (contents: Contents) => Reading,
): StageHistory[] {
  const histories = new Map<string, StageHistory>();
  const order: StageHistory[] = [];
  for (const { commit, before, after } of steps) {
    const [path, from, { stage }] = [after.directory, read(before).stage, read(after)];
    const history = histories.get(before.directory) ?? { slug: '', path, from, stage: from, changes: [] };
    histories.delete(before.directory);
    histories.set(path, Object.assign(history, { slug: homes.get(path)?.slug ?? path, path }));
    if (stage === history.stage) continue;
    history.stage = stage;
    history.changes.push({ commit: commit.id, date: dateOf(commit.time), stage });
    order.push(history);
  }
  return unique(order.reverse());
}
