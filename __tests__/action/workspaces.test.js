// The checkouts that runners really leave, of a private repository that is served over HTTP.
import fs from 'node:fs';
import path from 'node:path';
import { CREDENTIALS, GitServer } from '../support/git-server.js';
import { TOKEN } from '../support/github.js';
import { Hub } from '../support/hub.js';
import { Repo, summary, tempDir } from '../support/repo.js';
import { POLICY, adopted, approved, planWith, proposal, replacing } from '../support/samples.js';

const edit = planWith('Coupons', 'Vouchers');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function privateRepository(files) {
  const hub = await Hub.with({ ...adopted(), ...files });
  const server = await GitServer.of(hub.origin);
  const header = [`http.${server.url}/.extraheader`, `AUTHORIZATION: basic ${CREDENTIALS}`];

  /** The steps of actions/checkout. */
  async function checkout({ head: { sha } }, { filter, depth = 1, persist = false } = {}) {
    const workspace = Repo.empty();
    const git = async (...args) => expect(await workspace.start('git', args)).toMatchObject({ status: 0 });
    workspace.git('remote', 'add', 'origin', `${server.url}/acme/shop`);
    workspace.git('config', ...header);
    const options = [...(filter ? [`--filter=${filter}`] : []), ...(depth ? [`--depth=${depth}`] : [])];
    await git('fetch', ...options, 'origin', `${sha}:refs/remotes/event/commit`);
    if (filter) await git('sparse-checkout', 'set', 'unrelated');
    await git('checkout', sha);
    if (!persist) workspace.git('config', '--unset', header[0]);
    server.fetches = [];
    return workspace;
  }
  const check = async (pull, workspace, env) =>
    hub.check(pull, { workspace: workspace ?? (await checkout(pull)), env: { GITHUB_SERVER_URL: server.url, ...env } });
  return { hub, server, checkout, check };
}

/** A PATH on which git is a shell script. It can start the real one as `real`. */
function pathWithGit(script) {
  const bin = tempDir();
  const real = `real() { PATH="${process.env.PATH}" exec git "$@"; }`;
  fs.writeFileSync(path.join(bin, 'git'), `#!/bin/sh\n${real}\n${script}\n`, { mode: 0o755 });
  return { PATH: bin + path.delimiter + process.env.PATH };
}

describe('a container job', () => {
  test('gets a verdict, though the checkout belongs to another user', async () => {
    const { hub, checkout, check } = await privateRepository();
    const pull = hub.pull('edit', edit);
    hub.push(planWith('Fraud', 'Theft'));
    const workspace = await checkout(pull);
    // Only root can give files away. Git's own tests have this switch for everybody else.
    const isRoot = process.getuid?.() === 0;
    if (isRoot) workspace.spawn('chown', ['-R', '1001', '.']);
    const env = isRoot ? {} : pathWithGit('export GIT_TEST_ASSUME_DIFFERENT_OWNER=1; real "$@"');
    expect(workspace.spawn('git', ['status'], { env }).stderr).toContain('dubious ownership');
    expect((await check(pull, workspace, env)).errors).toEqual(['direct-edit']);
  });

  test.each([
    ['no git', () => ({ PATH: tempDir() }), 'git is not on the PATH'],
    ['an old git', () => pathWithGit('echo git version 2.34.1'), 'git 2.34.1 is too old'],
    ['a git that came after the checkout', () => ({}), 'has files, but is not a git repository'],
  ])('with %s is told what to install, and when', async (_, envOf, message) => {
    const hub = await Hub.with(adopted());
    const pull = hub.pull('edit', edit);
    const { status, stdout } = await hub.check(pull, { workspace: new Repo().write(adopted()), env: envOf() });
    expect([status, hub.github.stateOf(pull.head.sha)]).toEqual([2, 'error']);
    expect(stdout).toMatch(new RegExp(`${message}.*Install git 2.39 or later.*before actions/checkout`));
  });
});

describe('a reused runner', () => {
  test('judges into release and then release/1.0, whatever refs and locks are left', async () => {
    const hub = await Hub.with(adopted());
    hub.dev.branch('release');
    hub.push(undefined, 'release');
    const first = hub.pull('first', edit, { base: 'release' });
    const { errors, workspace } = await hub.check(first);
    expect(errors).toEqual(['direct-edit']);

    hub.origin.git('branch', '--move', 'release', 'release/1.0');
    const second = hub.pull('second', planWith('Coupons', 'Offers'));
    second.base.ref = 'release/1.0';
    const [ours] = workspace.git('for-each-ref', '--format=%(refname)', 'refs/governance').split('\n');
    workspace.write({ [`.git/${ours}.lock`]: '' });
    expect((await hub.check(second, { workspace })).errors).toEqual(['direct-edit']);
  });

  test("does not take an earlier run's ref for a pull request's head, and lets no refs pile up", async () => {
    const hub = await Hub.with({ 'a.js': 'one\n' });
    hub.pull('rival', { 'a.js': 'theirs\n' });
    const own = hub.pull('own', { 'a.js': 'ours\n' });
    const { report, workspace } = await hub.check(own);
    expect(summary(report)).toEqual(['code-conflict:warning']);
    hub.origin.git('update-ref', '-d', 'refs/pull/1/head');
    expect((await hub.check(own, { workspace })).report.findings).toMatchObject([
      { message: expect.stringContaining('#1 could not be fetched') },
    ]);
    expect(workspace.git('for-each-ref', 'refs/governance').split('\n')).toHaveLength(1);
  });
});

describe('a sparse checkout', () => {
  const source = (index, edits = {}) => ({
    [`src/${index}.js`]: times(20, (line) => edits[line] ?? `line ${line} of ${index}\n`).join(''),
  });
  const moved = (index, folder, edits) => ({
    [`src/${index}.js`]: null,
    [`${folder}/${index}.js`]: Object.values(source(index, edits))[0],
  });

  /** Has `size` each of proposals, renames in the history, and rival pull requests that rename and collide. */
  async function busy(size) {
    const world = await privateRepository(Object.assign({}, ...times(size * 3, (index) => source(index))));
    const { hub } = world;
    hub.grow([
      ...times(size, (index) => proposal(`idea-${index}`, { targets: ['docs/roadmap.md', `src/${index}.js`] })),
      ...times(size, (index) => source(index, { 0: 'since\n' })),
      ...times(size, (index) => moved(size + index, 'lib', { 0: 'moved\n' })),
    ]);
    for (let index = 0; index < size; index++) {
      hub.pull(`rival-${index}`, {
        ...proposal(`rival-${index}`, { diff: replacing('Coupons', `Offer ${index}`) }),
        ...source(index, { 0: 'since\n', 10: 'theirs\n' }),
        ...moved(size * 2 + index, 'app', { 0: 'moved\n' }),
      });
    }
    const pull = hub.pull('own', {
      ...approved('own', { diff: replacing('Coupons', 'Vouchers') }),
      ...Object.assign({}, ...times(size, (index) => source(index, { 0: 'since\n', 10: 'ours\n' }))),
    });
    hub.github.review(pull, 'reviewer');
    hub.push(Object.assign({}, ...times(size, (index) => source(index, { 0: 'since\n', 19: 'main\n' }))));
    return { ...world, pull };
  }

  test('gives the report of a whole clone, collisions included, with or without kept credentials', async () => {
    const { hub, checkout, check, pull } = await busy(2);
    const { report } = await check(pull, await checkout(pull, { depth: 0 }));
    expect(summary(report)).toEqual(expect.arrayContaining(['code-conflict:warning', 'proposal-conflict:warning']));
    for (const options of [{ persist: true }, {}, { depth: 0 }, { filter: 'tree:0' }]) {
      const workspace = await checkout(pull, { filter: 'blob:none', ...options });
      const config = workspace.read('.git/config');
      expect(fs.existsSync(workspace.path(POLICY))).toBe(false);
      const result = await check(pull, workspace);
      expect([result.report, workspace.read('.git/config')]).toEqual([report, config]);
      expect(result.output).not.toContain('Could not');
    }
    expect(hub.github.reviewComments.filter(({ path: file }) => file.startsWith('src/'))).toHaveLength(2);
  });

  test('takes no more fetches for five times the files, and leaves the others on the server', async () => {
    const fetchesFor = async (size) => {
      const { hub, server, checkout, check, pull } = await busy(size);
      hub.push({ 'assets/large.bin': 'Nobody needs this.\n' });
      const { report } = await check(pull, await checkout(pull, { filter: 'blob:none' }));
      expect(report.collisions.collisions).toHaveLength(size);
      expect(server.fetches.flat()).not.toContain(hub.dev.git('rev-parse', 'main:assets/large.bin'));
      return server.fetches.length;
    };
    expect(await fetchesFor(10)).toBe(await fetchesFor(2));
  });

  test('whose policy cannot be fetched is not judged by the defaults', async () => {
    const { hub, server, checkout, check } = await privateRepository(adopted('shared: [notes/**]\n'));
    const pull = hub.pull('note', { 'notes/a.md': 'New.\n' });
    const policy = hub.dev.git('rev-parse', `main:${POLICY}`);
    for (const text of ['Overloaded', 'not our ref']) {
      const workspace = await checkout(pull, { filter: 'blob:none' });
      server.sabotage = (body) => (body.includes(policy) ? [500, text] : undefined);
      expect((await check(pull, workspace)).status).toBe(2);
    }
    expect(hub.github.verdicts.map(({ state }) => state)).toEqual(['error', 'error']);
  });
});

describe('a fetch that fails says why', () => {
  test.each([
    ['a refused token', ({ server }) => (server.sabotage = () => [401, 'No']), /did not let the token.*contents: read/],
    [
      'a server that repeats the token',
      ({ server }) => (server.sabotage = () => [503, `Down\r\nfor ${TOKEN}\n${CREDENTIALS}\n`]),
      /Down remote: for \*\*\* remote: \*\*\*.*503.*Fix: Run the job again/,
    ],
    ['a server that is down', ({ server }) => server.stop(), /Failed to connect.*network and proxy/],
    ['a deleted base', ({ pull }) => (pull.base.ref = 'gone'), /no longer has a branch.*refs\/heads\/gone/],
    ['a lock', ({ workspace }) => workspace.write({ '.git/shallow.lock': '' }), /shallow\.lock.*Delete it/],
    ['no remote', ({ workspace }) => workspace.git('remote', 'remove', 'origin'), /no remote named origin/],
  ])('%s', async (name, spoil, cause) => {
    const { hub, server, checkout, check } = await privateRepository();
    const pull = hub.pull('edit', edit);
    const workspace = await checkout(pull);
    spoil({ server, pull, workspace });
    const { status, output, summary: text } = await check(pull, workspace);
    expect([status, hub.github.stateOf(pull.head.sha)]).toEqual([2, 'error']);
    expect(output).toMatch(cause);
    expect(output.includes('contents: read')).toBe(name === 'a refused token');
    for (const unwanted of ['u000', TOKEN, CREDENTIALS]) expect(output + text).not.toContain(unwanted);
  });

  test('in a notice of one line, where it was for other pull requests', async () => {
    const { hub, server, check } = await privateRepository();
    hub.pull('other', proposal('other'));
    server.sabotage = (body) => (body.includes('refs/pull/') ? [503, 'Down'] : undefined);
    const { status, output, summary: text } = await check(hub.pull('idea', proposal('idea')));
    expect([status, output]).toEqual([0, expect.stringMatching(/were not compared.*503/)]);
    expect(output + text).not.toContain('u000');
  });

  test('also if git is killed without a word', async () => {
    const hub = await Hub.with(adopted());
    const env = pathWithGit('[ "$1" = fetch ] && kill -9 $$; real "$@"');
    const { status, output } = await hub.check(hub.pull('edit', edit), { env });
    expect([status, output]).toEqual([2, expect.stringContaining('git fetch failed')]);
  });
});
