// A GitHub on loopback, over a real bare repository. It is strict where the real one is.
import { execFileSync, spawnSync } from 'node:child_process';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { answerQuery } from './graphql.js';
import { violations } from './openapi.js';

export const TOKEN = 'ghs_notARealToken0123456789';
export const JOB = { login: 'github-actions[bot]', type: 'Bot' };
export const account = (login) => login && { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };

/** Whether a request may be for the open pull requests, which both APIs list. */
export const listsPulls = (line) => /\/(pulls|graphql)$/.test(line);

const REPO = '/repos/{owner}/{repo}';
const NO_COMMIT = '0'.repeat(40);
const refuse = (status, message) => Object.assign(new Error(message), { status });

export class FakeGitHub {
  pulls = [];
  comments = [];
  reviews = [];
  reviewComments = [];
  /** Issue events and statuses, oldest first. */
  events = [];
  statuses = [];
  /** What happened to branches, oldest first. */
  activity = [];
  /** By branch: the active rules of rulesets, and the statuses that classic protection requires. */
  rules = {};
  protection = {};
  /** How many more commit-to-PR lookups leave out the pull requests that have merged. */
  lateLinks = 0;
  /** Routes that match answer 404, as on a server that lacks them. */
  unserved = /$^/;
  runs = [];
  reruns = [];
  /** Anybody else is a stranger, who can read a public repository. */
  writers = new Set();
  /** Members by "org/team". Only a personal token sees them. */
  teams = {};
  /** The account behind the token. */
  self = JOB;
  readOnly = false;
  /** False where GraphQL has no field for stacks. */
  hasStacks = true;
  requests = [];
  /** Ways in which requests broke the API's description. Tests expect none. */
  violations = [];
  /**
   * Given a request and its number, may answer with one of these, or with a promise of one, which holds the request:
   * - a status, or `{ status, retryAfter }` for a rate limit
   * - 'drop' (the connection ends) or 'hang' (it never does), before the request takes effect
   * - 'lose' (no reply), 'cut' (half a reply) or `{ body }` (that text as the reply), after it has taken effect
   * - `{ after }`: a function that is awaited between making the reply and sending it
   */
  sabotage = () => undefined;
  #nextId = 1;
  #time = Date.UTC(2026, 11, 1);
  #tips = new Map();
  #server = http.createServer((request, response) => void this.#serve(request, response));

  constructor(origin) {
    this.origin = origin;
    this.notePushes();
  }

  /** The clock, which moves a minute each time it is read. */
  now() {
    return new Date((this.#time += 60_000)).toISOString().replace('.000', '');
  }

  #isRewrite(before, after) {
    return spawnSync('git', ['merge-base', '--is-ancestor', before, after], { cwd: this.origin }).status === 1;
  }

  /** Records how the branches have moved since the last call. Call it after pushing to the bare repository. */
  notePushes() {
    const lines = this.#git('for-each-ref', '--format=%(refname) %(objectname)', 'refs/heads').split('\n');
    const tips = new Map(lines.filter(Boolean).map((line) => line.split(' ')));
    for (const ref of new Set([...this.#tips.keys(), ...tips.keys()])) {
      const [before = NO_COMMIT, after = NO_COMMIT] = [this.#tips.get(ref), tips.get(ref)];
      if (before === after) continue;
      let activity_type = before === NO_COMMIT ? 'branch_creation' : 'branch_deletion';
      if (this.#tips.has(ref) && tips.has(ref)) activity_type = this.#isRewrite(before, after) ? 'force_push' : 'push';
      if (activity_type === 'push' && this.pulls.some(({ merge_commit_sha }) => merge_commit_sha === after))
        activity_type = 'pr_merge';
      this.activity.push({ id: this.#nextId++, ref, before, after, activity_type, timestamp: this.now() });
      if (activity_type !== 'force_push') continue;
      for (const pull of this.pulls.filter(({ state, base }) => state === 'open' && `refs/heads/${base.ref}` === ref))
        this.event(pull, 'base_ref_force_pushed', after);
    }
    this.#tips = tips;
  }

  event(pull, event, commit_id = null) {
    this.events.push({ id: this.#nextId++, pull: pull.number, event, commit_id, created_at: this.now() });
  }

  /** Changes the base by hand, or as GitHub does once the pull request below has merged. */
  retarget(pull, base, { automatic = false } = {}) {
    pull.base = { ...pull.base, ref: base };
    this.event(pull, automatic ? 'automatic_base_change_succeeded' : 'base_ref_changed');
  }

  /** Makes a native stack of pull requests, bottom first. */
  stack(...pulls) {
    const [base, number] = [{ ...pulls[0].base }, this.#nextId++];
    for (const [index, pull] of pulls.entries())
      pull.stack = { base, id: number, number, size: pulls.length, position: index + 1 };
  }

  dismiss(review) {
    review.state = 'DISMISSED';
    this.event(this.#pull(review.pull), 'review_dismissed');
  }

  /** The statuses that are not `pending`, oldest first. */
  get verdicts() {
    return this.statuses.filter(({ state }) => state !== 'pending');
  }

  /** The state that a commit shows now. */
  stateOf(commit, name = 'governance') {
    return this.statuses.findLast(({ sha, context }) => sha === commit && context === name)?.state;
  }

  async start() {
    await new Promise((resolve) => this.#server.listen(0, '127.0.0.1', resolve));
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  #git(...args) {
    return execFileSync('git', args, { cwd: this.origin, encoding: 'utf8', maxBuffer: Infinity }).trim();
  }

  /** Opens a pull request, or moves the one of that branch to a new head. `commits` are those that it landed as. */
  openPull({ branch, sha, base = 'main', author = 'author', labels = [], ...described }) {
    let pull = this.pulls.find(({ head }) => head.ref === branch);
    if (!pull) {
      pull = {
        number: this.pulls.length + 1,
        state: 'open',
        user: account(author),
        base: { ref: base, sha: '0'.repeat(40) },
        title: 'Work',
        body: null,
        draft: false,
        ...described,
        labels: labels.map((name) => ({ name })),
        created_at: this.now(),
        merged_at: null,
        commits: [],
      };
      this.pulls.push(pull);
    }
    if (pull.head && this.#isRewrite(pull.head.sha, sha)) this.event(pull, 'head_ref_force_pushed', sha);
    pull.head = { ref: branch, sha };
    return pull;
  }

  review(pull, login, state = 'APPROVED', body = '') {
    if (state !== 'COMMENTED') this.notePushes();
    const review = {
      id: this.#nextId++,
      pull: pull.number,
      user: account(login),
      state,
      body,
      commit_id: pull.head.sha,
      submitted_at: this.now(),
    };
    this.reviews.push(review);
    return review;
  }

  comment(pull, user, body) {
    if (body.length > 65_536) throw refuse(422, 'Body is too long (maximum is 65536 characters)');
    const comment = { id: this.#nextId++, pull: pull.number, user, body };
    this.comments.push(comment);
    return comment;
  }

  reply(parent, login, body) {
    this.reviewComments.push({ ...parent, id: this.#nextId++, in_reply_to_id: parent.id, user: account(login), body });
  }

  #pull(number) {
    const pull = this.pulls.find((one) => one.number === Number(number));
    if (!pull) throw refuse(404, 'Not Found');
    return pull;
  }

  #postReview(pull, { event, body, commit_id, comments = [] }) {
    if (event === 'COMMENT' && !body) throw refuse(422, 'A comment review needs a body');
    for (const { path, line, body: text } of comments) {
      const diff = this.#git('diff', `${pull.base.ref}...${commit_id}`, '--', `:(literal)${path}`);
      const hunks = [...diff.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))?/gm)].map(([, start, count = 1]) => [
        Number(start),
        Number(count),
      ]);
      if (!hunks.some(([start, count]) => start <= line && line < start + count))
        throw refuse(422, 'Line could not be resolved');
      if (text.length > 65_536) throw refuse(422, 'Body is too long');
    }
    const review = this.review(pull, this.self.login, event ? 'COMMENTED' : 'PENDING', body);
    for (const comment of comments)
      this.reviewComments.push({ ...comment, id: this.#nextId++, pull: pull.number, user: this.self });
    return review;
  }

  #edit(list, id, body) {
    if (body.length > 65_536) throw refuse(422, 'Body is too long');
    return Object.assign(
      list.find((comment) => comment.id === Number(id)),
      { body },
    );
  }

  #team(org, team) {
    const members = this.self.type === 'User' && this.teams[`${org}/${team}`];
    if (!members) throw refuse(404, 'Not Found');
    return members;
  }

  #of(list, number) {
    return list.filter(({ pull }) => pull === Number(number));
  }

  #routes = {
    [`GET ${REPO}`]: () => ({ default_branch: 'main' }),
    [`GET ${REPO}/pulls`]: (_, { query }) =>
      this.pulls
        .filter(({ state }) => [state, 'all'].includes(query.get('state') ?? 'open'))
        .filter(({ base }) => base.ref === (query.get('base') ?? base.ref))
        .filter(({ head }) => !query.has('head') || query.get('head') === `acme:${head.ref}`)
        .reverse(),
    [`PATCH ${REPO}/pulls/comments/{comment_id}`]: ([id], { body }) => this.#edit(this.reviewComments, id, body.body),
    [`GET ${REPO}/pulls/{pull_number}`]: ([number]) => ({
      ...this.#pull(number),
      comments: this.#of(this.comments, number).length,
      review_comments: this.#of(this.reviewComments, number).length,
    }),
    [`GET ${REPO}/issues/{issue_number}/events`]: ([number]) => this.#of(this.events, number),
    [`GET ${REPO}/activity`]: (_, { query }) =>
      this.activity
        .filter(({ ref }) => !query.has('ref') || [query.get('ref'), `refs/heads/${query.get('ref')}`].includes(ref))
        .filter(({ activity_type }) => activity_type === (query.get('activity_type') ?? activity_type))
        .reverse(),
    [`GET ${REPO}/rules/branches/{branch}`]: ([branch]) => this.rules[branch] ?? [],
    [`GET ${REPO}/branches/{branch}`]: ([name]) => {
      const contexts = this.protection[name] ?? [];
      const required_status_checks = { contexts, checks: contexts.map((context) => ({ context, app_id: null })) };
      const enabled = name in this.protection;
      return { name, protected: enabled, protection: { enabled, required_status_checks } };
    },
    [`GET ${REPO}/commits/{ref}/statuses`]: ([commit]) => this.statuses.filter(({ sha }) => sha === commit).reverse(),
    [`GET ${REPO}/pulls/{pull_number}/reviews`]: ([number]) => this.#of(this.reviews, number),
    [`POST ${REPO}/pulls/{pull_number}/reviews`]: ([number], { body }) => this.#postReview(this.#pull(number), body),
    [`GET ${REPO}/pulls/{pull_number}/comments`]: ([number]) => this.#of(this.reviewComments, number),
    [`GET ${REPO}/issues/{issue_number}/comments`]: ([number]) => this.#of(this.comments, number),
    [`POST ${REPO}/issues/{issue_number}/comments`]: ([number], { body }) =>
      this.comment(this.#pull(number), this.self, body.body),
    [`PATCH ${REPO}/issues/comments/{comment_id}`]: ([id], { body }) => this.#edit(this.comments, id, body.body),
    [`POST ${REPO}/statuses/{sha}`]: ([sha], { body }) => {
      if (body.description.length > 140) throw refuse(422, 'Description is too long');
      this.statuses.push({ id: this.#nextId++, sha, ...body, creator: this.self, created_at: this.now() });
      return this.statuses.at(-1);
    },
    [`GET ${REPO}/commits/{commit_sha}/pulls`]: ([sha]) => {
      const late = this.lateLinks-- > 0;
      return this.pulls.filter(
        ({ head, commits, merged_at }) => (head.sha === sha || commits.includes(sha)) && !(late && merged_at),
      );
    },
    [`GET ${REPO}/collaborators/{username}/permission`]: ([login]) => ({
      permission: this.writers.has(login) ? 'write' : 'read',
    }),
    [`GET ${REPO}/actions/runs`]: (_, { query }) => ({
      workflow_runs: this.runs.filter(
        ({ head_sha, event }) => head_sha === query.get('head_sha') && event === query.get('event'),
      ),
    }),
    [`POST ${REPO}/actions/runs/{run_id}/rerun-failed-jobs`]: ([id]) => ({ count: this.reruns.push(Number(id)) }),
    'GET /orgs/{org}/teams/{team_slug}': ([org, team]) => this.#team(org, team) && { slug: team },
    'GET /orgs/{org}/teams/{team_slug}/memberships/{username}': ([org, team, login]) => {
      if (!this.#team(org, team).includes(login)) throw refuse(404, 'Not Found');
      return { state: 'active' };
    },
    'GET /user': () => {
      if (this.self.type === 'Bot') throw refuse(403, 'Resource not accessible by integration');
      return this.self;
    },
    'POST /graphql': (_, { body }) => answerQuery(this, body),
  };

  #answer(request, url, body) {
    if (request.headers.authorization !== `token ${TOKEN}`) throw refuse(401, 'Bad credentials');
    // Enterprise Server has its API under a prefix.
    const asked = `${request.method} ${url.pathname.replace(/^\/api(\/v3)?/, '')}`;
    for (const [route, handler] of Object.entries(this.#routes)) {
      const match = new RegExp(`^${route.replace(REPO, '/repos/acme/shop').replace(/\{\w+\}/g, '([^/]+)')}$`).exec(
        asked,
      );
      if (!match) continue;
      if (this.unserved.test(route)) throw refuse(404, 'Not Found');
      if (route !== 'POST /graphql') this.violations.push(...violations(route, url.searchParams, body));
      if (this.readOnly && request.method !== 'GET' && route !== 'POST /graphql')
        throw refuse(403, 'Resource not accessible by integration');
      return handler(match.slice(1).map(decodeURIComponent), { query: url.searchParams, body });
    }
    this.violations.push(`${asked} is not served`);
    throw refuse(404, 'Not Found');
  }

  async #serve(request, response) {
    const url = new URL(request.url, this.url);
    const body = Number(request.headers['content-length']) > 0 ? await json(request) : undefined;
    const line = `${request.method} ${url.pathname}`;
    const fault = await this.sabotage(line, this.requests.push(line) - 1);
    if (fault === 'hang') return;
    if (fault === 'drop') return request.socket.destroy();
    const { status, data, headers } = this.#reply(request, url, body, fault);
    await fault?.after?.();
    if (fault === 'lose') return request.socket.destroy();
    const text = fault?.body ?? JSON.stringify(data);
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    if (fault === 'cut') response.write(text.slice(0, text.length / 2), () => request.socket.destroy());
    else response.end(text);
  }

  #reply(request, url, body, fault) {
    // Without `retry-after` a client must wait a minute, so a bare 429 names a wait that a test can afford.
    const limit = fault === 429 ? { status: 429, retryAfter: 0 } : fault;
    if (limit?.status) {
      const headers = limit.retryAfter === undefined ? {} : { 'retry-after': limit.retryAfter };
      return { status: limit.status, data: { message: 'You have exceeded a secondary rate limit' }, headers };
    }
    try {
      if (typeof fault === 'number') throw refuse(fault, 'Failed on purpose');
      const data = this.#answer(request, url, body);
      if (!Array.isArray(data)) return { status: request.method === 'POST' ? 201 : 200, data: structuredClone(data) };
      const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
      const page = Number(url.searchParams.get('page') ?? 1);
      const next = new URL(url);
      next.searchParams.set('page', page + 1);
      return {
        status: 200,
        data: structuredClone(data.slice((page - 1) * size, page * size)),
        headers: data.length > page * size ? { link: `<${next}>; rel="next"` } : {},
      };
    } catch (error) {
      if (!error.status) this.violations.push(error.stack);
      return { status: error.status ?? 500, data: { message: error.message } };
    }
  }
}
