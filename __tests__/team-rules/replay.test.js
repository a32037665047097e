import fs from 'node:fs';
import fc from 'fast-check';
import { rules } from '../../rules/index.ts';
import { replay } from '../../src/check/commands/replay.ts';
import { withRepository } from '../../src/git/repository.ts';
import '../../src/markdown/prose.ts';
import { POLICY, ROADMAP, proposal, roadmap } from '../guard/support.js';
import { SEEDED, check } from '../support/engine.js';
import { Repo } from '../support/repo.js';
import { lines } from './support.js';

const RULES = String.raw`roles: { dba: [ana] }
shared: [tools]
rules:
  tests: { when: { paths: src }, require: { paths: test }, severity: warning }
  dba: { when: { paths: db }, require: { approval: dba } }
  todo: { forbid: { paths: src, content: '\bTODO\b' } }
  size: { forbid: { lines_over: 20 } }
  gone: { forbid: { deleted: [src, db], by: agent } }
  words: { require: { every_commit: '^fix' } }
  log: { when: { paths: db }, unless: { label: skip }, require: { added: test } }
  plan: { when: { paths: lib }, require: { initiative: approved } }
`;

test('it finds what "check" finds on each change', async () => {
  const files = fc.constantFrom(
    ...['src/a.ts', 'src/b.ts', 'lib/a.ts', 'db/a.sql', 'test/a.ts', 'notes.md', ROADMAP].flatMap((path) =>
      ['1\n', 'TODO\n', lines(30), null].map((text) => ({ [path]: text })),
    ),
    ...['a', 'b'].flatMap((slug) =>
      ['pending', 'approved', 'declined'].map((status) =>
        proposal(slug, { status, risk: 'structural', changes: `\`\`\`diff\n-- Search\n+- ${slug}\n\`\`\`` }),
      ),
    ),
    { 'src/a.ts': null, 'lib/b.ts': lines(30) },
    { '.gitattributes': 'src/** linguist-generated\n' },
    { '.gitattributes': null },
    { 'AGENTS.md': 'Read @notes.md\n' },
    { 'AGENTS.md': 'Read nothing\n' },
  );
  const message = fc.constantFrom(
    'fix',
    'Work',
    'fix\n\nAssisted-by: a',
    'fix\n\nInitiative: a',
    'fix\n\nGovernance-Override: b',
  );
  const commit = fc.tuple(fc.array(files, { minLength: 1, maxLength: 4 }), message);
  const history = fc.array(fc.array(commit, { minLength: 1, maxLength: 2 }), { minLength: 10, maxLength: 10 });
  const judged = rules.filter(({ judgesChange }) => judgesChange).map(({ id }) => id);
  const seen = new Set();

  const agrees = fc.asyncProperty(history, async (changes) => {
    const repo = Repo.with({
      [POLICY]: RULES,
      [ROADMAP]: roadmap,
      'src/a.ts': lines(30),
      'AGENTS.md': 'Read @notes.md\n',
    });
    const expected = [];
    for (const commits of changes) {
      const base = repo.git('rev-parse', 'HEAD');
      repo.git('switch', '--quiet', '--detach');
      for (const [edits, text] of commits) {
        const all = Object.entries(Object.assign({}, ...edits));
        repo.commit(
          Object.fromEntries(all.filter(([path, now]) => now !== null || fs.existsSync(repo.path(path)))),
          text,
        );
      }
      const head = repo.git('rev-parse', 'HEAD');
      repo.switch('main').git('merge', '--quiet', commits.length > 1 ? '--no-ff' : '--ff', '--message', 'Land', head);
      const landed = repo.git('rev-parse', 'HEAD');
      const { findings } = await check(repo, { base, head });
      const fired = findings.filter(
        ({ rule, waitsFor }) => waitsFor !== 'pull-request' && (judged.includes(rule) || RULES.includes(` ${rule}: `)),
      );
      expected.push(...new Set(fired.map(({ rule }) => `${rule} ${landed}`)));
      for (const { rule } of fired) seen.add(rule);
    }
    const result = await withRepository(repo.dir, (repository) => replay(repository, {}, repo.dir));
    expect(result.rules.flatMap(({ rule, commits }) => commits.map((id) => `${rule} ${id}`)).sort()).toEqual(
      expected.sort(),
    );
  });
  await fc.assert(agrees, { ...SEEDED, numRuns: 6, endOnFailure: true });
  expect([...seen]).toEqual(
    expect.arrayContaining(['tests', 'dba', 'todo', 'size', 'words', 'plan', 'direct-edit', 'approval-required']),
  );
}, 120_000);

test('it tells what is stopped, what goes to a reviewer and what only a pull request could tell', () => {
  const repo = Repo.with({ 'db/old.sql': '1\n', 'tools/run': '1\n' }).commit(
    { 'db/a.sql': '1\n' },
    'fix \u001b[31m(#1)',
  );
  repo.branch('codex/tidy', { 'db/old.sql': null }, 'fix').switch('main');
  repo.git('merge', '--no-ff', '--message', 'Merge pull request #2 from acme/codex/tidy\n\nTidy up', 'codex/tidy');
  fs.chmodSync(repo.path('tools/run'), 0o755);
  repo.commit({}, 'fix').write({ 'draft.yml': RULES });
  const { status, stdout } = repo.run(['replay', '--policy', 'draft.yml']);
  expect(status).toBe(0);
  expect(stdout).toContain('of the last 3 changes on main, 2 would have been stopped and 1 more sent to a reviewer');
  expect(stdout).toMatch(/^dba \(error\): 2 sent to a reviewer$/m);
  expect(stdout).toMatch(/^gone \(error\): 1 stopped\n {2}\w{7} Tidy up \(#2\)$/m);
  expect(stdout).toMatch(/^direct-edit \(error\): 1 stopped$/m);
  expect(stdout).toMatch(
    /^log \(error\): 2 undecided$[^]*Never fired: tests, todo, size, words and plan[^]*History has no reviews/m,
  );
  expect(stdout).not.toContain('\u001b');
  expect(repo.json('replay', '--last', '1')).toMatchObject({ version: 1, changes: 1, stopped: 0 });
});

test('bad input is refused with its place, and a clone is not replayed past its edge', () => {
  const repo = Repo.with({ 'draft.yml': 'rules:\n  a: { forbid: { pahts: b } }\n' })
    .commit({ a: '1\n' })
    .commit({ a: '2\n' });
  const refusal = (...args) => repo.run(['replay', ...args]);
  expect(refusal('--policy', 'draft.yml')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('draft.yml:2: Unknown key'),
  });
  for (const args of [
    ['--policy', 'none.yml'],
    ['--last', '0'],
    ['--last', '1e3'],
  ])
    expect(refusal(...args).status).toBe(2);
  repo.write({ '.git/shallow': `${repo.git('rev-parse', 'HEAD~1')}\n` });
  expect(repo.json('replay')).toMatchObject({ changes: 1, notes: [expect.stringContaining('shallow')] });
  expect(Repo.with().run(['replay']).stdout).toContain('no change to replay');
});
