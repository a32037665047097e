import { check, complaints, findingsOf, review, status } from '../support/engine.js';
import { Repo } from '../support/repo.js';

const SPEC = 'openspec/specs/cart/spec.md';
const scenario = (name) => `#### Scenario: ${name}\n\n- It works.\n\n`;
const block = (name, text = 'Do it.', scenarios = scenario('Usual')) =>
  `### Requirement: ${name}\n\n${text}\n\n${scenarios}`;
const specOf = (...blocks) => ({ [SPEC]: `# Cart\n\n## Purpose\n\nCarts.\n\n## Requirements\n\n${blocks.join('')}` });
const spec = (totals = 'Sum the prices.') => specOf(block('Totals', totals), block('Expiry', 'Keep it a week.'));
const inChange = (slug, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`openspec/changes/${slug}/${name}`, text]));
const change = (slug, delta, files) =>
  inChange(slug, { 'proposal.md': '## Why\n\nReasons.\n', 'specs/cart/spec.md': delta, ...files });
const added = (...blocks) => `## ADDED Requirements\n\n${blocks.join('')}`;
const modified = (...blocks) => `## MODIFIED Requirements\n\n${blocks.join('')}`;
const removed = (...names) =>
  `## REMOVED Requirements\n\n${names.map((name) => `### Requirement: ${name}\n\n`).join('')}`;
const renamed = (from, to) =>
  `## RENAMED Requirements\n\n- FROM: \`### Requirement: ${from}\`\n${to ? `- TO: \`### Requirement: ${to}\`\n` : ''}\n`;
const modify = (slug, name, text) => change(slug, modified(block(name, text)));
const adviceIn = ({ proposals }) => Object.fromEntries(proposals.map((one) => [one.slug, one.recommendation]));
const stagesOf = async (files) =>
  Object.fromEntries((await status(Repo.with(files))).initiatives.map(({ slug, stage }) => [slug, stage]));

test('a change has a stage from its tasks, and no approval or risk', async () => {
  const repo = Repo.with({
    ...modify('new', 'Totals', 'A.'),
    'openspec/changes/bare/design.md': 'Notes.\n',
    'openspec/changes/half/tasks.md': '- [x] One\n- [ ] Two\n',
    'openspec/changes/whole/tasks.md': '- [x] One\n',
    'openspec/changes/archive/2026-01-01-old/proposal.md': 'Done.\n',
    ...spec(),
  });
  expect((await status(repo)).initiatives).toMatchObject([
    { stage: 'archived' },
    { stage: 'needs-proposal' },
    { stage: 'in-flight' },
    { stage: 'needs-review' },
    { stage: 'ready-to-integrate', actor: 'human', next: expect.stringMatching(/: openspec archive whole$/) },
  ]);
  const { findings, proposals } = await check(repo, { all: true });
  expect([findings, proposals[2]]).toMatchObject([[], { slug: 'new', status: null, risk: null }]);
  expect(repo.run(['approve', 'new'])).toMatchObject({ status: 1, stderr: expect.stringContaining('OpenSpec') });
});

test.each([
  ['different texts for one requirement', modify('b', 'Totals', 'Round down.'), 'conflict'],
  ['a removal of it', change('b', removed('Totals')), 'conflict'],
  ['a rename of it', change('b', renamed('Totals', 'Sums')), 'conflict'],
  ['the same text', modify('b', 'Totals', 'Round up.'), 'compatible'],
  ['another requirement', modify('b', 'Expiry', 'Keep it a day.'), 'compatible'],
])('a modification beside %s', async (_, other, kind) => {
  const { groups } = await review(Repo.with({ ...spec(), ...modify('a', 'Totals', 'Round up.'), ...other }));
  expect(groups).toMatchObject([{ target: SPEC, kind, section: kind === 'conflict' ? 'Requirement: Totals' : null }]);
});

test('each requirement that the spec lacks is stale, but not one that the change renames or only removes', async () => {
  const delta =
    renamed('Totals', 'Sums') + renamed('Fees', 'Costs') + modified(block('Sums'), block('Tax')) + removed('Tips');
  const { findings } = await review(Repo.with({ ...spec(), ...change('a', delta) }));
  expect(findings.map(({ rule, message }) => `${rule} ${/"(.*)"/.exec(message)[1]}`)).toEqual([
    'proposal-stale Requirement: Fees',
    'proposal-stale Requirement: Tax',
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

const RETIRE = { '.openspec.yaml': 'schema: spec-driven\nretire_capabilities: true\n' };
const withSpec = (text) => ({ ...change('a', added(block('Tips'))), [SPEC]: text });

test.each([
  [change('a', modified(block('Totals', 'A.', scenario('Other')))), 3, /leaves out 1 scenario .*"Usual"/],
  [change('a', added(block('Totals'))), 3, /already has a requirement "Totals"/],
  [change('a', added(block('TOTALS'))), 3, /"Totals", which is too like "TOTALS"/],
  [change('a', renamed('Totals', 'Expiry')), 4, /already has a requirement "Expiry"/],
  [change('a', modified(block('totals'))), 3, /spells "totals" as "Totals"/],
  [change('a', removed('TOTALS')), 3, /spells "TOTALS" as "Totals"/],
  [{ ...specOf(block('Caf\u00E9')), ...change('a', modified(block('Cafe\u0301'))) }, 3, /encodes the accents/],
  [{ ...specOf(block('Cafe\u0301')), ...change('a', renamed('Caf\u00E9', 'Bar')) }, 3, /encodes the accents/],
  [change('a', renamed('Totals')), 3, /FROM "Totals" has no TO line/],
  [change('a', `## Requirements\n\n${block('Tips')}`), 1, /no operation heading/],
  [change('a', modified(block('Totals')) + removed('Totals')), 3, /both modified and removed/],
  [change('a', added(block('Tips', 'A.', ''))), 3, /"Tips" has no scenario/],
  [change('a', `${added(block('Tips'))}### Notes\n\nMore.\n`), 11, /no scenario with steps under "Notes"/],
  [change('a', removed('Totals', 'Expiry')), 1, /no requirement left/],
  [withSpec(`## Requirements\n\n${block('Totals')}`), 1, /has no purpose/],
  [withSpec(added(block('Totals'))), 1, /belongs only in a change/],
  [withSpec(specOf(block('Totals'), block('Totals'))[SPEC]), 1, /two requirements named "Totals"/],
  [inChange('a', { 'specs/cart.md': added(block('Tips')) }), 1, /read only from specs\/<capability>\/spec.md/],
  [change('a', added(block('Tips')), { '.openspec.yaml': 'schema: spec-driven\nskip_specs: true\n' }), 2, /skip_specs/],
  [inChange('a/deep', { 'proposal.md': 'Why.\n' }), 1, /a folder around the change deep/],
])('what OpenSpec refuses gets one warning that says why, and no approval: %#', async (files, line, message) => {
  const report = await check(Repo.with(spec()).branch('work', files));
  expect(report.findings).toMatchObject([
    { rule: 'cannot-archive', severity: 'warning', line, message: expect.stringMatching(message) },
  ]);
  expect(adviceIn(report)).toEqual({ a: 'refresh' });
});

test('a fault of the whole spec names the spec to mend', () => {
  const repo = Repo.with(withSpec(`## Requirements\n\n${block('Totals')}`));
  expect(repo.run(['check', '--all']).stdout).toContain(`see: ${SPEC}:1`);
});

test.each([
  ['a rename in letter case', change('a', renamed('Totals', 'TOTALS'))],
  [
    'ticks in a name',
    { ...specOf(block('The `id` field')), ...change('a', renamed('The `id` field', 'The `key` field')) },
  ],
  [
    'decomposed accents in both',
    { ...specOf(block('Cafe\u0301')), ...change('a', modified(block('Cafe\u0301', 'B.'))) },
  ],
  ['a capability that is retired', change('a', removed('Totals', 'Expiry'), RETIRE)],
  ['notes beside a delta', change('a', added(block('Tips')), { 'specs/cart/notes.md': 'Notes.\n' })],
  ['Windows line ends', change('a', `\uFEFF${modified(block('Totals')).replaceAll('\n', '\r\n')}`)],
])('%s is accepted', async (_, files) => {
  const report = await review(Repo.with({ ...spec(), ...files }));
  expect([report.findings, adviceIn(report)]).toEqual([[], { a: 'approve' }]);
  expect(report.proposals[0].targets).not.toEqual([]);
});

test('a change that is in the spec already is to be archived, and is not stale', async () => {
  const delta = renamed('Expiry', 'Life') + removed('Old') + modified(block('Totals', 'New.')) + added(block('Tips'));
  const repo = Repo.with({ ...specOf(block('Totals'), block('Expiry'), block('Old')), ...change('a', delta) });
  repo.branch('sync', specOf(block('Totals', 'New.'), block('Life'), block('Tips')));
  expect((await check(repo)).findings).toEqual([]);
  const { findings, proposals } = await review(repo);
  expect([findings, proposals]).toMatchObject([
    [],
    [{ recommendation: 'approve', reason: expect.stringMatching(/archive it/) }],
  ]);
});

test('a change that builds on an open addition waits for it, and is free once that is archived', async () => {
  const repo = Repo.with({
    ...spec(),
    ...change('a', added(block('Tips'))),
    ...modify('b', 'Tips', 'More.'),
  });
  const report = await review(repo);
  expect(adviceIn(report)).toEqual({ a: 'approve', b: 'defer' });
  expect(report.findings).toMatchObject([{ rule: 'cannot-archive', fix: 'Archive a first.' }]);

  repo.commit({ 'openspec/changes/a': null, ...specOf(block('Totals'), block('Expiry'), block('Tips')) });
  expect(await review(repo)).toMatchObject({ findings: [], proposals: [{ recommendation: 'approve' }] });
});

test('it waits as well where the addition is in the spec already, but not for one that only takes the name', async () => {
  const files = { ...specOf(block('Totals'), block('Tips')), ...change('b', removed('Tips')) };
  const synced = await review(Repo.with({ ...files, ...change('a', added(block('Tips'))) }));
  expect([synced.findings, adviceIn(synced)]).toEqual([[], { a: 'approve', b: 'defer' }]);
  const { proposals } = await review(Repo.with({ ...files, ...change('a', added(block('Tips', 'Other.'))) }));
  expect(proposals[1].reason).not.toMatch(/waits/);
});

test('a removal waits for the addition too, also for one in another branch', async () => {
  const repo = Repo.with(spec())
    .branch('other', change('a', added(block('Tips'))))
    .switch('main');
  const report = await review(repo.commit(change('b', removed('Tips'))), { branches: true });
  expect([report.findings, adviceIn(report)]).toEqual([[], { a: 'approve', b: 'defer' }]);
});

test('a change to the spec is told which open change it gets in the way of', async () => {
  const repo = Repo.with({ ...spec(), ...change('a', added(block('Tips'))) });
  const report = await check(repo.branch('work', specOf(block('Totals'), block('Tips', 'Other.'))));
  expect(report.findings).toMatchObject([{ rule: 'proposal-stale', message: expect.stringMatching(/this change/) }]);
});

test('what cannot be read is said, and never recommended', async () => {
  const binary = Buffer.from([0, 1, 2, 0xff, 0, 0, 3]);
  const broken = await review(Repo.with({ ...spec(), ...change('a', binary) }));
  expect([complaints(broken), adviceIn(broken)]).toEqual([['unreadable-file'], { a: 'refresh' }]);
  const unknown = await review(Repo.with(withSpec(binary)));
  expect(unknown.findings).toMatchObject([{ severity: 'notice', message: expect.stringMatching(/not known whether/) }]);
  expect(adviceIn(unknown)).toEqual({ a: 'defer' });
});

test('a project in a subfolder has its own specs, and a fixture is no project', async () => {
  const under = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([file, text]) => [folder + file, text]));
  const finished = change('a', modified(block('Totals')), { 'tasks.md': '- [x] One\n' });
  const repo = Repo.with({ ...under('app/', { ...spec(), ...finished }), ...under('test/fixtures/', finished) });
  const { initiatives, findings } = await review(repo.write(under('web/', finished)));
  expect(initiatives).toMatchObject([
    { slug: 'app/a', next: expect.stringMatching(/: cd app\/ && openspec archive a$/) },
    { slug: 'web/a' },
  ]);
  expect(findings).toMatchObject([{ path: 'web/openspec/changes/a/specs/cart/spec.md', rule: 'proposal-stale' }]);
});

test('a custom schema says which files hold the tasks', async () => {
  const stages = await stagesOf({
    'openspec/config.yaml': 'schema: steps\n',
    'openspec/schemas/steps/schema.yaml': 'apply:\n  tracks: work/*.md\n',
    ...inChange('a', { 'work/one.md': '- [x] One\n', 'work/two.md': '- [ ] Two\n', 'tasks.md': '- [x] Old\n' }),
    ...inChange('b', {
      '.openspec.yaml': 'schema: spec-driven\n',
      'work/one.md': '- [ ] One\n',
      'tasks.md': '- [x] All\n',
    }),
  });
  expect(stages).toEqual({ a: 'in-flight', b: 'ready-to-integrate' });
});

test('a custom schema that cannot be read is reported once', async () => {
  const path = 'openspec/schemas/spec-driven/schema.yaml';
  const files = {
    [path]: 'apply: [\n',
    ...inChange('a', { 'work.md': 'A.\n' }),
    ...inChange('b', { 'work.md': 'B.\n' }),
  };
  expect((await status(Repo.with(files))).findings).toMatchObject([{ rule: 'unreadable-file', path }]);
});

test('a box with any mark but x is open', async () => {
  const marks = ['~', '-', '/', ''];
  const files = marks.map((mark, index) => [`openspec/changes/c${index}/tasks.md`, `- [x] One\n- [${mark}] Two\n`]);
  expect(Object.values(await stagesOf(Object.fromEntries(files)))).toEqual(marks.map(() => 'in-flight'));
});
