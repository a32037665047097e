import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { listsPulls } from '../support/github.js';
import { Hub } from '../support/hub.js';
import { summary, tempDir } from '../support/repo.js';
import { adopted } from '../support/samples.js';

const APP = 'src/app.js';
const LINES = Array.from({ length: 40 }, (_, index) => `line ${index + 1}`);
/** The file with some lines replaced, by their numbers. Null removes one. */
const app = (edits = {}) => ({
  [APP]: LINES.flatMap((line, index) => (index + 1 in edits ? (edits[index + 1] ?? []) : line)).join('\n') + '\n',
});
const writes = ({ requests }) => requests.filter((line) => /^(POST|PATCH).*(comments|reviews)/.test(line));

async function rivals(policy = '', files = {}) {
  const hub = await Hub.with({ ...adopted(policy), ...app(), ...files });
  const older = hub.pull('older', app({ 20: 'theirs' }), { author: 'stranger' });
  const own = hub.pull('own', app({ 20: 'ours' }));
  return { hub, github: hub.github, older, own };
}

/** Has each fetch of a checkout from the `nth` on run `command` first. Gives the number of fetches so far. */
function watchFetches(workspace, nth = 1, command = 'true') {
  const log = `${tempDir()}/fetches`;
  const script = `echo >> ${log}; [ $(wc -l < ${log}) -lt ${nth} ] || ${command}; git-upload-pack`;
  workspace.git('config', 'remote.origin.uploadpack', script);
  return () => fs.readFileSync(log, 'utf8').length;
}

test("a collision is told once, on its line, with the other's lines, and fails nothing", async () => {
  const { hub, github, older, own } = await rivals('rules: { code-conflict: error }');
  hub.pull('apart', app({ 3: 'elsewhere' }));
  const { status, report, summary: text, outputs } = await hub.check(own);
  expect([status, outputs.warnings, summary(report)]).toEqual([0, '1', ['code-conflict:warning']]);
  expect(report.collisions).toMatchObject({
    order: ['#1', '#2'],
    collisions: [{ between: ['#2', '#1'], paths: [APP] }],
  });
  expect(github.reviewComments).toMatchObject([{ path: APP, line: 20 }]);
  expect(github.reviewComments[0].body).toContain(
    `/blob/${older.head.sha}/${APP}?plain=1#L20), line 20:\n\`\`\`\ntheirs\n`,
  );
  expect(github.reviewComments[0].body).toContain('Let #1 land first');
  for (const markdown of [text, github.comments[0].body])
    expect(markdown).toContain(`| #1 | \`${APP}\` | **#1**: it is older |`);
  const verdict = github.requests.findLastIndex((line) => /^POST .*statuses/.test(line));
  expect(github.requests.findIndex((line) => listsPulls(line))).toBeGreaterThan(verdict);

  github.requests = [];
  await hub.check(own);
  expect(writes(github)).toEqual([]);
});

test('both pull requests are told the same order: approved by a writer, then older', async () => {
  const { hub, github, older, own } = await rivals();
  const firsts = async () =>
    [await hub.check(older), await hub.check(own)].map(({ report }) => report.collisions.collisions[0].first);
  github.review(own, 'passer-by');
  expect(await firsts()).toEqual(['#1', '#1']);
  github.review(own, 'reviewer');
  expect(await firsts()).toEqual(['#2', '#2']);
  expect(github.comments[1].body).toContain('**This one**: it is approved');

  github.hasStacks = false;
  expect(await firsts()).toEqual(['#2', '#2']);

  github.unserved = /graphql/;
  const { report } = await hub.check(own);
  expect(report.findings).toMatchObject([
    { rule: 'code-conflict' },
    { message: expect.stringContaining('by age alone') },
  ]);
});

test('rivals in one file share a comment, and their text stays text', async () => {
  const { hub, github, own } = await rivals();
  hub.pull('odd', app({ 20: ['```', '@everyone <!-- governance-reviewer --> #99'] }));
  await hub.check(own);
  expect(github.reviewComments).toHaveLength(1);
  const [, ...body] = github.reviewComments[0].body.split('\n');
  expect(body[0]).toContain('this change and #1 and #3.');
  expect(body.join('\n')).toContain('````\n```\n@everyone <!\u200B-- governance-reviewer --> #99\n````');
});

test('nothing is posted for routine files, old pull requests, other bases, or with the rules off', async () => {
  const hub = await Hub.with({ ...adopted(), ...app(), 'CHANGELOG.md': 'one\n' });
  hub.pull('notes', { 'CHANGELOG.md': 'theirs\n' });
  hub.pull('old', app({ 20: 'old' })).updated_at = new Date(Date.now() - 31 * 86_400_000).toISOString();
  hub.pull('release', app({ 20: 'released' })).base.ref = 'release';
  const own = hub.pull('own', { ...app({ 20: 'ours' }), 'CHANGELOG.md': 'ours\n' });
  const { report, summary: text } = await hub.check(own);
  expect([summary(report), writes(hub.github)]).toEqual([['code-conflict:notice'], []]);
  expect(text).toContain('`CHANGELOG.md` (routine)');

  hub.push(adopted('rules: { code-conflict: "off", number-collision: "off" }'));
  hub.github.requests = [];
  expect((await hub.check(own)).report.findings).toEqual([]);
  expect(hub.github.requests.filter((line) => listsPulls(line))).toEqual([]);
});

test('a collision is marked as gone only when that is known', async () => {
  const { hub, github, older, own } = await rivals();
  await hub.check(own);
  const { body } = github.reviewComments[0];
  const staysAfter = async (notice) => {
    const { status, summary: text } = await hub.check(own);
    expect([status, github.reviewComments[0].body]).toEqual([0, body]);
    expect(text).toMatch(notice);
    expect(github.comments[0].body).toContain('was not complete');
  };
  github.sabotage = (line) => (listsPulls(line) ? 403 : undefined);
  await staysAfter(/were not compared/);
  github.sabotage = () => undefined;
  hub.origin.git('update-ref', '-d', 'refs/pull/1/head');
  await staysAfter(/1 could not be fetched/);

  hub.update(older, app({ 3: 'moved' }));
  github.openPull({ branch: 'lost', sha: 'f'.repeat(40) });
  await hub.check(own);
  expect(github.reviewComments).toMatchObject([{ body: expect.stringContaining('No longer reported') }]);

  hub.update(older, app({ 20: 'theirs' }));
  await hub.check(own);
  expect(github.reviewComments).toMatchObject([{ body: expect.not.stringContaining('No longer reported') }]);
  hub.push(app({ 20: 'landed' }));
  expect((await hub.check(own)).summary).toContain(`conflicts with main in ${APP}`);
  expect(github.reviewComments[0].body).not.toContain('No longer reported');
});

test.each([
  ['removed last lines', app({ 39: null, 40: null }), app({ 40: 'theirs' }), { path: APP, line: 38 }],
  ['a file that the other deletes', app({ 20: 'ours' }), { [APP]: null }, { path: APP, line: 20 }],
  [
    'a numbered folder',
    { 'specs/002-a/x.md': 'a\n' },
    { 'specs/002-b/x.md': 'b\n' },
    { path: 'specs/002-a/x.md', line: 1 },
  ],
  ['a file that it deletes, which has no line', { [APP]: null }, app({ 20: 'theirs' }), undefined],
])('a comment finds its place in the diff for %s', async (_, ours, theirs, place) => {
  const hub = await Hub.with({ ...app(), 'specs/000-y/x.md': 'y\n', 'specs/001-z/x.md': 'z\n' });
  hub.pull('other', theirs);
  await hub.check(hub.pull('own', ours));
  expect(hub.github.reviewComments).toMatchObject(place ? [place] : []);
  expect(hub.github.comments[0].body).toContain('| #1 |');
});

test('the layers of a stack are no rivals of each other, and each is commented in its own diff', async () => {
  const hub = await Hub.with({ ...adopted(), ...app(), 'b.js': 'b\n' });
  const lower = hub.pull('lower', { ...app({ 20: 'lower' }), 'b.js': 'lower\n' });
  const upper = hub.pull('upper', app({ 20: 'upper' }), { base: 'lower' });
  hub.github.stack(lower, upper);
  hub.update(lower, app({ 20: 'lower again' }));
  const outside = hub.pull('outside', { 'b.js': 'outside\n' });
  const { report, stdout } = await hub.check(lower);
  expect(report.collisions.collisions).toMatchObject([{ between: ['#1', '#3'] }]);
  expect(stdout).not.toContain('Could not post');
  expect(hub.github.reviewComments).toMatchObject([{ pull: 1, path: 'b.js' }]);
  expect(hub.github.comments.map(({ pull }) => pull)).toEqual([1, 2]);
  expect((await hub.check(outside)).report.collisions.order).toEqual(['#1', '#2', '#3']);
});

test('a shallow checkout stays shallow, and is deepened only for a pull request that needs it', async () => {
  const hub = await Hub.with(app());
  hub.grow(Array(400).fill({}));
  const old = hub.pull('old', app({ 20: 'old' }));
  hub.grow(Array(100).fill({}));
  for (const name of ['one', 'two']) hub.pull(name, app({ 20: name }));
  const own = hub.pull('own', app({ 20: 'ours' }));
  const check = async (...fault) => {
    const workspace = hub.checkout(own.head.sha);
    const fetches = watchFetches(workspace, ...fault);
    const { report } = await hub.check(own, { workspace });
    expect(workspace.git('rev-parse', '--is-shallow-repository')).toBe('true');
    return [report.collisions.order, report.collisions.notices, fetches()];
  };
  expect(await check()).toEqual([['#1', '#2', '#3', '#4'], [], 3]);
  const notice = expect.objectContaining({ message: expect.stringContaining('#1 could not be compared') });
  expect(await check(3, 'exit 1')).toEqual([['#2', '#3', '#4'], [notice], 3]);
  old.state = 'closed';
  expect(await check()).toEqual([['#2', '#3', '#4'], [], 2]);
});

describe('the search is given up in time', () => {
  const givesUp = async ({ hub, github, own }, options) => {
    const { status, report } = await hub.check(own, { inputs: { 'collision-seconds': '1' }, ...options });
    expect([status, github.stateOf(own.head.sha), writes(github)]).toEqual([0, 'success', []]);
    expect(report.findings).toMatchObject([{ fix: expect.stringContaining('"collision-seconds" from 1') }]);
  };
  const POLICY = 'rules: { incomplete-review: error }';

  test('where a request hangs', async () => {
    const world = await rivals(POLICY);
    world.github.sabotage = (line) => (listsPulls(line) ? 'hang' : undefined);
    await givesUp(world);
  });

  test('where a rate limit would outlast it', async () => {
    const world = await rivals(POLICY);
    world.github.sabotage = (line) => (listsPulls(line) ? { status: 429, retryAfter: 300 } : undefined);
    const { status, summary: text } = await world.hub.check(world.own);
    expect([status, text]).toEqual([0, expect.stringContaining('when the rate limit has reset')]);
  });

  test('where a fetch hangs', async () => {
    const world = await rivals(POLICY);
    const workspace = world.hub.checkout(world.own.head.sha);
    watchFetches(workspace, 2, 'cat > /dev/null');
    await givesUp(world, { workspace });
  });

  test('where a merge hangs', async () => {
    const world = await rivals(POLICY);
    const bin = tempDir();
    const git = `#!/bin/sh\ncase "$*" in *merge-tree*|*merge-file*) exec sleep 200;; esac\nPATH="${process.env.PATH}" exec git "$@"\n`;
    fs.writeFileSync(`${bin}/git`, git, { mode: 0o755 });
    await givesUp(world, { env: { PATH: `${bin}:${process.env.PATH}` } });
  });
});

test('a run that comes during a long search is neither repeated nor overwritten', async () => {
  const { hub, github, own } = await rivals();
  github.sabotage = async (line) => {
    if (!listsPulls(line)) return;
    github.sabotage = () => undefined;
    await Promise.all([hub.check(own), sleep(3100)]);
    github.requests = [];
  };
  await hub.check(own);
  expect([github.comments.length, github.reviewComments.length, writes(github)]).toEqual([1, 1, []]);
});

test('the scheduled summary has every collision and the order', async () => {
  const { hub, github, own } = await rivals();
  hub.pull('apart', app({ 3: 'elsewhere' }));
  github.review(own, 'reviewer');
  const { status, report, summary: text } = await hub.run('schedule', {}, { sha: hub.origin.git('rev-parse', 'main') });
  expect([status, report.collisions.order]).toEqual([0, ['#2', '#3', '#1']]);
  expect(text).toMatch(/Merge in any order:\*\* #3[^]*\| #1 \| #2 \| `src\/app.js:20` \|[^]*theirs/);
});
