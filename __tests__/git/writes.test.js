import fs from 'node:fs';
import path from 'node:path';
import { Repository } from '../../src/git/repository.ts';
import { withWriteLock } from '../../src/git/write-lock.ts';
import { connect } from '../mcp/client.js';
import { CLI, ROOT, Repo, tempDir } from '../support/repo.js';
import { PLAN, PLAN_TEXT, POLICY, adopted, approved, fileOf, proposal, replacing } from '../support/samples.js';

const FOLDER = '.governance-write';
const HOOK = path.join(ROOT, '__tests__/git/interrupt.cjs');

/** One proposal that changes, creates and deletes a file. */
const withProposal = () =>
  Repo.with({
    ...adopted(),
    'old/gone.md': 'Here.\n',
    ...approved('a', {
      targets: [PLAN, 'new/deep/made.md # (new)', 'old/gone.md # (remove)'],
      diff: { [PLAN]: replacing('Coupons', 'Vouchers'), 'new/deep/made.md': '+Made.' },
    }),
  }).branch('work');

function copyOf(repo) {
  const copy = new Repo();
  fs.cpSync(repo.dir, copy.dir, { recursive: true, verbatimSymlinks: true });
  return copy;
}

/** Every file, link and folder of the working tree, and the hooks. */
const contentsOf = (repo) =>
  Object.fromEntries(
    fs
      .readdirSync(repo.dir, { recursive: true })
      .filter((file) => !/^\.git($|\/(?!hooks\/))/.test(file))
      .map((file) => {
        const stats = fs.lstatSync(repo.path(file));
        return [file, `${stats.mode} ${stats.isFile() ? repo.read(file) : ''}`];
      }),
  );

const interrupted = (repo, args, { at = 1, on = '', run = '' }) =>
  repo.spawn(process.execPath, ['--require', HOOK, CLI, ...args], {
    env: { INTERRUPT_AT: String(at), INTERRUPT_ON: on, INTERRUPT_RUN: run },
  });

/** Kills `apply` when the plan is changed and the new file is made, and the rest is still to do. */
function halfApplied() {
  const repo = withProposal();
  expect(interrupted(repo, ['apply', 'a'], { on: '^rm .*gone.md' }).status).toBe(null);
  expect(repo.git('status', '--porcelain').split('\n')).toEqual([`M ${PLAN}`, '?? new/']);
  return repo;
}

describe('after a kill', () => {
  /** Kills a command at each of its changes of the disk in turn, and gives the results that followed. */
  function killEverywhere(start, args, on) {
    const whole = copyOf(start);
    expect(whole.run(args).status).toBe(0);
    const results = [contentsOf(start), contentsOf(whole)];
    const seen = new Set();
    for (let at = 1; ; at++) {
      const repo = copyOf(start);
      if (interrupted(repo, args, { at, on }).status !== null) return [...seen];
      expect(repo.run(['claims']).status).toBe(0);
      const result = contentsOf(repo);
      expect(results).toContainEqual(result);
      seen.add(Object.keys(result).length === Object.keys(results[0]).length ? 'nothing' : 'all');
    }
  }

  test('at any point of apply, the next command leaves all or nothing', () => {
    expect(killEverywhere(withProposal(), ['apply', 'a'])).toEqual(['nothing', 'all']);
  });

  test('new leaves a whole proposal or none', () => {
    const args = ['new', 'b', '--target', PLAN];
    expect(killEverywhere(Repo.with(adopted()), args, '^(write|rename|rm )')).toEqual(['nothing', 'all']);
  });

  test('propose leaves each edit in its file or in the proposal', () => {
    const repo = Repo.with(adopted()).write({ [PLAN]: `${PLAN_TEXT}- Gifts\n`, 'AGENTS.md': 'New.\n' });
    expect(killEverywhere(repo, ['propose', 'a'], '^(rename|rm )')).toEqual(['nothing', 'all']);
  });

  test('archive moves all of a folder or none', () => {
    const repo = Repo.with({ ...adopted(), ...proposal('a'), 'docs/initiatives/a/plan.md': 'Soon.\n' });
    expect(killEverywhere(repo, ['archive', 'a'], '^(rename|rm )')).toEqual(['nothing', 'all']);
  });

  test("init loses no hook of the team's", () => {
    const repo = Repo.with({ 'check.sh': '#!/bin/sh\n' });
    fs.mkdirSync(repo.path('.git/hooks'));
    fs.symlinkSync('../../check.sh', repo.path('.git/hooks/pre-commit'));
    expect(killEverywhere(repo, ['init', '--yes'], '^(rename|rm .*plan)')).toEqual(['nothing', 'all']);
  });

  test('the recovery can itself be killed at any point', () => {
    const [before, half] = [contentsOf(withProposal()), halfApplied()];
    let status = null;
    for (let at = 1; status === null; at++) {
      const repo = copyOf(half);
      ({ status } = interrupted(repo, ['claims'], { at, on: '^(rename|unlink .*made.md$|rmdir .*new|rm .*journal)' }));
      repo.run(['claims']);
      expect(contentsOf(repo)).toEqual(before);
    }
  });

  test('the same command works at once, and says what it found', () => {
    const { status, stderr } = halfApplied().run(['apply', 'a']);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/cut short.*undone/)]);
  });

  test('an edit on top of the written part stays, and the write is finished', () => {
    const repo = halfApplied();
    const edited = `${repo.read(PLAN)}- Mine\n`;
    expect(repo.write({ [PLAN]: edited }).run(['status']).stderr).toMatch(/finished/);
    expect([repo.read(PLAN), repo.read(fileOf('a'))]).toEqual([edited, expect.stringMatching(/integrated/)]);
    expect(fs.existsSync(repo.path('old'))).toBe(false);
  });

  test('an edit of the unwritten part stays, and the write is undone', () => {
    const repo = halfApplied().write({ 'old/gone.md': 'Mine.\n' });
    repo.run(['status']);
    expect([repo.git('status', '--porcelain'), repo.read('old/gone.md')]).toEqual(['M old/gone.md', 'Mine.\n']);
  });

  test('edits of both parts stay, and the file that still holds a part is named', () => {
    const repo = halfApplied().write({ [PLAN]: 'Mine.\n', 'old/gone.md': 'Mine.\n' });
    expect(repo.run(['status']).stderr).toMatch(/undone.*docs\/roadmap.md/);
    expect(repo.git('status', '--porcelain').split('\n')).toEqual([`M ${PLAN}`, ' M old/gone.md']);
  });

  test('a write is not finished on another commit', () => {
    const repo = halfApplied().write({ [PLAN]: 'Other.\n' });
    repo.git('commit', '--quiet', '--message', 'Other', PLAN);
    repo.run(['status']);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('a commit cannot hold the journal', () => {
    const repo = halfApplied();
    repo.spawn('git', ['add', '--force', '--all', FOLDER]);
    expect([fs.existsSync(repo.path(FOLDER)), repo.git('ls-files', FOLDER)]).toEqual([true, '']);
  });

  test('a lock from another sandbox counts until it is no longer renewed', () => {
    const repo = withProposal();
    const entry = repo.path(`${FOLDER}/.git/lock-elsewhere-1-1`);
    fs.mkdirSync(entry, { recursive: true });
    const later = new Date(Date.now() + 5000);
    fs.utimesSync(entry, later, later);
    expect([repo.run(['status']).status, fs.existsSync(entry)]).toEqual([0, true]);
    fs.utimesSync(entry, 1, 1);
    expect([repo.run(['apply', 'a']).status, fs.existsSync(repo.path(FOLDER))]).toEqual([0, false]);
  });
});

describe('at the same time', () => {
  test('two applies on one file lose no line', async () => {
    const repo = Repo.with({
      ...adopted(),
      ...approved('a', { diff: replacing('Coupons', 'Line a') }),
      ...approved('b', { diff: replacing('Returns', 'Line b') }),
    }).branch('work');
    const runs = await Promise.all(['a', 'b'].map((slug) => repo.start(process.execPath, [CLI, 'apply', slug])));
    const landed = runs.map(({ status }) => status === 0);
    expect(landed).toContain(true);
    expect(['a', 'b'].map((slug) => repo.read(PLAN).includes(`Line ${slug}`))).toEqual(landed);
    expect(['a', 'b'].map((slug) => repo.read(fileOf(slug)).includes('integrated'))).toEqual(landed);
  });

  test('many processes each write, and each sees the writes before it', async () => {
    const repo = Repo.with(adopted());
    const runs = await Promise.all(
      ['a', 'A', 'b', 'B', 'c', 'C'].map((slug) => repo.start(process.execPath, [CLI, 'new', slug, '--target', PLAN])),
    );
    expect(runs.map(({ status }) => status).sort()).toEqual([0, 0, 0, 1, 1, 1]);
    expect([fs.readdirSync(repo.path('docs/initiatives')).length, fs.existsSync(repo.path(FOLDER))]).toEqual([
      3,
      false,
    ]);
  });

  test('calls in one MCP server take turns', async () => {
    const { call } = await connect(Repo.with({ ...adopted(), ...proposal('a') }));
    const replies = await Promise.all([1, 2, 3].map(() => call('set_status', { slug: 'a', status: 'archived' })));
    expect(replies.map(({ proposals }) => proposals[0].from).sort()).toEqual(['archived', 'archived', 'pending']);
  });

  test('readers, dry runs and the guard do not wait for the lock', async () => {
    const repo = withProposal().commit({ ...proposal('b') });
    const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'governance decline b --reason no' } });
    await withWriteLock(await Repository.open(repo.dir), async () => {
      const runs = [repo.run(['status']), repo.run(['apply', 'a', '--dry-run']), repo.run(['guard'], { input })];
      expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
    });
  });

  test("an editor's save while the command reads is kept", async () => {
    const repo = withProposal();
    const writing = withWriteLock(await Repository.open(repo.dir), async (write) => {
      repo.spawn('sh', ['-c', 'sleep 0.05; echo Mine > old/gone.md']);
      write({ writes: new Map([['old/gone.md', null]]) });
    });
    await expect(writing).rejects.toThrow('old/gone.md was edited meanwhile');
    expect(repo.read('old/gone.md')).toBe('Mine\n');
  });

  test("an editor's save between two files is kept, and the write is undone", () => {
    const repo = withProposal();
    const { stderr } = interrupted(repo, ['apply', 'a'], { on: '^rename', run: 'echo Mine > old/gone.md' });
    expect(stderr).toMatch(/Nothing was written.*changed by something else/);
    expect([repo.git('status', '--porcelain'), repo.read('old/gone.md')]).toEqual(['M old/gone.md', 'Mine\n']);
  });
});

describe('a write that fails', () => {
  test.each([[['apply', 'a']], [['new', 'b', '--target', PLAN]], [['init', '--yes']]])(
    '%j with no room changes nothing',
    (args) => {
      const repo = withProposal();
      const before = contentsOf(repo);
      const { status, stderr } = repo.spawn('sh', [
        '-c',
        'ulimit -f 0; exec "$@"',
        'sh',
        process.execPath,
        CLI,
        ...args,
      ]);
      expect([status, stderr]).toEqual([2, expect.stringMatching(/Nothing was written.*\n.*Make room/)]);
      expect(contentsOf(repo)).toEqual(before);
    },
  );

  test('half way leaves every file as it was', async () => {
    const repo = withProposal();
    const before = contentsOf(repo);
    const writes = new Map([
      [PLAN, 'New.\n'],
      ['old/gone.md', null],
      ['new/deep/a.md', 'A.\n'],
      [`${POLICY}/below-a-file.md`, 'B.\n'],
    ]);
    const writing = withWriteLock(await Repository.open(repo.dir), async (write) => write({ writes }));
    await expect(writing).rejects.toThrow('Nothing was written');
    expect(contentsOf(repo)).toEqual(before);
  });

  test('follows no link in the place of its own folder', () => {
    const [repo, outside] = [withProposal(), tempDir()];
    fs.symlinkSync(outside, repo.path(FOLDER));
    expect([repo.run(['status']).status, repo.run(['apply', 'a']).status]).toEqual([0, 1]);
    expect(fs.readdirSync(outside)).toEqual([]);
  });
});

test('the executable bit is set and cleared, and other permissions stay', async () => {
  const repo = Repo.with({ on: 'A\n', off: 'B\n', kept: 'C\n' });
  for (const [file, mode] of Object.entries({ on: 0o640, off: 0o755, kept: 0o700 }))
    fs.chmodSync(repo.path(file), mode);
  await withWriteLock(await Repository.open(repo.dir), async (write) =>
    write({
      writes: new Map(Object.entries({ off: 'D\n', kept: 'E\n' })),
      executable: new Map(Object.entries({ on: true, off: false })),
    }),
  );
  expect(['on', 'off', 'kept'].map((file) => [fs.statSync(repo.path(file)).mode & 0o777, repo.read(file)])).toEqual([
    [0o750, 'A\n'],
    [0o644, 'D\n'],
    [0o700, 'E\n'],
  ]);
});

describe("another agent's claim", () => {
  test.each([
    [PLAN, ['apply', 'a']],
    [PLAN, ['apply', 'a', '--dry-run']],
    ['docs/initiatives', ['new', 'c', '--target', PLAN]],
    [fileOf('b'), ['refresh', 'b']],
    [fileOf('b'), ['approve', 'b']],
    [fileOf('b'), ['decline', 'b', '--reason', 'No']],
    ['.github', ['init', '--yes']],
  ])('on %s stops %j, and its holder may go on', (claimed, args) => {
    const repo = Repo.with({
      ...adopted('governance: { approval: { agents: always } }\n'),
      ...approved('a', { diff: replacing('Coupons', 'Vouchers') }),
      ...proposal('b'),
    }).branch('work');
    repo.run(['claim', claimed, '--agent', 'one']);
    const { status, stderr } = repo.run(args);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/claimed by one/)]);
    expect([repo.git('status', '--porcelain'), repo.read(PLAN)]).toEqual(['', PLAN_TEXT]);
    expect(repo.run(args, { env: { GOVERNANCE_AGENT: 'one' } }).status).toBe(0);
  });

  test("is no bar to other files while the base's policy is broken", () => {
    const repo = Repo.with(adopted());
    repo.run(['claim', 'src', '--agent', 'one']);
    repo.commit({ [POLICY]: 'unknown: 1\n' }).branch('repair', { [POLICY]: '' });
    expect(repo.run(['new', 'a', '--target', PLAN]).status).toBe(0);
  });
});
