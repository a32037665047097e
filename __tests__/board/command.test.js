import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Repo } from '../support/repo.js';
import { adopted, documentText, proposal } from '../support/samples.js';
import { dataIn } from './support.js';

const start = () => Repo.with({ ...adopted(), ...proposal('carts'), 'GOVERNANCE.md': documentText() });

test('by default it leaves the working tree clean and makes no store', () => {
  const repo = start();
  const { path } = repo.json('board');
  expect(repo.run(['board']).stdout).toContain(path);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
  const { report, live, ...origin } = dataIn(path);
  expect(origin).toMatchObject({ branch: 'main', commit: repo.git('rev-parse', 'HEAD'), edited: false });
  expect(report.proposals).toEqual(repo.json('review').proposals);
  expect(live).toBeUndefined();
});

test('only the board reads summaries', () => {
  const repo = start();
  const cache = repo.path('.git/governance/cache');
  const holders = () =>
    fs
      .readdirSync(cache)
      .filter((name) => fs.readFileSync(`${cache}/${name}`, 'utf8').includes('Something should change'));
  for (const command of [['review'], ['status'], ['check', '--all']]) repo.json(...command);
  expect(holders()).toEqual([]);
  repo.json('board');
  expect(holders()).toEqual(['board-initiative']);
});

test('--out starts at the current folder, and replaces only a board or an empty file', () => {
  const repo = start().write({ 'empty.html': '', 'index.html': '<!doctype html><p>Ours' });
  const write = (out) => repo.run(['board', '-C', 'docs', '--out', out]);
  expect(['site/board.html', 'site/board.html', '../empty.html'].map((out) => write(out).status)).toEqual([0, 0, 0]);
  expect(dataIn(repo.path('docs/site/board.html')).report.initiatives).toHaveLength(1);
  expect(write('../index.html')).toMatchObject({ status: 2, stderr: expect.stringContaining('is not a board') });
  expect(write('site')).toMatchObject({ status: 2, stderr: expect.stringContaining('is a directory') });
  expect(repo.read('index.html')).toBe('<!doctype html><p>Ours');
});

test('--branches adds the proposals of other branches', () => {
  const repo = start().branch('side', proposal('coupons')).switch('main');
  const { proposals } = dataIn(repo.json('board', '--branches').path).report;
  expect(proposals.map(({ slug, source }) => [slug, source?.label])).toContainEqual(['coupons', 'side']);
});

test('the page has the claims, and no path of this machine', () => {
  const repo = start();
  repo.json('claim', 'src/**', '--agent', 'builder');
  const { path } = repo.json('board');
  expect(dataIn(path).live.claims).toMatchObject([{ resource: 'src/**', agent: 'builder' }]);
  expect(fs.readFileSync(path, 'utf8')).not.toContain(repo.dir);
});

test('a store that cannot be read is a notice, and the rest is written', () => {
  const repo = start().write({ '.git/governance/authority.db': 'This is no database. '.repeat(100) });
  const { path, notices } = repo.json('board');
  expect(notices).toEqual([expect.stringContaining('Claims and budget are left out.')]);
  expect(dataIn(path)).toMatchObject({ liveUnknown: true, report: { initiatives: [{ slug: 'carts' }] } });
});

(process.platform === 'linux' ? test : test.skip)('--open hands the file to the desktop', async () => {
  const repo = start();
  const desktop = new Repo().write({ 'xdg-open': '#!/bin/sh\necho "$1" > "$0.draft" && mv "$0.draft" "$0.given"\n' });
  fs.chmodSync(desktop.path('xdg-open'), 0o755);
  repo.run(['board', '--open', '--out', 'my board.html'], { env: { PATH: `${desktop.dir}:${process.env.PATH}` } });
  for (let tries = 0; tries < 500 && !fs.existsSync(desktop.path('xdg-open.given')); tries++) await setTimeout(20);
  expect(desktop.read('xdg-open.given').trim()).toBe(repo.path('my board.html'));
});
