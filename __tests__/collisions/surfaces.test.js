import { Repo, summary } from '../support/repo.js';
import { POLICY } from '../support/samples.js';

const app = (changes = {}) => ({
  'app.js': Array.from({ length: 20 }, (_, index) => `${changes[index + 1] ?? `line ${index + 1}`}\n`).join(''),
});
const start = (rules = '{}', files = {}) => Repo.with({ [POLICY]: `rules: ${rules}\n`, ...app(), ...files });

function worktree(repo, name) {
  const other = new Repo();
  repo.git('worktree', 'add', '--quiet', '-b', name, other.dir, 'main');
  return other;
}

/** "search" was begun a day before "export", which is checked out. */
function rivals(repo, theirs = app({ 3: 'theirs' }), ours = app({ 3: 'ours' })) {
  repo.branch('search').write(theirs).git('add', '--all');
  repo.git('commit', '--quiet', '--message=Search', `--date=${new Date(Date.now() - 86_400_000).toISOString()}`);
  return repo.switch('main').branch('export', ours);
}

const push = (repo, local = 'refs/heads/export', remote = local) =>
  repo.run(['hook', 'pre-push', 'origin'], {
    input: `${local} ${repo.git('rev-parse', local)} ${remote} ${'0'.repeat(40)}\n`,
  });

describe('check and pre-push', () => {
  test("give one finding with both sides' lines and who goes first, and only when asked", () => {
    const repo = rivals(start());
    expect(repo.json('check').findings).toEqual([]);
    for (const { status, stdout } of [
      repo.run(['check', '--branches']),
      repo.run(['check', '--branches', '--head', 'HEAD']),
      push(repo),
    ]) {
      expect(status).toBe(0);
      expect(stdout).toMatch(
        /app\.js:3 +warning +code-conflict[^]*\+ours[^]*\(search\)\n +\+theirs[^]*Let search land first/,
      );
    }
  });

  test('a branch that is pushed under another name is no rival of its own uncommitted work', () => {
    const repo = start()
      .branch('export', app({ 3: 'one' }))
      .write(app({ 3: 'two' }));
    repo.branch('copy').switch('export');
    expect(push(repo, 'HEAD', 'refs/heads/other')).toMatchObject({ status: 0, output: '' });
  });

  test('as an error it stops only the change that goes second; a lock file is a notice; off is silent', () => {
    const strict = rivals(start('{ code-conflict: error }'));
    expect([push(strict).status, push(strict, 'refs/heads/search').status]).toEqual([1, 0]);
    const locks = rivals(start('{}', { 'yarn.lock': '1\n' }), { 'yarn.lock': '2\n' }, { 'yarn.lock': '3\n' });
    expect(summary(locks.json('check', '--branches'))).toEqual(['code-conflict:notice']);
    expect(push(rivals(start('{ code-conflict: "off" }'))).output).toBe('');
  });

  test('a branch with a history of its own is a notice in check, and does not trouble a push', () => {
    const repo = start();
    repo.git('switch', '--quiet', '--orphan', 'pages');
    repo
      .commit({ 'index.html': 'Hello.\n' })
      .switch('main')
      .branch('export', app({ 3: 'ours' }));
    expect([summary(repo.json('check', '--branches')), push(repo).output]).toEqual([['incomplete-review:notice'], '']);
  });

  test('a numbered folder is told against a rival, and in every check against the base', () => {
    const repo = rivals(
      start('{}', { 'specs/001-a/spec.md': 'A\n' }),
      { 'specs/002-b/spec.md': 'B\n' },
      { 'specs/002-c/spec.md': 'C\n' },
    );
    expect(push(repo).stdout).toMatch(/number-collision[^]*renumber this entry to 003/);
    repo.switch('main').git('merge', '--quiet', 'search');
    expect(repo.switch('export').json('check').findings).toMatchObject([
      { rule: 'number-collision', path: 'specs/002-c' },
    ]);
  });
});

describe('the guard', () => {
  const call = (repo, text, more) => {
    const tool = { tool_name: 'Write', tool_input: { file_path: repo.path('app.js'), content: text['app.js'] } };
    const payload = { hook_event_name: 'PreToolUse', session_id: 'one', cwd: repo.dir, ...tool, ...more };
    return repo.run(['guard'], { input: JSON.stringify(payload) });
  };
  const pair = (rules) => {
    const repo = start(rules);
    worktree(repo, 'search').write(app({ 3: 'their words' }));
    return worktree(repo, 'export');
  };

  test('is silent on other lines, and tells each conversation once', () => {
    const mine = pair();
    expect(call(mine, app({ 15: 'mine' }))).toMatchObject({ status: 0, output: '' });
    expect(call(mine, app({ 3: 'mine' })).stdout).toMatch(/app\.js would collide with search[^]*their words/);
    expect(call(mine, app({ 3: 'other' })).output).toBe('');
    expect(call(mine, app({ 3: 'other' }), { session_id: 'two' }).stdout).toMatch('their words');
  });

  test('tells a client that listens only afterwards what the write has done', () => {
    const mine = pair();
    const gemini = { tool_name: 'write_file', timestamp: '2027-01-01T00:00:00Z' };
    expect(call(mine, app({ 3: 'mine' }), { ...gemini, hook_event_name: 'BeforeTool' }).output).toBe('');
    mine.write(app({ 3: 'mine' }));
    expect(call(mine, app({ 3: 'mine' }), { ...gemini, hook_event_name: 'AfterTool' }).stdout).toMatch(
      'collide with search',
    );
  });

  test('tells that client of a command whose result could not be foreseen', () => {
    const mine = pair();
    const sed = {
      tool_name: 'run_shell_command',
      tool_input: { command: "sed -i '3s/.*/mine/' app.js" },
      timestamp: '2027-01-01T00:00:00Z',
    };
    expect(call(mine, app(), { ...sed, hook_event_name: 'BeforeTool' }).output).toBe('');
    mine.write(app({ 3: 'mine' }));
    expect(call(mine, app(), { ...sed, hook_event_name: 'AfterTool' }).stdout).toMatch('now collides with search');
  });

  const shell = (repo, command) => call(repo, app(), { tool_name: 'Bash', tool_input: { command } });
  const write = (repo, file, changes) =>
    call(repo, app(), { tool_input: { file_path: repo.path(file), content: app(changes)['app.js'] } });

  test('tells any other client of such a command at the first call after it has run, once', () => {
    const mine = pair('{ code-conflict: error }');
    expect(shell(mine, "sed -i '3s/.*/mine/' app.js")).toMatchObject({ status: 0, output: '' });
    expect(shell(mine, 'ls').output).toBe('');
    mine.write(app({ 3: 'mine' }));
    expect(shell(mine, 'ls')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/now collides[^]*their words/),
    });
    expect(shell(mine, 'ls').output).toBe('');
  });

  const moved = { 'app.js': null, 'lib/main.js': app()['app.js'] };

  test.each([
    ['here', (repo) => worktree(repo, 'export').write(moved)],
    ['here, in a commit', (repo) => worktree(repo, 'export').commit(moved)],
    ['on the base', (repo) => worktree(repo.commit(moved), 'export')],
  ])('follows a file that has been renamed %s', (_, rename) => {
    const repo = start();
    const other = worktree(repo, 'search');
    const mine = rename(repo);
    expect(write(mine, 'lib/main.js', { 3: 'mine' }).output).toBe('');
    other.write(app({ 3: 'their words' }));
    expect(write(mine, 'lib/main.js', { 15: 'mine' }).output).toBe('');
    expect(write(mine, 'lib/main.js', { 3: 'mine' }).stdout).toMatch(
      /main\.js would collide with search[^]*their words/,
    );
  });

  test('follows a file that the other worktree has renamed', () => {
    const repo = start();
    worktree(repo, 'search').write({ ...moved, 'lib/main.js': app({ 3: 'their words' })['app.js'] });
    const mine = worktree(repo, 'export');
    expect(call(mine, app({ 15: 'mine' })).output).toBe('');
    expect(call(mine, app({ 3: 'mine' })).stdout).toMatch(/app\.js would collide with search[^]*their words/);
  });

  test('takes a move for no deletion', () => {
    const mine = pair('{ code-conflict: error }');
    expect(shell(mine, 'git mv app.js main.js')).toMatchObject({ status: 0, output: '' });
    expect(shell(mine, 'rm app.js').status).toBe(2);
  });

  test.each(['search', 'export'])(
    'compares the other files when %s conflicts with the base, and refuses none',
    (late) => {
      const repo = start('{ code-conflict: error }', { 'notes.md': 'old\n' });
      const trees = {
        search: worktree(repo, 'search').write(app({ 3: 'their words' })),
        export: worktree(repo, 'export'),
      };
      trees[late].commit({ 'notes.md': 'late\n' });
      repo.commit({ 'notes.md': 'new\n' });
      expect(call(trees.export, app({ 15: 'mine' }))).toMatchObject({ status: 0, output: '' });
      expect(call(trees.export, app({ 3: 'mine' }))).toMatchObject({
        status: 0,
        stdout: expect.stringMatching(/will collide with search.* up to date with main[^]*their words/),
      });
    },
  );

  test('says once that a file which a rival has changed too conflicts with the base', () => {
    const repo = start();
    const mine = worktree(repo, 'export').write({ 'notes.md': 'mine\n' });
    worktree(repo.commit(app({ 10: 'main' })), 'search').write(app({ 3: 'their words', 10: 'main' }));
    expect(call(mine, app({ 10: 'mine' })).stdout).toMatch(/app\.js conflicts with main, and search.* too/);
    expect(call(mine, app({ 10: 'again' })).output).toBe('');
  });

  test('as an error refuses each time, but lets a collision that is there be mended', () => {
    const mine = pair('{ code-conflict: error }');
    expect([call(mine, app({ 3: 'a' })).status, call(mine, app({ 3: 'b' })).status]).toEqual([2, 2]);
    mine.write(app({ 3: 'a' }));
    expect([call(mine, app({ 3: 'a', 15: 'more' })).status, call(mine, app()).status]).toEqual([0, 0]);
  });
});

test('context names who else has changed a file or a folder', () => {
  const repo = start('{}', { 'lib/a.js': 'a\n' });
  const other = worktree(repo, 'search').write({ 'lib/a.js': 'b\n' });
  expect(repo.json('context', 'lib/a.js', 'app.js').paths.map(({ changing }) => changing)).toEqual([
    [{ name: 'search', worktree: other.dir, files: ['lib/a.js'] }],
    [],
  ]);
  expect(repo.run(['context', 'lib']).stdout).toContain(`Also changed by search, in ${other.dir}: lib/a.js`);
});
