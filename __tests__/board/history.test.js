import { PLAN } from '../support/samples.js';
import { inBrowsers } from './browser.js';
import { chipOf, close, lanes, open, shopBoard } from './support.js';

/** Presses Back or Forward, and waits for the view whose address ends in `hash`. */
async function travel(page, steps, hash) {
  await page.evaluate((by) => globalThis.history.go(by), steps);
  await page.waitForFunction((wanted) => globalThis.location.hash === wanted, hash);
}

inBrowsers('Back undoes a filter, and then a whole search', async (visit) => {
  const { page } = await visit(shopBoard());
  await page.getByRole('searchbox').pressSequentially('src');
  await page.getByLabel('Risk').selectOption('structural');
  expect(await lanes(page)).toEqual(['rewrite']);
  await travel(page, -1, '#q=src');
  expect([await lanes(page), await page.getByLabel('Risk').inputValue()]).toEqual([
    ['rewrite', 'search', 'images'],
    '',
  ]);
  await travel(page, -1, '');
  expect([(await lanes(page)).length, await page.getByRole('searchbox').inputValue()]).toEqual([6, '']);
  await travel(page, 1, '#q=src');
});

inBrowsers('no press of Back is spent on a closed detail or an erased search', async (visit) => {
  const { page } = await visit(shopBoard());
  await page.locator('#stage-needs-review').click();
  await open(page, 'faq');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await open(page, 'points');
  await page.mouse.click(20, 400);
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await (await open(page, 'vouchers')).getByRole('button', { name: PLAN }).click();
  await close(page);
  expect(await lanes(page)).toHaveLength(4);
  await travel(page, -1, '');

  await page.locator('#stage-needs-review').click();
  await page.getByRole('searchbox').pressSequentially('x');
  await page.keyboard.press('Backspace');
  await travel(page, -1, '');
  expect(await lanes(page)).toHaveLength(6);
});

inBrowsers('Back retraces the way from one detail to the next', async (visit) => {
  const { page } = await visit(shopBoard());
  await (await open(page, 'vouchers')).getByRole('button', { name: PLAN }).click();
  await travel(page, -1, '#item=docs%2Finitiatives%2Fvouchers');
  await page.getByRole('dialog', { name: 'vouchers' }).waitFor();
  await travel(page, -1, '');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
});

inBrowsers('a detail stays open after a double click, and after a selection is dragged out of it', async (visit) => {
  const { page } = await visit(shopBoard());
  // The second click lands on the backdrop. Closing goes through the history, which the page asks for at once.
  await page.evaluate(() => (globalThis.history.go = () => console.log('The detail was closed.')));
  await chipOf(page, 'faq').dblclick();
  const words = await page.getByRole('dialog').getByText('Something should change.').boundingBox();
  await page.mouse.move(words.x + 150, words.y + 8);
  await page.mouse.down();
  await page.mouse.move(words.x + 20, words.y + 8, { steps: 3 });
  await page.mouse.move(100, words.y + 8, { steps: 3 });
  await page.mouse.up();
  expect(await page.getByRole('dialog', { name: 'faq' }).isVisible()).toBe(true);
});

inBrowsers('a bookmark to what is gone says so, and closing it stays on the page', async (visit) => {
  const { page } = await visit(shopBoard(), { hash: '#item=docs/old/faq' });
  expect(await page.getByRole('dialog').innerText()).toMatch(/not on the board\s+docs\/old\/faq[^]*renamed/);
  await page.getByRole('button', { name: 'Search for faq' }).click();
  expect(await lanes(page)).toEqual(['faq']);
  const { page: other } = await visit(shopBoard(), { hash: '#group=gone.md' });
  expect(await other.getByRole('dialog').innerText()).toContain('No two open proposals share this target');
  await close(other);
  expect(await lanes(other)).toHaveLength(6);
});
