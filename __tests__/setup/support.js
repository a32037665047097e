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

const BARE = pathOf('git', 'sh', 'node');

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
