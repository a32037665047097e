// How many requests a run makes, as docs/action.md gives them.
import { connect } from '../../src/action/github/client.ts';
import { readOverview } from '../../src/action/github/overview.ts';
import { openPulls } from '../../src/action/github/pulls.ts';
import { TOKEN } from '../support/github.js';
import { Hub } from '../support/hub.js';
import { adopted, approved, proposal, replacing } from '../support/samples.js';

const WORKFLOW = '.github/workflows/governance.yml';
const exact = { diff: replacing('Coupons', 'Vouchers') };

/** How the pull request that is checked is opened. */
const PLACES = {
  alone: (hub, files) => hub.pull('own', files),
  top(hub, files) {
    const layers = [hub.pull('lower', { 'c.js': '1\n' }), hub.pull('own', files, { base: 'lower' })];
    hub.github.stack(...layers);
    return layers[1];
  },
  bottom(hub, files) {
    const layers = [hub.pull('own', files), hub.pull('upper', { 'c.js': '1\n' }, { base: 'own' })];
    hub.github.stack(...layers);
    return layers[0];
  },
};

/** With the pull request that is checked and its stack, `open` are open. */
async function crowded(open, collides, place = 'alone') {
  const hub = await Hub.with({ ...adopted(), ...proposal('mine', exact), 'a.js': '1\n' });
  const { github, head: sha } = hub;
  hub.pull('rival', { [collides ? 'a.js' : 'b.js']: 'theirs\n' });
  for (let count = /top|bottom/.test(place) ? 3 : 2; count < open; count++)
    github.openPull({ branch: `b${count}`, sha: 'f'.repeat(40), base: 'other' });
  const requestsOf = async (pull, event = 'pull_request') => {
    github.requests = [];
    pull.updated_at = new Date().toISOString();
    const workflow_run = { head_sha: pull.head.sha, head_branch: 'own', event, path: WORKFLOW };
    await (place === 'fork' ? hub.run('workflow_run', { workflow_run }, { sha }) : hub.check(pull, { event }));
    // A slow search has the pull request read once more after the verdicts, which depends on the machine.
    const settled = github.requests.findLastIndex((line) => /^POST .*\/statuses\//.test(line));
    return github.requests
      .filter((line, index) => index < settled || !/\/pulls\/\d+$/.test(line))
      .map((line) => line.replace(/ .*\/([a-z-]+)(\/(\d+|\w{40}))?$/, ' $1'));
  };
  const pull = (files) => (PLACES[place] ?? PLACES.alone)(hub, { ...files, 'a.js': 'ours\n' });
  return { github, pull, requestsOf };
}

async function reviewed({ github, pull, requestsOf }) {
  const own = pull(approved('mine', exact));
  const opened = await requestsOf(own);
  github.runs.push({ id: 900, path: WORKFLOW, head_sha: own.head.sha, event: 'pull_request', conclusion: 'failure' });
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
  [200, false, 'alone', [8, 10, 11, 14]],
  [200, true, 'alone', [10, 10, 11, 15]],
  [201, true, 'alone', [11, 11, 12, 16]],
  [200, false, 'fork', [8, 10, 11, 14]],
  [200, true, 'fork', [10, 10, 11, 15]],
  [200, true, 'top', [10, 10, 13, 17]],
  [200, true, 'bottom', [16, 16, 20, 28]],
])('with %i open, a collision (%s), and the place %s', async (open, collides, place, counts) => {
  const opened = async (files) => {
    const { pull, requestsOf } = await crowded(open, collides, place);
    return requestsOf(pull(files));
  };
  const runs = [
    await opened({}),
    await opened(proposal('idea', { targets: ['c.md'] })),
    ...(await reviewed(await crowded(open, collides, place))),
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
