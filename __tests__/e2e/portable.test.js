// What CI also runs on Windows and macOS. It makes no link, sets no mode and names no program but git, sh and Node.js.
import path from 'node:path';
import { Repo, tempDir } from '../support/repo.js';

function adopted(prepare = () => undefined) {
  const repo = new Repo(path.join(tempDir(), 'a folder')).write({ 'ROADMAP.md': '- Search\n', 'src/a.ts': '' });
  repo.git('init', '--quiet', '--initial-branch=main');
  prepare(repo);
  expect(repo.run(['init', '--yes', '--agent', 'claude'])).toMatchObject({ status: 0, stderr: '' });
  repo.commit().addRemote();
  return repo.branch('work');
}

const stateOf = (repo, layer) => repo.json('doctor').checks.find(({ name }) => name === layer);

test.each(['false', 'true'])('hooks refuse a direct edit and pass other work, with core.autocrlf=%s', (value) => {
  const first = adopted((repo) => repo.git('config', 'core.autocrlf', value));
  const repo = new Repo();
  first.git('worktree', 'add', '--quiet', '-b', 'linked', repo.dir);
  for (const layer of ['launcher', 'git hooks']) expect(stateOf(repo, layer)).toMatchObject({ state: 'ok' });
  expect(repo.commit({ 'src/a.ts': 'a\n' }).spawn('git', ['push', 'origin', 'linked']).status).toBe(0);
  expect(repo.commit({ 'ROADMAP.md': '- Export\n' }).spawn('git', ['push', 'origin', 'linked'])).toMatchObject({
    status: 1,
    output: expect.stringContaining('direct-edit'),
  });
  expect(repo.run(['init', '--yes', '--update', '--agent', 'claude']).stdout).toMatch(/^Nothing to change/);
});

test("the guard starts from the agent's settings, and refuses a shared file by its native path", () => {
  const repo = adopted();
  const [{ command }] = JSON.parse(repo.read('.claude/settings.json')).hooks.PreToolUse[0].hooks;
  // From a file, since Windows would quote the command again as an argument.
  const hook = new Repo().write({ hook: command }).path('hook');
  const write = (file) => {
    const tool_input = { file_path: repo.path(file), content: 'New\n' };
    return repo.spawn('sh', [hook], { input: JSON.stringify({ cwd: repo.dir, tool_name: 'Write', tool_input }) });
  };
  expect([write('src/a.ts').status, write('ROADMAP.md').status]).toEqual([0, 2]);
});

test('a claim holds against another agent', () => {
  const repo = adopted();
  expect(repo.run(['claim', 'src/', '--agent', 'first']).status).toBe(0);
  expect(repo.run(['claim', path.join('src', 'a.ts'), '--agent', 'second']).output).toContain('first');
});

test.each(['gemini.exe', 'gemini.cmd'])('an agent that is installed as %s is found', (program) => {
  const PATH = [new Repo().write({ [program]: '' }).dir, process.env.PATH].join(path.delimiter);
  const { stdout } = Repo.with().run(['init', '--dry-run', '--format', 'json'], { env: { PATH } });
  expect(JSON.parse(stdout).agents).toContain('gemini');
});

test('a hook finds its launcher when it is named with a backslash, as the pre-commit framework does on Windows', () => {
  const repo = adopted();
  const named = `${repo.dir.replaceAll(path.sep, '/')}/.git/hooks\\pre-commit.legacy`;
  expect(repo.spawn('sh', ['-c', '. .git/hooks/pre-commit', named])).toMatchObject({ status: 0, stderr: '' });
});
