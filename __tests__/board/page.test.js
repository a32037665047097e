import { Repo } from '../support/repo.js';
import { PLAN, adopted, proposal } from '../support/samples.js';
import { inBrowsers } from './browser.js';
import { boardOf, commandsIn, focused, lanes, paste, shopBoard } from './support.js';

inBrowsers('it leads with what waits for a person, and shows the whole state', async (visit) => {
  const { page } = await visit(shopBoard());
  const text = (section) => page.locator(`section.${section}`).innerText();
  expect(await page.locator('h1').textContent()).toBe('5 initiatives wait for a person');
  expect(await page.locator('h2').first().textContent()).toBe('Waiting for a person');
  expect(await text('waiting')).toMatch(/Decide on points[^]*governance integrate images[^]*governance approve faq/);
  expect((await page.locator('.tile b').allTextContents()).join(' ')).toBe('0 0 4 1 0 0 1 0 0');
  expect(await text('queue')).toMatch(/Additive 1[^]*faq[^]*Evolutionary 2[^]*Structural 1[^]*rewrite/);
  expect(await page.locator('.matrix tr.conflict .aside').allTextContents()).toEqual([
    'points (modify)',
    'vouchers (modify)',
  ]);
  expect(await text('dependencies')).toMatch(/nowhere\s+not found\s+is needed by\s+rewrite/);
  expect(await text('document')).toMatch(/has warnings[^]*observability-gap/);
  expect(await page.locator('[aria-current]').textContent()).toContain('Single-Agent Start');
  expect(await text('live')).toMatch(/builder[^]*src\/search\/\*\*[^]*near the limit[^]*8\.50 of 10\.00/);
});

inBrowsers('search and filters narrow every section, and survive a reload', async (visit) => {
  const { page } = await visit(shopBoard());
  await page.getByRole('searchbox').fill('ROADMAP');
  expect(await lanes(page)).toEqual(['points', 'vouchers']);
  expect(await page.locator('.queue .name').allTextContents()).toEqual(['points', 'vouchers']);
  await page.getByRole('searchbox').fill('nothing like it');
  expect(await page.locator('.collisions .empty').count()).toBe(1);
  for (const [label, value, expected] of [
    ['Risk', 'structural', ['rewrite']],
    ['Next actor', 'agent', ['search']],
    ['Trouble', 'conflict', ['points', 'vouchers']],
  ]) {
    await page.getByRole('button', { name: 'Clear filters' }).click();
    await page.getByLabel(label, { exact: true }).selectOption(value);
    expect(await lanes(page)).toEqual(expected);
  }
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.locator('#stage-ready-to-integrate').click();
  await page.reload();
  expect(await lanes(page)).toEqual(['images']);
  expect(await page.locator('.tally').innerText()).toContain('Showing 1 of 6');
});

inBrowsers('the keyboard alone searches, filters, jumps, and opens and closes a detail', async (visit) => {
  const { page } = await visit(shopBoard());
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Tab', 'Tab', 'Enter', 'Tab');
  expect(await focused(page)).toBe('faq');
  await press('Enter');
  expect(await page.getByRole('dialog', { name: 'faq' }).isVisible()).toBe(true);
  await press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  expect(await focused(page)).toBe('faq');
  await press('/', 's', 'r', 'c', '/');
  expect(await page.getByRole('searchbox').inputValue()).toBe('src/');
  await press(...Array(7).fill('Tab'), 'Enter');
  expect(await focused(page)).toContain('Needs review');
  expect(await lanes(page)).toEqual(['rewrite']);
});

inBrowsers('a thousand initiatives make a small page, and each can be reached', async (visit) => {
  const files = Array.from({ length: 1000 }, (_, n) => proposal(`item-${n}`, { targets: [`src/${n % 200}.js`, PLAN] }));
  const { page } = await visit(boardOf(Repo.with(Object.assign(adopted(), ...files))));
  expect(await page.locator('body *').count()).toBeLessThan(3000);
  await page.locator('.stages').getByRole('button', { name: '960 more' }).click();
  expect(await lanes(page)).toHaveLength(140);
  expect(await focused(page)).toBe((await lanes(page))[40]);
  const firstTarget = () => page.locator('.matrix .target').first().textContent();
  expect(await firstTarget()).toBe(PLAN);
  await page.getByRole('button', { name: 'Next', exact: true }).click();
  expect(await firstTarget()).toMatch(/^src/);
  await page.getByRole('searchbox').fill('item-999');
  expect(await lanes(page)).toEqual(['item-999']);
  expect(await page.locator('.matrix thead button').first().textContent()).toBe('item-999');
});

inBrowsers('an empty board says what the page is, with a first command that works', async (visit) => {
  const repo = Repo.empty();
  const { page } = await visit(boardOf(repo));
  expect(await page.locator('body').innerText()).toMatch(
    /Governance board of[^]*Nothing waits[^]*This board shows[^]*no initiatives yet[^]*governance init/,
  );
  expect(await page.locator('.tile, select, section.live, section.queue').count()).toBe(0);
  for (const command of await commandsIn(page)) expect(paste(repo, command).status).toBe(0);
  await page.reload();
  expect(await lanes(page)).toEqual(['first-idea']);
});
