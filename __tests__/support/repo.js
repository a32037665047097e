// Real, temporary git repositories, and the built command line to run in them.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = path.join(ROOT, 'dist/governance.cjs');

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'governance-test-')));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

export const tempDir = () => fs.mkdtempSync(path.join(scratch, 'dir-'));

/** A child's whole environment, so that nothing of the developer's own set-up reaches a test. */
export const ENV = {
  PATH: process.env.PATH,
  HOME: scratch,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'tester',
  GIT_AUTHOR_EMAIL: 'tester@example.invalid',
  GIT_COMMITTER_NAME: 'tester',
  GIT_COMMITTER_EMAIL: 'tester@example.invalid',
};

export class Repo {
  constructor(dir = tempDir()) {
    this.dir = dir;
  }

  /** A repository with no commit. */
  static empty(...initOptions) {
    const repo = new Repo();
    repo.git('init', '--quiet', '--initial-branch=main', '--template=', ...initOptions);
    return repo;
  }

  /** A repository whose main branch holds `files`. */
  static with(files = {}) {
    return Repo.empty().commit(files, 'Start');
  }

  path(file) {
    return path.join(this.dir, file);
  }

  /** Gives `{ status, stdout, stderr, output }`. */
  spawn(command, args, { env, ...options } = {}) {
    const settings = { cwd: this.dir, encoding: 'utf8', maxBuffer: Infinity, timeout: 100_000, ...options };
    const { status, stdout, stderr, error } = spawnSync(command, args, { ...settings, env: { ...ENV, ...env } });
    if (error && error.code !== 'EPIPE') throw error;
    return { status, stdout, stderr, output: stdout + stderr };
  }

  /** Like `spawn`, for a child that runs beside the test or talks to a server in it. */
  start(command, args, { env, ...options } = {}) {
    const child = spawn(command, args, { cwd: this.dir, timeout: 100_000, ...options, env: { ...ENV, ...env } });
    const text = { stdout: '', stderr: '' };
    for (const name of Object.keys(text)) child[name].setEncoding('utf8').on('data', (chunk) => (text[name] += chunk));
    const done = new Promise((resolve, reject) => {
      child
        .on('error', reject)
        .on('close', (status) => resolve({ status, ...text, output: text.stdout + text.stderr }));
    });
    return Object.assign(done, { child });
  }

  git(...args) {
    const { status, stdout, stderr } = this.spawn('git', args);
    if (status !== 0) throw new Error(`git ${args.join(' ')}: ${stderr}`);
    return stdout.trim();
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  /** Takes text or bytes by path. Null deletes. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) fs.rmSync(this.path(file), { recursive: true });
      else {
        fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
        fs.writeFileSync(this.path(file), content);
      }
    }
    return this;
  }

  commit(files = {}, message = 'Work') {
    this.write(files).git('add', '--all');
    this.git('commit', '--quiet', '--no-verify', '--allow-empty', '--message', message);
    return this;
  }

  /** Starts a branch here and commits `files` on it. */
  branch(name, files, message) {
    this.git('switch', '--quiet', '--create', name);
    return files ? this.commit(files, message) : this;
  }

  switch(name) {
    this.git('switch', '--quiet', name);
    return this;
  }

  /** Gives the repository an `origin` that holds its branches, and returns that bare repository. */
  addRemote() {
    const remote = new Repo();
    this.git('clone', '--quiet', '--bare', '.', remote.dir);
    this.git('remote', 'add', 'origin', remote.dir);
    this.git('fetch', '--quiet', 'origin');
    return remote;
  }

  /** Runs the built command line. */
  run(args, options) {
    return this.spawn(process.execPath, [CLI, ...args], options);
  }

  /** Runs a script as a user would paste it, with `governance` on the PATH. */
  shell(script) {
    const bin = tempDir();
    fs.symlinkSync(CLI, path.join(bin, 'governance'));
    return this.spawn('sh', ['-c', script], { env: { PATH: `${bin}:${ENV.PATH}` } });
  }

  json(...args) {
    const { stdout, stderr, status } = this.run([...args, '--format', 'json']);
    if (status === 2) throw new Error(`governance ${args.join(' ')}: ${stderr}`);
    return JSON.parse(stdout);
  }
}

/** "rule:severity" for each finding, sorted and without repeats. */
export const summary = ({ findings }) =>
  [...new Set(findings.map(({ rule, severity }) => `${rule}:${severity}`))].sort();
