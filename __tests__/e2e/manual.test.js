// Holds the README to what the product does.
import fs from 'node:fs';
import { buildExample } from '../../examples/build.js';
import { blocksOf, read } from '../support/manual.js';
import { CLI, Repo } from '../support/repo.js';

const readme = read('README.md');

test('the walk in the README goes from nothing to an applied proposal, as written', () => {
  const walk = /## From nothing[^]*?\n## Speed/.exec(readme)[0];
  const [adopt, edit, propose, land] = blocksOf(walk, 'sh');
  const start = new Repo();
  fs.mkdirSync(start.path('bin'));
  fs.symlinkSync(CLI, start.path('bin/governance'));
  const shop = new Repo(start.path('shop'));
  const run = (where, script) =>
    where.spawn('sh', ['-ec', script], { env: { PATH: `${start.path('bin')}:${process.env.PATH}` } });

  expect(run(start, adopt).status).toBe(0);
  expect(run(shop, edit)).toMatchObject({
    status: 1,
    output: expect.stringMatching(/error {2}direct-edit[^]*failed to push/),
  });
  expect(run(shop, propose).status).toBe(0);
  const file = 'docs/initiatives/export/proposal.md';
  const filled = shop
    .read(file)
    .replace('### ROADMAP.md\n', `$&\n${blocksOf(walk, 'md')[0]}`)
    .replace('## Rationale\n', '$&\nBuyers ask for it.\n');
  const { status, output } = run(shop.write({ [file]: filled }), land);
  expect([status, output]).toEqual([0, expect.stringContaining('will need an approval')]);
  expect(output).not.toMatch(/ warning /);
  expect(shop.git('show', 'origin/export:ROADMAP.md')).toBe('# Roadmap\n\n- Search\n- Export');
});

test('the output in the README is what the demo prints', () => {
  const example = new Repo();
  buildExample(example.dir);
  const printed = ['collisions', 'check'].map((command) => example.run([command]).stdout).join('');
  const shown = blocksOf(readme, 'text').flatMap((block) => block.split('\n\n'));
  for (const part of shown) expect(printed.replaceAll(example.dir, '/tmp/shop')).toContain(part);
});
