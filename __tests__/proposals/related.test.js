// A check reads only the initiatives and commits that bear on its change, and must say what it would with them all.
import fs from 'node:fs';
import fc from 'fast-check';
import { judgeChange } from '../../src/check/commands/check.ts';
import { History, placesAbout } from '../../src/core/history.ts';
import { compare } from '../../src/git/comparison.ts';
import { withRepository } from '../../src/git/repository.ts';
import { resolveRevisions } from '../../src/git/revisions.ts';
import { SEEDED } from '../support/engine.js';
import { Repo } from '../support/repo.js';
import { adopted, fileOf, home, proposal, proposalText } from '../support/samples.js';

const FILES = [...'abcdefghijkl'].map((name, index) => `src/${index % 4}/${name}.ts`);
const SLUGS = [...'abcdefghijklmn', 'a/b', 'c/x', 'd/x', 'z/y', '.archive+a', '.archive+o'];
const folderOf = (slug) => home(slug).replace('+', '/');

const file = fc.constantFrom(...FILES);
const target = fc.oneof(
  { weight: 12, arbitrary: file },
  fc.constantFrom(...FILES, 'src/1/', 'src/2', 'src/3/*.ts').map((path) => `${path} # (remove)`),
  fc.constantFrom('src/0/', 'src/*/a.ts', 'src/new.ts # (new)'),
);
const text = fc
  .record({
    status: fc.constantFrom('pending', 'pending', 'approved', 'approved', 'integrated', 'declined', 'odd'),
    risk: fc.constantFrom('additive', 'structural'),
    targets: fc.uniqueArray(target, { minLength: 1, maxLength: 2 }),
    needs: fc.uniqueArray(fc.constantFrom(...'abcdefghoxyz', 'B', 'a/b', `${home('e')}/`, fileOf('f')), {
      maxLength: 2,
    }),
    line: fc.option(fc.constantFrom('two', 'three')),
  })
  .map(({ line, ...options }) =>
    proposalText({ ...options, diff: line && options.targets[0].endsWith('.ts') ? `-one\n+${line}` : undefined }),
  );
const slug = fc.constantFrom(...SLUGS);
const written = fc.tuple(slug, text).map(([name, content]) => [`${folderOf(name)}/proposal.md`, content]);
const edit = fc.oneof(
  { weight: 3, arbitrary: written },
  slug.map((name) => [folderOf(name), null]),
  slug.map((name) => [`${folderOf(name)}/plan.md`, '- [ ] Do it\n']),
  fc.tuple(file, fc.constantFrom('two\n', null)),
);

function apply(repo, edits) {
  for (const [path, content] of edits)
    if (content !== null || fs.existsSync(repo.path(path))) repo.write({ [path]: content });
  return repo;
}

/** Any initiative may be the rival of one in another branch, so with those in view all are read. */
const otherBranches = () => () => Promise.resolve({ proposals: [], gaps: [] });

/** Judges the working tree twice, and expects one report. */
const judgeBothWays = (repo) =>
  withRepository(repo.dir, async (repository) => {
    const comparison = await compare(repository, resolveRevisions(repository, { base: 'main' }), 'worktree');
    const few = await judgeChange(repository, comparison);
    const all = await judgeChange(repository, comparison, { otherBranches });
    expect(few.report).toEqual(all.report);
    return { few, all };
  });

test("a rival's own rival is read, since it decides the advice that the rival gets", async () => {
  const rewriting = (line, ...targets) => ({
    targets,
    diff: Object.fromEntries(targets.map((path) => [path, `-one\n+${line}`])),
  });
  const repo = Repo.with({ ...adopted(), 'x.ts': 'one\n', 'y.ts': 'one\n', 'z.ts': 'one\n' })
    .commit({ ...proposal('first', rewriting('first', 'y.ts')), ...proposal('apart', rewriting('apart', 'z.ts')) })
    .commit(proposal('second', rewriting('second', 'x.ts', 'y.ts')))
    .write(proposal('third', rewriting('third', 'x.ts')));
  const { few } = await judgeBothWays(repo);
  expect(few.facts.catalog.initiatives.map(({ slug }) => slug)).toEqual(['first', 'second', 'third']);
});

test('the report is the one that reading every initiative gives', async () => {
  const commits = fc.array(fc.array(written, { minLength: 6, maxLength: 6 }), { minLength: 3, maxLength: 3 });
  const changes = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 8, maxLength: 8 });
  let [narrower, findings] = [0, 0];
  const property = fc.asyncProperty(commits, changes, async (history, tries) => {
    const repo = Repo.with({ ...adopted(), ...Object.fromEntries(FILES.map((path) => [path, 'one\n'])) });
    for (const edits of history) apply(repo, edits).commit();
    for (const edits of tries) {
      const { few, all } = await judgeBothWays(apply(repo, edits));
      narrower += Number(few.facts.catalog.initiatives.length < all.facts.catalog.initiatives.length);
      findings += few.report.findings.length;
      repo.git('stash', '--quiet', '--include-untracked');
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 12 });
  expect(Math.min(narrower, findings)).toBeGreaterThan(40);
});

test('a history that is cut down to some paths tells the same about them, and about every move', () => {
  const paths = ['a', 'b', 'c', 'd/e', 'd/f', 'g', 'h'];
  const side = fc.constantFrom(...paths).map((path) => ({ path }));
  const change = fc.oneof(
    { weight: 9, arbitrary: side.map((entry) => ({ before: entry, after: entry })) },
    side.map((after) => ({ after })),
    side.map((before) => ({ before })),
    fc.record({ before: side, after: side }),
  );
  const commit = fc.record({ id: fc.uuid(), parents: fc.constant(['p']), changes: fc.array(change, { maxLength: 2 }) });
  fc.assert(
    fc.property(fc.array(commit, { maxLength: 12 }), fc.subarray([...paths, 'd']), (commits, about) => {
      const orders = placesAbout(commits, about);
      const answers = (history) => [
        about.map((path) => [history.at(path), history.lifeOf(path), history.lastUnder(path)]),
        paths.map((path) => history.movedTo(path, (name) => name === 'a' || name === 'g')),
      ];
      const kept = orders.map((order) => commits[order]);
      expect(answers(new History(kept, orders))).toEqual(answers(new History(commits)));
    }),
    SEEDED,
  );
});

test('an old proposal is told which commit changed its target, from the cache too', () => {
  const repo = Repo.with({ ...adopted(), 'app.ts': '1\n' }).commit(proposal('old', { targets: ['app.ts'] }));
  const culprit = repo.commit({ 'app.ts': '2\n' }).git('rev-parse', '--short=7', 'HEAD');
  const commit = (_, index) =>
    `commit refs/heads/main\ncommitter t <t@example.invalid> ${Math.ceil(Date.now() / 1000)} +0000\ndata 0\n` +
    `${index === 0 ? 'from refs/heads/main^0\n' : ''}M 100644 inline other.ts\ndata 5\n${1000 + index}\n`;
  repo.spawn('git', ['fast-import', '--quiet'], { input: Array.from({ length: 700 }, commit).join('') });
  repo.git('reset', '--quiet', '--hard');
  repo.branch('work', proposal('old', { targets: ['app.ts'], risk: 'structural' }));
  const first = repo.json('check');
  expect(first.findings).toMatchObject([{ rule: 'proposal-stale', message: expect.stringContaining(culprit) }]);
  repo.write({ '.git/governance/cache/commits': null });
  expect(repo.json('check')).toEqual(first);
  expect(fs.existsSync(repo.path('.git/governance/cache/commits'))).toBe(false);
});
