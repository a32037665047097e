// What a program has written is told at the agent's next call.
import fs from 'node:fs';
import { Repo, tempDir } from '../support/repo.js';
import { POLICY, ROADMAP, adopted, call, passes, proposal, refuses, roadmap, shell, write } from './support.js';

const CLAUDE = { transcript_path: '/nowhere.jsonl' };
const heard = async (run) => JSON.parse((await passes(run)) || '{}').hookSpecificOutput?.additionalContext ?? '';
const read = (repo, rest) => heard(call(repo, 'Read', { file_path: repo.path(ROADMAP) }, { ...CLAUDE, ...rest }));
const stop = (repo) => passes(call(repo, undefined, undefined, { ...CLAUDE, hook_event_name: 'Stop' }));

/** The guard lets a script pass, which then writes these files. */
async function script(repo, files, rest) {
  await passes(shell(repo, 'python3 tidy.py', { ...CLAUDE, ...rest }));
  return repo.write(files);
}

function withWorktree(files) {
  const [repo, other] = [adopted(files), new Repo()];
  repo.git('worktree', 'add', '--quiet', '-b', 'other', other.dir);
  return [repo, other];
}

test('a shared file that a script has changed is told once, with a command that proposes the edit', async () => {
  const repo = await script(adopted(), { [ROADMAP]: `${roadmap}- Refunds\n`, 'src/a.ts': 'a\n' });
  const advice = await read(repo);
  expect(advice).toMatch(/^docs\/roadmap\.md changed while your commands ran\.\n.*no approved proposal covers/);
  expect(await read(await script(repo, { [ROADMAP]: `${roadmap}- Returns\n` }))).toBe('');
  expect(repo.run(/: governance (propose .*)/.exec(advice)[1].split(' '))).toMatchObject({ status: 0 });
});

test.each([
  ['AGENTS.md', 'New.\n'],
  ['.claude/rules/new.md', 'New.\n'],
  ['docs/guides/deep/api.md', 'Changed.\n'],
  ['docs/guides/deep/api.md', null],
  ['web/AGENTS.md', null],
  [POLICY, 'shared: []\n'],
])('so is %s, with the text %j', async (file, text) => {
  const repo = adopted({ 'docs/guides/deep/api.md': 'Old.\n', 'web/AGENTS.md': 'Old.\n', 'web/a.ts': '' });
  expect(await read(await script(repo, { [file]: text }))).toContain(`${file} changed while your commands ran`);
});

test('nothing is said of a covered edit, of a checkout, or of what changed while no program ran', async () => {
  const repo = adopted({ ...proposal('plan', { status: 'approved' }), 'AGENTS.md': 'One.\n' });
  expect(await read(await script(repo, { [ROADMAP]: 'Reworked.\n', 'AGENTS.md': 'One.\n' }))).toBe('');
  await stop(repo);
  await passes(shell(repo, 'ls', CLAUDE));
  repo.write({ 'AGENTS.md': 'By a person.\n' });
  expect(await read(repo)).toBe('');
  expect(await read(await script(repo, { [ROADMAP]: 'Again.\n' }))).toBe('');
});

test('a script that waits for permission is still seen, and so is the last one of a turn', async () => {
  const repo = await script(adopted(), {});
  expect(await read(repo)).toBe('');
  expect(await stop(repo.write({ [ROADMAP]: 'Late.\n' }))).toBe('');
  expect(await read(repo)).toMatch(/docs\/roadmap\.md changed/);
});

const start = (repo) => passes(call(repo, undefined, undefined, { ...CLAUDE, hook_event_name: 'SessionStart' }));

test('a session starts though an untracked link leads to a pipe that nobody writes', async () => {
  const [repo, pipe] = [adopted(), `${tempDir()}/pipe`];
  repo.spawn('mkfifo', [pipe]);
  fs.symlinkSync(pipe, repo.path('events'));
  await start(repo);
  expect(await read(await script(repo, { [ROADMAP]: 'Changed.\n' }))).toMatch(/docs\/roadmap\.md changed/);
});

test.each([
  ['before the session', (repo, edit) => start(edit())],
  ['before the first turn', (repo, edit) => start(repo).then(edit)],
  ['between two turns', (repo, edit) => stop(repo).then(edit)],
])("a person's edit from %s is no news when a stash or a formatter writes it again", async (_, prepare) => {
  const [repo, other] = withWorktree({ 'AGENTS.md': 'One.\n', 'docs/guides/a.md': 'A.\n', 'src/a.ts': 'one\n' });
  other.run(['claim', 'src']);
  const edits = { 'AGENTS.md': 'Two.\n', 'src/a.ts': 'two\n' };
  await prepare(repo, () => repo.write({ ...edits, [ROADMAP]: null }));
  (await script(repo, {})).git('stash');
  expect(await read(repo)).toBe('');
  (await script(repo, {})).git('stash', 'pop');
  expect(await read(repo)).toBe('');
  expect(await read(await script(repo, { ...edits, 'docs/new.txt': '' }))).toBe('');
  expect(await read(await script(repo, { 'AGENTS.md': 'Three.\n' }))).toMatch(/^AGENTS\.md changed/);
});

test('what a person edits after a turn is not told, however many files are watched', async () => {
  const guides = Array.from({ length: 900 }, (_, index) => [`docs/guides/${index}.md`, '']);
  const repo = adopted({ ...Object.fromEntries(guides), 'AGENTS.md': 'One.\n' });
  await read(await script(repo, {}));
  await stop(repo.write({ [ROADMAP]: 'By the script.\n' }));
  const advice = await read(repo.write({ 'AGENTS.md': 'By a person.\n' }));
  expect(advice).toMatch(/^docs\/roadmap\.md changed/);
  expect(advice).not.toContain('AGENTS.md');
});

test.each([
  ["rg -n x | sort | uniq -c; git branch -a; sed -n '1,20p' a; find . -name a; git blame a", false],
  ['sort -uo a b', true],
  ["sed -n '1w a' b", true],
  ['find . -exec tidy {} +', true],
])('%s may write unseen: %s', async (command, writes) => {
  const repo = adopted();
  await passes(shell(repo, command, CLAUDE));
  expect((await read(repo.write({ [ROADMAP]: 'New.\n' }))) !== '').toBe(writes);
});

test("a claimed file may be given the base's version", async () => {
  const [repo, other] = withWorktree({ 'src/a.ts': 'one\n', 'src/b.ts': 'one\n' });
  repo.commit({ 'src/a.ts': 'mine\n' });
  other.switch('main').commit({ 'src/b.ts': 'landed\n' });
  other.run(['claim', 'src']);
  (await script(repo, {})).git('checkout', 'main', '--', 'src');
  expect(await read(repo)).toBe('');
  expect(repo.run(['hook', 'pre-commit'])).toMatchObject({ status: 0 });
});

test('a client that listens after a call is told at once', async () => {
  const repo = adopted();
  const gemini = (hook_event_name) =>
    heard(call(repo, 'run_shell_command', { command: 'make' }, { hook_event_name, timestamp: '2026-01-01T00:00:00Z' }));
  await gemini('BeforeTool');
  repo.write({ [ROADMAP]: 'Made.\n' });
  expect(await gemini('AfterTool')).toMatch(/docs\/roadmap\.md changed/);
});

test.each(['src/api/users.ts', 'src/api', '**/users.ts'])("another agent's claim on %s is told", async (claim) => {
  const [repo, other] = withWorktree({ 'src/api/users.ts': 'one\n', 'src/web.ts': 'one\n' });
  other.run(['claim', claim]);
  repo.run(['claim', 'src/web.ts']);
  expect(await read(await script(repo, { 'src/web.ts': 'two\n' }))).toBe('');
  const advice = await read(await script(repo, { 'src/api/users.ts': 'two\n' }));
  expect(advice).toMatch(/pre-commit will refuse them:\nsrc\/api\/users\.ts .*claimed by worktrees\//);
});

test('so is a claim on more files than the guard looks at', async () => {
  const files = Object.fromEntries(Array.from({ length: 3100 }, (_, index) => [`big/${index}`, '']));
  const [repo, other] = withWorktree();
  other.run(['claim', 'big/']);
  repo.commit(files);
  expect(await read(await script(repo, { 'big/7': 'two\n' }))).toMatch(/big\/7 overlaps big/);
});

test('the edits of a holder that shares the worktree are not held against an agent', async () => {
  const repo = adopted({ 'src/a.ts': 'one\n' });
  const [api, web] = ['api', 'web'].map((name) => ({ session_id: name, env: { GOVERNANCE_AGENT: name } }));
  repo.run(['claim', 'src', '--agent', 'api']);
  await script(repo, {}, web);
  await passes(write(repo, 'src/a.ts', 'two\n', { ...CLAUDE, ...api }));
  expect(await read(repo.write({ 'src/a.ts': 'two\n' }), web)).toBe('');
});

test('the calls around a program start no git, whatever the base is called', async () => {
  const [repo, other] = withWorktree({ 'src/api/users.ts': 'one\n', 'src/web.ts': 'one\n' });
  repo.git('branch', '--move', 'main', 'production');
  repo.git('config', 'init.defaultBranch', 'production');
  other.run(['claim', 'src/api']);
  await read(repo);
  const trace = tempDir();
  fs.writeFileSync(`${trace}/git`, `#!/bin/sh\necho "$*" >> ${trace}/started\n`, { mode: 0o755 });
  const env = { PATH: `${trace}:${process.env.PATH}` };
  await script(repo, { 'src/web.ts': 'two\n', 'out/log': '' }, { env });
  expect(await read(repo, { env })).toBe('');
  expect(fs.readdirSync(trace)).toEqual(['git']);

  await passes(write(repo, 'notes.md'));
  other.switch('production').commit({ [POLICY]: 'shared: [notes.md]\n' });
  await refuses(write(repo, 'notes.md'), /shared file/);
});
