// When commits reached a branch. A fast-forward leaves their own dates as they were, so only the reflog knows.

/** One entry of a reflog: where the branch stood from a time on, in seconds. */
export interface Move {
  commit: string;
  time: number;
  /** It brought commits that had landed elsewhere, at some earlier time. */
  isFetch: boolean;
}

/** The messages of git's commands that bring a remote's commits, or give a branch its first. */
export const FETCHING = /^(fetch|pull|clone|remote|branch: Created)\b/;

/** What a reflog shows of the time since a moment. */
export interface Arrivals {
  /** Where the branch stood at that moment, if the reflog goes back that far. */
  before?: string;
  /** All that lies on top of this commit has surely landed since. */
  sureFrom: string;
  /** Oldest first. */
  moves: Move[];
}

/** `moves` are oldest first, and end at the branch's tip. `origin` is where it stood before the first of them. */
export function arrivalsIn(moves: readonly [...Move[], Move], since: number, origin?: string): Arrivals {
  const last = moves.findLastIndex(({ time }) => time < since);
  const [before, later] = [moves[last]?.commit, moves.slice(last + 1)];
  const [first] = later;
  // After the first look at the remote in that time, whatever is new there has landed in that time too.
  const sureFrom = first && !first.isFetch ? (before ?? origin ?? first.commit) : (first?.commit ?? before ?? '');
  return { before, sureFrom, moves: later };
}

/** When each commit of a first-parent line, newest first, came to be on the branch. */
export function arrivalTimes(line: readonly string[], moves: readonly Move[]): Map<string, number> {
  const firstSeen = new Map(moves.toReversed().map(({ commit, time }) => [commit, time]));
  const times = new Map<string, number>();
  let earliest = Infinity;
  for (const commit of line) {
    earliest = Math.min(earliest, firstSeen.get(commit) ?? Infinity);
    if (earliest < Infinity) times.set(commit, earliest);
  }
  return times;
}
