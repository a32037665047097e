// The client against the fake GitHub, on a clock that takes no time.
import net from 'node:net';
import { connect } from '../../src/action/github/client.ts';
import { Origin } from '../../src/action/github/origin.ts';
import { listReviews } from '../../src/action/github/reviews.ts';
import { MergeTracer } from '../../src/action/landed.ts';
import { Repository } from '../../src/git/repository.ts';
import { TOKEN } from '../support/github.js';
import { Hub } from '../support/hub.js';

async function connected(options) {
  const hub = await Hub.with({});
  const pull = hub.pull('work', { 'a.js': '1\n' });
  const clock = { time: 0, now: () => clock.time, sleep: async (duration) => (clock.time += duration) };
  const client = connect(TOKEN, { owner: 'acme', repo: 'shop' }, { clock, baseUrl: hub.github.url, ...options });
  return { hub, github: hub.github, pull, clock, client };
}

test.each([
  ['cut', /reviews of #1/],
  [409, /409/],
  ...['', 'null', '<html>', '[{"user":', '{}', '{"total_count":0}', '[{}]', '[null]'].map((body) => [
    { body },
    /reviews of #1/,
  ]),
])('the reply %j is an error, and no empty list', async (fault, message) => {
  const { github, client } = await connected();
  github.sabotage = () => fault;
  await expect(listReviews(client, 1)).rejects.toThrow(message);
});

test('a request that is never answered ends', async () => {
  const { github, client } = await connected({ timeLimit: 20 });
  github.sabotage = () => 'hang';
  await expect(listReviews(client, 1)).rejects.toThrow('no answer within');
});

test('a fetch from a server that never answers ends', async () => {
  const { hub } = await connected();
  const sockets = [];
  const server = net.createServer((socket) => sockets.push(socket));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  hub.dev.git('remote', 'set-url', 'origin', `${url}/acme/shop`);
  const origin = new Origin(await Repository.open(hub.dev.dir), [TOKEN], 200);
  const failure = await origin.fetch({ branches: ['main'] }).catch((error) => error);
  for (const socket of sockets) socket.destroy();
  server.close();
  expect([failure.message, failure.fix]).toEqual([expect.stringContaining('in time'), 'Run the job again.']);
});

test.each([
  [{ status: 429, retryAfter: 90 }, 90_000],
  [{ status: 403, retryAfter: 5 }, 5000],
  [{ status: 403 }, 60_000],
])('the rate limit %j is waited out', async (limit, waited) => {
  const { github, pull, client, clock } = await connected();
  github.review(pull, 'reviewer');
  github.sabotage = () => (clock.time < waited ? limit : undefined);
  expect(await listReviews(client, 1)).toHaveLength(1);
  expect([clock.time, github.requests.length]).toEqual([waited, 2]);
});

test("a rate limit is not waited for past the job's time", async () => {
  const { github, client, clock } = await connected();
  github.sabotage = () => ({ status: 429 });
  await expect(listReviews(client, 1)).rejects.toMatchObject({ fix: expect.stringContaining('rate limit') });
  expect(clock.time).toBe(8 * 60_000);
});

describe('the pull request behind a commit', () => {
  async function merged() {
    const world = await connected();
    world.hub.merge(world.pull);
    const { after: commit } = world.hub.push();
    const trace = (byGitHub) => new MergeTracer(world.client, 'main').trace({ commit, byGitHub }, commit);
    return { ...world, trace };
  }

  test('is found though its link comes 13 seconds late', async () => {
    const { github, clock, trace } = await merged();
    github.unserved = /activity/;
    github.sabotage = () => void (github.lateLinks = clock.time <= 13_000 ? 1 : 0);
    expect(await trace(false)).toMatchObject([{ number: 1 }]);
  });

  test('that never comes is an error if the branch or the commit shows a merge by GitHub', async () => {
    const { github, trace } = await merged();
    github.lateLinks = Infinity;
    await expect(trace(false)).rejects.toThrow('does not say yet which pull request');
    github.unserved = /activity/;
    await expect(trace(true)).rejects.toThrow('does not say yet which pull request');
    expect(await trace(false)).toEqual([]);
  });

  test('is not waited for if the branch shows a direct push', async () => {
    const { hub, client, clock } = await connected();
    const { after: commit } = hub.push({ 'b.js': '1\n' });
    expect(await new MergeTracer(client, 'main').trace({ commit, byGitHub: true }, commit)).toEqual([]);
    expect(clock.time).toBe(0);
  });
});
