import { Hub } from '../support/hub.js';
import { POLICY, adopted, approved, replacing } from '../support/samples.js';

/** Queues pull requests as GitHub does, and gives the payload for the last. */
function enqueue(hub, pulls, method, { branches }) {
  const { dev } = hub;
  dev.switch('main').git('switch', '--quiet', '--detach');
  const groups = pulls.map(({ number, head }) => {
    const base_sha = hub.head;
    if (method === 'merge') dev.git('merge', '--no-ff', '--no-edit', head.sha);
    if (method === 'rebase') dev.git('cherry-pick', '-x', `main..${head.sha}`);
    if (method === 'squash') dev.git('merge', '--squash', head.sha);
    if (method === 'squash') dev.commit({}, `Work (#${number})`);
    const head_ref = `refs/heads/gh-readonly-queue/main/pr-${number}-${base_sha}`;
    return { base_sha, base_ref: 'refs/heads/main', head_sha: hub.head, head_ref };
  });
  const pushed = branches ? groups : groups.slice(-1);
  dev.git('push', '--quiet', 'origin', ...pushed.map(({ head_sha, head_ref }) => `${head_sha}:${head_ref}`));
  return groups.at(-1);
}

const run = (hub, merge_group) => hub.run('merge_group', { merge_group }, { sha: merge_group.head_sha });

test('of three entries the second approves a conflicting proposal, and the head fails', async () => {
  const hub = await Hub.with(adopted());
  const pulls = [
    hub.pull('one', approved('one', { diff: replacing('Coupons', 'Vouchers') })),
    hub.pull('two', approved('two', { diff: replacing('Coupons', 'Offers') })),
    hub.pull('three', { 'a.js': '1\n' }),
  ];
  for (const pull of pulls) hub.github.review(pull, 'reviewer');
  const group = enqueue(hub, pulls, 'merge', { branches: true });
  const { errors, summary } = await run(hub, group);
  expect([errors, hub.github.stateOf(group.head_sha)]).toEqual([['conflicting-approval'], 'failure']);
  expect(summary).toContain('The errors are in #2.');
});

test.each([
  ['rebase', true],
  ['squash', false],
  ['merge', false],
])('each entry of a queue by %s has its own reviews (with its branches: %s)', async (method, branches) => {
  const hub = await Hub.with(adopted());
  const first = hub.update(hub.pull('one', { 'AGENTS.md': 'One.\n' }), { 'a.js': '1\n' });
  const second = hub.pull('two', { 'CLAUDE.md': 'Two.\n' });
  hub.github.review(second, 'reviewer');
  const group = enqueue(hub, [first, second], method, { branches });
  expect((await run(hub, group)).report.findings.map(({ path }) => path)).toEqual(['AGENTS.md']);
  hub.github.review(first, 'second');
  expect((await run(hub, group)).status).toBe(0);
});

test("a team's rule holds each entry to its own pull request's reviews and title", async () => {
  const rules = `
roles: { dba: [second] }
rules:
  dba: { when: { paths: db }, require: { approval: dba } }
  unfinished: { forbid: { title: WIP } }
`;
  const hub = await Hub.with({ [POLICY]: rules });
  const pulls = [hub.pull('one', { 'db/a.sql': '1\n' }), hub.pull('two', { 'a.js': '1\n' })];
  pulls[0].title = 'WIP: tables';
  hub.github.review(pulls[1], 'second');
  const group = enqueue(hub, pulls, 'squash', { branches: true });
  expect((await run(hub, group)).errors.sort()).toEqual(['dba', 'unfinished']);
  pulls[0].title = 'Tables';
  hub.github.review(pulls[0], 'second');
  expect((await run(hub, group)).status).toBe(0);
});
