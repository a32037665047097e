import { Hub } from '../support/hub.js';
import { PLAN, POLICY, adopted, documentText, planWith } from '../support/samples.js';

const edit = planWith('Coupons', 'Vouchers');
const GATED = 'roles: { lead: [second] }\ngovernance: { approval: { required_for: [deploy], approvers: [lead] } }';

describe('a push', () => {
  test.each(['merge', 'squash', 'rebase'])('of a %s uses the reviews of its pull request', async (method) => {
    const hub = await Hub.with(adopted());
    const pull = hub.update(hub.pull('edit', edit), planWith('Coupons', 'Offers'));
    hub.push({ 'a.js': '1\n' });
    hub.merge(pull, method);
    const push = hub.push();
    expect((await hub.run('push', push)).errors).toEqual(['direct-edit']);
    hub.github.review(pull, 'reviewer');
    expect((await hub.run('push', push)).errors).toEqual([]);

    const riding = { ...hub.push({ 'CLAUDE.md': 'Slipped in.\n' }), before: push.before };
    expect((await hub.run('push', riding)).report.findings.map(({ path }) => path)).toEqual(['CLAUDE.md']);
  });

  test.each([
    ['', 'author', 1],
    ['governance: { approval: { allow_author: true } }', 'author', 0],
    ['governance: { approval: { allow_author: true } }', 'tool[bot]', 1],
  ])('with no pull request, under the policy "%s", by %s, exits %i', async (policy, actor, status) => {
    const hub = await Hub.with(adopted(policy));
    expect((await hub.run('push', hub.push(edit), { actor })).status).toBe(status);
  });

  test("to a branch cannot loosen its own policy, or give a pull request's head another verdict", async () => {
    const hub = await Hub.with(adopted());
    hub.dev.branch('work');
    expect((await hub.run('push', hub.push({ [POLICY]: 'rules: { direct-edit: "off" }\n' }, 'work'))).errors).toEqual([
      'direct-edit',
    ]);
    expect((await hub.run('push', hub.push(edit, 'work'))).errors).toEqual(['direct-edit']);
    const push = hub.push({ 'a.js': '1\n' }, 'work');
    expect((await hub.run('push', push)).errors).toEqual(['direct-edit']);
    hub.update(hub.github.openPull({ branch: 'work', sha: push.after }));
    expect((await hub.run('push', push)).errors).toEqual(['direct-edit']);
  });

  test('to a branch that pull requests target is judged against its previous head', async () => {
    const hub = await Hub.with(adopted());
    hub.dev.branch('release');
    hub.push(undefined, 'release');
    const original = hub.dev.read(PLAN);
    const pull = hub.pull('backport', edit, { base: 'release' });
    hub.github.review(pull, 'reviewer');
    hub.merge(pull);
    hub.push(undefined, 'release');
    expect((await hub.run('push', hub.push({ 'a.js': '1\n' }, 'release'))).errors).toEqual([]);
    expect((await hub.run('push', hub.push({ [PLAN]: original }, 'release'))).errors).toEqual(['direct-edit']);
  });

  test("that merges into a pull request's branch does not pass that pull request", async () => {
    const hub = await Hub.with(adopted());
    const lower = hub.pull('lower', edit);
    hub.merge(hub.pull('upper', { 'a.js': '1\n' }, { base: 'lower' }));
    const push = hub.push(undefined, 'lower');
    expect([(await hub.run('push', push)).status, hub.github.stateOf(push.after)]).toEqual([0, 'failure']);
    expect(hub.github.verdicts[0].description).toContain(`#${lower.number} into main`);
  });

  test('that rewinds the default branch is judged by what it undoes', async () => {
    const hub = await Hub.with(adopted());
    const { before, after } = hub.push(edit);
    hub.dev.git('push', '--quiet', '--force', 'origin', `${before}:main`, `${after}:refs/kept/old`);
    expect((await hub.run('push', { before: after, after: before, forced: true })).errors).toEqual(['direct-edit']);
  });

  test("of a new branch at the default branch's commit leaves that commit's status alone", async () => {
    const hub = await Hub.with(adopted());
    hub.push(edit);
    hub.dev.branch('copy');
    expect([(await hub.run('push', hub.push(undefined, 'copy'))).status, hub.github.statuses]).toEqual([0, []]);
  });

  test('that creates the default branch audits it, and one that deletes a branch has nothing to judge', async () => {
    const hub = await Hub.with({ 'GOVERNANCE.md': documentText({ layer: '' }) });
    const push = { before: '0'.repeat(40), after: hub.head };
    expect((await hub.run('push', push)).errors).toEqual(['missing-section']);
    expect((await hub.run('push', { ...push, deleted: true })).status).toBe(0);
  });
});

test.each([
  ['push', 'refs/heads/main'],
  ['release', 'refs/tags/v1'],
  ['workflow_dispatch', 'refs/heads/main'],
])('a deploy on %s waits for the approvals of the pull request behind its commit', async (event, ref) => {
  const hub = await Hub.with(adopted(GATED));
  const pull = hub.pull('code', { 'a.js': '1\n' });
  hub.github.review(pull, 'reviewer');
  hub.merge(pull);
  const push = hub.push();
  const deploy = () =>
    hub.run(event, event === 'push' ? push : {}, { sha: push.after, ref, inputs: { action: 'deploy' } });
  expect((await deploy()).errors).toEqual(['approval-gate']);
  hub.github.review(pull, 'second');
  expect((await deploy()).status).toBe(0);
  expect(hub.github.verdicts.map(({ context }) => context)).toEqual(['governance/deploy', 'governance/deploy']);
});

test.each([
  ['an approved one passes', 'reviewer', '', 0],
  ['with allow_author, an unapproved one fails', undefined, ', allow_author: true', 1],
])('a deploy that runs before its merge is linked asks again: %s', async (_, reviewer, more, status) => {
  const hub = await Hub.with(adopted(`governance: { approval: { required_for: [deploy]${more} } }`));
  const pull = hub.pull('code', { 'a.js': '1\n' });
  if (reviewer) hub.github.review(pull, reviewer);
  hub.merge(pull);
  hub.github.lateLinks = 1;
  expect((await hub.run('push', hub.push(), { inputs: { action: 'deploy' } })).status).toBe(status);
});

test('a deploy from a branch is judged by the policy of the default branch', async () => {
  const hub = await Hub.with(adopted(GATED));
  hub.dev.branch('side', { [POLICY]: '# Nothing.\n' });
  const { after: sha, ref } = hub.push({ 'a.js': '1\n' }, 'side');
  expect((await hub.run('workflow_dispatch', {}, { sha, ref, inputs: { action: 'deploy' } })).errors).toContain(
    'approval-gate',
  );
});
