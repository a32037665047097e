import fc from 'fast-check';
import { outlineOf } from '../../src/markdown/outline.ts';
import { parseParts } from '../../src/markdown/structure.ts';
import { SEEDED } from '../support/engine.js';

test('sections hold their subsections, and only real headings start one', () => {
  const { sections } = outlineOf(
    '---\ntitle: x\n---\n# A\n\n```\n# no\n```\n\nB\n--\n\n<!--\n# no\n-->\n\n> # no\n\n# C\n\nTBD\n',
  );
  expect(sections.map(({ title, line, end, filled }) => [title, line, end, filled])).toEqual([
    ['A', 4, 18, true],
    ['B', 10, 18, true],
    ['C', 19, 21, false],
  ]);
});

test('checkboxes count outside code and comments, if they have any text', () => {
  expect(
    outlineOf('- [x] a\n  1. [ ] b\n* [X] c\n- [ ]\n- [ ] <task>\n\n```\n- [ ] no\n```\n<!--\n- [ ] no\n-->\n').tasks,
  ).toMatchObject({ done: 2, total: 4 });
});

test('a diff block in a list loses its margin', () => {
  expect(outlineOf('1. Edit:\n\n   ```diff\n    keep\n   -old\n   ```\n').diffs).toEqual([
    { line: 3, lines: [' keep', '-old'] },
  ]);
});

test('leaving prose out of the parse never changes the outline', () => {
  const starts = ['', '', '', '', ' ', '  ', '    ', '\t', '> ', '- ', '1. ', '2) ', '> 2) ', '> - ', '>     '];
  const texts = [
    '',
    '',
    '',
    'words',
    'more words here',
    '# One',
    '## Two',
    '#no',
    '```',
    '```diff',
    '~~~',
    '````',
    '``` a`b',
    '```js <x>',
    '# Three -->',
    '<b>',
    '<!X',
    'a > b',
    '---',
    '===',
    '-',
    '<!--',
    '-->',
    '<!-- x -->',
    '<div>',
    '<pre>',
    '</pre>',
    '[ ] task',
    '***',
    '+new',
    '한글',
  ];
  const found = [
    ['    code', '', '2) words', '-'],
    ['\tcode', '', '-', ' -'],
    ['    code', '', '> 2) ```diff'],
    ['<div>', '<!--', '````', '2) [ ] task', ' '],
    ['1. ```diff', '    ', '> ```'],
  ];
  const line = fc.tuple(fc.constantFrom(...starts), fc.constantFrom(...texts)).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 25, size: 'max' }), (lines) => {
      const text = `${lines.join('\n')}\n`;
      expect(outlineOf(text)).toEqual(outlineOf(text, parseParts));
    }),
    { ...SEEDED, numRuns: Number(process.env.OUTLINE_RUNS ?? 3000), examples: found.map((lines) => [lines]) },
  );
});
