import { compareUnmerged } from '../../src/git/comparison.ts';
import { withRepository } from '../../src/git/repository.ts';
import { resolveRevisions } from '../../src/git/revisions.ts';
import { textOnDisk } from '../../src/guard/read-results.ts';
import { readScopes } from '../../src/check/team-rules/read-scopes.ts';
import { judgeTeamWrites } from '../../src/guard/commands/team-rules.ts';
import { isAtStake } from '../../src/guard/at-stake.ts';
import { Repo } from '../support/repo.js';
import { lines, policyOf, withRule } from './support.js';

/** "cleared" if the quick look is enough, the refusal's message, or else the advice. */
function guard(repo, rule, results, env = {}) {
  const policy = policyOf(withRule(rule));
  const planned = Object.entries(results).map(([path, text]) => ({
    path,
    before: () => textOnDisk(repo.path(path)),
    after: () => text,
  }));
  return withRepository(repo.dir, async (repository) => {
    const comparison = await compareUnmerged(repository, await resolveRevisions(repository));
    if (!isAtStake(policy, await readScopes(repository, comparison.before, policy), planned, { env })) return 'cleared';
    return judgeTeamWrites(repository, comparison, policy, planned, env).then(
      (advice) => advice.map(({ text }) => text),
      (error) => (error.exitCode === 1 ? error.message : Promise.reject(error)),
    );
  });
}

const start = (files) => Repo.with({ '.gitignore': '.env\n*.log\n', ...files }).branch('work');

test('a file that git ignores is guarded, whatever is done to it', async () => {
  const rule = "{ forbid: { paths: '**/.env*', by: agent } }";
  const repo = start();
  expect(await guard(repo, rule, { '.env': 'A=1\n' })).toMatch(/^\.env: This change touches \.env and is by an agent/);
  repo.write({ '.env': 'A=1\n' });
  for (const text of ['A=2\n', null, undefined])
    expect(await guard(repo, rule, { '.env': text })).toMatch(/touches \.env/);
  expect(await guard(repo, rule, { 'a.ts': '1\n' })).toBe('cleared');
});

test('a line is refused when it is new, and not when it is left, moved with its file or taken out', async () => {
  const rule = '{ forbid: { paths: test, content: only } }';
  const repo = start({ 'test/a.ts': 'only\n', 'notes.md': 'only notes\n' });
  expect(await guard(repo, rule, { 'test/a.ts': 'only\nb\nonly\n' })).toMatch(/^test\/a\.ts:3: /);
  expect(await guard(repo, rule, { 'test/a.ts': 'only\nb\n' })).toBe('cleared');
  expect(await guard(repo, rule, { 'test/a.ts': undefined })).toBe('cleared');
  expect(await guard(repo, rule, { 'test/a.ts': null, 'test/b.ts': 'only\n' })).toEqual([]);
  expect(await guard(repo, rule, { 'notes.md': null, 'test/b.ts': 'only notes\n' })).toMatch(/^test\/b\.ts:1: /);
  repo.write({ 'test/a.ts': 'only\nonly 1\nonly 2\n' });
  expect(await guard(repo, rule, { 'test/a.ts': 'only\nmended\nonly 2\n' })).toBe('cleared');
});

test('an agent may take back what the branch did', async () => {
  const repo = start({ 'db/a.sql': 'old\n' }).commit({ 'db/a.sql': 'new\n', 'db/b.sql': 'new\n' });
  expect(await guard(repo, '{ forbid: { paths: db } }', { 'db/a.sql': 'old\n', 'db/b.sql': null })).toEqual([]);
  expect(await guard(repo, '{ forbid: { deleted: db } }', { 'db/b.sql': null })).toEqual([]);
  expect(await guard(repo, '{ forbid: { deleted: db } }', { 'db/a.sql': null })).toMatch(/deletes db\/a\.sql/);
});

test('a limit counts the whole branch, and stops only a write that goes further', async () => {
  const repo = start().commit({ 'a.ts': lines(8), 'b.ts': lines(8) });
  expect(await guard(repo, '{ forbid: { lines_over: 20 } }', { 'c.ts': lines(5) })).toMatch(/edits 21 lines/);
  expect(await guard(repo, '{ forbid: { lines_over: 10 } }', { 'a.ts': lines(7) })).toBe('cleared');
  expect(await guard(repo, '{ forbid: { files_over: 1 } }', { 'c.ts': '1\n' })).toMatch(/edits 3 files/);
  expect(await guard(repo, '{ forbid: { files_over: 1 } }', { 'a.ts': '1\n' })).toEqual([]);
});

test('what may yet be met is advice, and "require" waits for the push', async () => {
  const write = { 'db/a.sql': '1\n' };
  expect(await guard(start(), '{ forbid: { paths: db }, unless: { approval: dba } }', write)).toEqual([
    expect.stringContaining('will need an approval'),
  ]);
  expect(await guard(start(), '{ when: { paths: db }, require: { paths: test } }', write)).toBe('cleared');
});

test('a rule about the branch holds for every write there', async () => {
  const rule = '{ forbid: { branch: main, by: agent } }';
  expect(await guard(Repo.with(), rule, { a: '1\n' })).toMatch(/is on the branch main/);
  expect(await guard(start(), rule, { a: '1\n' })).toEqual([]);
});

test('a named agent writes within its paths, the initiatives and what git ignores', async () => {
  const repo = start({ 'GOVERNANCE.md': '---\nagents: { triage: { paths: [support] } }\n---\n' });
  const write = (path, name = 'triage') =>
    guard(repo, '{ require: { draft: false } }', { [path]: '1\n' }, { GOVERNANCE_AGENT: name });
  expect(await write('billing/a.ts')).toMatch(/gives it only "support"\. \(outside-authority\)/);
  expect([
    await write('support/a.ts'),
    await write('docs/initiatives/a/plan.md'),
    await write('billing/a.ts', 'other'),
  ]).toEqual(Array(3).fill('cleared'));
  expect(await write('build.log')).toEqual([]);
});
