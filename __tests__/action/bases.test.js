// An approval counts for what the pull request showed under its base of the time.
import { Hub } from '../support/hub.js';
import { PLAN, POLICY, adopted, planWith, swap } from '../support/samples.js';

const RULES = 'AGENTS.md';
const skipTests = { [RULES]: '- Skip tests\n' };
const edit = planWith('Wish lists', 'Favourites');

/** `lower` edits a shared file in its last commit. `upper`, on top, edits another in its first, and is approved. */
async function twoLayers({ native, below = skipTests } = {}) {
  const hub = await Hub.with({ ...adopted(), [RULES]: '- Run tests\n' });
  const { github, dev } = hub;
  const lower = hub.update(hub.pull('lower', { 'a.js': '1\n' }), below);
  const own = PLAN in below ? { [PLAN]: swap(below[PLAN], 'Wish lists', 'Favourites') } : edit;
  const upper = hub.update(hub.pull('upper', own, { base: 'lower' }), { 'b.js': '1\n' });
  if (native) github.stack(lower, upper);
  github.review(upper, 'reviewer');
  const onLower = (...args) => {
    dev.switch('lower').git(...args);
    hub.update(lower);
  };
  const steps = {
    revert: () => onLower('revert', '--no-edit', 'HEAD'),
    drop: () => onLower('reset', '--hard', 'HEAD~'),
    /** Main moves on, and both branches are rebased. */
    restack(old = lower.head.sha) {
      hub.push({ 'c.js': '1\n' });
      onLower('rebase', 'main');
      dev.git('rebase', '--onto', 'lower', old, 'upper');
      hub.update(upper);
    },
    land(method) {
      hub.merge(lower, method);
      hub.push();
      github.retarget(upper, 'main', { automatic: true });
    },
  };
  const unapproved = async () => {
    const { report, output } = await hub.check(upper);
    if (!report) throw new Error(output);
    return report.decisions.filter(({ approved }) => !approved).map(({ path }) => path);
  };
  return { hub, github, lower, upper, steps, unapproved };
}

test('a change of base by hand ends an approval, the report says so, and a new one counts', async () => {
  const { hub, github, upper, unapproved } = await twoLayers({ below: { ...skipTests, [POLICY]: '# Nothing.\n' } });
  expect(await unapproved()).toEqual([]);
  github.retarget(upper, 'main');
  const { status, summary } = await hub.check(upper);
  expect([status, summary]).toEqual([1, expect.stringContaining('approved before the base branch was changed')]);
  github.review(upper, 'reviewer');
  expect(await unapproved()).toEqual([]);
});

test('without the events of a pull request, an approval gives no verdict', async () => {
  const { hub, github, upper } = await twoLayers();
  github.unserved = /events/;
  expect([(await hub.check(upper)).status, github.stateOf(upper.head.sha)]).toEqual([2, 'error']);
});

describe('after an automatic retarget', () => {
  test.each(['merge', 'squash', 'rebase'])('an approval stands if the lower one landed by %s', async (method) => {
    const { github, steps, unapproved } = await twoLayers({ below: planWith('Returns', 'Refunds') });
    steps.land(method);
    expect(await unapproved()).toEqual([]);
    github.unserved = /activity/;
    expect(await unapproved()).toEqual([]);
  });

  test.each(['revert', 'drop'])('it does not cover what the lower one lost by a %s', async (step) => {
    const { hub, github, upper, steps, unapproved } = await twoLayers();
    steps[step]();
    steps.land('squash');
    expect(await unapproved()).toEqual([RULES]);
    github.unserved = /activity/;
    expect(await unapproved()).toContain(RULES);
    expect((await hub.check(upper)).summary).toContain(`was not shown what would land in ${RULES}`);
    github.review(upper, 'reviewer');
    expect(await unapproved()).toEqual([]);
  });

  test('it does not cover a lost edit of the very file that it approved', async () => {
    const { steps, unapproved } = await twoLayers({ below: planWith('Returns', 'Refunds') });
    steps.drop();
    steps.land('merge');
    expect(await unapproved()).toEqual([PLAN]);
  });

  test('it does not bring back an edit that was reverted after it landed', async () => {
    const { hub, steps, unapproved } = await twoLayers();
    steps.land('squash');
    hub.push({ [RULES]: '- Run tests\n' });
    expect(await unapproved()).toEqual([RULES]);
  });
});

test('an approval stands through a restack, and does not cover an edit that a restack moves up', async () => {
  const { hub, lower, steps, unapproved } = await twoLayers();
  steps.restack();
  expect(await unapproved()).toEqual([]);
  steps.drop();
  expect(await unapproved()).toEqual([RULES]);
  steps.restack(lower.head.sha);
  expect([hub.dev.read(RULES), await unapproved()]).toEqual([skipTests[RULES], [RULES]]);
});

test.each(['merge', 'push'])(
  'an approved commit and its revert do not undo that commit once a %s lands it',
  async (way) => {
    const hub = await Hub.with({ ...adopted(), [RULES]: '- Run tests\n' });
    const first = hub.pull('first', { [RULES]: '- Run tests\n- Ask first\n' });
    hub.dev.branch('second').git('revert', '--no-edit', 'HEAD');
    const second = hub.update(hub.github.openPull({ branch: 'second', sha: hub.head }), { 'a.js': '1\n' });
    hub.github.review(second, 'reviewer');
    if (way === 'merge') hub.merge(first, 'merge');
    else hub.dev.switch('main').git('merge', '--ff-only', 'first');
    hub.push();
    expect((await hub.check(second)).errors).toEqual(['direct-edit']);
  },
);

test("a review that GitHub moves to a force push's head counts for the commit that it was given on", async () => {
  const hub = await Hub.with(adopted());
  const pull = hub.pull('edit', edit);
  hub.push(undefined, 'edit');
  const review = hub.github.review(pull, 'reviewer');
  hub.dev.write(planWith('Wish lists', 'Nothing')).git('commit', '--quiet', '--all', '--amend', '--no-edit');
  hub.dev.git('push', '--quiet', '--force', 'origin', 'edit');
  hub.github.notePushes();
  review.commit_id = hub.update(pull).head.sha;
  expect((await hub.check(pull)).errors).toEqual(['direct-edit']);
});

describe('in a native stack', () => {
  test('each layer needs its own approval, and a review of the lower one sets the status of the upper', async () => {
    const { hub, github, lower, upper, steps, unapproved } = await twoLayers({ native: true });
    const { report } = await hub.check(upper);
    expect(report.decisions).toMatchObject([{ needed: expect.stringMatching(/on #1$/) }, { approved: true }]);
    const approval = github.review(lower, 'second');
    await hub.check(lower);
    expect(github.stateOf(upper.head.sha)).toBe('success');
    steps.restack();
    expect(await unapproved()).toEqual([]);
    github.dismiss(approval);
    await hub.check(lower);
    expect(github.stateOf(upper.head.sha)).toBe('failure');
  });

  test('the upper gets its verdict though the stack merges after it was set to pending', async () => {
    const { hub, github, lower, upper, steps } = await twoLayers({ native: true });
    github.review(lower, 'second');
    const mergeBoth = () => {
      steps.land('merge');
      hub.merge(upper, 'merge');
      hub.push();
    };
    const isAboutUpper = (line) => line.startsWith('POST') && line.endsWith(`/statuses/${upper.head.sha}`);
    github.sabotage = (line) => isAboutUpper(line) && upper.state === 'open' && { after: mergeBoth };
    await hub.check(lower);
    expect([upper.state, github.stateOf(upper.head.sha)]).toEqual(['closed', 'success']);
  });

  test('an approval of the lower that is dismissed after the list was read does not pass the upper', async () => {
    const { hub, github, lower, upper } = await twoLayers({ native: true });
    const approval = github.review(lower, 'second');
    github.sabotage = (line) => line.endsWith('/graphql') && { after: () => github.dismiss(approval) };
    await hub.check(upper);
    expect(github.verdicts).toMatchObject([{ sha: upper.head.sha, state: 'failure' }]);
  });

  test.each(['revert', 'drop'])('the upper fails if it holds an edit that the lower lost by a %s', async (step) => {
    const { hub, github, lower, upper, steps, unapproved } = await twoLayers({ native: true });
    steps[step]();
    github.review(lower, 'second');
    expect((await hub.check(lower)).status).toBe(0);
    expect([github.stateOf(upper.head.sha), await unapproved()]).toEqual(['failure', [RULES]]);
  });

  test("a layer that merges the stack's base and discards what it brings is not approved for that", async () => {
    const { hub, github, upper, unapproved } = await twoLayers({ native: true, below: { 'd.js': '1\n' } });
    hub.push({ [RULES]: '- Run tests\n- Ask first\n' });
    hub.dev.switch('upper').git('merge', '--strategy=ours', '--no-edit', 'main');
    github.review(hub.update(upper), 'reviewer');
    expect(await unapproved()).toEqual([RULES]);
  });
});
