import * as z from 'zod/mini';
import type { Review } from '../../approvals/reviews.ts';
import { OPINIONS, OPINION_FIELDS, isApproved } from './approved.ts';
import { NOW, checked, type GitHub } from './client.ts';
import type { Comment } from './comments.ts';
import { MOST_PULLS, accountOf, type ListedPull, type Listing, type Pull } from './pulls.ts';
import { COMMIT, TIME } from './shapes.ts';

/** What GraphQL tells in one request, and REST in six or more. */
export interface Overview extends Listing {
  approved: Set<number>;
  details: Detail[];
}

/** An open pull request that the run is likely to judge. It is a guess: the last look before a verdict decides. */
export interface Detail {
  pull: Pull;
  /** This and each kind of comments is undefined if one page does not hold them all. */
  reviews?: Review[];
  /** Of the comments on lines, only those that start a thread are listed. All are counted. */
  comments: Record<keyof Pull['comments'], { count: number; list: Comment[] } | undefined>;
}

/** The pull requests to give details on: one by its number, and those from or into a branch. */
export interface Wanted {
  number?: number;
  from?: string;
  into?: string;
}

const OPEN = 'states: OPEN, orderBy: { field: UPDATED_AT, direction: DESC }';
const ENDS = 'number headRefName headRefOid baseRefName stack { baseRefName } createdAt updatedAt';
const LISTED = `nodes { ${ENDS} ${OPINION_FIELDS} }`;
const AUTHOR = 'author { login __typename }';
const COMMENTS = `totalCount nodes { fullDatabaseId body ${AUTHOR} }`;
const DETAILS = `${ENDS} state title body isDraft labels(first: 100) { nodes { name } } ${AUTHOR}
  reviews(first: 100) { totalCount nodes { state body submittedAt commit { oid } ${AUTHOR} } }
  comments(first: 100) { ${COMMENTS} }
  reviewThreads(first: 100) { totalCount nodes { comments(first: 1) { ${COMMENTS} } } }`;

/** A page holds a hundred, so the first request reads from both ends of the list. */
const QUERY = `query($owner: String!, $repo: String!, $withOldest: Boolean!, $after: String,
  $number: Int!, $withOwn: Boolean!, $from: String, $withFrom: Boolean!, $into: String, $withInto: Boolean!) {
  repository(owner: $owner, name: $repo) {
    newest: pullRequests(${OPEN}, first: 100, after: $after) { totalCount pageInfo { hasNextPage endCursor } ${LISTED} }
    oldest: pullRequests(${OPEN}, last: 100) @include(if: $withOldest) { ${LISTED} }
    own: pullRequest(number: $number) @include(if: $withOwn) { ${DETAILS} }
    from: pullRequests(${OPEN}, headRefName: $from, first: 2) @include(if: $withFrom) { nodes { ${DETAILS} } }
    into: pullRequests(${OPEN}, baseRefName: $into, first: 1) @include(if: $withInto) { nodes { ${DETAILS} } }
  }
}`;

const connection = <T>(node: z.ZodMiniType<T>) => z.object({ totalCount: z.number(), nodes: z.array(node) });

const ACTOR = z.nullable(z.object({ login: z.string(), __typename: z.string() }));
const COMMENT = z.object({ fullDatabaseId: z.string(), body: z.string(), author: ACTOR });
const REVIEW = z.object({
  state: z.string(),
  body: z.string(),
  submittedAt: z.nullable(TIME),
  commit: z.nullable(z.object({ oid: COMMIT })),
  author: ACTOR,
});
const PULL_ENDS = z.object({
  number: z.number(),
  headRefName: z.string(),
  headRefOid: COMMIT,
  baseRefName: z.string(),
  stack: z.nullable(z.object({ baseRefName: z.string() })),
  createdAt: TIME,
  updatedAt: TIME,
});
const PULL = z.extend(PULL_ENDS, OPINIONS.shape);
const DETAIL = z.extend(PULL_ENDS, {
  state: z.string(),
  title: z.string(),
  body: z.string(),
  isDraft: z.boolean(),
  labels: z.nullable(z.object({ nodes: z.array(z.object({ name: z.string() })) })),
  author: ACTOR,
  reviews: connection(REVIEW),
  comments: connection(COMMENT),
  reviewThreads: connection(z.object({ comments: connection(COMMENT) })),
});
const REPLY = z.object({
  repository: z.object({
    newest: z.extend(connection(PULL), {
      pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.nullable(z.string()) }),
    }),
    oldest: z.optional(z.object({ nodes: z.array(PULL) })),
    own: z.optional(DETAIL),
    from: z.optional(z.object({ nodes: z.array(DETAIL) })),
    into: z.optional(z.object({ nodes: z.array(DETAIL) })),
  }),
});

/** GraphQL leaves "[bot]" off an app's login. */
const userOf = (actor: z.infer<typeof ACTOR>): Comment['user'] =>
  actor && {
    login: actor.__typename === 'Bot' ? actor.login.replace(/(\[bot\])?$/, '[bot]') : actor.login,
    type: actor.__typename,
  };

const commentOf = ({ fullDatabaseId, author, body }: z.infer<typeof COMMENT>): Comment => ({
  id: Number(fullDatabaseId),
  user: userOf(author),
  body,
});

const reviewOf = ({ author, state, body, commit, submittedAt }: z.infer<typeof REVIEW>): Review => ({
  user: accountOf(userOf(author)),
  state,
  body,
  commit: commit?.oid ?? null,
  time: submittedAt ?? undefined,
});

const ifWhole = <T>({ totalCount, nodes }: { totalCount: number; nodes: T[] }): T[] | undefined =>
  nodes.length === totalCount ? nodes : undefined;

const listedOf = (pull: z.infer<typeof PULL_ENDS>): ListedPull => ({
  number: pull.number,
  head: { commit: pull.headRefOid, branch: pull.headRefName },
  base: pull.baseRefName,
  stackBase: pull.stack?.baseRefName,
  createdAt: pull.createdAt,
  updatedAt: pull.updatedAt,
});

function detailOf(data: z.infer<typeof DETAIL>): Detail {
  const { title, body, isDraft: draft, author, reviews, comments, reviewThreads } = data;
  const described = { title, body, labels: data.labels?.nodes.map(({ name }) => name).sort() ?? [], draft };
  const [general, threads] = [ifWhole(comments), ifWhole(reviewThreads)?.map((thread) => thread.comments)];
  return {
    pull: { ...listedOf(data), open: true, author: accountOf(userOf(author)), described, comments: {} },
    reviews: ifWhole(reviews)?.map(reviewOf),
    comments: {
      general: general && { count: general.length, list: general.map(commentOf) },
      inline: threads && {
        count: threads.reduce((sum, { totalCount }) => sum + totalCount, 0),
        list: threads.flatMap(({ nodes }) => nodes.map(commentOf)),
      },
    },
  };
}

/** The open pull requests, most recently updated first, and details on those that are wanted. */
export async function readOverview({ api, repo }: GitHub, { number, from, into }: Wanted = {}): Promise<Overview> {
  const ask = async (after: string | null): Promise<z.infer<typeof REPLY>['repository']> => {
    const withOldest = after === null;
    const [withOwn, withFrom, withInto] = [number, from, into].map((wanted) => withOldest && wanted !== undefined);
    const variables = { ...repo, withOldest, after, number: number ?? 0, withOwn, from, withFrom, into, withInto };
    return checked(REPLY, await api.graphql(QUERY, { ...variables, ...NOW })).repository;
  };
  const { newest, oldest, ...detailed } = await ask(null);
  const last = oldest?.nodes ?? [];
  const nodes = [...newest.nodes];
  const all = (): z.infer<typeof PULL>[] => [...new Map([...nodes, ...last].map((one) => [one.number, one])).values()];
  let page = newest;
  while (page.pageInfo.hasNextPage && page.nodes.length > 0 && all().length < page.totalCount) {
    if (nodes.length >= MOST_PULLS) break;
    page = (await ask(page.pageInfo.endCursor)).newest;
    nodes.push(...page.nodes);
  }
  const listed = all().slice(0, MOST_PULLS);
  return {
    pulls: listed.map(listedOf),
    whole: page.totalCount <= MOST_PULLS,
    approved: new Set(listed.filter(isApproved).map((pull) => pull.number)),
    details: [detailed.own ?? [], detailed.from?.nodes ?? [], detailed.into?.nodes ?? []]
      .flat()
      .filter(({ state }) => state === 'OPEN')
      .map(detailOf),
  };
}
