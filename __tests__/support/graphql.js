// The fake GitHub's answers to the Action's three GraphQL queries.
const STARTED = new Date().toISOString();

const of = (list, number) => list.filter(({ pull }) => pull === Number(number));
const connection = (all, size = 100) => ({ totalCount: all.length, nodes: all.slice(0, size) });
/** Unlike REST, GraphQL gives an app's login without "[bot]". */
const actorOf = (user) => (user ? { login: user.login.replace('[bot]', ''), __typename: user.type } : null);
const commentOf = ({ id, body, user }) => ({ fullDatabaseId: String(id), body, author: actorOf(user) });

/** The latest deciding review of each writer. */
function opinionsOn({ reviews, writers }, number) {
  const deciding = of(reviews, number).filter(({ user, state }) => state !== 'COMMENTED' && writers.has(user?.login));
  const latest = new Map(deciding.map(({ user, state }) => [user.login, { state }]));
  return { latestOpinionatedReviews: { nodes: [...latest.values()] } };
}

const endsOf = (pull) => ({
  number: pull.number,
  headRefName: pull.head.ref,
  headRefOid: pull.head.sha,
  baseRefName: pull.base.ref,
  stack: pull.stack ? { baseRefName: pull.stack.base.ref } : null,
  createdAt: pull.created_at,
  updatedAt: pull.updated_at ?? STARTED,
});

function detailsOf({ pulls, reviews, comments, reviewComments }, number) {
  const pull = pulls.find((one) => one.number === number);
  const inline = of(reviewComments, number);
  const threads = inline
    .filter(({ in_reply_to_id }) => !in_reply_to_id)
    .map((first) => [first, ...inline.filter(({ in_reply_to_id }) => in_reply_to_id === first.id)]);
  return {
    ...endsOf(pull),
    state: pull.merged_at ? 'MERGED' : pull.state.toUpperCase(),
    title: pull.title,
    body: pull.body ?? '',
    isDraft: pull.draft,
    labels: { nodes: pull.labels },
    author: actorOf(pull.user),
    reviews: connection(
      of(reviews, number).map(({ state, body, submitted_at, commit_id, user }) => ({
        state,
        body: body ?? '',
        submittedAt: submitted_at ?? null,
        commit: commit_id && { oid: commit_id },
        author: actorOf(user),
      })),
    ),
    comments: connection(of(comments, number).map(commentOf)),
    reviewThreads: connection(threads.map((thread) => ({ comments: connection(thread.map(commentOf), 1) }))),
  };
}

function overviewOf(github, { number, withOwn, from, withFrom, into, withInto, withOldest, after }) {
  const open = github.pulls
    .filter(({ state }) => state === 'open')
    .reverse()
    .map((pull) => ({ ...endsOf(pull), ...opinionsOn(github, pull.number) }));
  const first = (count, isWanted) => ({
    nodes: open
      .filter(isWanted)
      .slice(0, count)
      .map((pull) => detailsOf(github, pull.number)),
  });
  const end = Number(after) + 100;
  const pageInfo = { hasNextPage: end < open.length, endCursor: String(end) };
  return {
    newest: { totalCount: open.length, pageInfo, nodes: open.slice(end - 100, end) },
    oldest: withOldest ? { nodes: open.slice(-100) } : undefined,
    own: withOwn ? detailsOf(github, number) : undefined,
    from: withFrom ? first(2, ({ headRefName }) => headRefName === from) : undefined,
    into: withInto ? first(1, ({ baseRefName }) => baseRefName === into) : undefined,
  };
}

export function answerQuery(github, { query, variables }) {
  if (query.includes('viewer')) return { data: { viewer: { login: github.self.login } } };
  if (query.includes('stack {') && !github.hasStacks)
    return { errors: [{ message: "Field 'stack' doesn't exist on type 'PullRequest'" }] };
  if (query.includes('pullRequests(')) return { data: { repository: overviewOf(github, variables) } };
  const asked = [...query.matchAll(/(\w+): pullRequest\(number: (\d+)\)/g)];
  return { data: { repository: Object.fromEntries(asked.map(([, alias, one]) => [alias, opinionsOn(github, one)])) } };
}
