// Spec Kit and Kiro.
import { outlineOf } from '../../src/markdown/outline.ts';
import { parseTaskList } from '../../src/proposals/formats/task-paths.ts';
import { check, review, status } from '../support/engine.js';
import { Repo } from '../support/repo.js';

const MARKER = { '.specify/memory/constitution.md': '# Rules\n' };
const speckit = (name, tasks, project = '') => ({
  [`${project}specs/${name}/spec.md`]: '# Feature\n\n**Status**: Draft\n',
  ...(tasks && { [`${project}specs/${name}/tasks.md`]: tasks }),
});
const kiro = (name, tasks) => ({ [`.kiro/specs/${name}/tasks.md`]: tasks });
const begun = (task) => `- [x] T001 Start\n- [ ] T002 ${task}\n`;
const stagesOf = async (files) =>
  Object.fromEntries(
    (await status(Repo.with(files))).initiatives.map((one) => [one.slug, `${one.stage} ${one.actor}`]),
  );

test.each([
  ['- [X] a\n* [ x ] b\n1. [x] c\n+ [ ] d', 3, 4],
  ['- [x] a\n- [P] tasks = different files\n- [Story] label\n- [A](a.md)\n- [1][note]\n- [ ]', 1, 1],
  ['- [x] a\n```\n- [ ] b\n```\n<!--\n- [ ] c\n-->', 1, 1],
  ['- [x] a\n- [ ]* b\n  - [ ] c\n- [ ]\\* d\n- [x]* e', 2, 2],
  ['- [x] a\n- [ ]**b**', 1, 2],
  ['- [ ] 1. a\n  - [x] 1.1 b\n\n  - [ ]* 1.2 c', 2, 2],
  ['- [-] 1. a\n- [x] 1.1 b\n  - note\n- [x] 1.2 c\n- [ ] 2. d\n- [x] 21 e', 4, 5],
  ['- [ ] a\n  - [ ]* b', 0, 1],
  ['- [x] a\n  - [ ] b', 1, 2],
  ['- [ ] a\n\n## Next\n\n  - [x] b', 1, 2],
])('%j has %i of %i tasks done', (text, done, total) => {
  expect(outlineOf(text).tasks).toMatchObject({ done, total });
});

test.each([
  ['T001 [P] [US1] Add it in src/a.ts, and test it (test/a.test.ts).', ['src/a.ts', 'test/a.test.ts']],
  ['Edit **`app/(shop)/[id]/page.tsx`** and [this](./lib/b.py:12)', ['app/(shop)/[id]/page.tsx', 'lib/b.py']],
  ['a\n  - Move src\\c.cs\n- [x] Done in src/d.ts', ['src/c.cs']],
  ['「src/e.ts」、src/f.ts。', ['src/e.ts', 'src/f.ts']],
  ['**T003** Run src/g.test.ts', []],
  ['See https://example.com/a.js, `npx tsx src/h.ts`, ./scripts/test.sh, src/*.ts and 1.2', []],
])('the open task %j names %j', (task, paths) => {
  expect(parseTaskList(`- [ ] ${task}\n`).paths.map(({ path }) => path)).toEqual(paths);
});

test('Spec Kit takes its stages from the boxes, and only beside .specify/', async () => {
  const specs = {
    ...speckit('001-a', '- [X] T001 One\n'),
    ...speckit('002-b', begun('Two')),
    ...speckit('003-c', '- [ ] T001 One\n'),
    ...speckit('004-d'),
    ...speckit('archive/000-old', begun('Two')),
    'specs/002-b/contracts/spec.md': 'A contract.\n',
    'specs/unit/cart.test.js': '',
  };
  expect(await stagesOf(specs)).toEqual({});
  expect((await check(Repo.with({}).branch('work', specs))).change.governed).toBe(false);
  expect(
    await stagesOf({
      ...specs,
      ...MARKER,
      ...speckit('001-x', '', 'api/'),
      'api/.specify/a': '',
      ...speckit('y', '', 'web/'),
    }),
  ).toEqual({
    '001-a': 'ready-to-integrate null',
    '002-b': 'in-flight null',
    '003-c': 'ready-to-start agent',
    '004-d': 'needs-plan agent',
    'archive/000-old': 'archived null',
    'api/001-x': 'needs-plan agent',
  });
});

test.each(['checklists/requirements.md', 'quickstart.md'])(
  "where git ignores .specify/, one spec's %s shows that its project uses Spec Kit",
  async (trace) => {
    const stages = await stagesOf({
      '.gitignore': '.specify/\n',
      ...speckit('001-a', begun('Two')),
      [`specs/001-a/${trace}`]: 'Text.\n',
      ...speckit('002-b'),
      ...speckit('001-x', '', 'api/'),
      [`api/specs/001-x/${trace}`]: 'Text.\n',
      ...speckit('protocol', '', 'web/'),
      [`web/specs/protocol/${trace}`]: 'Text.\n',
      [`web/specs/2-guide/${trace}`]: 'Text.\n',
    });
    expect(stages).toEqual({ '001-a': 'in-flight null', '002-b': 'needs-plan agent', 'api/001-x': 'needs-plan agent' });
  },
);

test('Kiro is found in any letter case, in groups and in subfolders', async () => {
  const stages = await stagesOf({
    '.kiro/specs/README.md': 'Our specs.\n',
    '.kiro/specs/shop/README.md': 'A group.\n',
    '.kiro/specs/archive/tasks.md': '- [ ] 1. Add an archive\n',
    '.kiro/specs/bug/bugfix.md': '# Bug\n',
    '.kiro/specs/cart/Tasks.md': '- [ ] 1. Cart\n  - [x] 1.1 Totals\n- [ ]* 2. More tests\n',
    ...kiro('shop/tax', begun('Two')),
    'web/.kiro/specs/menu/tasks.md': '- [ ] 1. Menu\n',
  });
  expect(stages).toEqual({
    archive: 'ready-to-start agent',
    bug: 'needs-plan agent',
    cart: 'ready-to-integrate null',
    'shop/tax': 'in-flight null',
    'web/menu': 'ready-to-start agent',
  });
});

test('only the open tasks of specs in flight are compared, and nothing waits for a decision or goes stale', async () => {
  const repo = Repo.with({
    ...MARKER,
    ...speckit('001-a', begun('Edit src/a.ts and README.md with Node.js, for /api/cart.json')),
    ...kiro('b', begun('Edit `src/a.ts`')),
    ...speckit('002-finished', '- [x] T001 Edit src/a.ts\n'),
    ...speckit('003-not-begun', '- [ ] T001 Edit src/a.ts\n'),
    'web/.kiro/specs/c/tasks.md': begun('Edit src/a.ts and web/src/b.ts'),
    'README.md': '# Shop\n',
  }).commit({ 'README.md': '# Our shop\n' });
  const { proposals, groups, queue, findings } = await review(repo);
  expect(
    proposals.map(({ slug, status, risk, targets }) => [slug, status, risk, ...targets.map(({ path }) => path)]),
  ).toEqual([
    ['b', null, null, 'src/a.ts'],
    ['001-a', null, null, 'src/a.ts', 'README.md'],
    ['web/c', null, null, 'web/src/a.ts', 'web/src/b.ts'],
  ]);
  expect([groups, queue]).toMatchObject([[{ target: 'src/a.ts', kind: 'overlap' }], []]);
  expect(findings.map(({ rule, severity, line }) => `${rule} ${severity} ${line}`)).toEqual(
    Array(2).fill('proposal-overlap notice 2'),
  );
  expect(repo.run(['review']).stdout).toMatch(/In flight \(3\)\n {2}b +tasks.md has 1 of 2 boxes ticked/);
  expect(repo.run(['approve', '001-a'])).toMatchObject({ status: 1, stderr: expect.stringContaining('Spec Kit') });

  repo.branch('work', { 'README.md': '# A shop\n', ...kiro('b', begun('Edit `src/a.ts` again')) });
  expect(await check(repo)).toMatchObject({ verdict: 'pass', queue: [] });
});

test('a spec in flight opens no shared file', async () => {
  const repo = Repo.with({
    '.github/governance.yml': 'governance: {}\n',
    'AGENTS.md': 'A.\n',
    ...kiro('a', begun('Edit AGENTS.md')),
  });
  expect((await check(repo.branch('a', { 'AGENTS.md': 'B.\n' }))).findings).toMatchObject([{ rule: 'direct-edit' }]);
});

test("other branches' specs in flight are compared, but not an old state of one that is finished", async () => {
  const repo = Repo.with({ ...MARKER, ...speckit('001-a', begun('Edit src/a.ts')) });
  repo.branch('002-b', speckit('002-b', begun('Edit src/a.ts'))).switch('main');
  repo.branch('003-c', speckit('003-c', begun('Edit src/a.ts'))).switch('main');
  const { groups } = await review(repo.commit(speckit('003-c', '- [x] T001 All\n')), { branches: true });
  expect(groups).toMatchObject([{ proposals: [{ slug: '001-a' }, { slug: '002-b', source: { label: '002-b' } }] }]);
});

test('a list of tasks that cannot be read gets a finding', async () => {
  const { findings } = await status(Repo.with(kiro('a', Buffer.from([0, 1, 2, 0xff, 0, 0, 3]))));
  expect(findings).toMatchObject([{ rule: 'unreadable-file', path: '.kiro/specs/a/tasks.md' }]);
});

test('the log follows the boxes', () => {
  const repo = Repo.with({ 'api/.specify/a': '' });
  for (const tasks of ['', '- [ ] T001 One\n', begun('Two'), '- [x] T001 One\n'])
    repo.commit(speckit('001-a', tasks, 'api/'));
  const stages = repo.json('log', '001-a').changes.map(({ stage }) => stage);
  expect(stages).toEqual(['needs-plan', 'ready-to-start', 'in-flight', 'ready-to-integrate']);
});
