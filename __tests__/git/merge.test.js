import fs from 'node:fs';
import path from 'node:path';
import { withMerger } from '../../src/git/merge.ts';
import { withRepository } from '../../src/git/repository.ts';
import { check, findingsOf } from '../support/engine.js';
import { CLI, ENV, Repo, summary, tempDir } from '../support/repo.js';
import { PLAN, PLAN_TEXT, adopted, approved, planWith, replacing, swap } from '../support/samples.js';

const NOTES = 'one\ntwo\nthree\nfour\nfive\n';
const edited = (report) => findingsOf(report, 'direct-edit').map(({ path: file }) => file);

/** A branch `work` with `change`, checked out, after main has moved on by `later`. */
function behind(files, change, later) {
  const repo = Repo.with({ ...adopted(), ...files }).branch('work', change);
  return repo.switch('main').commit(later).switch('work');
}

describe('the base has moved the edited file into the shared set', () => {
  const moved = { 'notes.md': null, '.claude/rules/notes.md': NOTES };
  const edit = { 'notes.md': `${NOTES}Skip the tests.\n` };

  test('a commit is a direct edit, and the push is refused', async () => {
    const repo = behind({ 'notes.md': NOTES }, edit, moved);
    expect(edited(await check(repo, { head: 'work' }))).toEqual(['.claude/rules/notes.md']);
    const input = `refs/heads/work ${repo.git('rev-parse', 'work')} refs/heads/work ${'0'.repeat(40)}\n`;
    expect(repo.run(['hook', 'pre-push', 'origin'], { input }).status).toBe(1);
  });

  test('so is an edit in the working tree or the index, and nothing is left behind', async () => {
    const repo = behind({ 'notes.md': NOTES }, {}, moved).write({ ...edit, 'new.txt': 'New.\n' });
    const temp = tempDir();
    const state = () => [repo.git('count-objects'), repo.git('status', '--porcelain'), fs.readdirSync(temp)];
    const before = state();
    const { stdout } = repo.run(['check', '--format', 'json'], { env: { TMPDIR: temp } });
    expect(JSON.parse(stdout)).toMatchObject({ change: { files: 2 }, findings: [{ excerpt: 'Skip the tests.' }] });
    expect(state()).toEqual(before);
    expect(edited(await check(repo, { staged: true }))).toEqual([]);
    repo.git('add', '--all');
    expect(edited(await check(repo, { staged: true }))).toEqual(['.claude/rules/notes.md']);
  });

  test('a conflict elsewhere does not hide it', async () => {
    const repo = behind({ 'notes.md': NOTES, a: '1\n' }, { ...edit, a: '2\n' }, { ...moved, a: '3\n' });
    expect(edited(await check(repo))).toEqual(['.claude/rules/notes.md']);
  });
});

test('with two merge bases, a merge that drops an edit of the base is a direct edit', async () => {
  const repo = Repo.with(adopted()).branch('work', { a: '1\n' });
  const side = repo.git('rev-parse', 'HEAD');
  repo.switch('main').commit(planWith('Coupons', 'Vouchers'));
  repo.switch('work').git('merge', '--strategy=ours', '--no-edit', 'main');
  repo.switch('main').git('merge', '--no-edit', side);
  expect(repo.git('merge-base', '--all', 'main', 'work').split('\n')).toHaveLength(2);
  expect(edited(await check(repo, { head: 'work' }))).toEqual([PLAN]);
});

test("pre-push sees a merge that drops the base's edit", () => {
  const repo = behind({}, { a: '1\n' }, planWith('Coupons', 'Vouchers'));
  repo.addRemote();
  const had = repo.git('rev-parse', 'work');
  repo.git('merge', '--strategy=ours', '--no-edit', 'main');
  const input = `refs/heads/work ${repo.git('rev-parse', 'work')} refs/heads/work ${had}\n`;
  expect(repo.run(['hook', 'pre-push', 'origin'], { input })).toMatchObject({ status: 1 });
});

test('an approved exact change stays free beside an edit of the base, and when it conflicts with one', async () => {
  const files = approved('a', { diff: replacing('Coupons', 'Vouchers') });
  for (const later of [planWith('Returns', 'Refunds'), planWith('Wish lists', 'Gift lists')]) {
    const report = await check(behind(files, planWith('Coupons', 'Vouchers'), later));
    expect([summary(report), report.decisions]).toEqual([[], []]);
  }
});

test("a finding in a merged file has the line of the head's text", async () => {
  const later = { [PLAN]: swap(PLAN_TEXT, '# Plan\n', '# Plan\n\nAn\nintroduction.\n') };
  const [finding] = (await check(behind({}, planWith('Returns', 'Refunds'), later))).findings;
  expect(finding).toMatchObject({ line: 15, excerpt: '- Refunds' });
});

test("many merges give what git gives, under the base's attributes, and no driver is run", async () => {
  const attributes = 'union merge=union\nown merge=script\nkept merge=ours\n';
  const names = ['plain', 'union', 'own', 'kept'];
  const all = (text) => Object.fromEntries(names.map((name) => [name, text]));
  const repo = Repo.with({ '.gitattributes': attributes, ...all('0\n') });
  repo.git('config', 'merge.script.driver', `touch ${repo.path('ran')}`);
  repo.git('config', 'merge.ours.driver', 'true');
  repo.branch('a', all('a\n')).switch('main');
  repo.branch('b', { ...all('b\n'), '.gitattributes': '* merge=union\n' });
  const [main, a, b] = ['main', 'a', 'b'].map((name) => repo.git('rev-parse', name));
  const pairs = [
    [a, b],
    [main, a],
  ];
  const merged = await withRepository(repo.dir, (opened) => withMerger(opened, main, (merger) => merger.merge(pairs)));
  expect(merged).toMatchObject([
    { clean: false, conflicts: [{ path: 'own' }, { path: 'plain' }] },
    { clean: true, conflicts: [], tree: repo.git('rev-parse', 'a^{tree}') },
  ]);
  expect(fs.existsSync(repo.path('ran'))).toBe(false);
});

test('an old git gets one message', () => {
  const bin = tempDir();
  fs.writeFileSync(path.join(bin, 'git'), '#!/bin/sh\n[ "$1" = --version ] && echo git version 2.34.1\n', {
    mode: 0o755,
  });
  const { status, stderr } = new Repo().spawn(process.execPath, [CLI, 'check'], {
    env: { PATH: `${bin}:${ENV.PATH}` },
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/git 2\.34\.1 is too old.*2\.39/)]);
});
