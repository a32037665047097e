// A repository on the fake GitHub, and a runner for the built Action.
import fs from 'node:fs';
import path from 'node:path';
import { FakeGitHub, TOKEN, account } from './github.js';
import { ROOT, Repo, tempDir } from './repo.js';

const started = [];
afterEach(() => {
  const fakes = started.splice(0);
  for (const github of fakes) github.stop();
  expect(fakes.flatMap(({ violations }) => violations)).toEqual([]);
});

export class Hub {
  #runs = 0;

  /** `dev` is where commits are made. "reviewer" and "second" have write access. */
  static async with(files) {
    const hub = new Hub();
    hub.dev = Repo.with(files);
    hub.origin = hub.dev.addRemote();
    hub.github = await new FakeGitHub(hub.origin.dir).start();
    hub.github.writers = new Set(['author', 'reviewer', 'second']);
    started.push(hub.github);
    return hub;
  }

  get head() {
    return this.dev.git('rev-parse', 'HEAD');
  }

  /**
   * Commits on a branch off `base` and opens its pull request. As from a fork, only refs/pull/N/head has it, until
   * another pull request is opened into it.
   */
  pull(branch, files, { message, ...options } = {}) {
    if (this.github.pulls.some(({ head }) => head.ref === options.base)) this.push(undefined, options.base);
    this.dev.switch(options.base ?? 'main').branch(branch, files, message);
    return this.update(this.github.openPull({ branch, sha: this.head, ...options }));
  }

  /** Commits `files`, if any, on a pull request's branch and pushes it. */
  update(pull, files) {
    this.dev.switch(pull.head.ref);
    if (files) this.dev.commit(files);
    const isBase = this.github.pulls.some(({ base }) => base.ref === pull.head.ref);
    const refs = [`HEAD:refs/pull/${pull.number}/head`, ...(isBase ? [pull.head.ref] : [])];
    this.dev.git('push', '--quiet', '--force', 'origin', ...refs);
    if (isBase) this.github.notePushes();
    return this.github.openPull({ branch: pull.head.ref, sha: this.head });
  }

  /** Commits on a branch and pushes it. Gives the payload of that push. */
  push(files, branch = 'main') {
    const before =
      this.origin.spawn('git', ['rev-parse', '--verify', '--quiet', branch]).stdout.trim() || '0'.repeat(40);
    this.dev.switch(branch);
    if (files) this.dev.commit(files);
    this.dev.git('push', '--quiet', 'origin', branch);
    this.github.notePushes();
    return { before, after: this.head, ref: `refs/heads/${branch}` };
  }

  /** Makes a commit on main for each of `changes`, in one process. Each is the files that it writes or deletes. */
  grow(changes) {
    const now = Math.floor(Date.now() / 1000);
    const lines = ([file, text]) =>
      text === null ? `D ${file}\n` : `M 100644 inline ${file}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
    const commit = (files, index) =>
      `commit refs/heads/main\ncommitter t <t@example.invalid> ${now} +0000\ndata 0\n` +
      `${index === 0 ? 'from refs/heads/main^0\n' : ''}${Object.entries(files).map(lines).join('')}`;
    this.origin.spawn('git', ['fast-import', '--quiet'], { input: changes.map(commit).join('') });
    this.dev.switch('main').git('pull', '--quiet', '--ff-only', 'origin', 'main');
  }

  /** Merges a pull request here, by 'merge', 'squash' or 'rebase'. `push` then sends it. */
  merge(pull, method = 'squash') {
    const { dev } = this;
    const before = dev.switch(pull.base.ref).git('rev-parse', 'HEAD');
    if (method === 'merge') dev.git('merge', '--no-ff', '--no-edit', pull.head.sha);
    if (method === 'rebase') dev.git('cherry-pick', '-x', `HEAD..${pull.head.sha}`);
    if (method === 'squash') dev.git('merge', '--squash', pull.head.sha);
    if (method === 'squash') dev.commit({}, `Pull request (#${pull.number})`);
    const commits = dev.git('rev-list', `${before}..HEAD`).split('\n');
    Object.assign(pull, { state: 'closed', merged_at: this.github.now(), merge_commit_sha: this.head, commits });
  }

  /** What actions/checkout leaves by default: one commit, detached, with no history. */
  checkout(commit) {
    const workspace = Repo.empty();
    workspace.git('remote', 'add', 'origin', `file://${this.origin.dir}`);
    workspace.git('fetch', '--quiet', '--depth=1', 'origin', `${commit}:refs/remotes/event/commit`);
    workspace.git('checkout', '--quiet', 'FETCH_HEAD');
    return workspace;
  }

  check(pull, { event = 'pull_request', ...options } = {}) {
    const payload = { pull_request: pull };
    return this.run(event, payload, { sha: pull.head.sha, ref: `refs/pull/${pull.number}/merge`, ...options });
  }

  async run(
    event,
    payload,
    {
      sha = payload.after,
      ref = payload.ref ?? 'refs/heads/main',
      actor = 'author',
      inputs,
      env,
      workspace = this.checkout(sha),
      entry = path.join(ROOT, 'dist/action/index.cjs'),
    } = {},
  ) {
    const temp = tempDir();
    const file = (name, text = '') => {
      fs.writeFileSync(path.join(temp, name), text);
      return path.join(temp, name);
    };
    const given = { 'github-token': TOKEN, comment: 'true', action: 'merge', ...inputs };
    const variables = {
      ...Object.fromEntries(Object.entries(given).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      GITHUB_API_URL: this.github.url,
      GITHUB_SERVER_URL: this.github.url,
      GITHUB_REPOSITORY: 'acme/shop',

      GITHUB_EVENT_NAME: event,
      GITHUB_SHA: sha,
      GITHUB_REF: ref,
      GITHUB_ACTOR: actor,
      GITHUB_RUN_ID: String(900 + this.#runs++),
      GITHUB_EVENT_PATH: file(
        'event.json',
        JSON.stringify({ repository: { default_branch: 'main' }, sender: account(actor), ...payload }),
      ),
      GITHUB_WORKFLOW_REF: 'acme/shop/.github/workflows/governance.yml@refs/heads/main',

      GITHUB_WORKSPACE: workspace.dir,
      GITHUB_OUTPUT: file('output'),
      GITHUB_STEP_SUMMARY: file('summary'),
      RUNNER_TEMP: temp,
      ...env,
    };
    const result = await workspace.start(process.execPath, [entry], {
      env: variables,
    });
    const read = (name) => fs.readFileSync(path.resolve(temp, name), 'utf8');
    const outputs = Object.fromEntries(
      [...read('output').matchAll(/^(.+)<<.*\n(.*)/gm)].map(([, name, value]) => [name, value]),
    );
    const report = outputs['report-path'] && JSON.parse(read(outputs['report-path']));
    const errors =
      report &&
      [...new Set(report.findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule))].sort();
    return { ...result, outputs, report, errors, summary: read('summary'), workspace, temp };
  }
}
