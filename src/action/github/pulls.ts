import * as z from 'zod/mini';
import type { Account } from '../../approvals/reviews.ts';
import type { PullFacts } from '../../check/team-rules/facts.ts';
import { checked, listAll, need, type GitHub } from './client.ts';
import { COMMIT, TIME, USER } from './shapes.ts';

const READ = 'pull-requests: read';
export const MOST_PULLS = 1000;

export interface Pull {
  number: number;
  author: Account | null;
  head: { commit: string; branch: string };
  /** The branch only: the API's commit for it can be stale. */
  base: string;
  /** The branch that its native stack goes to. */
  stackBase?: string;
  open: boolean;
  /** What its author says about it. */
  described: PullFacts;
  /** The commit that put it on its base, and when, once it is merged. */
  landedAs?: string;
  mergedAt?: number;
  createdAt?: number;
  updatedAt?: number;
  /** How many comments it has, in its conversation and on its lines. Lists leave these out. */
  comments: { general?: number; inline?: number };
}

export type ListedPull = Pick<Pull, 'number' | 'head' | 'base' | 'stackBase' | 'createdAt' | 'updatedAt'>;

/** The open pull requests, most recently updated first. `whole` is false if there were too many. */
export interface Listing {
  pulls: ListedPull[];
  whole: boolean;
}

const PULL = z.object({
  number: z.number(),
  state: z.string(),
  user: USER,
  title: z.nullish(z.string()),
  body: z.nullish(z.string()),
  labels: z.optional(z.array(z.object({ name: z.string() }))),
  draft: z.optional(z.boolean()),
  head: z.object({ sha: COMMIT, ref: z.string() }),
  base: z.object({ ref: z.string() }),
  stack: z.nullish(z.object({ base: z.object({ ref: z.string() }) })),
  created_at: z.optional(TIME),
  updated_at: z.optional(TIME),
  merged_at: z.nullish(TIME),
  merge_commit_sha: z.nullish(z.union([COMMIT, z.literal('')])),
  comments: z.optional(z.number()),
  review_comments: z.optional(z.number()),
});
type PullData = z.infer<typeof PULL>;

export const accountOf = (user: PullData['user'] | undefined): Account | null =>
  user ? { login: user.login, bot: user.type === 'Bot' || user.login.endsWith('[bot]') } : null;

const pullOf = (data: PullData): Pull => ({
  number: data.number,
  author: accountOf(data.user),
  head: { commit: data.head.sha, branch: data.head.ref },
  base: data.base.ref,
  stackBase: data.stack?.base.ref,
  open: data.state === 'open',
  described: {
    title: data.title ?? '',
    body: data.body ?? '',
    labels: data.labels?.map(({ name }) => name).sort() ?? [],
    draft: data.draft ?? false,
  },
  landedAs: data.merged_at ? data.merge_commit_sha || data.head.sha : undefined,
  mergedAt: data.merged_at ?? undefined,
  createdAt: data.created_at,
  updatedAt: data.updated_at,
  comments: { general: data.comments, inline: data.review_comments },
});

/** The open pull request that an event's payload describes, as it was then. */
export function openPullIn(payload: unknown): Pull | undefined {
  const { data } = z.safeParse(PULL, payload);
  return data?.state === 'open' ? { ...pullOf(data), comments: {} } : undefined;
}

/** The branch that a pull request's change is bound for. */
export const targetOf = ({ stackBase, base }: ListedPull): string => stackBase ?? base;

/** A pull request as it is now. An event's payload can be old, and is replayed unchanged on a rerun. */
export function getPull({ api, repo }: GitHub, number: number): Promise<Pull> {
  const reading = api.rest.pulls.get({ ...repo, pull_number: number }).then(({ data }) => pullOf(checked(PULL, data)));
  return need(`pull request #${number}`, READ, reading);
}

const listPulls = (
  github: GitHub,
  filter: { state: 'open' | 'closed'; base?: string; head?: string },
  enough: (pulls: readonly PullData[]) => boolean,
): Promise<PullData[]> =>
  need(
    `the ${filter.state} pull requests`,
    READ,
    listAll(github, 'GET /repos/{owner}/{repo}/pulls', { ...filter, sort: 'updated', direction: 'desc' }, PULL, enough),
  );

export async function openPulls(github: GitHub): Promise<Listing> {
  const pulls = await listPulls(github, { state: 'open' }, ({ length }) => length > MOST_PULLS);
  return { pulls: pulls.slice(0, MOST_PULLS).map(pullOf), whole: pulls.length <= MOST_PULLS };
}

/** The closed pull requests that have a commit as their head, among the hundred most recently updated. */
export async function closedPullsAt(github: GitHub, commit: string): Promise<Pull[]> {
  return (await listPulls(github, { state: 'closed' }, () => true))
    .map(pullOf)
    .filter(({ head }) => head.commit === commit);
}

/** The open pull requests from one of this repository's own branches. */
export async function pullsFrom(github: GitHub, branch: string): Promise<Pull[]> {
  const pulls = await listPulls(github, { state: 'open', head: `${github.repo.owner}:${branch}` }, () => false);
  return pulls.map(pullOf).filter(({ head }) => head.branch === branch);
}

/** Whether any pull request goes, or went, into a branch. */
export async function isTargeted(github: GitHub, base: string): Promise<boolean> {
  for (const state of ['open', 'closed'] as const) {
    const pulls = await listPulls(github, { state, base }, () => true);
    if (pulls.some((pull) => pull.base.ref === base)) return true;
  }
  return false;
}

/** The merged pull requests that anything has happened to since a time. Undefined if there are too many. */
export async function mergedPullsSince(github: GitHub, time: number): Promise<Pull[] | undefined> {
  const isOlder = ({ updated_at = time }: PullData): boolean => updated_at < time;
  const pulls = await listPulls(github, { state: 'closed' }, (all) => all.length > MOST_PULLS || all.some(isOlder));
  const recent = pulls.filter((pull) => !isOlder(pull));
  return recent.length > MOST_PULLS ? undefined : recent.map(pullOf).filter(({ landedAs }) => landedAs !== undefined);
}

/** The pull requests that hold a commit, or brought it. */
export async function pullsWith(github: GitHub, commit: string): Promise<Pull[]> {
  const listing = listAll(github, 'GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls', { commit_sha: commit }, PULL);
  return (await need(`the pull request behind ${commit.slice(0, 7)}`, READ, listing)).map(pullOf);
}
