import fs from 'node:fs';
import { edit, passes, refuses, shell, write } from '../guard/support.js';
import { connect } from '../mcp/client.js';
import { Repo, summary } from '../support/repo.js';
import { PLAN, PLAN_TEXT, adopted, approved, fileOf, planWith, proposal, replacing, swap } from '../support/samples.js';
import { WORKFLOW, commandIn, expectRefusal, ok } from './support.js';

const VOUCHERS = swap(PLAN_TEXT, 'Coupons', 'Vouchers');
const base = (files) => Repo.with({ ...adopted('shared: [guides/**]\n'), ...WORKFLOW, ...files });
const onBranch = (files) => base(files).branch('work');
const findingsOf = (repo) => summary(repo.json('check'));
const WAITING = ['approval-required:notice'];

/** What the proposal does once a person has approved it. */
function land(repo, slug) {
  expect(findingsOf(repo.commit())).toEqual([]);
  ok(repo, 'approve', slug);
  ok(repo.commit(), 'apply', slug);
}

describe('what is at hand', () => {
  test('uncommitted edits become a complete proposal, and other work stays', () => {
    const repo = onBranch().write({ [PLAN]: VOUCHERS, 'src/a.js': 'mine\n' });
    expect(ok(repo, 'propose', 'wording', '--summary', 'Say vouchers.')).toMatch(/modified docs\/roadmap.md/);
    expect([repo.read(PLAN), repo.read('src/a.js'), findingsOf(repo)]).toEqual([PLAN_TEXT, 'mine\n', []]);
    expect(repo.read(fileOf('wording'))).toMatch(/risk: evolutionary[^]*snapshot:[^]*Say vouchers/);
    land(repo, 'wording');
    expect(repo.read(PLAN)).toBe(VOUCHERS);
  });

  test('commits on the branch are taken with the uncommitted edits on top', () => {
    const both = swap(VOUCHERS, 'Returns', 'Refunds');
    const repo = onBranch()
      .commit({ [PLAN]: VOUCHERS })
      .write({ [PLAN]: both });
    ok(repo, 'propose', 'wording');
    expect(repo.read(PLAN)).toBe(PLAN_TEXT);
    land(repo, 'wording');
    expect(repo.read(PLAN)).toBe(both);
  });

  test('a refused write is kept once, for its own worktree, and keeps the line ends', async () => {
    const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const repo = onBranch({ [PLAN]: windows(PLAN_TEXT) });
    const other = new Repo();
    repo.git('worktree', 'add', '--quiet', '-b', 'other', other.dir);
    const { stderr } = await refuses(edit(repo, PLAN, 'Coupons', 'Vouchers'), /Your edit is kept/);
    expectRefusal(other, ['propose', 'a'], 1, /nothing to propose/);
    ok(repo, ...commandIn(stderr));
    expect([repo.read(PLAN), findingsOf(repo)]).toEqual([windows(VOUCHERS), WAITING]);
    expectRefusal(repo, ['propose', 'again'], 1, /nothing to propose/);
  });

  test('each of two refusals prints a command for its own write', async () => {
    const repo = onBranch();
    const first = await refuses(write(repo, 'guides/a.md'), /propose/);
    const second = await refuses(write(repo, 'guides/b.md'), /propose/);
    expect(repo.json(...commandIn(first.stderr)).files).toMatchObject([{ path: 'guides/a.md', source: 'guard' }]);
    expect(repo.json(...commandIn(second.stderr)).files).toMatchObject([{ path: 'guides/b.md' }]);
  });

  test('a refused write never undoes a later edit, nor stands in for one that could not be told', async () => {
    const repo = onBranch();
    await refuses(write(repo, PLAN, VOUCHERS), /propose/);
    expect(ok(repo.write(planWith('Returns', 'Refunds')), 'propose', 'a')).toMatch(
      /left out, because .* changed after/,
    );
    expect(repo.read(fileOf('a'))).not.toMatch(/Vouchers/);
    await refuses(shell(repo, `generate > ${PLAN}`), /file editing tool/);
    expectRefusal(repo, ['propose', 'b'], 1, /nothing to propose/);
  });

  test('a refused write builds on uncommitted edits, and never replaces them', async () => {
    const repo = onBranch().write({ [PLAN]: VOUCHERS });
    await refuses(edit(repo, PLAN, 'Returns', 'Refunds'), /propose/);
    ok(repo, 'propose', 'a');
    expect(repo.read(fileOf('a'))).toMatch(/Vouchers[^]*Refunds/);
    await refuses(write(repo.write({ [PLAN]: VOUCHERS }), PLAN, 'Gone.\n'), /propose/);
    expect(ok(repo, 'propose', 'b')).toMatch(/left out, because it would undo uncommitted edits/);
    expect(repo.read(fileOf('b'))).toMatch(/\+- Vouchers/);
  });

  test('a refused write that is still on record is not proposed twice', async () => {
    const repo = onBranch();
    await refuses(write(repo, PLAN, VOUCHERS), /propose/);
    fs.cpSync(repo.path('.git/governance/refused'), repo.path('.git/copy'), { recursive: true });
    ok(repo, 'propose', 'a');
    fs.cpSync(repo.path('.git/copy'), repo.path('.git/governance/refused'), { recursive: true });
    expectRefusal(repo, ['propose', 'b'], 1, /a proposes it already/);
  });

  test('staged edits become a staged proposal, and no staged line is lost', () => {
    const repo = onBranch().write({ [PLAN]: VOUCHERS });
    repo.git('add', PLAN);
    expectRefusal(repo.write(planWith('Returns', 'Refunds')), ['propose', 'a'], 1, /staged with "- Vouchers"/);
    expect(ok(repo.write({ [PLAN]: PLAN_TEXT }), 'propose', 'a')).toMatch(/as staged/);
    expect(repo.git('status', '--porcelain')).toBe(`A  ${fileOf('a')}`);
    expect(repo.read(fileOf('a'))).toMatch(/\+- Vouchers/);
  });

  test('paths pick some of the edits, from where the user stands', () => {
    const repo = onBranch().write({ [PLAN]: VOUCHERS, 'guides/a.md': 'A\n' });
    expect(repo.run(['propose', 'a', 'roadmap.md'], { cwd: repo.path('docs') }).status).toBe(0);
    expect([repo.read(PLAN), repo.read('guides/a.md')]).toEqual([PLAN_TEXT, 'A\n']);
  });

  test('what an earlier proposal covers is left out of the next', async () => {
    const repo = onBranch().write({ [PLAN]: VOUCHERS });
    ok(repo, 'propose', 'one', '--submit');
    ok(repo.write({ [PLAN]: swap(VOUCHERS, 'Vouchers', 'Gift vouchers') }), 'propose', 'two', '--submit');
    expect(repo.read(fileOf('two'))).toMatch(/dependencies: \[one\][^]*\n-- Vouchers\n\+- Gift vouchers/);
    await refuses(edit(repo.commit(), PLAN, 'Returns', 'Refunds'), /propose/);
    ok(repo, 'propose', 'three');
    expect(repo.read(fileOf('three'))).not.toMatch(/ouchers/);
    expect([repo.read(PLAN), findingsOf(repo)]).toEqual([swap(PLAN_TEXT, 'Coupons', 'Gift vouchers'), WAITING]);
  });

  test('an edit under an approved proposal needs no other', () => {
    const repo = onBranch(approved('free')).write({ [PLAN]: VOUCHERS });
    expectRefusal(repo, ['propose', 'a'], 1, /nothing to propose/);
  });
});

describe('kinds of file', () => {
  const START = {
    'guides/old.md': 'Old\nguide\n',
    'guides/gone.md': 'Gone\n',
    'guides/run.sh': 'true\n',
    'guides/bare.md': 'no end',
    'guides/crlf.md': '\uFEFFone\r\ntwo\r\n',
    'notes.md': 'Some\nnotes\n',
  };
  const EDITS = {
    'guides/gone.md': null,
    'guides/bare.md': 'no end\nends now\n',
    'guides/crlf.md': '\uFEFFone\r\nand\r\ntwo\r\n',
    'guides/my __new__ é.md': '````md\n```\n````\nunended',
    'guides/empty': '',
  };
  const treeOf = (repo) => (repo.git('add', '--all'), repo.git('ls-files', '--stage', '--', 'guides', 'notes.md'));
  function edited() {
    const repo = onBranch(START);
    const before = treeOf(repo);
    repo.git('mv', 'guides/old.md', 'guides/new.md');
    repo.git('mv', 'notes.md', 'guides/notes.md');
    fs.chmodSync(repo.write(EDITS).path('guides/run.sh'), 0o755);
    return { repo, before, after: treeOf(repo) };
  }

  test('new, deleted and renamed files, modes, line ends and fences come back byte for byte', () => {
    const { repo, before, after } = edited();
    expect(repo.json('propose', 'all').notes).toEqual([]);
    expect(treeOf(repo)).toBe(before);
    land(repo, 'all');
    expect(treeOf(repo)).toBe(after);
  });

  test('the same are submitted as they are', () => {
    const { repo, after } = edited();
    ok(repo, 'propose', 'all', '--submit');
    expect([treeOf(repo), repo.commit().json('check').decisions]).toMatchObject([after, [{ path: fileOf('all') }]]);
  });

  test('many files are each matched with their own target', () => {
    const each = (text) => Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`guides/${at}.md`, text(at)]));
    const repo = onBranch(each((at) => `${at}\n`)).write(each((at) => (at % 2 ? null : `${at}\nMore\n`)));
    ok(repo, 'propose', 'a', '--submit');
    expect(findingsOf(repo)).toEqual(WAITING);
    expect(findingsOf(repo.write({ 'guides/4.md': 'Other\n' }))).toContain('direct-edit:error');
  });

  test('a file is restored with the line ends that a checkout gives it', () => {
    const repo = onBranch({ '.gitattributes': '*.md text eol=crlf\n', 'guides/a.md': 'one\n' });
    ok(repo.write({ 'guides/a.md': 'one\r\ntwo\r\n', [PLAN]: VOUCHERS }), 'propose', 'a');
    expect([repo.read('guides/a.md'), repo.read(PLAN)]).toEqual(['one\r\n', PLAN_TEXT.replaceAll('\n', '\r\n')]);
  });

  test('line ends that an exact change cannot hold are named', () => {
    const repo = onBranch().write({ 'guides/a.md': 'one\r\n' });
    expect(ok(repo, 'propose', 'a')).toMatch(/leaves out what your edit of guides\/a.md did to line ends/);
  });

  test('a write through a link is proposed for the file behind it, and a link itself is refused', async () => {
    const repo = base({ 'docs/agent.md': 'Be brief.\n' });
    fs.symlinkSync('docs/agent.md', repo.path('CLAUDE.md'));
    await refuses(write(repo.commit().branch('work'), 'CLAUDE.md', 'Be kind.\n'), /propose/);
    expect(repo.json('propose', 'a', '--submit').files).toMatchObject([{ path: 'docs/agent.md' }]);
    fs.symlinkSync('docs/agent.md', repo.path('GEMINI.md'));
    expectRefusal(repo, ['propose', 'b'], 1, /GEMINI.md. It is a symbolic link/);
  });
});

describe('refusals leave every edit where it is', () => {
  test.each([
    ['a binary file', { 'guides/a.png': Buffer.from([137, 0, 1]) }, /binary file/],
    ['a file past the limit', { 'guides/a.md': 'x'.repeat(2 ** 20 + 1) }, /limit of 1 MiB/],
    ['a proposal past the limit', { 'guides/a.md': 'word\n'.repeat(200_000) }, /proposal that is larger/],
    ['a name that is no target', { 'guides/a*.md': 'A\n' }, /No target can name/],
  ])('%s', (_, files, pattern) => {
    expectRefusal(onBranch().write({ [PLAN]: VOUCHERS, ...files }), ['propose', 'a'], 1, pattern);
  });

  test('a diff past the limit of the parser, which must read all that follows a line that could end the block', () => {
    const repo = onBranch({ 'guides/a.md': '```\n' }).write({ 'guides/a.md': `\`\`\`\n${'~~~\n'.repeat(12_000)}` });
    expectRefusal(repo, ['propose', 'a'], 1, /cannot be read.*limit/);
  });

  test('nothing to propose, a slug that is none, and one that is taken here or on the base', () => {
    const repo = onBranch(proposal('here'));
    repo.switch('main').commit(proposal('there')).switch('work');
    expectRefusal(repo.write({ 'a.js': '1\n' }), ['propose', 'a'], 1, /nothing to propose/);
    expectRefusal(repo.write({ [PLAN]: VOUCHERS }), ['propose', '../a'], 2, /not a slug/);
    for (const slug of ['Here', 'there']) expectRefusal(repo, ['propose', slug], 1, /already exists/);
  });

  test('an approved change that the base has since displaced', () => {
    const repo = onBranch(approved('a', { diff: ' # Plan\n \n ## Now\n \n - Wish lists\n+- Gifts' }));
    ok(repo, 'apply', 'a');
    repo.commit().switch('main').commit(planWith('# Plan', '# Roadmap')).switch('work');
    expectRefusal(repo, ['propose', 'b'], 1, /nothing to propose/);
    expect(repo.run(['propose', 'b']).stderr).toMatch(/git rebase --autostash main/);
    repo.git('rebase', 'main');
    ok(repo, 'propose', 'b', '--submit');
  });

  test('a conflict that is not resolved', () => {
    const repo = onBranch().commit({ [PLAN]: VOUCHERS });
    repo.switch('main').commit(planWith('Coupons', 'Gifts')).switch('work').spawn('git', ['merge', 'main']);
    expectRefusal(repo, ['propose', 'a'], 1, /conflict that is not resolved/);
  });

  test("another agent's claim", () => {
    const repo = onBranch().write({ [PLAN]: VOUCHERS });
    ok(repo, 'claim', PLAN, '--agent', 'other');
    for (const more of [[], ['--submit']]) expectRefusal(repo, ['propose', 'a', ...more], 1, /claimed by other/);
  });
});

describe('submit', () => {
  const pending = (slug, options) => proposal(slug, { diff: replacing('Coupons', 'Vouchers'), ...options });

  test('makes the changes, and leaves one decision for a person', () => {
    const repo = onBranch(pending('a'));
    ok(repo, 'submit', 'a');
    expect(repo.read(PLAN)).toBe(VOUCHERS);
    expect(repo.json('check').decisions).toMatchObject([
      { what: 'submits the proposal a with its changes', approved: false },
    ]);
    expectRefusal(repo, ['submit', 'a'], 1, /only a pending proposal/);
  });

  test('follows propose at once, though the edits were committed', () => {
    const repo = onBranch({ 'guides/a.md': 'A\n' }).commit({
      [PLAN]: VOUCHERS,
      'guides/a.md': null,
      'guides/b.md': 'B\n',
    });
    ok(repo, 'propose', 'a');
    ok(repo, 'submit', 'a');
    expect([repo.git('diff', 'HEAD'), findingsOf(repo)]).toEqual(['', WAITING]);
  });

  test('takes a change that the branch has made by hand, but not one that goes beyond it', () => {
    const repo = onBranch({
      ...pending('a'),
      ...proposal('drop', { targets: ['AGENTS.md # (remove)'] }),
      'AGENTS.md': 'A\n',
    });
    expectRefusal(repo.write({ [PLAN]: `${VOUCHERS}More.\n` }), ['submit', 'a'], 1, /direct-edit/);
    ok(repo.write({ [PLAN]: VOUCHERS }), 'submit', 'a');
    expectRefusal(repo.write({ 'AGENTS.md': 'Mine.\n' }), ['submit', 'drop'], 1, /uncommitted edits/);
    ok(repo.write({ 'AGENTS.md': null }), 'submit', 'drop');
    expect([repo.read(PLAN), findingsOf(repo)]).toEqual([VOUCHERS, WAITING]);
  });

  test('needs a branch, and a workflow on the base under any name', () => {
    expectRefusal(base(pending('a')), ['submit', 'a'], 1, /main is the default branch/);
    expectRefusal(base().write({ [PLAN]: VOUCHERS }), ['propose', 'a', '--submit'], 1, /default branch/);
    const bare = Repo.with({ ...adopted(), ...pending('a') }).branch('work', WORKFLOW);
    expectRefusal(bare, ['submit', 'a'], 1, /main has no workflow/);
    const named = { '.github/workflows/ci.yml': Object.values(WORKFLOW)[0] };
    ok(Repo.with({ ...adopted(), ...pending('a'), ...named }).branch('work'), 'submit', 'a');
  });

  test("knows the remote's default branch by any name", () => {
    const origin = base(pending('a'));
    origin.git('branch', '--move', 'trunk');
    const clone = new Repo();
    origin.git('clone', '--quiet', '.', clone.dir);
    expectRefusal(clone, ['submit', 'a'], 1, /trunk is the default branch/);
  });

  test('refuses prose, an approved proposal, an open dependency and a base that has moved on', () => {
    const repo = onBranch({
      ...proposal('prose'),
      ...pending('done', { status: 'approved' }),
      ...pending('later', { needs: ['prose'] }),
      ...pending('a'),
    });
    expectRefusal(repo, ['submit', 'prose'], 1, /no exact change/);
    expectRefusal(repo, ['submit', 'done'], 1, /approved already/);
    expectRefusal(repo, ['submit', 'later'], 1, /must land first/);
    const waiting = ['propose', 'b', '--submit', '--depends-on', 'prose'];
    expectRefusal(repo.write({ 'AGENTS.md': 'A\n' }), waiting, 1, /must land first/);
    repo.write({ 'AGENTS.md': null });
    repo.switch('main').commit(planWith('Coupons', 'Gifts')).switch('work');
    expectRefusal(repo, ['submit', 'a'], 1, /main has changed docs\/roadmap.md/);
  });

  test.each(['.claude/settings.json', '.github/workflows/governance-forks.yml', '.husky/pre-push'])(
    'does not change %s, which would count before the review',
    (path) => {
      const repo = onBranch(proposal('a', { targets: [`${path} # (new)`], diff: '+off' }));
      expectRefusal(repo, ['submit', 'a'], 1, /would take effect before its review/);
    },
  );

  test('does not let an agent widen what it has submitted', async () => {
    const repo = onBranch(pending('a'));
    ok(repo, 'submit', 'a');
    await refuses(
      edit(repo, fileOf('a'), 'targets:\n', 'targets:\n  - AGENTS.md\n'),
      /what it proposes is settled[^]*propose a --amend/,
    );
    await refuses(shell(repo, `generate > ${fileOf('a')}`), /cannot tell/);
    await passes(edit(repo, fileOf('a'), 'It would help.', 'People ask for it.'));
  });
});

test('the refusal on the default branch starts a branch, and one with no workflow does not submit', async () => {
  await refuses(write(base(), PLAN), /git switch -c (update-roadmap-\w+) && governance propose \1 --submit\n/);
  await refuses(write(Repo.with(adopted()), PLAN), /run: governance propose update-roadmap-\w+\n/);
});

test('over MCP, an edit is proposed and then submitted', async () => {
  const repo = onBranch().write({ [PLAN]: VOUCHERS });
  const { call, refused } = await connect(repo);
  expect(await refused('propose', { slug: 'a', changes: 'Prose.' })).toMatch(/needs "targets"/);
  expect(await call('propose', { slug: 'a' })).toMatchObject({ files: [{ path: PLAN }], findings: [] });
  await call('submit', { slug: 'a' });
  await call('propose', { slug: 'b', submit: true, paths: [repo.write({ 'AGENTS.md': 'Test.\n' }).path('AGENTS.md')] });
  expect([repo.read(PLAN), repo.read('AGENTS.md'), findingsOf(repo)]).toEqual([VOUCHERS, 'Test.\n', WAITING]);
});
