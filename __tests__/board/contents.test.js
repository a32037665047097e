import { contentsOf } from '../../src/board/contents.ts';
import { fitToPage } from '../../src/board/excerpts.ts';

const NAMES = { summary: ['Summary'], changes: ['Proposed Changes', 'Requirements'] };

test.each([
  [
    'numbered headings',
    '# Carts\n## 1. Summary\nWhy\n## 2. Proposed changes (draft)\n### a\nHow\n## Risks\nNo',
    { title: 'Carts', summary: 'Why', changes: '### a\nHow' },
  ],
  [
    'underlined headings',
    'Carts\n===\n\nSummary\n---\nWhy\n\nProposed Changes\n---\nHow\n',
    { title: 'Carts', summary: 'Why', changes: 'How' },
  ],
  ['sections at the top level', '# Summary\nWhy\n# Proposed Changes\nHow', { summary: 'Why', changes: 'How' }],
  ['changes alone, at the top level', '# Proposed Changes\nHow', { changes: 'How' }],
  [
    'a title that names a section',
    '# Requirements\nWhy\n## Requirements\nHow\n## Notes\nNo',
    { summary: 'Why', changes: 'How' },
  ],
  ['no known heading', '---\nstatus: pending\n---\n\nWhy\n\n## Idea\nHow', { summary: 'Why', rest: '## Idea\nHow' }],
  [
    'its own heading for the reasons',
    '# Carts\n## Problem\nWhy\n## Requirements\nHow',
    { title: 'Carts', summary: '## Problem\nWhy', changes: 'How' },
  ],
  ['a heading in code', '## Summary\n```\n## Proposed Changes\n```', { summary: '```\n## Proposed Changes\n```' }],
  ['a title that starts like a kind', '# Design tokens\nWhy', { title: 'Design tokens', summary: 'Why' }],
  ['nothing', '', {}],
])('a document with %s', (_, text, expected) => {
  const { title, summary, changes, rest } = contentsOf(text, NAMES);
  expect({ title, summary: summary?.markdown, changes: changes?.markdown, rest: rest?.markdown }).toEqual(expected);
});

test('a full page keeps the first descriptions whole, and marks the others as cut', () => {
  const long = { markdown: 'word '.repeat(2000) };
  const description = { file: 'a.md', title: 'A', summary: long, changes: long };
  const fitted = fitToPage(Array.from({ length: 2000 }, (_, n) => [`item ${n}`, description]));
  expect(JSON.stringify(fitted).length).toBeLessThan(5_000_000);
  expect(fitted['item 0']).toEqual(description);
  expect(fitted['item 1999']).toMatchObject({
    title: 'A',
    summary: { cut: true },
    changes: { markdown: '', cut: true },
  });
});
