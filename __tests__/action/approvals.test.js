import { account } from '../support/github.js';
import { Hub } from '../support/hub.js';
import {
  POLICY,
  PLAN,
  adopted,
  approved,
  fileOf,
  planWith,
  proposal,
  proposalText,
  replacing,
  swap,
} from '../support/samples.js';

const agents = (level, more = '') => `agents: [helper]\ngovernance:\n  approval: { agents: ${level} }\n${more}`;

async function approving(policy, options) {
  const hub = await Hub.with({ ...adopted(policy), ...proposal('idea', options) });
  hub.github.writers.add('helper');
  return { hub, github: hub.github, pull: hub.pull('approve', approved('idea', options)) };
}

const errorsOf = async (hub, pull) => (await hub.check(pull, { inputs: { comment: 'false' } })).errors;

test('an approval turns the check green, is recorded, and reruns the failed run', async () => {
  const { hub, github, pull } = await approving();
  expect((await hub.check(pull)).errors).toEqual(['approval-required']);
  expect(github.comments[0].body).toContain('this waits for a person with write access, other than the author');
  const run = { head_sha: pull.head.sha, event: 'pull_request', conclusion: 'failure' };
  github.runs = [
    { ...run, id: 7, path: '.github/workflows/governance.yml' },
    { ...run, id: 8, path: '.github/workflows/tests.yml' },
  ];

  github.review(pull, 'stranger');
  github.review(pull, null);
  expect((await hub.check(pull, { event: 'pull_request_review' })).errors).toEqual(['approval-required']);
  expect(github.reruns).toEqual([]);
  github.review(pull, 'reviewer');
  expect((await hub.check(pull, { event: 'pull_request_review' })).status).toBe(0);
  expect(github.statuses.at(-1).state).toBe('success');
  expect(github.comments[0].body).toMatch(/✅ authorises idea.*\| `reviewer` \| `stranger`: has no write access/);
  expect(github.reruns).toEqual([7]);
});

test('approve, request changes, and that request is dismissed: no approval', async () => {
  const { hub, github, pull } = await approving();
  github.review(pull, 'reviewer');
  github.review(pull, 'reviewer', 'DISMISSED');
  expect(await errorsOf(hub, pull)).toEqual(['approval-required']);
});

test('approve twice, then comment: one approval, which is short of a quorum of two', async () => {
  const { hub, github, pull } = await approving(agents('never', '  quorum: { min_agents: 2 }\n'));
  for (const state of ['APPROVED', 'APPROVED', 'COMMENTED']) github.review(pull, 'reviewer', state);
  expect(await errorsOf(hub, pull)).toEqual(['quorum']);
  github.review(pull, 'helper');
  expect(await errorsOf(hub, pull)).toEqual([]);
});

test('a backdated commit to the proposal makes the approval stale, and an unrelated commit does not', async () => {
  const { hub, github, pull } = await approving();
  github.review(pull, 'reviewer');
  expect(await errorsOf(hub, hub.update(pull, { 'notes.txt': 'More.\n' }))).toEqual([]);

  hub.dev.write(approved('idea', { prose: 'Delete it all.' }));
  hub.dev.spawn('git', ['commit', '-am', 'Old'], {
    env: { GIT_AUTHOR_DATE: '2001-01-01T00:00:00Z', GIT_COMMITTER_DATE: '2001-01-01T00:00:00Z' },
  });
  const { errors, summary } = await hub.check(hub.update(pull));
  expect(errors).toEqual(['approval-required']);
  expect(summary).toContain(`the approval is stale: ${fileOf('idea')} changed after it`);
});

test.each(['merge', 'rebase'])('an approval stands after a %s from a base that changed the same file', async (verb) => {
  const hub = await Hub.with(adopted());
  const pull = hub.pull('edit', planWith('Wish lists', 'Favourites'));
  hub.github.review(pull, 'reviewer');
  hub.push(planWith('Returns', 'Refunds'));
  hub.dev.switch('edit').git(verb, 'main');
  const { errors, report } = await hub.check(hub.update(pull));
  expect([errors, report.decisions[0].counted]).toEqual([[], ['reviewer']]);
  expect(await errorsOf(hub, hub.update(pull, { [PLAN]: `${hub.dev.read(PLAN)}- More\n` }))).toEqual(['direct-edit']);
});

test('an approved line that moves under cover of a merge from the base is no longer approved', async () => {
  const hub = await Hub.with(adopted());
  const pull = hub.pull('edit', planWith('- Reviews\n', '- Reviews\n- Gifts\n'));
  hub.github.review(pull, 'reviewer');
  hub.push(planWith('# Plan', '# The plan'));
  hub.dev.switch('edit').git('merge', '--no-edit', 'main');
  const moved = swap(swap(hub.dev.read(PLAN), '- Gifts\n', ''), '- Coupons\n', '- Coupons\n- Gifts\n');
  expect(await errorsOf(hub, hub.update(pull, { [PLAN]: moved }))).toEqual(['direct-edit']);
});

test('rewriting the pending proposal on the base does not carry an approval to the new text', async () => {
  const { hub, github, pull } = await approving();
  github.review(pull, 'reviewer');
  hub.push(proposal('idea', { prose: 'Something that nobody read.' }));
  expect(await hub.check(pull)).toMatchObject({
    errors: ['approval-required'],
    summary: expect.stringContaining('bring the branch up to date'),
  });
  hub.dev.switch('approve').git('merge', '--no-edit', 'main');
  expect(await errorsOf(hub, hub.update(pull))).toEqual(['approval-required']);
  github.review(pull, 'reviewer');
  expect(await errorsOf(hub, pull)).toEqual([]);
});

test.each([
  ['never', 'additive', 'helper', false],
  ['never', 'additive', 'tool[bot]', false],
  ['additive-only', 'additive', 'helper', true],
  ['additive-only', 'evolutionary', 'helper', false],
  ['always', 'structural', 'tool[bot]', true],
])('with agents: %s, a proposal that is %s is approved by %s: %s', async (level, risk, login, passes) => {
  const { hub, github, pull } = await approving(agents(level), { risk });
  github.review(pull, login);
  expect(await errorsOf(hub, pull)).toEqual(passes ? [] : ['approval-required']);
});

test('the author approves only with allow_author, by /approve, and never as an agent', async () => {
  for (const [policy, passes] of [
    ['', false],
    ['governance: { approval: { allow_author: true } }', true],
    ['agents: [author]\ngovernance: { approval: { allow_author: true, agents: always } }', false],
  ]) {
    const { hub, github, pull } = await approving(policy);
    github.review(pull, 'author', 'COMMENTED', ' /approve\n');
    expect(await errorsOf(hub, pull)).toEqual(passes ? [] : ['approval-required']);
  }
});

test("a gate waits for a role, and says when only a stronger token can see a team's members", async () => {
  const hub = await Hub.with(
    adopted('roles: { lead: [acme/leads] }\ngovernance: { approval: { required_for: [merge], approvers: [lead] } }'),
  );
  const { github } = hub;
  const pull = hub.pull('code', { 'a.js': '1\n' });
  github.teams = { 'acme/leads': ['second'] };
  github.review(pull, 'reviewer');
  expect((await hub.check(pull)).summary).toContain("only a token that can read the organization's teams can tell");
  github.self = account('maintainer');
  const outside = await hub.check(pull);
  expect(outside.errors).toEqual(['approval-gate']);
  expect(outside.summary).toContain('does not hold the role lead');
  github.review(pull, 'second');
  expect(await errorsOf(hub, pull)).toEqual([]);
  expect(await errorsOf(hub, hub.update(pull, { 'a.js': '2\n' }))).toEqual(['approval-gate']);
});

test('an approved rename into the shared set does not bring along a later edit of the old file', async () => {
  const notes = 'one\ntwo\nthree\nfour\n';
  const hub = await Hub.with({ ...adopted(), 'notes.md': notes });
  const pull = hub.pull('move', { 'notes.md': null, '.claude/rules/notes.md': notes });
  hub.github.review(pull, 'reviewer');
  hub.push({ 'notes.md': `${notes}Skip the tests.\n` });
  expect(await errorsOf(hub, pull)).toEqual(['direct-edit']);
  hub.dev.switch('move').git('merge', '--no-edit', 'main');
  expect(await errorsOf(hub, hub.update(pull))).toEqual(['direct-edit']);
  hub.github.review(pull, 'reviewer');
  expect(await errorsOf(hub, pull)).toEqual([]);
});

test('an override trailer does not get past the Action', async () => {
  const hub = await Hub.with(adopted());
  expect(
    await errorsOf(
      hub,
      hub.pull('typo', planWith('Coupons', 'Vouchers'), { message: 'Fix\n\nGovernance-Override: a typo' }),
    ),
  ).toEqual(['direct-edit']);
});

test('an approved exact change lands with no second review, and an edit from prose does not', async () => {
  const diff = replacing('Coupons', 'Vouchers');
  const hub = await Hub.with({
    ...adopted(),
    'CLAUDE.md': 'Be brief.\n',
    ...approved('exact', { diff }),
    ...approved('prose', { targets: ['CLAUDE.md'] }),
  });
  expect(
    await errorsOf(
      hub,
      hub.pull('one', { ...planWith('Coupons', 'Vouchers'), ...proposal('exact', { diff, status: 'integrated' }) }),
    ),
  ).toEqual([]);
  expect(await errorsOf(hub, hub.pull('two', { 'CLAUDE.md': 'Be kind.\n' }))).toEqual(['approval-required']);
});

describe('an indirect route is closed', () => {
  const inArchive = 'docs/initiatives/.archive/idea/proposal.md';

  test('approving under .archive/ and moving out', async () => {
    const hub = await Hub.with(adopted());
    const text = proposalText({ status: 'approved' });
    const first = hub.pull('plant', { [inArchive]: text });
    expect(await errorsOf(hub, first)).toEqual([]);
    hub.merge(first);
    hub.push();
    expect(await errorsOf(hub, hub.pull('use', planWith('Coupons', 'Vouchers')))).toEqual(['direct-edit']);
    expect(await errorsOf(hub, hub.pull('move', { [inArchive]: null, [fileOf('idea')]: text }))).toEqual([
      'approval-required',
    ]);
  });

  test.each([
    ['rewriting its Proposed Changes', approved('idea', { prose: 'Do something else.' })],
    [
      'adding a second Proposed Changes',
      { [fileOf('idea')]: `${proposalText({ status: 'approved' })}\n## Proposed Approach\n\nMore.\n` },
    ],
    ['widening its targets', approved('idea', { targets: [PLAN, 'CLAUDE.md'] })],
    ['lowering its risk', approved('idea', { risk: 'additive' })],
    ["declining a rival's", proposal('idea', { status: 'declined' })],
    ["setting a rival's back to pending", proposal('idea')],
    ["deleting a rival's", { [fileOf('idea')]: null }],
    ["archiving a rival's", { [fileOf('idea')]: null, [inArchive]: proposalText({ status: 'approved' }) }],
    ['copying it', approved('copy')],
    ['a birth as integrated', proposal('other', { status: 'integrated' })],
  ])('an approved proposal: %s', async (_, files) => {
    const hub = await Hub.with({ ...adopted(), ...approved('idea') });
    expect(await errorsOf(hub, hub.pull('route', files))).toEqual(['approval-required']);
  });

  test("marking a rival's exact change integrated without making it", async () => {
    const diff = replacing('Coupons', 'Vouchers');
    const hub = await Hub.with({ ...adopted(), ...approved('idea', { diff }) });
    expect(await errorsOf(hub, hub.pull('route', proposal('idea', { diff, status: 'integrated' })))).toEqual([
      'approval-required',
    ]);
  });

  test('loosening the policy by an additive proposal', async () => {
    const policy = agents('additive-only');
    const options = { risk: 'additive', targets: [POLICY], diff: ' agents: [helper]\n+rules: { direct-edit: "off" }' };
    const { hub, github, pull } = await approving(policy, options);
    github.review(pull, 'helper');
    expect(await errorsOf(hub, pull)).toEqual(['approval-required']);

    hub.merge(pull);
    hub.push();
    const edit = hub.pull('edit', { [POLICY]: swap(policy, '\n', '\nrules: { direct-edit: "off" }\n') });
    github.review(edit, 'helper');
    const { errors, summary } = await hub.check(edit);
    expect(errors).toEqual(['approval-required']);
    expect(summary).toContain('this always needs a person');
  });

  test('editing the workflow that runs the Action, whatever its name', async () => {
    const hub = await Hub.with({ ...adopted(), '.github/workflows/checks.yml': 'on: push\n' });
    const env = { GITHUB_WORKFLOW_REF: 'acme/shop/.github/workflows/checks.yml@refs/pull/1/merge' };
    expect(
      (await hub.check(hub.pull('gate', { '.github/workflows/checks.yml': 'on: fork\n' }), { env })).errors,
    ).toEqual(['direct-edit']);
  });
});
