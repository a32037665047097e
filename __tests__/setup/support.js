import fs from 'node:fs';
import path from 'node:path';
import { ENV, ROOT, tempDir } from '../support/repo.js';

const locate = (name) =>
  ENV.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find(fs.existsSync);

/** A PATH that holds only these programs, so that what the developer has installed decides nothing. */
export function pathOf(...names) {
  const folder = tempDir();
  for (const name of names) fs.symlinkSync(name === 'node' ? process.execPath : locate(name), path.join(folder, name));
  return { env: { PATH: folder } };
}

/** What hooks and their managers need, and no coding agent. */
const BARE = pathOf('git', 'sh', 'node', 'cat', 'grep', 'basename', 'dirname', 'bash');

export function init(repo, ...args) {
  const result = repo.run(['init', '--yes', ...args], BARE);
  expect(result).toMatchObject({ status: 0, stderr: '' });
  return result.stdout;
}

/** The failing lines of `doctor`, as "name: message fix". */
export function problems(repo, { cwd = repo.dir, env } = {}) {
  const { status, stdout } = repo.run(['doctor', '--format', 'json'], { cwd, env: { ...BARE.env, ...env } });
  const failing = JSON.parse(stdout).checks.filter(({ state }) => state === 'failing');
  expect(status).toBe(failing.length > 0 ? 1 : 0);
  return failing.map(({ name, message, fix }) => `${name}: ${message} ${fix}`);
}

export const runHusky = (repo) => repo.spawn(process.execPath, [path.join(ROOT, 'node_modules/husky/bin.js')]);

export function script(repo, file, text) {
  repo.write({ [file]: text });
  fs.chmodSync(repo.path(file), 0o755);
  return repo;
}

/** What `doctor` says of the git hooks, one "state: message fix" for each line. */
export const hookStates = (repo, env, ...options) =>
  JSON.parse(repo.run(['doctor', '--format', 'json', ...options], { env: { ...BARE.env, ...env } }).stdout)
    .checks.filter(({ name }) => name === 'git hooks')
    .map(({ state, message, fix = '' }) => `${state}: ${message} ${fix}`);

export const PROVEN = [expect.stringMatching(/^ok: A trial/)];

/** Lands what is in the worktree, and starts a branch whose push this tool must refuse. */
export function withDirectEdit(repo) {
  repo.commit({ 'ROADMAP.md': '- Search\n' }).addRemote();
  return repo.branch('edit', { 'ROADMAP.md': '- Export\n' });
}

export const push = (repo, ref = 'edit', env = {}) => repo.spawn('git', ['push', 'origin', ref], { env });
export const REFUSED = { status: 1, output: expect.stringContaining('direct-edit') };

export const adopt = (repo) => init(repo, '--action', 'acme/reviewer@v1');
export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** A command of the team's, which leaves a trace and keeps its input. */
export const THEIRS = 'cat >> .git/theirs';
export const hasRun = (repo) => fs.existsSync(repo.path('.git/theirs'));

/** `doctor` proves the hooks and runs nothing of the team's. Then a direct edit is refused, and other work passes. */
export function expectBothRun(repo) {
  withDirectEdit(repo);
  expect([hookStates(repo), hasRun(repo)]).toEqual([PROVEN, false]);
  expect(push(repo)).toMatchObject(REFUSED);
  fs.rmSync(repo.path('.git/theirs'), { force: true });
  expect(push(repo.switch('main').branch('work', { 'a.txt': 'a\n' }), 'work').status).toBe(0);
  expect(init(repo)).toMatch(/^Nothing to change/);
  return repo.read('.git/theirs');
}

const managers = process.env.GOVERNANCE_TEST_MANAGERS;

/** For tests of real tools, which are skipped until `install.sh` has filled the folder that this variable names. */
export const describeWithTools = managers ? describe : describe.skip;
export const tool = (name) =>
  [`${managers}/node_modules/.bin`, `${managers}/conda/bin`].map((folder) => `${folder}/${name}`).find(fs.existsSync);
/** A file of an older version of some tool. */
export const oldTool = (file) => `${managers}/old/node_modules/${file}`;
export const NO_TELEMETRY = { DO_NOT_TRACK: '1', YARN_ENABLE_TELEMETRY: '0' };
