import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { commands } from '../../src/cli/commands/index.ts';
import { CLI, ENV, ROOT, Repo, summary } from '../support/repo.js';
import {
  PLAN,
  POLICY,
  adopted,
  approved,
  documentText,
  fileOf,
  home,
  planWith,
  proposal,
  proposalText,
  swap,
} from '../support/samples.js';

const noOutput = swap(documentText(), '- Output: a packing list\n', '');

test('a finding shows a place that opens from where you are, its line, its fix, and a total', () => {
  const repo = Repo.with({ 'src/a.js': '' }).branch('doc', { 'GOVERNANCE.md': noOutput });
  const { status, stdout } = repo.run(['check'], { cwd: repo.path('src') });
  expect(status).toBe(1);
  expect(stdout).toContain(
    '../GOVERNANCE.md:13  error  contract-gap\n  "Packer" declares no output.\n  13 | ### Packer\n  fix: ',
  );
  expect(stdout).toMatch(/\n✗ fail: 1 error, 1 notice \(1 file changed since main\)\n$/);
  expect(repo.run(['check'], { env: { FORCE_COLOR: '1' } }).stdout).toContain('\u001B[31merror');
});

test('text from a file cannot drive the terminal', () => {
  const repo = Repo.with({}).branch('x', {
    [fileOf('a\u001B[2J')]: proposalText({ status: '"\\e]0;title\\a\\nforged"' }),
  });
  for (const command of ['check', 'status', 'review']) {
    const { output } = repo.run([command]);
    expect(output).toContain('\\u001b[2J');
    expect([output.includes('\u001B'), /^forged/m.test(output)]).toEqual([false, false]);
  }
});

test('check judges the working tree, the index or a commit', () => {
  const repo = Repo.with({})
    .branch('doc', { 'GOVERNANCE.md': noOutput })
    .write({ 'GOVERNANCE.md': documentText({ layer: '' }) });
  repo.git('add', '--all');
  repo.write({ 'GOVERNANCE.md': documentText() });
  const errors = (...args) => summary(repo.json('check', ...args)).filter((one) => one.endsWith('error'));
  expect([errors(), errors('--staged'), errors('--head', 'doc')]).toEqual([
    [],
    ['missing-section:error'],
    ['contract-gap:error'],
  ]);
});

test('deleting an adopted document is an error', () => {
  const repo = Repo.with({ 'GOVERNANCE.md': documentText() }).branch('drop', { 'GOVERNANCE.md': null });
  expect(summary(repo.json('check'))).toEqual(['direct-edit:error', 'missing-section:error']);
});

test('lint works outside a repository, and -C on either side of the command', () => {
  const folder = new Repo().write({ 'rules.md': noOutput });
  for (const args of [
    ['-C', folder.dir, 'lint', 'rules.md'],
    ['lint', 'rules.md', '-C', folder.dir],
  ]) {
    expect(new Repo().run(args)).toMatchObject({ status: 1, stdout: expect.stringMatching(/^rules.md:13 /) });
  }
});

test('status filters by slug, stage and actor', () => {
  const repo = Repo.with({ ...proposal('a'), ...approved('b'), ...approved('b/part', { status: 'in-progress' }) });
  const slugs = (...args) => repo.json('status', ...args).initiatives.map(({ slug }) => slug);
  expect([slugs('part'), slugs('--stage', 'needs-plan'), slugs('--actor', 'human'), slugs('--actor', 'none')]).toEqual([
    ['b/part'],
    ['b'],
    ['a'],
    ['b/part'],
  ]);
  expect(repo.run(['status', 'b']).stdout).toContain(`next, an agent: Write ${home('b')}/plan.md.`);
  expect(repo.run(['status', '--format', 'markdown']).stdout).toContain('| `b` | **needs-plan** |');
});

test('explain shows the page of a rule', () => {
  expect(new Repo().run(['explain', 'quorum']).stdout).toBe(fs.readFileSync(`${ROOT}/rules/quorum/README.md`, 'utf8'));
  for (const rule of [[], ['quorum']]) expect(new Repo().json('explain', ...rule).version).toBe(1);
});

test('the help starts with the five commands that a newcomer needs, and lists each command once', () => {
  const { stdout } = new Repo().run(['--help']);
  const listed = [...stdout.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
  expect(stdout).toMatch(/Start here:\n {2}init /);
  expect(listed.slice(0, 5)).toEqual(['init', 'check', 'collisions', 'propose', 'next']);
  expect(listed).toEqual([...new Set(commands.map(({ usage }) => usage.split(' ')[0]))]);
});

test.each([
  [['--help'], 0],
  [['--version'], 0],
  [['check', '--help'], 0],
  [['explain'], 0],
  [['nonsense'], 2],
  [[], 2],
])('governance %j ends quietly when its reader has gone', async (args, status) => {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: new Repo().dir, env: ENV });
  child.stdout.destroy();
  if (status === 2) child.stderr.destroy();
  const errors = status === 2 ? '' : text(child.stderr);
  expect([(await once(child, 'close'))[0], await errors]).toEqual([status, '']);
});

(fs.existsSync('/dev/full') ? test : test.skip)('output that a full disk loses is exit 2', () => {
  const { status, stderr } = new Repo().spawn('sh', ['-c', '"$0" "$1" explain >/dev/full', process.execPath, CLI]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('could not be written')]);
});

test.each(commands.map(({ usage }) => usage.split(' ')[0]))('%s has help with an example, -C and --format', (name) => {
  expect(new Repo().run([name, '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(new RegExp(`-C <dir>[^]*--format[^]*Example:\n.*governance ${name}`)),
  });
});

test.each([
  [['check', '--base', 'nowhere'], /The base "nowhere" is not a commit/],
  [['check', '--base=--output=x'], /is not a commit/],
  [['check', '--head', 'nowhere'], /The head "nowhere"/],
  [['check', '--head', 'main', '--staged'], /cannot be used with/],
  [['check', '-C', 'missing'], /is not a directory/],
  [['check', '-C', '..'], /not in the working tree of a git repository/],
  [['chekc'], /Did you mean check/],
  [['lint'], /There is no file/],
  [['explain', 'qourum'], /The nearest is "quorum"/],
  [['status', '--stage', 'done'], /needs-research/],
])('%j is exit 2, with one message and its fix', (args, pattern) => {
  const repo = Repo.with({});
  const { status, stdout, stderr } = repo.run(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(pattern);
  expect(stderr).toMatch(/^error: [^]+\nfix: .+\n$/);
  expect(JSON.parse(repo.run([...args, '--format', 'json']).stdout).error.fix).toMatch(/\w/);
});

test('one bad file does not hide the findings in the others', () => {
  const repo = Repo.with({}).branch('bad', {
    'GOVERNANCE.md': noOutput,
    [POLICY]: 'shared: [\n',
    [fileOf('large')]: proposalText({ prose: 'word '.repeat(220_000) }),
    [fileOf('deep')]: proposalText({ prose: '>'.repeat(30_000) }),
    [fileOf('wide')]: Buffer.from(`\uFEFF${proposalText()}`, 'utf16le'),
    [fileOf('script')]: '---js\n{ status: process.exit(9) }\n---\n',
  });
  fs.mkdirSync(repo.path(home('link')));
  fs.symlinkSync('../../../GOVERNANCE.md', repo.path(fileOf('link')));
  const errors = repo.json('check').findings.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ message }) => message)).toEqual(
    [
      /does not parse/,
      /no output/,
      /limit of 64 levels/,
      /limit of 1 MiB/,
      /symbolic link/,
      /only YAML/,
      /not UTF-8/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

describe('a repository as it comes', () => {
  const work = { ...planWith('Coupons', 'Vouchers'), ...proposal('idea', { targets: ['src/a.js'] }) };
  const expectJudged = (repo, options) => {
    const { stdout, stderr } = repo.run(['check', '--format', 'json'], options);
    expect(stderr).toBe('');
    const { findings, initiatives } = JSON.parse(stdout);
    expect([findings.map(({ rule, path, line }) => [rule, path, line]), initiatives.length]).toEqual([
      [['direct-edit', PLAN, 6]],
      1,
    ]);
  };
  const origin = () => {
    const repo = Repo.with({ ...adopted(), 'src/a.js': '1\n' })
      .commit()
      .branch('work', work)
      .switch('main');
    repo.git('config', 'uploadpack.allowFilter', 'true');
    return repo;
  };
  const cloneOf = (source, ...options) => {
    const repo = new Repo();
    repo.git('clone', '--quiet', ...options, `file://${source.dir}`, '.');
    return repo;
  };

  test('with no commits', () => {
    const repo = Repo.empty().write({ 'GOVERNANCE.md': noOutput, ...proposal('a') });
    expect([summary(repo.json('check'))[0], repo.json('review').proposals.length]).toEqual(['contract-gap:error', 1]);
  });

  test('with a detached head', () => {
    const repo = origin();
    repo.git('switch', '--detach', 'work');
    expectJudged(repo);
  });

  test('with SHA-256', () => expectJudged(Repo.empty('--object-format=sha256').commit(adopted()).branch('work', work)));

  test('with a default branch of another name, and a remote of another name', () => {
    const source = origin();
    source.git('branch', '--move', 'main', 'stable');
    expectJudged(cloneOf(source, '--origin', 'upstream').switch('work'));
    expect(source.switch('work').run(['check'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--base'),
    });
    source.git('branch', '--move', 'stable', 'trunk');
    expectJudged(source);
  });

  test.each([['--filter=blob:none'], ['--sparse'], ['--config=core.autocrlf=true']])('cloned with %s', (option) => {
    expectJudged(cloneOf(origin(), option).switch('work'));
  });

  test('too shallow to have a merge base, which is never a pass', () => {
    const repo = cloneOf(origin().commit(), '--depth=1', '--no-single-branch').switch('work');
    expect(repo.run(['check'])).toMatchObject({ status: 2, stderr: expect.stringContaining('git fetch --unshallow') });
  });

  test('with a submodule', () => {
    const repo = origin().switch('work');
    repo.git(
      '-c',
      'protocol.file.allow=always',
      'submodule',
      '--quiet',
      'add',
      Repo.with(proposal('inner')).dir,
      'vendor/lib',
    );
    expectJudged(repo.commit());
  });

  test("with the user's own diff, log and colour settings", () => {
    const repo = origin().switch('work');
    const settings = {
      'color.ui': 'always',
      'diff.renames': 'copies',
      'diff.relative': 'true',
      'diff.external': 'false',
      'diff.noprefix': 'true',
      'core.abbrev': '5',
      'log.showSignature': 'true',
      'log.decorate': 'full',
      'log.follow': 'true',
      'format.pretty': 'oneline',
      'status.showUntrackedFiles': 'no',
      'i18n.logOutputEncoding': 'UTF-16',
    };
    for (const setting of Object.entries(settings)) repo.git('config', ...setting);
    expectJudged(repo, {
      cwd: repo.path('src'),
      env: { LANG: 'de_DE.UTF-8', GIT_EXTERNAL_DIFF: 'false', GIT_PAGER: 'false' },
    });
  });

  test('with a file that only changed its mode or its time', () => {
    const repo = origin();
    fs.chmodSync(repo.path(PLAN), 0o755);
    fs.utimesSync(repo.path(POLICY), 1, 1);
    expect(repo.json('check').findings).toEqual([]);
    expect(repo.commit().json('check', '--base', 'HEAD~').findings).toEqual([]);
  });
});

test('the demo shows a collision, the terminal report and the comment', () => {
  const { status, stdout } = new Repo(ROOT).spawn(process.execPath, ['examples/demo.js'], {
    env: { TMPDIR: new Repo().dir },
  });
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/must be updated after[^]*cannot both apply[^]*✗ fail[^]*### ❌ Governance fails/),
  ]);
});
