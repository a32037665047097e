import fs from 'node:fs';
import { proposal } from '../support/samples.js';
import { addWorktree, app, lines, withBranches } from '../collisions/support.js';
import { PHONE, inBrowsers, scrollsSideways } from './browser.js';

const MARKUP = '</script><img src=x onerror=alert(1)>';
const chips = (page) => page.locator('.code .chip > span:first-child').allTextContents();

let board, folders;
beforeAll(() => {
  const repo = withBranches(
    {
      docs: { 'docs.txt': 'Docs\n' },
      login: { 'session.ts': 'mine\n' },
      orders: { 'db/002_orders.sql': 'o\n' },
      search: app({ 3: MARKUP + 'x'.repeat(150) }),
      users: { 'db/002_users.sql': 'u\n' },
    },
    { 'db/001_start.sql': 's\n', ...proposal('tidy', { targets: ['src/app.ts'] }) },
  ).commit({ 'session.ts': 'theirs\n' });
  const worktree = addWorktree(repo, 'x<b>export').write(app({ 3: 'my words' }));
  const gone = addWorktree(repo, 'gone');
  fs.rmSync(gone.dir, { recursive: true });
  board = repo.json('board');
  folders = [repo.dir, worktree.dir, gone.dir];
});

test('what was not compared is a notice of the command, and the page has no path of this machine', () => {
  expect(board.notices).toEqual([expect.stringContaining('git worktree prune')]);
  for (const folder of folders) expect(fs.readFileSync(board.path, 'utf8')).not.toContain(folder);
});

inBrowsers("it shows the order and both sides' lines as text, on a phone too", async (visit) => {
  const { page } = await visit(board.path, { viewport: PHONE });
  expect(await chips(page)).toEqual(['docs', 'orders', 'search', 'users', 'x<b>export']);
  expect(await page.locator('.code pre').allTextContents()).toEqual(['my words', expect.stringContaining(MARKUP)]);
  expect(await page.locator('section.code').innerText()).toMatch(
    /Not everything could be compared[^]*Renumber it to 003[^]*Update from main first 1\s+login\s+session\.ts/,
  );
  expect(await page.locator('img, .code b b').count()).toBe(0);
  expect(await scrollsSideways(page.locator('html'))).toBe(false);
});

inBrowsers('the search finds files and branches, and a name shows its rivals', async (visit) => {
  const { page } = await visit(board.path);
  await page.locator('.code').getByRole('button', { name: 'orders' }).click();
  expect(await chips(page)).toEqual(['orders', 'users']);
  await page.getByRole('searchbox').fill('SRC/app');
  expect(await chips(page)).toEqual(['search', 'x<b>export']);
  await page.getByRole('searchbox').fill('session.ts');
  expect(await page.locator('.code .rows b').allTextContents()).toEqual(['login']);
  await page.getByRole('searchbox').fill('nothing like it');
  expect(await page.locator('section.code').innerText()).toContain('No worktree or branch matches.');
});

inBrowsers('many rivals on one line make a row for each change, not for each pair', async (visit) => {
  const names = [...'abcdef'];
  const repo = withBranches(Object.fromEntries(names.map((name) => [name, { 'src/app.ts': lines({ 3: name }) }])));
  const { page } = await visit(repo.json('board').path);
  expect([await page.locator('.code details').count(), await page.locator('.code details[open]').count()]).toEqual([
    5, 0,
  ]);
  await page.locator('.code summary').last().click();
  expect(await page.locator('.code details[open]').innerText()).toContain('Against a, b, c, d and e');
});

inBrowsers('an initiative names the collisions in its targets, and leads to their lines', async (visit) => {
  const { page } = await visit(board.path, { hash: '#item=docs/initiatives/tidy' });
  const detail = page.getByRole('dialog');
  expect(await detail.innerText()).toMatch(/Collisions in code, in its targets 1\s+src\/app\.ts\s+between .*search/);
  await detail.getByRole('button', { name: 'src/app.ts' }).click();
  expect([await chips(page), await page.locator(':focus').textContent()]).toEqual([
    ['search', 'x<b>export'],
    'Collisions in code',
  ]);
});

inBrowsers('a search for one file leaves out the other files in which the two collide', async (visit) => {
  const both = (word) => ({ 'src/app.ts': lines({ 3: word }), 'src/db.ts': `${word}\n` });
  const repo = withBranches({ a: both('one'), b: both('two') }, { 'src/db.ts': 'old\n' });
  const { page } = await visit(repo.json('board').path, { hash: '#q=db.ts' });
  expect(await page.locator('.code .rows .path').allTextContents()).toEqual(['src/db.ts']);
});
