import fs from 'node:fs';
import path from 'node:path';
import { FENCED, pagesIn, read } from '../support/manual.js';
import { ROOT } from '../support/repo.js';

/** The anchors that GitHub gives a page's headings. A repeated one gets a number. */
function anchorsOf(text) {
  const seen = new Map();
  return [...text.replace(FENCED, '').matchAll(/^#+ (.+)/gm)].map(([, title]) => {
    const anchor = title
      .replace(/\]\([^)]*\)/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    const count = seen.get(anchor) ?? 0;
    seen.set(anchor, count + 1);
    return count > 0 ? `${anchor}-${count}` : anchor;
  });
}

function brokenLinks(page, text = read(page)) {
  const prose = text.replace(FENCED, '').replace(/`[^`\n]*`/g, '');
  const links = [...prose.matchAll(/\]\(([^)\s]+)|^\[[^\]]+\]: +(\S+)/gm)].map((match) => match[1] ?? match[2]);
  return links.filter((link) => {
    if (/^\w+:/.test(link)) return false;
    const [target, anchor] = link.split('#');
    const file = path.join(path.dirname(page), target);
    if (!fs.existsSync(path.join(ROOT, file))) return true;
    return anchor !== undefined && !anchorsOf(target ? read(file) : text).includes(anchor);
  });
}

test('a missing file, a missing heading and a comment in a code block are all broken links', () => {
  const text =
    '# A `b`\n```sh\n# c\n```\n[1](#a-b) [2](#c) [3](gone.md) [4](rules.md#rules) [5](rules.md#gone) `[6](x)`';
  expect(brokenLinks('docs/page.md', text)).toEqual(['#c', 'gone.md', 'rules.md#gone']);
});

test.each(['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...pagesIn('docs'), ...pagesIn('rules')])(
  'every link in %s leads to a file and a heading',
  (page) => expect(brokenLinks(page)).toEqual([]),
);
