import { check, findingsOf, review, status } from '../support/engine.js';
import { Repo } from '../support/repo.js';

const SPEC = 'openspec/specs/cart/spec.md';
const block = (name, text) => `### Requirement: ${name}\n\n${text}\n\n#### Scenario: Usual\n\n- It works.\n\n`;
const spec = (totals = 'Sum the prices.') => ({
  [SPEC]: `# Cart\n\n## Requirements\n\n${block('Totals', totals)}${block('Expiry', 'Keep it a week.')}`,
});
const change = (slug, delta) => ({
  [`openspec/changes/${slug}/proposal.md`]: '## Why\n\nReasons.\n',
  [`openspec/changes/${slug}/specs/cart/spec.md`]: delta,
});
const modify = (slug, name, text) => change(slug, `## MODIFIED Requirements\n\n${block(name, text)}`);

test('a change has a stage from its tasks, and no approval or risk', async () => {
  const repo = Repo.with({
    ...modify('new', 'Totals', 'A.'),
    'openspec/changes/bare/design.md': 'Notes.\n',
    'openspec/changes/half/tasks.md': '- [x] One\n- [ ] Two\n',
    'openspec/changes/whole/tasks.md': '- [x] One\n',
    'openspec/changes/archive/2026-01-01-old/proposal.md': 'Done.\n',
    ...spec(),
  });
  expect((await status(repo)).initiatives.map(({ stage }) => stage)).toEqual([
    'archived',
    'needs-proposal',
    'in-flight',
    'needs-review',
    'ready-to-integrate',
  ]);
  const { findings, proposals } = await check(repo, { all: true });
  expect([findings, proposals[2]]).toMatchObject([[], { slug: 'new', status: null, risk: null }]);
  expect(repo.run(['approve', 'new'])).toMatchObject({ status: 1, stderr: expect.stringContaining('OpenSpec') });
});

test.each([
  ['different texts for one requirement', modify('b', 'Totals', 'Round down.'), 'conflict'],
  ['a removal of it', change('b', '## REMOVED Requirements\n\n### Requirement: Totals\n'), 'conflict'],
  [
    'a rename of it',
    change('b', '## RENAMED Requirements\n\n- FROM: `### Requirement: Totals`\n- TO: `### Requirement: Sums`\n'),
    'conflict',
  ],
  ['the same text', modify('b', 'Totals', 'Round up.'), 'compatible'],
  ['another requirement', modify('b', 'Expiry', 'Keep it a day.'), 'compatible'],
])('a modification beside %s', async (_, other, kind) => {
  const { groups } = await review(Repo.with({ ...spec(), ...modify('a', 'Totals', 'Round up.'), ...other }));
  expect(groups).toMatchObject([{ target: SPEC, kind, section: kind === 'conflict' ? 'Requirement: Totals' : null }]);
});

test('each requirement that the spec lacks is stale, but not one that the change itself renames', async () => {
  const renamed = '## RENAMED Requirements\n\n- FROM: `### Requirement: Totals`\n- TO: `### Requirement: Sums`\n\n';
  const repo = Repo.with({
    ...spec(),
    ...change(
      'a',
      `${renamed}## MODIFIED Requirements\n\n${block('Sums', 'A.')}${block('Tax', 'B.')}## REMOVED Requirements\n\n### Requirement: Tips\n`,
    ),
  });
  expect(findingsOf(await review(repo), 'proposal-stale').map(({ message }) => /"(.*)"/.exec(message)[1])).toEqual([
    'Requirement: Tax',
    'Requirement: Tips',
  ]);
});

test('a requirement that changed after the change was written is stale, with the commit', async () => {
  const repo = Repo.with(spec())
    .commit({ ...modify('a', 'Totals', 'Round up.'), ...modify('b', 'Expiry', 'A day.') })
    .commit(spec('Sum with tax.'), 'Add tax');
  expect(findingsOf(await review(repo), 'proposal-stale')).toMatchObject([
    { path: 'openspec/changes/a/specs/cart/spec.md', line: 3, message: expect.stringContaining('"Add tax"') },
  ]);
  expect((await review(repo.commit(modify('a', 'Totals', 'Round up, with tax.')))).findings).toEqual([]);
});
