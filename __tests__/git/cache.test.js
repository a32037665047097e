import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { Cache } from '../../src/git/cache.ts';
import { parsePatch } from '../../src/git/hunks.ts';
import { parseRaw } from '../../src/git/trees.ts';
import { SEEDED, check } from '../support/engine.js';
import { CLI, ROOT, Repo, tempDir } from '../support/repo.js';
import { PLAN, adopted, documentText, home, planWith, proposal, replacing, swap } from '../support/samples.js';

const CACHE = '.git/governance/cache';

test('a warm, damaged or missing cache gives one report, after any edits', async () => {
  const repo = Repo.with({ ...adopted(), 'GOVERNANCE.md': documentText() }).branch('work');
  const item = fc.constantFrom('Coupons', 'Fraud', 'Returns');
  const slug = fc.constantFrom('a', 'b', 'c');
  const edit = fc.oneof(
    fc
      .tuple(
        slug,
        fc.record({
          status: fc.constantFrom('pending', 'approved', 'odd'),
          targets: fc.constantFrom([PLAN], [`${PLAN}#Now`], [`${PLAN} # (remove)`]),
          diff: fc.option(
            item.map((name) => replacing(name, 'New')),
            { nil: undefined },
          ),
        }),
      )
      .map((args) => proposal(...args)),
    item.map((name) => planWith(name, 'Other')),
    fc
      .tuple(slug, fc.constantFrom('', '- [x] One\n', '- [ ] One\n'))
      .map(([name, text]) => ({ [`${home(name)}/plan.md`]: text })),
    fc.constantFrom('own', 'layer').map((id) => ({ 'GOVERNANCE.md': documentText({ [id]: '' }) })),
  );
  await fc.assert(
    fc.asyncProperty(edit, fc.boolean(), fc.boolean(), fc.nat(), async (files, commit, all, offset) => {
      if (commit) repo.commit(files);
      else repo.write(files);
      const report = async () => JSON.stringify(await check(repo, { all }));
      const warm = await report();
      for (const name of fs.readdirSync(repo.path(CACHE))) {
        const bytes = fs.readFileSync(repo.path(`${CACHE}/${name}`));
        bytes[offset % bytes.length] ^= 1;
        repo.write({ [`${CACHE}/${name}`]: bytes });
      }
      expect(await report()).toBe(warm);
      repo.write({ [CACHE]: null });
      expect([await report(), await report()]).toEqual([warm, warm]);
    }),
    { ...SEEDED, numRuns: 25, endOnFailure: true },
  );
});

test('a build with a new rule does not use what an older one cached', () => {
  const repo = Repo.with(adopted('rules: { brand-new: off }\n'));
  expect(repo.run(['status']).stderr).toMatch(/Unknown rule/);
  const project = new Repo();
  for (const name of [
    'src',
    'rules',
    'schemas',
    'scripts',
    'docs',
    'package.json',
    'package-lock.json',
    'action.yml',
    'LICENSE',
    'tsconfig.json',
  ])
    fs.cpSync(path.join(ROOT, name), project.path(name), { recursive: true });
  fs.symlinkSync(path.join(ROOT, 'node_modules'), project.path('node_modules'));
  const rule = 'rules/risk-understated/rule.ts';
  project.write({ [rule]: swap(project.read(rule), "'risk-understated'", "'brand-new'") });
  project.spawn(process.execPath, ['scripts/bundle.js']);
  expect(repo.spawn(process.execPath, [project.path('dist/governance.cjs'), 'status'])).toMatchObject({ status: 0 });
});

test.each([
  ['a replace ref', (repo, commit) => repo.git('replace', '--graft', commit)],
  ['a graft', (repo, commit) => repo.write({ '.git/info/grafts': `${commit}\n` })],
])('%s changes no result, with or without the cache', (_, cutHistoryAt) => {
  const repo = Repo.with(adopted()).commit(proposal('a')).branch('work', planWith('Coupons', 'Other'));
  const results = () => [repo.run(['check']).output, repo.run(['review']).output];
  const before = results();
  expect(before[0]).toMatch(/direct-edit/);
  cutHistoryAt(repo, repo.git('rev-parse', 'HEAD'));
  expect(results()).toEqual(before);
  repo.write({ [CACHE]: null });
  expect(results()).toEqual(before);
});

test('runs at the same time agree, and leave no draft behind', async () => {
  const repo = Repo.with(
    Object.assign(
      adopted(),
      ...Array.from({ length: 40 }, (_, index) => proposal(`p${index}`, { prose: `Idea ${index}.` })),
    ),
  );
  const runs = await Promise.all(
    Array.from({ length: 6 }, () => repo.start(process.execPath, [CLI, 'review', '--format', 'json'])),
  );
  expect(new Set([...runs, repo.run(['review', '--format', 'json'])].map(({ output }) => output)).size).toBe(1);
  expect(fs.readdirSync(repo.path(CACHE)).filter((name) => name.includes('.'))).toEqual([]);
});

test('a cache that cannot be written costs nothing but time', () => {
  expect(
    Repo.with(proposal('a'))
      .write({ [CACHE]: 'A file in the way.' })
      .json('status').initiatives,
  ).toHaveLength(1);
});

test('at its size limit it keeps what was used last', () => {
  const directory = tempDir();
  for (let run = 0; run < 50; run++) {
    const cache = new Cache(directory, 1000);
    cache.get('facts', 'key 0');
    cache.set('facts', `key ${run}`, 'x'.repeat(100));
    cache.save();
  }
  expect(fs.statSync(path.join(directory, 'facts')).size).toBeLessThan(1100);
  expect([0, 1, 49].map((run) => new Cache(directory).get('facts', `key ${run}`) !== undefined)).toEqual([
    true,
    false,
    true,
  ]);
});

test('the number of git processes does not grow with the files', () => {
  const count = (size) => {
    const files = (prose) =>
      Object.assign(
        {},
        ...Array.from({ length: size }, (_, index) => ({
          ...proposal(`p${index}`, { prose: `${prose} ${index}.`, targets: [`t${index}.md`] }),
          [`t${index}.md`]: `${prose} ${index}\n`,
        })),
      );
    const repo = Repo.with(files('Old')).branch('work', files('New')).switch('main');
    const git = repo.spawn('sh', ['-c', 'command -v git']).stdout.trim();
    repo.write({ '.git/spy/git': `#!/bin/sh\necho >> ${repo.path('.git/spy/calls')}\nexec ${git} "$@"\n` });
    fs.chmodSync(repo.path('.git/spy/git'), 0o755);
    expect(
      repo.run(['check', '--head', 'work'], { env: { PATH: `${repo.path('.git/spy')}:${process.env.PATH}` } }).status,
    ).toBe(0);
    return repo.read('.git/spy/calls').length;
  };
  expect(count(60)).toBe(count(2));
});

test("git's output is read back whatever the names, and other text does no harm", () => {
  const name = fc.string({ unit: 'binary', minLength: 1 }).filter((text) => !text.includes('\0'));
  fc.assert(
    fc.property(fc.array(fc.tuple(name, name)), fc.array(fc.string()), (renames, noise) => {
      const fields = renames.flatMap((paths) => [':100644 100644 a1 b2 R090', ...paths]);
      expect(parseRaw(fields).changes.map(({ before, after }) => [before.path, after.path])).toEqual(renames);
      expect(parseRaw(noise).next).toBeLessThanOrEqual(noise.length + 2);
      const added = noise.map((line) => `+${line}`);
      expect(
        parsePatch(['diff --git a b', 'index 000..b2', '--- a', '+++ b', '@@ -0,0 +1 @@', ...added].join('\n')).get(
          '..b2',
        ),
      ).toEqual([{ start: 1, lines: added }]);
    }),
    SEEDED,
  );
});

test('a change that bears on no proposal reads none, and the next that does is still told', () => {
  const repo = Repo.with({ ...adopted(), 'app.ts': '1\n', ...proposal('a', { targets: ['app.ts'] }) });
  repo.branch('work', { 'other.ts': '1\n' }).run(['check']);
  repo.write({ [`${CACHE}/headers`]: null });
  expect(repo.json('check').findings).toEqual([]);
  expect(fs.existsSync(repo.path(`${CACHE}/headers`))).toBe(false);
  expect(repo.write({ 'app.ts': '2\n' }).json('check').findings).toMatchObject([{ rule: 'proposal-stale' }]);
});
