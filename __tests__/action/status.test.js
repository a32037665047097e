import { Hub } from '../support/hub.js';
import { Repo } from '../support/repo.js';
import { adopted, planWith } from '../support/samples.js';

const READS_REVIEWS = /^GET .*\/reviews$/;
const WRITES_STATUS = /^POST .*\/statuses\//;

/** An edit of a shared file that passes for as long as its one approval stands. */
async function approvedEdit(policy) {
  const hub = await Hub.with(adopted(policy));
  const { github } = hub;
  const pull = hub.pull('edit', planWith('Coupons', 'Vouchers'));
  const approval = github.review(pull, 'reviewer');
  const workspace = hub.checkout(pull.head.sha);
  /** Sabotages the nth request that matches. A function is called then, and gives the fault. */
  const at = (pattern, nth, fault) => {
    let count = 0;
    github.sabotage = (line) => {
      if (!pattern.test(line) || ++count !== nth) return undefined;
      return typeof fault === 'function' ? fault() : fault;
    };
  };
  const states = () => github.statuses.map(({ state }) => state);
  return { hub, github, pull, approval, at, states, check: () => hub.check(pull, { workspace }) };
}

test('pending is the first request, so a run that never gets an answer leaves no pass', async () => {
  const { hub, github, pull, check, states } = await approvedEdit();
  await check();
  github.requests = [];
  const workspace = hub.checkout(pull.head.sha);
  const start = workspace.start.bind(workspace);
  let running;
  workspace.start = (...args) => (running = start(...args));
  github.sabotage = (line) => (WRITES_STATUS.test(line) ? undefined : running.child.kill() && 'hang');
  await hub.check(pull, { workspace });
  expect(github.requests[0]).toMatch(WRITES_STATUS);
  expect(states()).toEqual(['pending', 'success', 'pending']);
});

test('a job with no checkout takes back the pass too', async () => {
  const { hub, pull, states } = await approvedEdit();
  await hub.check(pull, { workspace: new Repo() });
  expect(states()).toEqual(['pending', 'error']);
});

test('a request for changes on a page that is cut short gives the status error', async () => {
  const { github, pull, check, states } = await approvedEdit();
  for (let count = 0; count < 100; count++) github.review(pull, 'second', 'COMMENTED');
  github.review(pull, 'reviewer', 'CHANGES_REQUESTED');
  let count = 0;
  github.sabotage = (line) => (READS_REVIEWS.test(line) && ++count > 1 ? 'cut' : undefined);
  expect(await check()).toMatchObject({ status: 2, stdout: expect.stringContaining('did not give the reviews of #1') });
  expect(states()).toEqual(['pending', 'error']);
});

test.each([1, 2])('a rate limit on status write %i is waited out after a dismissal', async (nth) => {
  const { github, approval, at, check, states } = await approvedEdit();
  github.dismiss(approval);
  at(WRITES_STATUS, nth, { status: 403, retryAfter: 0 });
  expect([(await check()).status, states()]).toEqual([1, ['pending', 'failure']]);
});

test('an approval that is dismissed while the pass waits on a rate limit gets no pass', async () => {
  const { github, approval, at, check, states } = await approvedEdit();
  at(WRITES_STATUS, 2, () => (github.dismiss(approval), 429));
  expect([(await check()).status, states()]).toEqual([1, ['pending', 'failure']]);
});

test('a rate limit after the last look is followed by another look', async () => {
  const { github, approval, at, check, states } = await approvedEdit();
  at(/^GET .*\/statuses$/, 1, () => (github.dismiss(approval), 429));
  expect([(await check()).status, states()]).toEqual([1, ['pending', 'failure']]);
});

test.each([500, { status: 429, retryAfter: 3600 }])(
  'a pass that cannot be written (%j) fails the job',
  async (fault) => {
    const { github, check, states } = await approvedEdit();
    github.sabotage = (line) => (WRITES_STATUS.test(line) && states().length > 0 ? fault : undefined);
    const { status, stdout, summary } = await check();
    expect([status, states()]).toEqual([2, ['pending']]);
    expect(stdout).toContain('The commit status could not be set');
    expect(summary).toMatch(/✅ edits the shared file[^]*could not be set/);
  },
);

test.each([
  ['a dismissal', ({ github, approval }) => github.dismiss(approval)],
  ['a push', ({ hub, pull }) => hub.update(pull, planWith('Coupons', 'Offers'))],
  ['a change of base and back', ({ github, pull }) => ['other', 'main'].map((base) => github.retarget(pull, base))],
])('the last look sees %s', async (_, change) => {
  const world = await approvedEdit();
  world.at(/\/activity$/, 1, { after: () => change(world) });
  expect((await world.check()).status).toBe(1);
  expect(world.states()).not.toContain('success');
  expect(world.github.stateOf(world.pull.head.sha)).toBe('failure');
});

test.each([
  ['a title', ({ pull }) => (pull.title = 'WIP'), 'failure'],
  ['a base that is gone', ({ pull }, sent) => (sent.base = { ...pull.base, ref: 'gone' }), 'success'],
  [
    'a base without rules',
    ({ hub, pull }, sent) => {
      hub.dev.git('push', '--quiet', 'origin', 'edit:refs/heads/lax');
      hub.github.reviews = [];
      sent.base = { ...pull.base, ref: 'lax' };
    },
    'failure',
  ],
])('an old payload with %s does not decide', async (_, change, state) => {
  const world = await approvedEdit('rules: { ready: { forbid: { title: WIP } } }');
  const sent = structuredClone(world.pull);
  change(world, sent);
  await world.hub.check(sent);
  expect(world.states()).toEqual(['pending', state]);
});

describe('an older run that ends last', () => {
  /** The reviewer loses write access, which no last look sees, and a newer run fails for that. */
  const newerRun = ({ hub, github, pull }) => {
    github.writers.delete('reviewer');
    return hub.check(pull).then(() => undefined);
  };

  test('leaves the status and the comment to the newer one', async () => {
    const world = await approvedEdit();
    world.at(/\/activity$/, 1, () => newerRun(world));
    await world.check();
    expect(world.states()).toEqual(['pending', 'pending', 'failure']);
    expect(world.github.comments).toMatchObject([{ body: expect.stringContaining('Governance fails') }]);
  });

  test('puts the newer verdict back if its own write was overtaken', async () => {
    const world = await approvedEdit();
    world.at(WRITES_STATUS, 2, () => newerRun(world));
    await world.check();
    expect(world.github.statuses.at(-1)).toMatchObject({ state: 'failure', target_url: expect.stringMatching(/901$/) });
  });

  test('does not fail a pull request that the newer one has passed', async () => {
    const { hub, github, pull, at, check, states } = await approvedEdit();
    github.writers.delete('reviewer');
    at(/\/permission$/, 1, { after: () => github.writers.add('reviewer') && hub.check(pull) });
    await check();
    expect(states()).toEqual(['pending', 'pending', 'success']);
  });
});

test('the summary says when no rule requires the status, and not when that is unknown', async () => {
  const { github, check } = await approvedEdit();
  const rule = { type: 'required_status_checks', parameters: { required_status_checks: [{ context: 'governance' }] } };
  const summaryWith = async (settings) => {
    Object.assign(github, { rules: {}, protection: {}, ...settings });
    const { status, summary } = await check();
    expect(status).toBe(0);
    return summary;
  };
  const workflow = { type: 'workflows', parameters: { workflows: [{ path: '.github/workflows/governance.yml' }] } };
  expect(await summaryWith({ protection: { main: ['tests'] }, rules: { main: [workflow] } })).toContain(
    'gh api repos/acme/shop/rulesets --method POST --input .github/governance/ruleset.json',
  );
  const unknown = { unserved: /^GET .*(rules|statuses|activity)/ };
  for (const settings of [{ rules: { main: [rule] } }, { protection: { main: ['governance'] } }, unknown])
    expect(await summaryWith(settings)).not.toContain('not required');
});

describe('a pull request that is no longer open does not stay pending', () => {
  const follow = ({ hub, pull }) => {
    const workflow_run = { head_sha: pull.head.sha, event: 'pull_request_review' };
    return hub.run('workflow_run', { workflow_run }, { sha: hub.origin.git('rev-parse', 'main') });
  };
  const close = ({ pull }) => (pull.state = 'closed');
  const merge = ({ hub, pull }) => (hub.merge(pull), hub.push());

  test.each([
    ['closed', close, 'success'],
    ['closed, and its approval dismissed', (world) => close(world) && world.github.dismiss(world.approval), 'failure'],
    ['merged', merge, 'success'],
  ])('after a review that is followed, if it is %s', async (_, end, state) => {
    const world = await approvedEdit();
    end(world);
    await follow(world);
    expect(world.github.statuses).toMatchObject([{ state: 'pending' }, { state, sha: world.pull.head.sha }]);
  });

  test('if it merges before its run starts', async () => {
    const world = await approvedEdit();
    const sent = structuredClone(world.pull);
    merge(world);
    await world.hub.check(sent);
    expect(world.github.stateOf(sent.head.sha)).toBe('success');
  });

  test('and passes no open one that has its head', async () => {
    const world = await approvedEdit();
    const { github, pull, hub } = world;
    const sent = structuredClone(pull);
    close(world);
    github.openPull({ branch: 'copy', sha: pull.head.sha });
    await hub.check(sent);
    await follow(world);
    expect(github.verdicts.map(({ state }) => state)).toEqual(['failure', 'failure']);
  });
});

test.each([
  ['is dismissed after the list was read', ({ github, approval }) => github.dismiss(approval), 'failure'],
  ['REST cannot confirm', ({ github }) => (github.unserved = /reviews/), 'error'],
])('an approval that came with the list of pull requests, and that %s, is no pass', async (_, change, state) => {
  const world = await approvedEdit();
  world.at(/graphql$/, 1, { after: () => change(world) });
  await world.check();
  expect(world.states()).toEqual(['pending', state]);
});
