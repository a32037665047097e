import fs from 'node:fs';
import { passes, refuses, shell } from '../guard/support.js';
import { connect } from '../mcp/client.js';
import { Repo, summary } from '../support/repo.js';
import { adopted, approved, fileOf, home, proposal, proposalText, replacing, swap } from '../support/samples.js';
import { WORKFLOW, commandIn, expectRefusal, ok } from './support.js';

const repoOf = (...files) => Repo.with(Object.assign(adopted(), ...files)).branch('work');
const own = (slug, options) => approved(slug, { targets: [`${slug}.md # (new)`], ...options });
const stages = (repo) => Object.fromEntries(repo.json('status').initiatives.map(({ slug, stage }) => [slug, stage]));
const verdictOf = (repo) => {
  const report = repo.json('check');
  return [...summary(report), ...report.decisions.map(({ what }) => what)];
};
const AGENT = { env: { GOVERNANCE_AGENT: 'helper' } };

test('start, integrate and archive take approved work to its end with no further approval', () => {
  const repo = repoOf(own('a'), own('b', { status: 'pending' }));
  for (const command of ['start', 'integrate']) expectRefusal(repo, [command, 'b'], 1, /b is pending/);
  for (const [command, stage] of [
    ['start', 'in-flight'],
    ['integrate', 'integrated'],
    ['archive', 'archived'],
  ]) {
    expect(repo.run([command, 'a'], AGENT).status).toBe(0);
    expect(ok(repo, command, 'a')).toMatch(/already/);
    expect([stages(repo).a, verdictOf(repo)]).toEqual([stage, []]);
    repo.commit().switch('main').git('merge', 'work');
    repo.switch('work');
  }
  expect(repo.read(`${home('.archive')}/a/proposal.md`)).toMatch(/status: integrated/);
});

describe('archive', () => {
  test('takes research with no proposal, and says who still depends on what has not landed', () => {
    const repo = repoOf({ [`${home('idea')}/research/a.md`]: 'Notes.\n' }, proposal('a'), own('b', { needs: ['a'] }));
    expect(ok(repo, 'archive', 'idea', 'a')).toMatch(/b still depends on it/);
    expect(stages(repo)).toMatchObject({ idea: 'archived', a: 'archived' });
  });

  test('closes no open sub-initiative in passing, and overwrites nothing', () => {
    const repo = repoOf(proposal('a'), proposal('a/part'), proposal('b'), {
      [`${home('.archive')}/b/plan.md`]: 'Old.\n',
    });
    expectRefusal(repo, ['archive', 'a'], 1, /close a\/part too/);
    expectRefusal(repo, ['archive', 'b'], 1, /already exists/);
    ok(repo, 'archive', 'a', 'a/part');
    expect(fs.existsSync(repo.path(`${home('.archive')}/a/sub-initiatives/part/proposal.md`))).toBe(true);
  });

  test.each([
    ['move them out first', { a: 'archived', 'a-part': 'needs-plan', 'a-idea': 'needs-proposal' }],
    ['give them up, run', { a: 'archived', 'a/part': 'archived', 'a/idea': 'archived' }],
  ])('of an integrated parent waits for its open children, and offers to %s', (way, expected) => {
    const repo = repoOf(own('a', { status: 'integrated' }), own('a/part', { needs: ['a'] }), {
      [`${home('a/idea')}/research/notes.md`]: 'Notes.\n',
    });
    expectRefusal(repo, ['archive', 'a'], 1, /close a\/idea and a\/part too/);
    const [, command] = new RegExp(`${way}: (.*)`).exec(repo.run(['archive', 'a']).stderr);
    expect(repo.shell(`${command} && governance archive a`).status).toBe(0);
    expect(stages(repo)).toEqual(expected);
  });

  test('mends a dependency that is written as a path', () => {
    const repo = repoOf(own('a', { status: 'integrated' }), own('b', { needs: [home('a')] }));
    ok(repo, 'archive', 'a');
    expect([repo.read(fileOf('b')), verdictOf(repo)]).toEqual([expect.stringContaining('dependencies: [a]'), []]);
  });
});

describe('rename', () => {
  test('keeps approvals, history and every other byte', () => {
    const listed = swap(
      proposalText({ status: 'approved', targets: ['c.md'] }),
      '[]',
      '\n  - "old" # first\n  - old-two',
    );
    const repo = repoOf(
      own('old'),
      own('old-two', { status: 'integrated' }),
      own('old/part', { needs: ['old'] }),
      own('b', { needs: ['old/part', 'old-two'] }),
      { [fileOf('c')]: `\uFEFF${listed.replaceAll('\n', '\r\n')}`, '.gitignore': '*.log\n' },
    );
    const before = repo.read(fileOf('c'));
    repo.write({ [`${home('old')}/run.log`]: 'x', [`${home('old')}/research/a.png`]: Buffer.from([0, 1]) });
    expect(repo.run(['rename', 'old', 'new'], AGENT).stdout).toMatch(/Mended the dependencies of b, c and old\/part/);
    expect(repo.read(fileOf('c'))).toBe(swap(before, '"old"', '"new"'));
    expect(repo.read(fileOf('b'))).toContain('[new/part, old-two]');
    expect([fs.existsSync(repo.path(home('old'))), repo.read(`${home('new')}/run.log`)]).toEqual([false, 'x']);
    expect(verdictOf(repo)).toEqual([]);
    repo.git('commit', '--quiet', '--message', 'Rename');
    expect([repo.git('status', '--porcelain'), verdictOf(repo)]).toEqual([`?? ${home('new')}/research/`, []]);
    expect(repo.git('log', '--follow', '--format=%s', fileOf('new'))).toBe('Rename\nStart');
    ok(repo, 'rename', 'old-two', 'done');
    expect(verdictOf(repo)).toEqual([]);
  });

  test('is no way to swap what an approved proposal waits for', () => {
    const start = () => repoOf(own('a', { needs: ['open'] }), proposal('open'), own('done', { status: 'integrated' }));
    const repointed = start();
    ok(repointed, 'rename', 'open', 'later');
    repointed.write({ [fileOf('a')]: swap(repointed.read(fileOf('a')), '[later]', '[done]') });
    expect(verdictOf(repointed)).toContain('alters the dependencies of the approved proposal a');
    const captured = repoOf(own('a', { needs: ['missing'] }), own('done', { status: 'integrated' }));
    expectRefusal(captured, ['rename', 'done', 'missing'], 1, /A person must do that/, AGENT);
  });

  test('refuses a name that is taken, is none or cannot be a dependency, and a claimed folder', () => {
    const repo = repoOf(own('a'), own('b', { needs: ['a'] }), { [`${home('idea')}/plan.md`]: 'Soon.\n' });
    for (const slug of ['B', 'idea']) expectRefusal(repo, ['rename', 'a', slug], 1, /already exists/);
    expectRefusal(repo, ['rename', 'a', '../x'], 2, /not a slug/);
    expectRefusal(repo, ['rename', 'a', 'a/inner'], 1, /into itself/);
    expectRefusal(repo, ['rename', 'a', 'none'], 1, /cannot be given the name none/);
    ok(repo, 'claim', home('b'), '--agent', 'other');
    expectRefusal(repo, ['rename', 'a', 'c'], 1, /claimed by other/);
  });
});

test('the guard lets an agent do what needs no approval, and nothing else', async () => {
  const repo = repoOf(own('a'), approved('exact', { diff: replacing('Coupons', 'Vouchers') }), proposal('idea'));
  const allowed = [
    'start a',
    'apply a',
    'integrate a',
    'archive idea',
    'rename a b',
    'submit idea',
    'propose x --submit',
  ];
  await Promise.all(allowed.map((command) => passes(shell(repo, `governance ${command}`))));
  await refuses(shell(repo, 'governance archive a'), /archives the approved proposal a. A person must/);
  await refuses(shell(repo, 'governance integrate exact'), /exact change to docs\/roadmap.md is not made/);
  await refuses(shell(repo, 'governance archive $(ls)'), /cannot tell which/);
});

test('over MCP, an agent renames and archives on the same terms', async () => {
  const repo = repoOf(own('a'), proposal('idea'));
  const { call, refused } = await connect(repo);
  expect((await call('rename', { slug: 'a', to: 'b' })).moves).toEqual([{ slug: 'a', from: home('a'), to: home('b') }]);
  expect(await refused('archive', { slug: 'b' })).toMatch(/A person must/);
  await call('archive', { slug: 'idea' });
  expect(stages(repo)).toEqual({ b: 'needs-plan', idea: 'archived' });
});

test("another tool's initiative is refused with that tool's own way", () => {
  const repo = repoOf({
    'openspec/changes/login/proposal.md': '## Why\n\nPeople ask.\n',
    '.kiro/specs/cart/tasks.md': '- [ ] One\n',
  });
  expect(repo.run(['archive', 'login']).stderr).toMatch(/kept by OpenSpec[^]*openspec archive login/);
  expect(repo.run(['start', 'cart']).stderr).toMatch(/kept by Kiro[^]*tasks.md/);
  expectRefusal(repo, ['rename', 'cart', 'basket'], 1, /kept by Kiro/);
});

test("another agent's task is not moved on, though a person may still decide it", () => {
  const repo = repoOf(own('a'), proposal('b'));
  ok(repo, 'claim', 'task:a', 'task:b', '--agent', 'helper');
  for (const command of ['start a', 'integrate a', 'rename a c', 'archive b'])
    expectRefusal(repo, command.split(' '), 1, /task:\w is claimed by helper/);
  expect(repo.run(['start', 'a'], AGENT).status).toBe(0);
  ok(repo, 'decline', 'b', '--reason', 'Not now.');
});

test('the guard refuses a rename that frees an approved proposal, and leaves other faults to the command', async () => {
  const repo = repoOf(own('a', { needs: ['missing'] }), own('done', { status: 'integrated' }));
  await refuses(shell(repo, 'governance rename done missing'), /A person must do that/);
  await passes(shell(repo, 'governance new idea --target a.md && governance rename idea plan'));
});

describe('a target in a folder that moves', () => {
  const [notes, moved] = ['a', 'c'].map((slug) => `${home(slug)}/research/notes.md`);
  const exact = (status) => proposal('b', { status, targets: [notes], diff: `-See ${notes}\n+Seen.` });
  const withNotes = (...files) => repoOf(proposal('a'), { [notes]: `See ${notes}\n` }, ...files);

  test.each([
    ['LF', (text) => text],
    ['CRLF and a byte order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('is rewritten with its pin and its heading, and nothing else is: %s', (_, saved) => {
    const others = [`${home('a')}/new.md # (new)`, `${home('a')}/research/`, `${home('a-two')}/x.md # (new)`];
    const repo = withNotes(exact('pending'), proposal('d', { targets: others }));
    ok(repo, 'refresh', 'b');
    const before = saved(repo.read(fileOf('b')));
    repo.commit({ [fileOf('b')]: before });
    expect(repo.run(['rename', 'a', 'c'], AGENT).stdout).toContain('Mended the targets of b and d.');
    expect(repo.read(fileOf('b'))).toBe(before.replaceAll(notes, moved).replace(`-See ${moved}`, `-See ${notes}`));
    expect(repo.read(fileOf('d'))).toMatch(/c\/new.md # \(new\)[^]*c\/research\/\n.*a-two\/x.md/);
    expect(repo.commit().json('status', 'b').initiatives[0].step.action).toBe('approve');
  });

  test("of an approved proposal is a person's to move, and needs a new approval", () => {
    const repo = withNotes(exact('approved'));
    expectRefusal(repo, ['rename', 'a', 'c'], 1, /A person must/, AGENT);
    const [, command] = /run: (.*)/.exec(repo.run(['rename', 'a', 'c'], AGENT).stderr);
    expect(repo.shell(command).stdout).toContain('needs a new approval for b.');
    expect(repo.json('check').decisions).toMatchObject([{ what: expect.stringMatching(/targets.* b$/) }]);
    expect(repo.commit().json('status', 'b').initiatives[0].step.action).toBe('apply');
  });

  test('is named, with the way on, if its proposal is stale already or the folder is archived', () => {
    const repo = withNotes(proposal('b', { targets: [notes] })).commit({ [notes]: 'Rewritten.\n' });
    const said = ok(repo, 'rename', 'a', 'c');
    expect(said).toContain(`still targets ${notes}. Read the proposal again, and write ${moved} there`);
    repo.write({ [fileOf('b')]: swap(repo.read(fileOf('b')), notes, moved) });
    expect(repo.shell(/then run: (.*)/.exec(said)[1]).status).toBe(0);
    expect(ok(repo.commit(), 'archive', 'c')).toContain(`still targets ${moved}.`);
  });
});

test('a move names the files that link to the old place, with a command that shows the lines', () => {
  const repo = repoOf(proposal('a'), {
    'docs/index.md': '[A](initiatives/a/proposal.md)\n',
    'docs/other.md': '[B](initiatives/a-two/proposal.md)\n',
    [`${home('b')}/notes.md`]: '[A](../a/proposal.md)\n',
  });
  const [, files, command] = /(.*) may still link.*run: (.*)/.exec(ok(repo, 'rename', 'a', 'c'));
  expect(files).toBe(`docs/index.md and ${home('b')}/notes.md`);
  expect(repo.shell(command).stdout.match(/:1:\[A/g)).toHaveLength(2);
});

test('a folder that holds a shared file is moved by the commands that the refusal prints', () => {
  const repo = repoOf(WORKFLOW, proposal('a'), { [`${home('a')}/AGENTS.md`]: 'Be brief.\n' });
  const [, move] = /run: (mkdir .*)/.exec(repo.run(['archive', 'a']).stderr);
  expect(repo.spawn('sh', ['-c', move]).status).toBe(0);
  ok(repo, ...commandIn(repo.run(['check']).stdout));
  expect(summary(repo.json('check'))).toEqual(['approval-required:notice']);
});

test("of two initiatives with one slug, a transition takes this tool's own", () => {
  const repo = repoOf(own('a'), { 'openspec/changes/a/proposal.md': '## Why\n\nPeople ask.\n' });
  expect(ok(repo, 'start', 'a')).toContain(fileOf('a'));
});
