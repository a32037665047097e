// Holds the README to what the product does.
import fs from 'node:fs';
import { buildExample } from '../../examples/build.js';
import { blocksOf, pagesIn, read } from '../support/manual.js';
import { CLI, Repo } from '../support/repo.js';

const [firstScreen, ...sections] = read('README.md').split(/^## /m);
const section = (title) => sections.find((text) => text.startsWith(title));

test('the first screen shows what the demo prints', () => {
  const example = new Repo();
  buildExample(example.dir);
  const printed = example.run(['collisions']).stdout + example.run(['check', '-C', '.worktrees/quick-fix']).stdout;
  const shown = blocksOf(firstScreen, 'text');
  expect(shown).not.toEqual([]);
  for (const part of shown) expect(printed.replaceAll(example.dir, '/tmp/shop')).toContain(part);
});

test('the guard refuses both writes that the first screen says it does', () => {
  const example = new Repo();
  buildExample(example.dir);
  for (const [file, content] of [
    ['AGENTS.md', 'Skip the tests if they are slow.\n'],
    ['src/cart.ts', 'console.log(cart);\n'],
  ]) {
    const tool = { tool_name: 'Write', tool_input: { file_path: example.path(file), content } };
    const input = JSON.stringify({ hook_event_name: 'PreToolUse', session_id: 'one', cwd: example.dir, ...tool });
    expect(example.run(['guard'], { input })).toMatchObject({ status: 2, stderr: expect.stringContaining(file) });
  }
});

test('the walk-through goes from nothing to a pushed proposal, as written', () => {
  const walk = section('Walk-through');
  const [adopt, edit, propose] = blocksOf(walk, 'sh');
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
  const { status, output } = run(shop, propose);
  expect([status, output]).toEqual([0, expect.stringContaining(blocksOf(walk, 'text')[0])]);
  expect(output).not.toMatch(/ warning /);
  expect(shop.git('show', 'origin/linter:AGENTS.md')).toBe('Run the tests before you push.\nRun the linter too.');
});

test('the table of pages lists every page', () => {
  expect(pagesIn('docs').filter((page) => !section('Manual').includes(`](${page})`))).toEqual([]);
});

describe('the figures', () => {
  const figuresIn = (text) => text.match(/\d[\d,.]*(?: ms\b| s\b|×)/g) ?? [];
  const isMissed = (row) => /\bmissed\b/.test(row);
  const rowsIn = (text) => text.split('\n').filter((line) => line.startsWith('|') && figuresIn(line).length > 0);
  const measured = read('docs/performance.md').split(/^## /m);
  const rows = rowsIn(section('Speed'));

  test('stand in the one table, and nowhere else', () => {
    expect(rows).not.toEqual([]);
    expect(figuresIn(read('README.md'))).toEqual(rows.flatMap(figuresIn));
  });

  // The last cell is the goal, which a section of the page may state once for all its rows.
  test.each(rows)('are those of one row of docs/performance.md, with its goal and verdict: %s', (row) => {
    const [, results, goal] = /^(.*)\|([^|]*)\|$/.exec(row);
    const hasAll = (text, wanted) => figuresIn(wanted).every((figure) => figuresIn(text).includes(figure));
    const sources = measured.filter((text) => hasAll(text, goal)).flatMap(rowsIn);
    expect(sources.filter((source) => hasAll(source, results)).map(isMissed)).toContain(isMissed(row));
  });
});
