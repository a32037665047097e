// Runs the examples on each rule's page.
import fs from 'node:fs';
import path from 'node:path';
import { rules } from '../../rules/index.ts';
import { check, findingsOf } from '../support/engine.js';
import { ROOT, Repo } from '../support/repo.js';

const FILE = /^(On the base|On another branch|In the change), `(.+)`:\n\n(`{3,})\w+\n([^]*?\n)\3$/gm;

function repoOf(example) {
  const files = (side) =>
    Object.fromEntries(
      [...example.matchAll(FILE)].filter((match) => match[1] === side).map((match) => [match[2], match[4]]),
    );
  expect(files('In the change')).not.toEqual({});
  const repo = Repo.with(files('On the base')).commit();
  if (example.includes('On another branch')) repo.branch('other', files('On another branch')).switch('main');
  repo.branch(/The branch is `(.+)`/.exec(example)?.[1] ?? 'change', files('In the change'));
  if (example.includes('The clone is shallow.')) repo.write({ '.git/shallow': `${repo.git('rev-parse', 'main')}\n` });
  return repo;
}

const checkExample = (example) =>
  check(
    repoOf(example),
    { branches: example.includes('On another branch') },
    { GOVERNANCE_AGENT: /`GOVERNANCE_AGENT` is `(.+)`/.exec(example)?.[1] },
  );

test('every folder is a listed rule', () => {
  const folders = fs.readdirSync(path.join(ROOT, 'rules')).filter((name) => name !== 'index.ts');
  expect(rules.map(({ id }) => id).sort()).toEqual(folders.sort());
});

test.each(rules)('$id', async ({ id, severity, summary }) => {
  const page = fs.readFileSync(path.join(ROOT, 'rules', id, 'README.md'), 'utf8');
  const [introduction, reported, quiet] = page.split(/^## (?:Reported|Not reported)$/m);
  expect(introduction.toLowerCase()).toContain(`# ${id}\n\n${severity}. ${summary}\n`.toLowerCase());

  const findings = findingsOf(await checkExample(reported), id);
  expect(findings).not.toEqual([]);
  const shown = /^The finding says:\n\n```text\n([^]*?)\n```/m.exec(reported)?.[1];
  if (shown) expect(findings.map(({ message, fix }) => `${message}\nfix: ${fix}`).join('\n')).toContain(shown);
  for (const finding of findings)
    expect(finding).toMatchObject({ message: expect.stringMatching(/\.$/), fix: expect.stringMatching(/\w/) });
  expect(findingsOf(await checkExample(quiet), id)).toEqual([]);
});
