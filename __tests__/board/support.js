import fs from 'node:fs';
import { once } from '../../src/core/collections.ts';
import { CLI, Repo } from '../support/repo.js';
import { adopted, approved, documentText, home, proposal, replacing } from '../support/samples.js';

export const boardOf = (repo, ...options) => repo.json('board', ...options).path;
export const dataIn = (file) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(fs.readFileSync(file, 'utf8'))[1]);

export const lanes = (page) => page.locator('.stages .chip > span:first-child').allTextContents();
export const focused = (page) => page.locator(':focus').textContent();
export const commandsIn = (part) => part.locator('.command code').allTextContents();
export const chipOf = (page, name) =>
  page.locator('.stages .chip').filter({ has: page.getByText(name, { exact: true }) });

/** Opens an initiative from its stage, in place of any that is open, and gives its detail. */
export async function open(page, name) {
  if (await page.getByRole('dialog').count()) await close(page);
  await chipOf(page, name).click();
  return page.getByRole('dialog');
}

export async function close(page) {
  await page.getByRole('button', { name: 'Close', exact: true }).click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
}

/** Runs a command as a shell does when it is pasted. */
export const paste = (repo, command) =>
  repo.spawn('sh', ['-c', `governance() { "$NODE" "$CLI" "$@"; }\n${command}`], {
    env: { NODE: process.execPath, CLI },
  });

/** A board with something in each section. */
export const shopBoard = once(() => {
  const repo = Repo.with({
    ...adopted('governance:\n  budget: { max_cost: 10 }\n'),
    'GOVERNANCE.md': documentText({ layer: '## Collaboration Rules\n\nThe packer goes first.\n' }),
    ...proposal('vouchers', { diff: replacing('Coupons', 'Vouchers') }),
    ...proposal('points', { diff: replacing('Coupons', 'Points') }),
    ...proposal('faq', { risk: 'additive', targets: ['docs/faq.md # (new)'] }),
    ...proposal('rewrite', {
      risk: 'structural',
      targets: ['src/app.js'],
      needs: ['faq', 'nowhere'],
      prose: `1. **Split** \`app.js\`\n\n| Part | ${'Owner | '.repeat(12)}\n|${' - |'.repeat(13)}\n| Cart | Packer |\n\n> See [this](a.md)`,
    }),
    ...approved('search', { targets: ['src/search.js'] }),
    ...approved('images', { targets: ['src/images.js'] }),
    [`${home('images')}/plan.md`]: '- [x] Shrink them\n',
  });
  repo.json('claim', 'src/search/**', '--agent', 'builder');
  repo.json('spend', '8.50', '--agent', 'builder');
  return boardOf(repo);
});

export const requirement = (name, words = 'work') =>
  `### Requirement: ${name}\nThe shop SHALL ${words}.\n\n#### Scenario: Plain\n- **WHEN** asked\n- **THEN** it does\n\n`;

/** The files of an OpenSpec change to the spec of the cart. */
export const change = (name, delta, tasks = '- [ ] Build it\n') => ({
  [`openspec/changes/${name}/proposal.md`]: `## Why\n\nBuyers ask for ${name}.\n\n## What Changes\n\n- The cart learns ${name}.\n`,
  [`openspec/changes/${name}/tasks.md`]: tasks,
  [`openspec/changes/${name}/specs/cart/spec.md`]: delta,
});
