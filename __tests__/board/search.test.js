import { Repo } from '../support/repo.js';
import { PLAN, adopted, fileOf, planWith, proposal, proposalText, swap } from '../support/samples.js';
import { inBrowsers } from './browser.js';
import { boardOf, change, lanes, requirement } from './support.js';

const CART = 'src/cart/total.js';

let board;
beforeAll(() => {
  const repo = Repo.with({
    ...adopted(),
    [CART]: 'total\n',
    ...proposal('tax', { targets: [CART, 'src/tax.js'] }),
    ...proposal('tips', { targets: [CART, 'src/tax.js'] }),
    ...proposal('folder', { targets: ['src/cart/'] }),
    ...proposal('landed', { status: 'integrated', targets: [CART] }),
    ...proposal('dropped', { status: 'declined', targets: [CART] }),
    'docs/initiatives/.archive/ancient/proposal.md': proposalText({ status: 'archived', targets: [CART] }),
    ...change('archive/2026-01-01-notes', `## ADDED Requirements\n\n${requirement('Notes')}`),
    [fileOf('old')]: swap(proposalText(), '## Summary', '# Café menus\n\n## Summary'),
    ...proposal('orphan', { needs: ['dropped'] }),
  }).commit(planWith('Coupons', 'Gifts'));
  repo.json('claim', 'src/cart', '--agent', 'builder');
  repo.json('claim', 'web/**/*.css', '--agent', 'painter');
  board = boardOf(repo);
});

const claims = (page) => page.locator('.live .card').first().locator('code').allTextContents();

inBrowsers(
  'a search for a file finds closed initiatives, its own collisions, and the claim above it',
  async (visit) => {
    const { page } = await visit(board);
    for (const typed of [CART, 'TOTAL.js', './src\\cart\\total.js:12']) {
      await page.getByRole('searchbox').fill(typed);
      expect((await lanes(page)).sort()).toEqual(['ancient', 'dropped', 'folder', 'landed', 'tax', 'tips']);
      expect(await page.locator('.matrix .target').allTextContents()).toEqual([CART]);
      expect(await claims(page)).toEqual(['src/cart']);
    }
    await page.getByRole('searchbox').fill('web/pages/home.css');
    expect(await claims(page)).toEqual(['web/**/*.css']);
    await page.getByRole('searchbox').fill('openspec/specs/cart/spec.md');
    expect(await lanes(page)).toEqual(['2026-01-01-notes']);
    expect(await page.locator('section.live').innerText()).toContain('No claim matches.');
  },
);

inBrowsers('a search for a name or a title finds all that the initiative shares', async (visit) => {
  const { page } = await visit(board, { hash: '#q=tips' });
  expect(await page.locator('.matrix .target').allTextContents()).toEqual([CART, 'src/tax.js']);
  await page.getByRole('searchbox').fill('menus CAFE\u0301');
  expect(await lanes(page)).toEqual(['old']);
  expect(await page.locator('.matrix .target').allTextContents()).toEqual([PLAN]);
});

inBrowsers('Stale has every stale proposal, whatever is recommended', async (visit) => {
  const { page } = await visit(board);
  await page.getByLabel('Trouble').selectOption('stale');
  expect(await page.locator('.queue .tag').allTextContents()).toEqual(['refresh', 'decline']);
  expect(await lanes(page)).toEqual(['old', 'orphan']);
});
