// A change hears about what it does, and once.
import { check, complaints, findingsOf, review } from '../support/engine.js';
import { Repo } from '../support/repo.js';
import {
  adopted,
  approved,
  fileOf,
  home,
  planWith,
  proposal,
  proposalText,
  replacing,
  swap,
} from '../support/samples.js';

const CODE = { 'a.ts': '1\n', 'b.ts': '1\n' };
const staleIn = (report) => findingsOf(report, 'proposal-stale');
const adviceIn = ({ proposals }) => Object.fromEntries(proposals.map((one) => [one.slug, one.recommendation]));

test.each([
  ['by its history', (repo) => repo],
  ['by its pins', (repo) => repo.run(['refresh', 'one']) && repo.commit()],
])('a proposal that was stale already %s is not blamed on a change, and one that was fresh is', async (_, prepare) => {
  const repo = prepare(Repo.with({ ...CODE, ...proposal('one', { targets: ['a.ts', 'b.ts'] }) })).commit({
    'a.ts': '2\n',
  });
  repo.commit(proposal('two', { targets: ['b.ts'] })).branch('work', { 'a.ts': '3\n' });
  expect((await check(repo)).findings).toEqual([]);
  expect(staleIn(await check(repo.write({ 'b.ts': '2\n' })))).toMatchObject([{ path: fileOf('two') }]);
  expect(staleIn(await check(repo, { all: true })).length).toBe(3);
});

test('all that a change makes stale is one finding, and one line in a hook', async () => {
  const repo = Repo.with({
    ...CODE,
    ...proposal('one', { targets: ['a.ts', 'b.ts'] }),
    ...proposal('two', { targets: ['b.ts'] }),
  });
  repo.branch('work').write({ 'a.ts': null, 'b.ts': '2\n' }).git('add', '--all');
  expect((await check(repo)).findings).toMatchObject([
    {
      message:
        'Merging this makes one and two stale. For one, a.ts was deleted, and 1 more target too. For two, b.ts has changed.',
    },
  ]);
  expect(repo.run(['hook', 'pre-commit'])).toMatchObject({
    status: 0,
    stdout: 'governance pre-commit: warning: Merging this makes one and two stale. See "governance check".\n',
  });
});

test('a reason that several stale proposals share is given once', async () => {
  const on = (slug, target) => proposal(slug, { targets: [target] });
  const repo = Repo.with({ ...CODE, ...on('one', 'a.ts'), ...on('other', 'b.ts'), ...on('two', 'a.ts') }).branch(
    'work',
  );
  const told = async (edit) => staleIn(await check(repo.write(edit)))[0].message.replace(/^.*? stale\. /, '');
  expect(await told({ 'a.ts': '2\n' })).toBe('For each, a.ts has changed.');
  expect(await told({ 'b.ts': '2\n' })).toBe('For one and two, a.ts has changed. For other, b.ts has changed.');
});

test.each([
  ['pending', [fileOf('waiting')]],
  ['declined', []],
])('an edit that leaves a %s proposal declined is told of its dependents only if that is new', async (status, told) => {
  const repo = Repo.with({
    ...adopted(),
    ...proposal('first', { status }),
    ...proposal('waiting', { targets: ['x.md # (new)'], needs: ['first'] }),
  }).branch('work', proposal('first', { status: 'declined', prose: 'Not now.' }));
  const broken = async (options) => findingsOf(await check(repo, options), 'broken-dependency').map(({ path }) => path);
  expect([await broken(), await broken({ all: true })]).toEqual([told, [fileOf('waiting')]]);
});

test.each([`${home('first')}/`, fileOf('first')])('a dependent that names it as %s is told of too', async (name) => {
  const repo = Repo.with({
    ...adopted(),
    ...proposal('first'),
    ...proposal('waiting', { targets: ['x.md # (new)'], needs: [name] }),
  }).branch('work', proposal('first', { status: 'declined' }));
  expect(findingsOf(await check(repo), 'broken-dependency')).toMatchObject([{ path: fileOf('waiting') }]);
});

test("a hook prints errors and the change's own warnings in full, beside that line", () => {
  const repo = Repo.with({ ...adopted(), ...proposal('theirs') }).branch('work');
  repo.write({
    ...planWith('Coupons', 'Offers'),
    [fileOf('mine')]: swap(proposalText({ targets: ['x.md'] }), 'It would help.', ''),
  });
  const { stdout } = repo.commit().run(['hook', 'pre-push', 'origin'], {
    input: `refs/heads/work ${repo.git('rev-parse', 'HEAD')} refs/heads/work ${'0'.repeat(40)}\n`,
  });
  expect(stdout).toMatch(/error {2}direct-edit[^]*fix:[^]*warning {2}proposal-incomplete[^]*fix:/);
  expect(stdout.match(/^.*theirs was written.*$/gm)).toEqual([
    expect.stringMatching(/^warning: .*See "governance check"\.$/),
  ]);
  expect(stdout).not.toContain('governance refresh theirs');
});

describe('deletions that have landed', () => {
  const dropping = (options) =>
    proposal('drop', { targets: ['old/ # (remove)', 'a.ts # (remove)', 'b.ts'], ...options });
  const start = (options) =>
    Repo.with({ ...CODE, 'old/x.ts': '1\n', ...dropping(options), ...proposal('fix', { targets: ['old/x.ts'] }) });

  test.each([
    ['by another commit', {}],
    [
      'by its own commit, which rewrote both proposals',
      { ...dropping({ prose: 'Done.' }), ...proposal('fix', { targets: ['old/x.ts'], prose: 'Reworded.' }) },
    ],
  ])('%s end the conflict, make the rival stale, and ask for it to be closed', async (_, rewritten) => {
    const repo = start();
    expect(complaints(await review(repo))).toEqual(['proposal-conflict']);
    repo
      .commit({
        old: null,
        'a.ts': null,
        ...(rewritten[fileOf('drop')] && { [fileOf('drop')]: rewritten[fileOf('drop')] }),
      })
      .commit(rewritten);
    const report = await review(repo);
    expect([report.groups, adviceIn(report)]).toEqual([[], { drop: 'refresh', fix: 'refresh' }]);
    expect(staleIn(report).map(({ message }) => message)).toEqual([
      expect.stringContaining('has started to land: all 2 paths that it deletes are gone'),
      expect.stringContaining('old/x.ts was deleted'),
    ]);
    const { command, alternative } = report.initiatives[0].step;
    expect(repo.shell(alternative.command).status).toBe(0);
    expect(adviceIn(await review(repo)).drop).toBe('approve');
    expect(repo.commit().shell(command).status).toBe(0);
    expect(adviceIn(await review(repo))).toEqual({ fix: 'refresh' });
  });

  test('leave an approved proposal to be integrated, with no warning', async () => {
    const report = await review(start({ status: 'approved' }).commit({ old: null }));
    expect(report.initiatives[0].step).toMatchObject({ actor: 'human', action: 'integrate' });
    expect(report.findings.map(({ path }) => path)).toEqual([fileOf('fix')]);
  });
});

test.each([
  ['renames it to new', (repo) => repo.git('mv', home('old'), home('new'))],
  ['deletes it', (repo) => repo.git('rm', '-r', home('old'))],
])('a change that %s is told of its dependents', async (fate, change) => {
  const repo = Repo.with({ ...proposal('old'), ...proposal('user', { targets: ['u.md'], needs: ['old'] }) }).branch(
    'work',
  );
  change(repo);
  expect(findingsOf(await check(repo), 'broken-dependency')).toMatchObject([
    { path: fileOf('user'), message: `user depends on "old", and this change ${fate}.` },
  ]);
});

test('archiving an OpenSpec change, which dates its folder, frees what depends on it', async () => {
  const repo = Repo.with({
    'openspec/changes/tax/proposal.md': 'Why.\n',
    ...approved('user', { targets: ['u.md'], needs: ['tax'] }),
  });
  repo.branch('work', {
    'openspec/changes/tax': null,
    'openspec/changes/archive/2026-05-01-tax/proposal.md': 'Why.\n',
  });
  expect([complaints(await check(repo)), adviceIn(await review(repo))]).toEqual([[], { user: 'approve' }]);
});

test('an empty section is called empty, and a missing one missing', async () => {
  const text = swap(
    swap(proposalText({ diff: replacing('Coupons', 'Offers') }), 'It would help.', '<!-- Why? -->'),
    /## Summary\n\n.*/,
    '',
  );
  const [finding] = findingsOf(await review(Repo.with({ ...adopted(), [fileOf('a')]: text })), 'proposal-incomplete');
  expect(finding.message).toBe('a has no Summary. In a, the section Rationale is empty.');
  expect(finding.fix).toMatch(/"## Summary"\. Fill in Rationale\./);
});
