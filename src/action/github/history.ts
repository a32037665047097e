import * as z from 'zod/mini';
import { listAll, need, unlessDenied, type GitHub } from './client.ts';
import { COMMIT, TIME } from './shapes.ts';

const REF_EVENTS = [
  'base_ref_changed',
  'automatic_base_change_succeeded',
  'base_ref_force_pushed',
  'head_ref_force_pushed',
] as const;

/** Something that happened to a pull request's base or head. */
export interface RefEvent {
  name: (typeof REF_EVENTS)[number];
  time: number;
  /** Where a force push left the branch. */
  commit?: string;
}

const EVENT = z.object({ event: z.string(), created_at: TIME, commit_id: z.nullish(z.string()) });

export async function listRefEvents(github: GitHub, number: number): Promise<RefEvent[]> {
  const route = 'GET /repos/{owner}/{repo}/issues/{issue_number}/events';
  const listing = listAll(github, route, { issue_number: number }, EVENT);
  return (await need(`the events of #${number}`, 'pull-requests: read', listing)).flatMap(
    ({ event, created_at, commit_id }) =>
      REF_EVENTS.filter((name) => name === event).map((name) => ({
        name,
        time: created_at,
        commit: commit_id ?? undefined,
      })),
  );
}

/** One move of a branch, by a push or by a merge on GitHub. */
export interface Move {
  branch: string;
  before: string;
  after: string;
  time: number;
  byMerge: boolean;
}

const MOST_MOVES = 1000;

const ACTIVITY = z.object({
  ref: z.string(),
  before: COMMIT,
  after: COMMIT,
  timestamp: TIME,
  activity_type: z.string(),
});

/**
 * The moves of one branch or of all, newest first, back to before `since`. `whole` is false if there were too many.
 * Undefined where GitHub keeps no such record for this token.
 */
export async function listMoves(
  github: GitHub,
  since: number,
  branch?: string,
): Promise<{ moves: Move[]; whole: boolean } | undefined> {
  const reaches = (all: readonly { timestamp: number }[]): boolean => all.some(({ timestamp }) => timestamp < since);
  const listing = listAll(
    github,
    'GET /repos/{owner}/{repo}/activity',
    { ref: branch && `refs/heads/${branch}` },
    ACTIVITY,
    (all) => all.length > MOST_MOVES || reaches(all),
  );
  const activity = await need(`the history of ${branch ?? 'the branches'}`, 'contents: read', unlessDenied(listing));
  if (!activity) return undefined;
  const moves = activity.map(({ ref, before, after, timestamp, activity_type }) => ({
    branch: ref.replace(/^refs\/heads\//, ''),
    before,
    after,
    time: timestamp,
    byMerge: activity_type.endsWith('merge'),
  }));
  return { moves, whole: activity.length <= MOST_MOVES || reaches(activity) };
}
