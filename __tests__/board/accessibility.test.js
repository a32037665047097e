import { app, withBranches } from '../collisions/support.js';
import { Repo } from '../support/repo.js';
import { PHONE, inBrowsers, scrollsSideways, violations } from './browser.js';
import { boardOf, open, shopBoard } from './support.js';

let others;
beforeAll(() => {
  others = [boardOf(Repo.empty()), boardOf(withBranches({ one: app({ 3: 'one' }), two: app({ 3: 'two' }) }))];
});

for (const colorScheme of ['light', 'dark']) {
  for (const [screen, viewport] of Object.entries({ 'a desk': { width: 1280, height: 800 }, 'a phone': PHONE })) {
    inBrowsers(`axe-core finds nothing in ${colorScheme} on ${screen}`, async (visit) => {
      const { page } = await visit(shopBoard(), { colorScheme, viewport });
      const ground = await page.locator('body').evaluate((body) => globalThis.getComputedStyle(body).backgroundColor);
      expect(Number(/\d+/.exec(ground)) > 128).toBe(colorScheme === 'light');
      await page.locator('details').evaluateAll((all) => all.forEach((one) => (one.open = true)));
      expect([await violations(page), await scrollsSideways(page.locator('html'))]).toEqual([[], false]);
      for (const name of ['vouchers', 'rewrite']) {
        const detail = await open(page, name);
        expect([await violations(page), await scrollsSideways(detail.locator('article'))]).toEqual([[], false]);
      }
      for (const file of others)
        expect(await violations((await visit(file, { colorScheme, viewport })).page)).toEqual([]);
    });
  }
}

inBrowsers('on a phone, a finger can hit each button, and no command is cut', async (visit) => {
  const { page } = await visit(shopBoard(), { viewport: PHONE });
  await open(page, 'vouchers');
  const small = await page
    .locator('button:visible')
    .evaluateAll((all) =>
      all.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 40).map((one) => one.textContent),
    );
  expect(small).toEqual([]);
  const commands = await page.locator('.command code').all();
  expect(commands.length).toBeGreaterThan(2);
  for (const command of commands) expect(await scrollsSideways(command)).toBe(false);
});
