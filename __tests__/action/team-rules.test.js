import { Hub } from '../support/hub.js';
import { Repo } from '../support/repo.js';

const POLICY = '.github/governance.yml';
const NEEDS_DBA = '{ when: { paths: db }, require: { approval: dba } }';
const withRule = (rule, dba = '[second]', files = {}) =>
  Hub.with({ [POLICY]: `roles: { dba: ${dba} }\nrules:\n  ours: ${rule}\n`, ...files });
const errorsOf = async (hub, pull, options) =>
  (await hub.check(pull, { inputs: { comment: 'false' }, ...options })).errors;

test("a role's approval lasts while the files that the rule picked stay as reviewed", async () => {
  const hub = await withRule(NEEDS_DBA);
  const { github } = hub;
  const pull = hub.pull('work', { 'db/a.sql': '1\n', [POLICY]: null });
  github.review(pull, 'reviewer');
  expect((await hub.check(pull)).errors).toEqual(['ours']);
  expect(github.comments[0].body).toMatch(/this waits for a person with the role dba[^]*does not hold the role dba/);
  hub.update(pull, { [POLICY]: hub.dev.git('show', `main:${POLICY}`) + '\n' });
  github.review(pull, 'second');
  expect(await errorsOf(hub, hub.update(pull, { 'src/a.ts': '1\n' }))).toEqual([]);
  const { report } = await hub.check(hub.update(pull, { 'db/b.sql': '1\n' }));
  expect(report.findings).toMatchObject([{ rule: 'ours', message: expect.stringContaining('stale: db/b.sql') }]);
});

test('a count needs that many members of a team that only the rule names, and a retarget ends them', async () => {
  const hub = await withRule('{ require: { approval: { from: dba, count: 2 } } }', '[acme/dba]');
  const { github } = hub;
  const pull = hub.pull('work', { 'db/a.sql': '1\n' });
  github.teams['acme/dba'] = ['author', 'reviewer', 'second'];
  github.review(pull, 'reviewer');
  expect((await hub.check(pull)).report.findings[0].message).toContain(
    "a token that can read the organization's teams",
  );
  github.self = { login: 'owner', type: 'User' };
  expect((await hub.check(pull)).report.decisions[0].needed).toContain('1 more approval');
  github.review(pull, 'second');
  expect(await errorsOf(hub, pull)).toEqual([]);
  for (const base of ['other', 'main']) github.retarget(pull, base);
  expect(await errorsOf(hub, pull)).toEqual(['ours']);
});

test('in a stack, the layer that changes the files needs the approval', async () => {
  const hub = await withRule(NEEDS_DBA);
  const lower = hub.pull('lower', { 'db/a.sql': '1\n' });
  const upper = hub.pull('upper', { 'src/a.ts': '1\n' }, { base: 'lower' });
  hub.github.stack(lower, upper);
  hub.github.review(upper, 'second');
  expect(await errorsOf(hub, upper)).toEqual(['ours']);
  hub.github.review(lower, 'second');
  expect(await errorsOf(hub, upper)).toEqual([]);
});

describe('the last look', () => {
  async function changing(rule, change) {
    const hub = await withRule(rule);
    const pull = hub.pull('work', { 'a.ts': '1\n' });
    hub.github.sabotage = (line) => void (line.endsWith('/pulls/1') && change(pull));
    const { status } = await hub.check(pull);
    return [status, hub.github.verdicts.map(({ state }) => state)];
  }

  test.each([
    ['title: WIP', { title: 'WIP' }],
    ['body: WIP', { body: 'WIP' }],
    ['label: hold', { labels: [{ name: 'Hold' }] }],
    ['draft: true', { draft: true }],
  ])('sees %s', async (condition, edit) => {
    expect(await changing(`{ forbid: { ${condition} } }`, (pull) => Object.assign(pull, edit))).toEqual([
      1,
      ['failure'],
    ]);
  });

  test('passes over what no rule has read', async () => {
    expect(await changing('{ forbid: { label: hold } }', (pull) => (pull.body += 'more'))).toEqual([0, ['success']]);
  });
});

test("a warning gets its comment on the line, and the runner's environment marks nobody", async () => {
  const hub = await withRule('{ severity: warning, forbid: [{ content: TODO }, { by: agent }], message: "@all <b>" }');
  const { status, report } = await hub.check(hub.pull('work', { 'a.ts': '1\nTODO\n' }), { env: { CLAUDECODE: '1' } });
  expect([status, report.findings.length]).toEqual([0, 1]);
  expect(hub.github.reviewComments).toMatchObject([
    { path: 'a.ts', line: 2, body: expect.not.stringMatching(/@all|<b>/) },
  ]);
});

test("what has landed is judged with its pull request, without GitHub's own merge commit, and not for a deploy", async () => {
  const hub = await withRule("{ forbid: { any_commit: '^Merge' }, require: { label: ok } }");
  hub.merge(hub.pull('work', { 'a.ts': '1\n' }, { labels: ['ok'] }), 'merge');
  expect((await hub.run('push', hub.push())).errors).toEqual([]);
  const direct = hub.push({ 'b.ts': '1\n' });
  expect((await hub.run('push', direct)).report.findings[0].message).toContain('pushed with no pull request');
  expect((await hub.run('push', direct, { inputs: { action: 'deploy' } })).errors).toEqual([]);
});

test("an agent's account is held to its paths until a person approves", async () => {
  const document = "---\nagents:\n  triage: { paths: [support], login: 'app[bot]' }\n---\n";
  const hub = await withRule('{ forbid: { paths: none } }', undefined, { 'GOVERNANCE.md': document });
  const pull = hub.pull('work', { 'billing/a.ts': '1\n' }, { author: 'app[bot]' });
  expect(await errorsOf(hub, pull)).toEqual(['outside-authority']);
  hub.github.review(pull, 'reviewer');
  expect(await errorsOf(hub, pull)).toEqual([]);
});

test('the scheduled run says when the pinned copy is behind, or may be', async () => {
  const source = Repo.with({ [POLICY]: 'agents: [a]\n' });
  const text = `extends: { repository: 'file://${source.dir}', ref: main }\n`;
  const adopter = Repo.with({ [POLICY]: text });
  adopter.run(['init', '--yes', '--update']);
  const copy = '.github/governance/extends.yml';
  const hub = await Hub.with({ [POLICY]: text, [copy]: adopter.read(copy) });
  const scheduled = () => hub.run('schedule', {}, { sha: hub.head });
  expect((await scheduled()).summary).not.toContain('behind');
  source.commit({ [POLICY]: 'agents: [b]\n' });
  expect(await scheduled()).toMatchObject({ status: 0, summary: expect.stringContaining('extends.yml is behind') });
  source.write({ '.git': null });
  expect(await scheduled()).toMatchObject({ status: 0, summary: expect.stringContaining('may be behind') });
});
