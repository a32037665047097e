// Runs the pull requests under each recipe in the manual.
import fs from 'node:fs';
import { load } from 'js-yaml';
import { ROOT, Repo } from '../support/repo.js';
import { judge, lines, onGitHub } from './support.js';

const recipes = fs
  .readFileSync(`${ROOT}/docs/recipes.md`, 'utf8')
  .split(/^## /m)
  .filter((section) => section.includes('```yaml'))
  .map((section) => ({
    name: section.split('\n')[0],
    policy: /```yaml\n([^]*?)```/.exec(section)[1],
    cases: [...section.matchAll(/^- (Reported|Passes): `(.+)`$/gm)].map(([, verdict, pull]) => ({ verdict, pull })),
  }));

test.each(recipes)('$name', async ({ policy, cases }) => {
  expect(new Set(cases.map(({ verdict }) => verdict)).size).toBe(2);
  for (const { verdict, pull } of cases) {
    const {
      edits = { 'a.md': 1 },
      deletes = [],
      commit,
      branch = 'work',

      ...rest
    } = load(`{ ${pull} }`);
    const files = Object.entries(edits).map(([path, added]) => [
      path,
      typeof added === 'number' ? lines(added) : `${added}\n`,
    ]);
    const repo = Repo.with(Object.fromEntries(deletes.map((path) => [path, 'old\n'])));
    repo.branch(branch, Object.fromEntries([...files, ...deletes.map((path) => [path, null])]), commit);
    const { findings } = await judge(repo, policy, { side: 'commit', branch, github: onGitHub(rest) });
    expect([pull, findings.length > 0 ? 'Reported' : 'Passes']).toEqual([pull, verdict]);
  }
});
