import { Repo } from '../support/repo.js';
import { adopted, proposal, replacing } from '../support/samples.js';
import { inBrowsers } from './browser.js';
import { boardOf, commandsIn, lanes, open, paste } from './support.js';

const GATED = `roles: { lead: [owner] }
governance:
  budget: { max_cost: 1 }
  approval: { required_for: [deploy], approvers: [lead] }
`;
const titles = (page) => page.locator('.tasks h3').allTextContents();

inBrowsers('a spent budget and a vote wait, until their commands are pasted', async (visit) => {
  const repo = Repo.with(adopted(GATED));
  repo.json('gate', 'deploy', '--agent', 'builder');
  repo.json('spend', '2', '--agent', 'builder');
  const { page } = await visit(boardOf(repo));
  expect(await page.locator('h1').textContent()).toBe('1 spent budget and 1 vote wait for a person');
  for (const command of await commandsIn(page.locator('.tasks'))) expect(paste(repo, command).status).toBe(0);
  boardOf(repo);
  await page.reload();
  expect(await page.locator('h1').textContent()).toBe('Nothing waits for a person');
});

inBrowsers('a store that cannot be read and an error come before any review', async (visit) => {
  const repo = Repo.with({
    ...adopted(),
    ...proposal('faq'),
    ...proposal('broken', { risk: 'wild', targets: ['src/app.js'] }),
  }).write({ '.git/governance/authority.db': 'This is no database. '.repeat(100) });
  const { page } = await visit(boardOf(repo));
  expect(await page.locator('h1').textContent()).toBe(
    '1 unreadable store, 1 error and 2 initiatives wait for a person',
  );
  expect(await page.locator('.tasks').innerText()).toMatch(/^Repair the store[^]*Fix 1 error\s+broken[^]*faq/);
});

inBrowsers('each of six separate conflicts is a decision', async (visit) => {
  const files = [1, 2, 3, 4, 5, 6].map((n) => ({
    [`docs/${n}.md`]: '- Old\n',
    ...proposal(`a${n}`, { targets: [`docs/${n}.md`], diff: replacing('Old', 'A') }),
    ...proposal(`b${n}`, { targets: [`docs/${n}.md`], diff: replacing('Old', 'B') }),
  }));
  const { page } = await visit(boardOf(Repo.with(Object.assign(adopted(), ...files))));
  expect(await titles(page)).toEqual(files.map((_, at) => expect.stringMatching(`^Decide on .*docs/${at + 1}.md`)));
});

inBrowsers('a flood of conflicts leaves the other decisions in sight', async (visit) => {
  const pairs = Array.from({ length: 14 }, (_, n) => ({
    [`docs/${n}.md`]: 'Old\n',
    ...proposal(`a${n}`, { targets: [`docs/${n}.md`] }),
    ...proposal(`b${n}`, { targets: [`docs/${n}.md # (remove)`] }),
  }));
  const { page } = await visit(boardOf(Repo.with(Object.assign(adopted(), proposal('faq'), ...pairs))));
  const others = async () => (await titles(page)).findIndex((title) => !title.startsWith('Decide'));
  expect(await others()).toBe(10);
  await page.locator('.tasks').getByRole('button', { name: '4 more' }).click();
  expect(await others()).toBe(14);
});

inBrowsers('a proposal of another branch is listed and can be read, though it collides with nothing', async (visit) => {
  const repo = Repo.with(adopted()).branch('side', proposal('coupons')).switch('main');
  const { page } = await visit(boardOf(repo, '--branches'));
  expect(await page.locator('h1').textContent()).toBe('1 initiative waits for a person');
  expect(await page.locator('.tasks .chip').allTextContents()).toEqual(['coupons (side)']);
  await page.getByLabel('Next actor').selectOption('human');
  expect(await lanes(page)).toEqual(['coupons (side)']);
  const detail = await open(page, 'coupons (side)');
  expect(await detail.innerText()).toMatch(/It is on side[^]*Something should change[^]*Rearrange it/);
  expect((await commandsIn(detail)).map((command) => paste(repo, command).stdout)).toEqual(
    Object.values(proposal('coupons')),
  );
});

inBrowsers("the tiles count a person's turns at an agent's stage, and so add up to the heading", async (visit) => {
  const repo = Repo.with({
    ...adopted(),
    ...proposal('refused', { status: 'declined' }),
    ...proposal('orphan', { status: 'approved', targets: ['a.md'], needs: ['refused'] }),
    ...proposal('free', { status: 'approved', targets: ['b.md'] }),
  });
  const { page } = await visit(boardOf(repo));
  expect(await page.locator('h1').textContent()).toBe('1 initiative waits for a person');
  expect(await page.locator('#stage-needs-plan small').textContent()).toBe('1 for a person, 1 for an agent');
});
