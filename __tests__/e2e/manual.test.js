// Holds the README and the docs to what the product does.
import fs from 'node:fs';
import path from 'node:path';
import { buildExample } from '../../examples/build.js';
import { rules } from '../../rules/index.ts';
import { parsePolicy } from '../../src/policy/parse.ts';
import { withKnownRules } from '../../src/policy/parsed.ts';
import { CLI, ROOT, Repo } from '../support/repo.js';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const blocksOf = (text, language) =>
  [...text.matchAll(/^(`{3,})(\w+)\n([^]*?)^\1$/gm)].filter((match) => match[2] === language).map((match) => match[3]);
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

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...fs
    .readdirSync(path.join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

test.each(pages)('every link in %s leads to a file and a heading', (page) => {
  const anchorsOf = (file) =>
    [...read(file).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, target, anchor]) => {
    const file = target ? path.join(path.dirname(page), target) : page;
    return !fs.existsSync(path.join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(['docs/policy.md', 'docs/coordination.md'])('the policy shown in %s is valid', (page) => {
  expect(withKnownRules(parsePolicy(blocksOf(read(page), 'yaml')[0]), rules).problems).toBeUndefined();
});

test('this repository passes its own rules', () => {
  const own = Repo.with(
    Object.fromEntries(['GOVERNANCE.md', '.github/governance.yml'].map((file) => [file, read(file)])),
  );
  expect(own.json('check', '--all')).toMatchObject({ findings: [], document: { adopted: true } });
});
