import { Hub } from '../support/hub.js';
import { CLI, Repo, summary } from '../support/repo.js';
import {
  PLAN,
  PLAN_TEXT,
  POLICY,
  adopted,
  approved,
  documentText,
  fileOf,
  planWith,
  proposal,
  replacing,
} from '../support/samples.js';

const edit = planWith('Coupons', 'Vouchers');

/** Adds commits or branches in one process. Each entry is [ref, parent, path, text]. */
function importCommits(repo, entries) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = entries.map(
    ([ref, parent, file, text]) =>
      `commit ${ref}\ncommitter t <t@example.invalid> 1790000000 +0000\n${data('Work')}${parent ? `from ${parent}\n` : ''}M 100644 inline ${file}\n${data(text)}`,
  );
  expect(repo.spawn('git', ['fast-import', '--quiet'], { input: stream.join('') }).stderr).toBe('');
}

describe('the diff', () => {
  test('of 3,001 files has its shared one found, and a rename fires on the old name', async () => {
    const hub = await Hub.with({ ...adopted(), '.claude/rules/규칙 "a".md': 'One.\n' });
    const many = Object.fromEntries(Array.from({ length: 3000 }, (_, index) => [`a/${index}.txt`, `${index}\n`]));
    const { report } = await hub.check(
      hub.pull('big', { ...many, [PLAN]: null, 'notes/plan.md': PLAN_TEXT, '.claude/rules/규칙 "a".md': 'Two.\n' }),
    );
    expect(report.findings.map(({ rule, path }) => [rule, path])).toEqual([
      ['direct-edit', '.claude/rules/규칙 "a".md'],
      ['direct-edit', PLAN],
    ]);
    expect(hub.github.reviewComments).toMatchObject([{ path: '.claude/rules/규칙 "a".md', line: 1 }]);
  });

  test("holds only the pull request's own files when the base is 200 commits ahead", async () => {
    const hub = await Hub.with(adopted());
    const pull = hub.pull('old', { 'a.js': '1\n' });
    importCommits(
      hub.origin,
      Array.from({ length: 200 }, (_, index) => [
        'refs/heads/main',
        index === 0 && 'refs/heads/main^0',
        PLAN,
        `${index}\n`,
      ]),
    );
    const { status, report } = await hub.check(pull);
    expect([status, report.change.files, report.findings]).toEqual([0, 1, []]);
  });

  test('is that of the pull request as it is now, not as an old payload has it', async () => {
    const hub = await Hub.with(adopted());
    const pull = hub.pull('moving', { 'a.js': '1\n' });
    const old = structuredClone(pull);
    hub.update(pull, edit);
    expect((await hub.check(old)).errors).toEqual(['direct-edit']);
    expect(hub.github.verdicts[0].sha).toBe(pull.head.sha);
  });
});

describe('other pull requests', () => {
  /** A slow search has the pull request read a second time, which depends on the machine. */
  const counted = ({ github: { requests } }) =>
    requests.length - requests.filter((line) => /^GET .*pulls\/\d+$/.test(line)).slice(1).length;

  test('that target one file each show the group, and never cause an error', async () => {
    const hub = await Hub.with(adopted('rules: { proposal-conflict: error }'));
    const one = hub.pull('one', proposal('one', { diff: replacing('Coupons', 'Vouchers') }));
    const two = hub.pull('two', approved('two', { diff: replacing('Coupons', 'Discounts') }), { author: 'stranger' });
    const first = await hub.check(one);
    expect(summary(first.report)).toEqual(['proposal-conflict:warning']);
    expect(first.report.findings[0].message).toContain('one conflicts with two (#2)');
    expect(hub.github.reviewComments[0].body).toContain(`/blob/${two.head.sha}/${fileOf('two')}`);
    expect((await hub.check(two)).report.groups[0].proposals.map(({ source }) => source?.pullRequest)).toEqual([
      1,
      undefined,
    ]);
  });

  test('that start one slug collide, unless one is stacked on the other', async () => {
    const hub = await Hub.with(adopted());
    const one = hub.pull('one', proposal('same', { targets: ['a.md'] }));
    hub.dev.branch('stacked', proposal('same', { targets: ['a.md'], prose: 'Refined.' }));
    hub.update(hub.github.openPull({ branch: 'stacked', sha: hub.head }));
    expect((await hub.check(one)).report.findings).toEqual([]);
    hub.pull('apart', proposal('same', { targets: ['b.md'] }));
    expect((await hub.check(one)).report.findings).toMatchObject([
      { rule: 'proposal-conflict', message: expect.stringContaining('under the slug "same"') },
    ]);
  });

  test('cost a new or an approved proposal at most 15 requests with over 200 open, collisions included', async () => {
    const hub = await Hub.with({ ...adopted(), ...proposal('mine', { diff: replacing('Coupons', 'Vouchers') }) });
    const others = Array.from({ length: 200 }, (_, index) => {
      const [[file, text]] = Object.entries(
        proposal(
          `idea-${index}`,
          index === 150 ? { diff: replacing('Coupons', 'Offers') } : { targets: [`src/${index}.js`] },
        ),
      );
      return [
        `refs/pull/${hub.github.openPull({ branch: `b${index}`, sha: 'f'.repeat(40) }).number}/head`,
        'refs/heads/main^0',
        file,
        text,
      ];
    });
    importCommits(hub.origin, others.slice(1));
    const pull = hub.pull('mine', approved('mine', { diff: replacing('Coupons', 'Vouchers') }));
    pull.updated_at = new Date().toISOString();
    hub.github.review(pull, 'reviewer');
    const { report } = await hub.check(pull, { event: 'pull_request_review' });
    expect(hub.github.requests.filter((line) => /pulls$|graphql|branches/.test(line))).toHaveLength(2);
    expect(report.findings.map(({ message }) => message)).toEqual([
      expect.stringContaining('idea-150 (#151)'),
      expect.stringContaining('#1 could not be fetched'),
    ]);
    expect(counted(hub)).toBeLessThanOrEqual(15);

    hub.pull('rival', { 'a.js': 'theirs\n' });
    const usual = hub.pull('usual', {
      ...proposal('usual', { diff: replacing('Coupons', 'Deals') }),
      'a.js': 'ours\n',
    });
    usual.updated_at = new Date().toISOString();
    hub.github.requests = [];
    expect((await hub.check(usual)).report.collisions.order).toHaveLength(2);
    expect(hub.github.requests).toContain(`POST /repos/acme/shop/pulls/${usual.number}/reviews`);
    expect(counted(hub)).toBeLessThanOrEqual(15);
  });

  test('once landed make a proposal on the same section stale, in a depth-1 checkout', async () => {
    const hub = await Hub.with(adopted());
    const pull = hub.pull('second', proposal('second', { targets: [`${PLAN}#Now`] }));
    const { after } = hub.push(edit);
    expect((await hub.check(pull)).report.findings).toMatchObject([
      { rule: 'proposal-stale', message: expect.stringContaining(after.slice(0, 7)) },
    ]);
  });
});

test("a second pull request, into its author's own branch, does not give the first a pass", async () => {
  const hub = await Hub.with(adopted());
  hub.dev.branch('lax');
  hub.push({ [POLICY]: 'rules: { direct-edit: "off" }\n' }, 'lax');
  const first = hub.pull('edit', edit);
  hub.dev.branch('twin');
  const twin = hub.update(hub.github.openPull({ branch: 'twin', sha: first.head.sha, base: 'lax' }));
  const { status, summary: text } = await hub.check(twin);
  expect([status, hub.github.verdicts.map(({ state }) => state)]).toEqual([0, ['failure']]);
  expect(text).toContain('this commit is also the head of #1 into `main`');
});

test('a pass into the default branch does not pass the same commit into a release branch', async () => {
  const hub = await Hub.with(adopted());
  hub.dev.branch('release');
  hub.push({ [POLICY]: 'shared: [a.js]\n' }, 'release');
  const first = hub.pull('fix', { 'a.js': '1\n' });
  hub.dev.branch('backport');
  const twin = hub.update(hub.github.openPull({ branch: 'backport', sha: first.head.sha, base: 'release' }));
  await hub.check(twin);
  await hub.check(first);
  expect(hub.github.verdicts.map(({ state }) => state)).toEqual(['failure', 'failure']);
  twin.state = 'closed';
  await hub.check(first);
  expect(hub.github.stateOf(first.head.sha)).toBe('success');
});

test('workflow_run guards the workflow that set it off', async () => {
  const hub = await Hub.with({ ...adopted(), '.github/workflows/start.yml': 'on: pull_request\n' });
  const sha = hub.head;
  const pull = hub.pull('quiet', { '.github/workflows/start.yml': 'on: fork\n' });
  const workflow_run = { head_sha: pull.head.sha, path: '.github/workflows/start.yml' };
  expect((await hub.run('workflow_run', { workflow_run }, { sha })).errors).toEqual(['direct-edit']);
});

test("workflow_run does not pass a fork's pull request whose approval is dismissed after the list was read", async () => {
  const hub = await Hub.with(adopted());
  const { github, head: sha } = hub;
  const pull = hub.pull('fork', edit, { author: 'stranger' });
  const approval = github.review(pull, 'reviewer');
  github.sabotage = (line) => line.endsWith('/graphql') && { after: () => github.dismiss(approval) };
  const workflow_run = { head_sha: pull.head.sha, head_branch: 'fork', event: 'pull_request_review' };
  await hub.run('workflow_run', { workflow_run }, { sha });
  expect(github.verdicts).toMatchObject([{ sha: pull.head.sha, state: 'failure' }]);
});

test('a merge queue for a release branch has that branch as its base, and gets its status', async () => {
  const hub = await Hub.with(adopted());
  hub.dev.branch('release');
  const { after: base_sha } = hub.push({ 'CLAUDE.md': 'Release rules.\n' }, 'release');
  const pull = hub.pull('fix', edit, { base: 'release' });
  hub.dev.switch('release').branch('queue').git('merge', '--no-ff', '--no-edit', 'fix');
  const { after: head_sha } = hub.push(undefined, 'queue');
  const merge_group = {
    head_sha,
    base_sha,
    base_ref: 'refs/heads/release',
    head_ref: `refs/heads/gh-readonly-queue/release/pr-1-${base_sha}`,
  };
  const run = () => hub.run('merge_group', { merge_group }, { sha: head_sha });

  expect((await run()).report.findings.map(({ path }) => path)).toEqual([PLAN]);
  hub.github.review(pull, 'reviewer');
  expect((await run()).status).toBe(0);
  expect(hub.github.verdicts.map(({ sha, state }) => [sha, state])).toEqual([
    [head_sha, 'failure'],
    [head_sha, 'success'],
  ]);
  expect(hub.github.comments).toEqual([]);
});

test("workflow_run comments on a fork's pull request from the default branch, under Enterprise Server's address", async () => {
  const hub = await Hub.with(adopted());
  const sha = hub.head;
  const pull = hub.pull('fork', edit, { author: 'stranger' });
  const workflow_run = { head_sha: pull.head.sha, event: 'pull_request', pull_requests: [] };
  const { errors } = await hub.run(
    'workflow_run',
    { workflow_run },
    { sha, env: { GITHUB_API_URL: `${hub.github.url}/api/v3` } },
  );
  expect(errors).toEqual(['direct-edit']);
  expect(hub.github.verdicts).toMatchObject([{ sha: pull.head.sha, state: 'failure' }]);
  expect(hub.github.comments).toHaveLength(1);
  expect(hub.github.requests.every((line) => / \/api\/(v3\/|graphql$)/.test(line))).toBe(true);
});

test('schedule puts the whole queue in the job summary, open pull requests included', async () => {
  const hub = await Hub.with({ ...adopted(), ...proposal('landed') });
  const sha = hub.head;
  hub.pull('open', proposal('waiting', { targets: [`${PLAN} # (remove)`] }));
  const { status, summary: text } = await hub.run('schedule', {}, { sha });
  expect([status, hub.github.statuses]).toEqual([0, []]);
  expect(text).toMatch(/2 open proposals \(1 from elsewhere\)[^]*What to do[^]*`waiting`.*\(#1\)/);
});

test('a broken policy on the base gives no verdict, unless the change repairs it', async () => {
  const hub = await Hub.with(adopted('shared: [notes/**]\n'));
  hub.push({ [POLICY]: 'sharde: [notes/**]\n' });
  const { status, stdout, outputs } = await hub.check(hub.pull('code', { 'a.js': '1\n' }));
  expect([status, outputs.verdict, hub.github.verdicts[0].state]).toEqual([2, 'fail', 'error']);
  expect(stdout).toMatch(/governance.yml:1: Unknown key "sharde". The nearest known key is "shared"/);
  const { report } = await hub.check(hub.pull('repair', { [POLICY]: '# Nothing.\n', 'notes/a.md': 'A.\n' }));
  expect(report.findings.map(({ path }) => path)).toEqual([POLICY, 'notes/a.md']);
});

test('with no checkout it says which step is missing', async () => {
  const hub = await Hub.with({});
  const { status, stdout } = await hub.check(hub.pull('code', { 'a.js': '1\n' }), { workspace: new Repo() });
  expect([status, stdout]).toEqual([2, expect.stringContaining('actions/checkout')]);
});

test('the command line, pre-push and the Action give the same findings, approvals aside', async () => {
  const hub = await Hub.with({
    ...adopted(),
    'GOVERNANCE.md': documentText(),
    ...approved('rival', { diff: replacing('Coupons', 'Vouchers') }),
    ...proposal('reader', { targets: [`${PLAN}#Later`], needs: ['gone'] }),
    ...proposal('gone', { targets: ['a.md'] }),
  });
  const pull = hub.pull('work', {
    ...planWith('Returns', 'Refunds'),
    'GOVERNANCE.md': documentText({ sharpen: '' }),
    ...approved('mine', { diff: replacing('Coupons', 'Offers'), risk: 'additive' }),
    ...proposal('gone', { targets: ['a.md'], status: 'declined' }),
  });
  hub.push({ 'b.js': '1\n' });
  hub.dev.switch('work');
  const input = `refs/heads/work ${pull.head.sha} refs/heads/work ${'0'.repeat(40)}\n`;
  const hook = JSON.parse(
    hub.dev.spawn(process.execPath, [CLI, 'hook', 'pre-push', 'origin', '--format', 'json'], { input }).stdout,
  );
  const [cli, ...others] = [hub.dev.json('check'), hook.results[0].report, (await hub.check(pull)).report].map(
    ({ findings }) =>
      findings
        .filter(({ rule }) => rule !== 'approval-required')
        .map(({ rule, severity, path, line, message, fingerprint }) => ({
          rule,
          severity,
          path,
          line,
          message,
          fingerprint,
        })),
  );
  expect(new Set(cli.map(({ rule }) => rule)).size).toBeGreaterThanOrEqual(7);
  expect(others).toEqual([cli, cli]);
});
