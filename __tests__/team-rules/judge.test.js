import fs from 'node:fs';
import { judgeReading } from '../../src/check/team-rules/read-verdicts.ts';
import { compare } from '../../src/git/comparison.ts';
import { withRepository } from '../../src/git/repository.ts';
import { resolveRevisions } from '../../src/git/revisions.ts';
import { Repo } from '../support/repo.js';
import { judge, lines, onGitHub, places, policyOf, withRule } from './support.js';

const POLICY = '.github/governance.yml:4';
const MARKED = 'Work\n\nCo-Authored-By: Claude <noreply@anthropic.com>';
const found = async (repo, rule, occasion) => places(await judge(repo, withRule(rule), occasion));
const change = (files, base = {}, message = 'Work') => Repo.with(base).branch('work', files, message);

describe('content', () => {
  const rule = "{ forbid: { paths: '**/*.test.ts', content: '\\bonly\\(' } }";
  const old = `only(\n${lines(20)}`;

  test('is found on its line in commits, the index, the working tree and untracked files', async () => {
    const repo = change({ 'a.test.ts': `${old}only(\n`, 'a.md': 'only(\n' }, { 'a.test.ts': old });
    repo.write({ 'b.test.ts': 'only(\n' }).git('add', '.');
    repo.write({ 'c é.test.ts': '\r\nonly(\r\n', 'b.test.ts': 'fine\n' });
    expect(await found(repo, rule, { side: 'commit' })).toEqual(['error a.test.ts:22']);
    expect(await found(repo, rule, { side: 'index' })).toEqual(['error a.test.ts:22', 'error b.test.ts:1']);
    expect(await found(repo, rule)).toEqual(['error a.test.ts:22', 'error c é.test.ts:2']);
  });

  test.each(['commit', 'worktree'])('cannot be hidden in a %s', async (side) => {
    const repo = Repo.with({ 'notes.md': old })
      .branch('work')
      .write({
        '.gitattributes': '* -diff binary linguist-generated\n',
        'notes.md': null,
        'moved.test.ts': old,
        'nul.test.ts': Buffer.from('// \0\xff\nonly(\n', 'latin1'),
        'utf16.test.ts': Buffer.from('\uFEFFa\r\nonly(\r\n', 'utf16le'),
        'large.test.ts': `${'x'.repeat(2 ** 21)}\nonly(\n`,
      });
    if (side === 'commit') repo.commit();
    expect((await found(repo, rule, { side })).sort()).toEqual(
      ['large.test.ts:2', 'moved.test.ts:1', 'nul.test.ts:2', 'utf16.test.ts:2'].map((place) => `error ${place}`),
    );
  });

  test('is the same when its lines come from the cache', async () => {
    const repo = change({ 'a.test.ts': `${lines(9)}only(\r${old}` }, { 'a.test.ts': `gone\n${old}` });
    const both = withRule("{ forbid: { content: 'only', lines_over: 0, by: person } }");
    const cold = await judge(repo, both, { side: 'commit' });
    expect(cold.findings).toMatchObject([{ message: expect.stringContaining('edits 11 lines') }]);
    expect(await judge(repo, both, { side: 'commit' })).toEqual(cold);
  });

  test('is not added by a rename within the globs, other line ends, or a picture', async () => {
    const repo = change(
      { 'a.test.ts': null, 'b.test.ts': old, 'c.test.ts': 'only(\r\n', 'a.png': Buffer.from('\0only(') },
      { 'a.test.ts': old, 'c.test.ts': 'only(\n' },
    );
    expect(await found(repo, rule)).toEqual([]);
    expect(await found(repo, "{ forbid: { content: 'only' } }")).toEqual([]);
  });

  test('of a file that is too large is never a pass', async () => {
    const repo = change({}).write({ 'huge.test.ts': '' });
    fs.truncateSync(repo.path('huge.test.ts'), 33 * 2 ** 20);
    const { findings } = await judge(repo, withRule(rule));
    expect(findings).toMatchObject([
      { severity: 'error', path: 'huge.test.ts', message: expect.stringContaining('32 MiB') },
    ]);
  });

  test('is read from a large file that the base has changed too', async () => {
    const text = lines(30, 'x'.repeat(40_000));
    const repo = change({ 'a.test.ts': `${text}only(\n` }, { 'a.test.ts': text });
    repo
      .switch('main')
      .commit({ 'a.test.ts': `top\n${text}` })
      .switch('work');
    expect((await judge(repo, withRule(rule), { side: 'commit' })).findings).toMatchObject([
      { message: expect.stringContaining('adds a line') },
    ]);
  });

  test('gives a bounded number of findings, and no pattern hangs', async () => {
    const repo = change({ 'a.txt': lines(50), 'b.txt': `${'a'.repeat(5000)}!\n` });
    const { findings } = await judge(repo, withRule("{ forbid: { content: [line, '^(a+)+$'] } }"));
    expect([findings.length, findings.at(-1).message]).toEqual([20, expect.stringContaining('30 more lines')]);
  });
});

test('sizes leave out lock files and what the base marks generated, and not what the change does', async () => {
  const repo = change(
    {
      'a.ts': lines(3, 'new'),
      'yarn.lock': lines(50),
      'dist/a.js': lines(50),
      'src/.gitattributes': '* linguist-generated\n',
      'src/b.ts': lines(4),
    },
    { '.gitattributes': 'dist/** linguist-generated\n', 'a.ts': lines(2) },
  );
  const fires = async (limit) => (await found(repo, `{ forbid: { ${limit} } }`)).length > 0;
  const limits = [
    'lines_over: 9',
    'lines_over: 10',
    'files_over: 2',
    'files_over: 3',
    'paths: src, lines_over: 4',
    'paths: src, lines_over: 5',
  ];
  for (const [index, limit] of limits.entries()) expect([limit, await fires(limit)]).toEqual([limit, index % 2 === 0]);
});

test('a rename counts under both names', async () => {
  const repo = change({ 'db/a.sql': null, 'old/a.sql': lines(9) }, { 'db/a.sql': lines(9) });
  for (const key of ['paths', 'deleted'])
    expect(await found(repo, `{ forbid: { ${key}: db } }`)).toEqual(['error db/a.sql']);
  expect(await found(repo, '{ forbid: { added: old } }')).toEqual(['error old/a.sql']);
  expect(await found(repo, '{ forbid: [{ only: old }, { added: db }] }')).toEqual([]);
});

test('the default words say what was found and what is missing', async () => {
  const rule = '{ when: { paths: src, by: agent }, require: [{ paths: test }, { added: .changeset }] }';
  const repo = change({ 'src/a.ts': '1\n' }, {}, MARKED);
  const [{ message, fix }] = (await judge(repo, withRule(rule))).findings;
  expect(message).toBe(
    `This change touches src/a.ts and is by an agent (commit ${repo.git('rev-parse', '--short=7', 'HEAD')} has the mark of Claude Code), so it needs to touch "test", or to add ".changeset".`,
  );
  expect(fix).toBe('Change a file that matches "test", or add a file that matches ".changeset".');
});

test('a fact is read only if an outcome hangs on it', async () => {
  const repo = change({ 'src/a.ts': 'fine\n' });
  const read = (rule) =>
    withRepository(repo.dir, async (repository) => {
      const comparison = await compare(repository, await resolveRevisions(repository), 'commit');
      const github = onGitHub();
      const { facts } = await judgeReading(repository, comparison, policyOf(withRule(rule)), {
        github,
        reviews: github.reviews,
      });
      return ['author', 'commits', 'diffs', 'engine', 'generated', 'initiatives', 'approve', 'teams'].filter(
        (need) => facts[need],
      );
    });
  expect(
    await read('{ when: { paths: db, by: ops }, forbid: { content: a }, require: { approval: dba, any_commit: a } }'),
  ).toEqual([]);
  expect(await read("{ forbid: { content: '\\bTODO\\b' }, unless: { approval: dba } }")).toEqual(['diffs']);
  expect(await read("{ forbid: { content: '\\bfine\\b' }, unless: { approval: dba } }")).toEqual([
    'diffs',
    'engine',
    'approve',
  ]);
  expect(await read('{ when: { by: agent }, forbid: { lines_over: 0 } }')).toEqual(['author']);
  expect(await read('{ require: [{ paths: src }, { approval: dba }] }')).toEqual([]);
});

describe('unfinished work', () => {
  const committing = (...only) => ({ side: 'index', unfinished: true, only: new Set(only) });
  const repo = () => change({ 'src/a.ts': 'bad\n', 'docs/a.md': 'bad\n' }, {}, 'fixup! Work');

  test.each([
    ['{ forbid: { content: bad } }', ['error src/a.ts:1']],
    ['{ when: { paths: docs }, forbid: { paths: src } }', ['error src/a.ts']],
    ['{ when: { paths: src }, forbid: { paths: docs } }', ['error src/a.ts']],
    ['{ forbid: { paths: src }, unless: { only: src } }', ['error src/a.ts']],
    ['{ forbid: { paths: src }, unless: { paths: test } }', ['notice src/a.ts']],
    ['{ forbid: { paths: src }, unless: { approval: dba } }', ['notice src/a.ts']],
    ['{ forbid: { paths: docs } }', []],
    ['{ forbid: { only: [src, docs] } }', []],
    ['{ forbid: [{ any_commit: fixup }, { title: wip }] }', []],
    ['{ require: { paths: test } }', []],
  ])('%s', async (rule, expected) => {
    expect(await found(repo(), rule, committing('src/a.ts'))).toEqual(expected);
  });
});

describe('an approval', () => {
  const rule = withRule('{ when: { paths: db }, require: { approval: { from: dba, count: 2 } } }');
  const repo = change({ 'db/a.sql': '1\n', 'src/a.ts': 'DROP\n' });
  const reviewed = (pull, text = rule) => judge(repo, text, { github: onGitHub(pull), branch: 'work' });

  test('is announced where there is no pull request', async () => {
    const { findings, decisions } = await judge(repo, rule);
    expect(findings).toMatchObject([
      { severity: 'notice', message: 'This change touches db/a.sql, so it will need 2 approvals from the role dba.' },
    ]);
    expect(decisions).toMatchObject([{ path: 'db/a.sql', approved: false }]);
  });

  test('comes from enough holders of the role, and not from the author', async () => {
    expect(await reviewed({ approvals: ['ana', 'ben'] })).toMatchObject({
      findings: [],
      decisions: [{ approved: true, counted: ['ana', 'ben'] }],
    });
    const { findings, decisions } = await reviewed({ author: 'ben', approvals: ['ana', 'ben', 'cy'] });
    expect(findings).toMatchObject([
      { severity: 'error', message: expect.stringMatching(/ben \(is the author\).*cy \(does not hold the role dba\)/) },
    ]);
    expect(decisions[0].needed).toMatch(/^1 more approval, each from a person with the role dba/);
  });

  test('lasts while the picked files stay as they were', async () => {
    const approvals = ['ana', 'ben'];
    expect(places(await reviewed({ approvals, changed: ['src/a.ts'] }))).toEqual([]);
    expect(places(await reviewed({ approvals, changed: ['db/a.sql'] }))).toEqual(['error db/a.sql']);
    for (const when of ['[{ paths: db }, { content: DROP }]', '[{ paths: db }, { by: person }]', '{ by: person }']) {
      const wider = withRule(`{ when: ${when}, require: { approval: dba } }`);
      expect((await reviewed({ approvals, changed: ['src/a.ts'] }, wider)).findings).toMatchObject([
        { severity: 'error' },
      ]);
    }
  });

  test('is needed in full on each layer of a stack that changes the files', async () => {
    const layer = async (file, ...approvals) => ({
      name: file,
      files: new Set([file]),
      reviews: await onGitHub({ approvals }).reviews(),
    });
    const stacked = async (...layers) => {
      const reviews = async () => ({ ...(await onGitHub().reviews()), layers: await Promise.all(layers) });
      return places(await judge(repo, rule, { github: { ...onGitHub(), reviews } }));
    };
    expect(await stacked(layer('db/a.sql', 'ana'), layer('db/a.sql', 'ben'))).toEqual(['error db/a.sql']);
    expect(await stacked(layer('db/a.sql', 'ana', 'ben'), layer('src/a.ts'))).toEqual([]);
  });

  test("of a person is not an agent's", async () => {
    const byPerson = withRule('{ forbid: { paths: db }, unless: { approval: person } }');
    expect(places(await reviewed({ approvals: ['helper', 'app[bot]'] }, byPerson))).toEqual(['error db/a.sql']);
    expect(places(await reviewed({ approvals: ['cy'] }, byPerson))).toEqual([]);
  });
});

describe('by', () => {
  const [plain, marked] = ['Work', MARKED].map((message) => change({ a: '1\n' }, {}, message));

  test.each([
    ['{ forbid: { by: agent } }', plain, { author: 'helper' }, true],
    ['{ forbid: { by: agent } }', plain, { author: 'ana' }, false],
    ['{ forbid: { by: agent } }', marked, { author: 'ana' }, true],
    ['{ forbid: { by: person } }', marked, { author: 'ana' }, false],
    ['{ forbid: { by: dba } }', marked, { author: 'ana' }, true],
    ['{ require: { by: dba } }', plain, { author: 'ANA' }, false],
    ['{ require: { by: dba } }', marked, { author: 'ana' }, true],
    ['{ require: { by: agent } }', marked, { author: 'ana' }, true],
    ['{ require: { by: helper } }', marked, { author: 'helper' }, false],
    ['{ forbid: { by: ops } }', plain, { teams: ['my-org/ops'] }, true],
    ['{ forbid: { by: ops } }', plain, {}, false],
    ['{ forbid: { by: ops } }', plain, { hiddenTeams: ['my-org/ops'] }, true],
  ])('%s, case %#', async (rule, repo, pull, fires) => {
    expect(await found(repo, rule, { github: onGitHub(pull), branch: 'work' })).toEqual(
      fires ? [`error ${POLICY}`] : [],
    );
  });

  test('a login is known only on GitHub', async () => {
    expect(await found(plain, '{ require: { by: dba } }')).toEqual([`notice ${POLICY}`]);
    expect(await found(plain, '{ require: { by: dba } }', { env: { CLAUDECODE: '1' } })).toEqual([`error ${POLICY}`]);
    expect(await found(plain, '{ forbid: { by: helper } }', { env: { GOVERNANCE_AGENT: 'helper' } })).toEqual([
      `error ${POLICY}`,
    ]);
  });
});

test('every_commit skips merges, and any_commit does not', async () => {
  const repo = change({ a: '1\n' }, {}, 'fix: a');
  repo.switch('main').commit({ b: '1\n' }).switch('work').git('merge', '--no-edit', 'main');
  expect(await found(repo, "{ require: { every_commit: '^fix: ' } }")).toEqual([]);
  expect(await found(repo, "{ forbid: { any_commit: '^Merge' } }")).toEqual([`error ${POLICY}`]);
});

test('a push with no pull request has no title', async () => {
  const github = { ...onGitHub(), pull: null };
  const { findings } = await judge(change({ a: '1\n' }), withRule('{ require: { title: a } }'), {
    github,
    branch: 'main',
  });
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining('no pull request') }]);
});

describe('initiatives', () => {
  const proposal = (slug, status) => ({
    [`docs/initiatives/${slug}/proposal.md`]: `---\nstatus: ${status}\nrisk: additive\ntargets: [src/]\n---\n`,
  });
  const plan = (slug) => ({ [`docs/initiatives/${slug}/plan.md`]: '- [ ] Index the titles\n' });
  const base = {
    ...proposal('ready', 'approved'),
    ...plan('ready'),
    ...proposal('bare', 'approved'),
    ...proposal('idea', 'pending'),
  };
  const naming = (slug, files) => change({ 'src/a.ts': '1\n', ...files }, base, `Work\n\nInitiative: ${slug}`);

  test('count as the base has them', async () => {
    const meets = async (state, repo) => (await found(repo, `{ require: { initiative: ${state} } }`)).length === 0;
    expect(await meets('planned', naming('ready'))).toBe(true);
    expect(await meets('approved', naming('bare'))).toBe(true);
    expect(await meets('planned', naming('bare', plan('bare')))).toBe(false);
    expect(await meets('approved', naming('idea', proposal('idea', 'approved')))).toBe(false);
  });

  test('outside-initiative lists the other files in one notice', async () => {
    const repo = naming('ready', { 'a.md': '1\n', 'b.md': '1\n', 'yarn.lock': '1\n', ...plan('bare') });
    expect((await judge(repo, 'rules: {}')).findings).toMatchObject([
      {
        rule: 'outside-initiative',
        severity: 'notice',
        message: expect.stringContaining('names ready, and touches a.md and b.md,'),
      },
    ]);
    expect(places(await judge(naming('other', { 'a.md': '1\n' }), 'rules: {}'))).toEqual([]);
  });
});

describe('outside-authority', () => {
  const document = (paths) => ({
    'GOVERNANCE.md': `---\nagents:\n  triage:\n    login: app[bot]\n    paths: ${paths}\n  free: {}\n---\n`,
  });
  const work = { 'support/a.ts': '1\n', 'billing/a.ts': '1\n', 'docs/initiatives/a/research/a.md': '1\n' };
  const repo = change({ ...work, ...document("'**'") }, document('support, GOVERNANCE.md'));
  const as = (name) => ({ env: { GOVERNANCE_AGENT: name } });

  test("holds an agent to the base's paths, by its name or its account", async () => {
    for (const occasion of [as('Triage'), { github: onGitHub({ author: 'app[bot]' }) }])
      expect(places(await judge(repo, 'rules: {}', occasion))).toEqual(['error billing/a.ts']);
    for (const occasion of [{}, as('free'), { github: onGitHub() }])
      expect(places(await judge(repo, 'rules: {}', occasion))).toEqual([]);
  });

  test("is waived by a person's approval of those files", async () => {
    const reviewed = (pull) => judge(repo, 'rules: {}', { github: onGitHub({ author: 'app[bot]', ...pull }) });
    expect(await reviewed({ approvals: ['ana'], changed: ['support/a.ts'] })).toMatchObject({
      findings: [],
      decisions: [{ path: 'GOVERNANCE.md' }, { path: 'billing/a.ts', approved: true }],
    });
    expect(places(await reviewed({ approvals: ['ana'], changed: ['billing/a.ts'] }))).toEqual(['error billing/a.ts']);
    expect(places(await reviewed({ approvals: ['other[bot]'] }))).toEqual(['error billing/a.ts']);
  });

  test("frees another tool's specs only where the base keeps such", async () => {
    const spec = { 'specs/001-a/spec.md': '1\n', '.specify/a': '2\n' };
    const errors = async (base) =>
      places(await judge(change(spec, { ...document('.specify'), ...base }), 'rules: {}', as('triage')));
    expect([await errors({}), await errors({ '.specify/a': '1\n' })]).toEqual([['error specs/001-a/spec.md'], []]);
  });

  test('fails an agent, and no person, while the paths cannot be read', async () => {
    const broken = change(work, document('[support'));
    expect((await judge(broken, 'rules: {}', as('triage'))).findings).toMatchObject([
      { severity: 'error', path: 'GOVERNANCE.md' },
    ]);
    expect(places(await judge(broken, 'rules: {}', { github: onGitHub() }))).toEqual([]);
  });
});
