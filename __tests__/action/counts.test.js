// How many requests a run makes, as docs/action.md gives them.
import { connect } from '../../src/action/github/client.ts';
import { readOverview } from '../../src/action/github/overview.ts';
import { openPulls } from '../../src/action/github/pulls.ts';
import { TOKEN } from '../support/github.js';
import { Hub } from '../support/hub.js';
import { adopted, approved, proposal, replacing } from '../support/samples.js';

const exact = { diff: replacing('Coupons', 'Vouchers') };

/** With the pull request that is checked, `open` are open. */
async function crowded(open, collides) {
  const hub = await Hub.with({ ...adopted(), ...proposal('mine', exact), 'a.js': '1\n' });
  const { github } = hub;
  hub.pull('rival', { [collides ? 'a.js' : 'b.js']: 'theirs\n' });
  for (let count = 2; count < open; count++)
    github.openPull({ branch: `b${count}`, sha: 'f'.repeat(40), base: 'other' });
  const requestsOf = async (pull, event) => {
    github.requests = [];
    pull.updated_at = new Date().toISOString();
    await hub.check(pull, { event });
    const names = github.requests.map((line) => line.replace(/ .*\/([a-z-]+)(\/(\d+|\w{40}))?$/, ' $1'));
    // A slow search has the pull request read a second time, which depends on the machine.
    return names.filter((name, index) => name !== 'GET pulls' || index === names.indexOf(name));
  };
  const pull = (files) => hub.pull('own', { ...files, 'a.js': 'ours\n' });
  return { github, pull, requestsOf };
}

async function reviewed({ github, pull, requestsOf }) {
  const own = pull(approved('mine', exact));
  const opened = await requestsOf(own);
  const path = '.github/workflows/governance.yml';
  github.runs.push({ id: 900, path, head_sha: own.head.sha, event: 'pull_request', conclusion: 'failure' });
  github.review(own, 'reviewer');
  return [opened, await requestsOf(own, 'pull_request_review')];
}

test('the run after an approval makes these requests', async () => {
  const [, requests] = await reviewed(await crowded(200, false));
  expect([requests.slice(0, 4), requests.slice(4, 7).sort(), requests.slice(7)]).toEqual([
    ['POST statuses', 'POST graphql', 'GET permission', 'GET activity'],
    ['GET events', 'GET pulls', 'GET reviews'],
    [
      'GET statuses',
      'POST statuses',
      'GET statuses',
      'PATCH comments',
      'PATCH comments',
      'GET runs',
      'POST rerun-failed-jobs',
    ],
  ]);
});

test.each([
  [200, false, [8, 10, 11, 14]],
  [200, true, [10, 10, 11, 15]],
  [201, false, [9, 11, 12, 15]],
  [201, true, [11, 11, 12, 16]],
])('with %i open, and a collision: %s', async (open, collides, counts) => {
  const opened = async (files) => {
    const { pull, requestsOf } = await crowded(open, collides);
    return requestsOf(pull(files));
  };
  const runs = [
    await opened({}),
    await opened(proposal('idea', { targets: ['c.md'] })),
    ...(await reviewed(await crowded(open, collides))),
  ];
  expect(runs.map(({ length }) => length)).toEqual(counts);
});

test.each([
  [0, 1],
  [150, 1],
  [350, 3],
  [1000, 9],
  [1150, 10],
])('the overview of %i pull requests lists those that REST does, in %i requests', async (open, requests) => {
  const { github } = await Hub.with({});
  for (let count = 0; count < open; count++) github.openPull({ branch: `b${count}`, sha: 'f'.repeat(40) });
  const client = connect(TOKEN, { owner: 'acme', repo: 'shop' }, { baseUrl: github.url });
  const essence = ({ pulls, whole }) => [pulls.map(({ number, head, base }) => [number, head, base]), whole];
  const overview = await readOverview(client);
  expect(github.requests).toHaveLength(requests);
  expect(essence(overview)).toEqual(essence(await openPulls(client)));
});

test('a comment that is posted after the overview was read is not posted again', async () => {
  const hub = await Hub.with(adopted());
  const { github } = hub;
  const pull = hub.pull('idea', proposal('idea'));
  const post = () => github.comment(pull, github.self, '<!-- governance-reviewer -->\nOlder.');
  github.sabotage = (line) => line.endsWith('/graphql') && { after: post };
  await hub.check(pull);
  expect(github.comments).toMatchObject([{ body: expect.not.stringContaining('Older.') }]);
});
