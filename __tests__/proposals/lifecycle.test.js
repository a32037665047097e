import fc from 'fast-check';
import { cycleFinder } from '../../src/core/graph.ts';
import { parseHeader } from '../../src/proposals/header.ts';
import { parseTarget } from '../../src/proposals/targets.ts';
import { SEEDED, check, findingsOf, status } from '../support/engine.js';
import { Repo } from '../support/repo.js';
import { approved, fileOf, home, proposal, proposalText } from '../support/samples.js';

const text = (status, prose) => proposalText({ status, prose });
const CASES = {
  notes: [
    { 'notes.md': 'A thought.\n', 'research/.gitkeep': '', 'research/empty.md': '# Findings\n' },
    'needs-research',
    'agent',
  ],
  picture: [{ 'research/chart.png': Buffer.from([137, 0, 255]) }, 'needs-proposal', 'agent'],
  template: [
    { 'proposal.md': text('pending', '### a.md\n\n<!-- Describe it. -->\n\nTODO'), 'research/a.md': 'Found.\n' },
    'needs-proposal',
    'agent',
  ],
  2024: [
    { 'Proposal.md': text('pending').replace('Proposed Changes', '3. Proposed approach (rough)') },
    'needs-review',
    'human',
  ],
  broken: [
    { 'proposal.md': text('approved').replace('evolutionary', 'huge'), 'plan.md': 'Do it.\n' },
    'needs-review',
    'human',
  ],
  unplanned: [{ 'proposal.md': text('approved'), 'plan.md': '# Plan\n\n- [ ]\n' }, 'needs-plan', 'agent'],
  planned: [
    {
      'proposal.md': text('Approved'),
      'plan.md': '- [x] One\n- [ ] Two\n',
      'activity.md': '---\nworktree: null\ncompleted: false\n---\n```\n## Seeds\n```\n',
    },
    'ready-to-start',
    'agent',
  ],
  started: [
    { 'proposal.md': text('approved'), 'activity.md': '\uFEFF---\r\nWorktree: ../w\r\n---\r\n' },
    'in-flight',
    null,
  ],
  working: [{ 'proposal.md': text('In Progress') }, 'in-flight', null],
  ticked: [{ 'proposal.md': text('in_progress'), 'plan.md': '1. [X] One\n' }, 'ready-to-integrate', 'human'],
  completed: [
    { 'proposal.md': text('approved'), 'activity.md': '---\ncompleted: 3 May 2026\n---\n' },
    'ready-to-integrate',
    'human',
  ],
  seeded: [{ 'proposal.md': text('approved'), 'activity.md': '## Seeds\n' }, 'ready-to-integrate', 'human'],
  eager: [{ 'proposal.md': text('pending'), 'plan.md': '- [x] One\n' }, 'needs-review', 'human'],
  done: [{ 'proposal.md': text('integrated') }, 'integrated', null],
  'done/child': [{ 'proposal.md': text('declined') }, 'archived', null],
  '.archive': [{ 'old/proposal.md': text('approved') }, 'archived', null],
};

test('each initiative gets its stage, actor, evidence and next action from its files', async () => {
  const files = Object.entries(CASES).flatMap(([slug, [own]]) =>
    Object.entries(own).map(([name, content]) => [`${home(slug)}/${name}`, content]),
  );
  const { initiatives } = await status(
    Repo.with({ ...Object.fromEntries(files), 'docs/initiatives/README.md': 'Not one.\n' }),
  );
  expect(Object.fromEntries(initiatives.map(({ slug, stage, actor }) => [slug, [stage, actor]]))).toEqual(
    Object.fromEntries(
      Object.entries(CASES).map(([slug, [, ...expected]]) => [slug.replace('.archive', 'old'), expected]),
    ),
  );
  for (const { evidence, actor, next } of initiatives)
    expect([evidence.length > 0, next !== null]).toEqual([true, actor !== null]);
});

test('a check shows the stage before and after, through a move', async () => {
  const repo = Repo.with({ ...approved('old'), ...approved('still') }).branch('work', {
    [fileOf('old')]: null,
    ...approved('moved'),
    [`${home('moved')}/plan.md`]: 'Do it.\n',
    ...proposal('new', { targets: ['a.md'] }),
  });
  const { initiatives, decisions } = await check(repo);
  expect(initiatives.map(({ slug, previousStage, stage }) => [slug, previousStage, stage])).toEqual([
    ['moved', 'needs-plan', 'ready-to-start'],
    ['new', null, 'needs-review'],
  ]);
  expect(decisions).toEqual([]);
});

test.each([
  ['- ./docs//a.md', { path: 'docs/a.md', op: 'modify' }],
  ['- docs\\a.md   # (new file)', { path: 'docs/a.md', op: 'create' }],
  ['- "docs/a.md" # (Delete)', { op: 'delete' }],
  ['- docs/a.md # (remove the intro)', { op: 'modify' }],
  ['- docs/a.md (new file)', { path: 'docs/a.md', op: 'create' }],
  ['- docs/a.md#Q3 goals', { path: 'docs/a.md', section: 'Q3 goals' }],
  ['- docs/a.md#In/out', { section: 'In/out' }],
  ['- docs/a.md#Step 1: start', { section: 'Step 1: start' }],
  ['- src/C#/a.cs', { path: 'src/C#/a.cs', section: undefined }],
  ['- app/(shop)/[id]/page.js', { path: 'app/(shop)/[id]/page.js', wide: undefined }],
  ['- app/*/page.js', { wide: 'glob' }],
  ['- 2024', { path: '2024' }],
  ['- { path: docs/api/, op: Delete }', { path: 'docs/api', wide: 'directory', op: 'delete' }],
  ['- path: a.md\n  section: "## Intro"', { path: 'a.md', section: 'Intro' }],
  ['  a.md, b.md', { path: 'a.md' }],
])('the target %j is read', (line, expected) => {
  const { targets, errors, badTargets } = parseHeader(`---\ntargets:\n${line}\n---\n`);
  expect([errors, badTargets]).toEqual([[], []]);
  expect(targets[0]).toMatchObject({ ...expected, line: 3 });
});

test('no text is a target outside the repository, and none crashes the reader', () => {
  const typed = fc
    .array(
      fc.oneof(
        fc.constantFrom('..', '/', '\\', '.', '#', '*', '.git', 'C:', ' ', '~'),
        fc.string({ unit: 'binary', maxLength: 3 }),
      ),
    )
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(typed, (target) => {
      const { path = 'refused' } = parseTarget(target);
      expect(path.split('/').filter((segment) => ['', '..', '.git'].includes(segment))).toEqual([]);
      const { targets, badTargets } = parseHeader(
        `---\ntargets: [${JSON.stringify(target.toWellFormed().replace(/\p{C}/gu, ''))}]\n---\n`,
      );
      expect(targets.length + badTargets.length).toBeLessThan(2);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

test('a dependency is found by its last part, and a change is told whose dependency it takes away', async () => {
  const repo = Repo.with({
    ...proposal('a', { targets: ['a.md'] }),
    ...proposal('a/part', { targets: ['b.md'] }),
    ...proposal('user', { needs: ['part', 'none'] }),
  });
  expect(findingsOf(await check(repo, { all: true }), 'broken-dependency')).toEqual([]);
  expect(findingsOf(await check(repo.branch('drop', { [fileOf('a/part')]: null })), 'broken-dependency')).toMatchObject(
    [{ path: fileOf('user'), line: 4 }],
  );
});

test('a node is in a cycle exactly when it can reach itself', () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(7), { maxLength: 2 }), { minLength: 8, maxLength: 8 }), (edges) => {
      const cycleOf = cycleFinder((node) => edges[node]);
      edges.forEach((successors, node) => {
        const reached = new Set(successors);
        for (const next of reached) for (const further of edges[next]) reached.add(further);
        expect(cycleOf(node) !== undefined).toBe(reached.has(node));
      });
    }),
    SEEDED,
  );
});
