import fs from 'node:fs';
import { check, findingsOf } from '../support/engine.js';
import { Repo, summary } from '../support/repo.js';
import {
  PLAN,
  PLAN_TEXT,
  POLICY,
  adopted,
  approved,
  documentText,
  planWith,
  proposal,
  replacing,
  swap,
} from '../support/samples.js';

const on = (target, options) => approved('a', { targets: [target.replace(/^#/, `${PLAN}#`)], ...options });
const edit = planWith('Coupons', 'Vouchers');
const addition = planWith('- Coupons\n', '- Coupons\n- Gifts\n');
const exact = (slug, diff, options) => approved(slug, { diff, ...options });

/** 'free' needs nothing more, 'review' needs an approval, and 'blocked' is a direct edit. */
async function outcome(base, change, { branch = 'work', message } = {}) {
  const report = await check(Repo.with({ ...adopted(), ...base }).branch(branch, change, message));
  return findingsOf(report, 'direct-edit').length > 0 ? 'blocked' : report.decisions.length > 0 ? 'review' : 'free';
}

test.each([
  ['prose that names the file', approved('a'), edit, 'review'],
  ['an approval in the same change', proposal('a'), { ...edit, ...approved('a') }, 'review'],
  [
    'a closed proposal that is opened again',
    proposal('a', { status: 'integrated' }),
    { ...edit, ...approved('a') },
    'blocked',
  ],
  ['a proposal that cannot be trusted', approved('a', { risk: 'tiny' }), edit, 'blocked'],
  ['its section', on('#Now'), edit, 'review'],
  ['a subsection of it', on('#Now'), planWith('Fraud', 'Theft'), 'review'],
  ['another section', on('#Later'), edit, 'blocked'],
  ['a new heading after its section', on('#Later'), { [PLAN]: `${PLAN_TEXT}\n## Secret\n\nMore.\n` }, 'blocked'],
  ['the section that it adds', on('#Soon # (new)'), planWith('## Later', '## Soon\n\n- Gifts\n\n## Later'), 'review'],
  ['added lines under additive prose', approved('a', { risk: 'additive' }), addition, 'review'],
  [
    'moved lines under additive prose',
    approved('a', { risk: 'additive' }),
    planWith('- Wish lists\n- Coupons', '- Coupons\n- Wish lists'),
    'blocked',
  ],
  ['added lines outside an additive section', on('#Later', { risk: 'additive' }), addition, 'blocked'],
  ['deleting the file under additive prose', approved('a', { risk: 'additive' }), { [PLAN]: null }, 'blocked'],
  [
    'its exact change, with Windows line ends',
    exact('a', replacing('Coupons', 'Vouchers')),
    { [PLAN]: edit[PLAN].replaceAll('\n', '\r\n') },
    'free',
  ],
  [
    'its exact change and a line more',
    exact('a', replacing('Coupons', 'Vouchers')),
    { [PLAN]: `${edit[PLAN]}- More\n` },
    'blocked',
  ],
  [
    'its exact change a second time',
    { ...addition, ...exact('a', ' - Coupons\n+- Gifts') },
    planWith('- Coupons\n', '- Coupons\n- Gifts\n- Gifts\n'),
    'blocked',
  ],
  [
    'one of two exact changes',
    { ...exact('a', replacing('Fraud', 'Theft')), ...exact('b', replacing('Coupons', 'Vouchers')) },
    edit,
    'free',
  ],
  [
    'two exact changes, in the other order',
    { ...exact('a', ' - Coupons\n+- A'), ...exact('b', ' - Coupons\n+- B') },
    planWith('- Coupons\n', '- Coupons\n- A\n- B\n'),
    'free',
  ],
  [
    'an exact change beside prose for a section',
    { ...exact('b', replacing('Coupons', 'Vouchers')), ...on('#Later') },
    { [PLAN]: swap(edit[PLAN], 'Returns', 'Refunds') },
    'review',
  ],
  ['an exact change outside its section', on('#Later', { diff: replacing('Coupons', 'Vouchers') }), edit, 'blocked'],
  [
    'an exact change to one section and prose for another',
    approved('a', { targets: [`${PLAN}#Now`, `${PLAN}#Later`], diff: replacing('Coupons', 'Vouchers') }),
    { [PLAN]: swap(edit[PLAN], 'Returns', 'Refunds') },
    'review',
  ],
  [
    'a glob in a folder with brackets',
    { [POLICY]: 'shared: ["app/(shop)/*.md"]\n' },
    { 'app/(shop)/a.md': 'A.\n' },
    'blocked',
  ],
  [
    'a named file among the initiatives',
    { [POLICY]: 'shared: [docs/initiatives/README.md]\n' },
    { 'docs/initiatives/README.md': 'A.\n' },
    'blocked',
  ],
  [
    'a twin in other letter case that takes over',
    { ...proposal('a'), 'docs/initiatives/a/PROPOSAL.md': Object.values(approved('a'))[0] },
    { 'docs/initiatives/a/proposal.md': null },
    'review',
  ],
  [
    'marking a deletion integrated without making it',
    on(`${PLAN} # (remove)`),
    on(`${PLAN} # (remove)`, { status: 'integrated' }),
    'review',
  ],
  ['the deletion that it names', on(`${PLAN} # (remove)`), { [PLAN]: null }, 'free'],
  ['an edit in place of that deletion', on(`${PLAN} # (remove)`), edit, 'blocked'],
  [
    'the file that its exact change creates',
    on('CLAUDE.md', { diff: '+Be brief.' }),
    { 'CLAUDE.md': 'Be brief.\n' },
    'free',
  ],
  [
    'a rename into the shared set',
    { 'notes.md': 'Be brief.\n' },
    { 'notes.md': null, 'CLAUDE.md': 'Be brief.\n' },
    'blocked',
  ],
  ['a glob, on any branch', on('docs/*.md'), edit, 'blocked'],
])('%s', async (_, base, change, expected) => {
  expect(await outcome(base, change)).toBe(expected);
});

test('a directory or glob counts on its own branch, or with its trailer', async () => {
  expect(await outcome(on('docs/'), edit, { branch: 'agent/a' })).toBe('review');
  expect(await outcome(on('docs/*.md'), edit, { message: 'Edit\n\nInitiative: a' })).toBe('review');
  expect(await outcome(on('docs/'), edit, { branch: 'a/other', message: 'Initiative: a is done' })).toBe('blocked');
});

test('the base decides: a proposal that it has since declined covers nothing, and one that it approved is not undone', async () => {
  const repo = Repo.with({ ...adopted(), ...approved('a'), ...proposal('b', { targets: ['b.md'] }) });
  repo.branch('work', {
    ...edit,
    ...Object.fromEntries(
      Object.entries(proposal('b', { targets: ['b.md'] })).map(([file, text]) => [file, `${text}\nA note.\n`]),
    ),
  });
  repo
    .switch('main')
    .commit({ ...proposal('a', { status: 'declined' }), ...approved('b', { targets: ['b.md'] }) })
    .switch('work');
  const report = await check(repo);
  expect([summary(report), report.initiatives[0].stage]).toEqual([['direct-edit:error'], 'needs-plan']);
});

test('a link in the place of a folder of shared files is a direct edit', async () => {
  const repo = Repo.with(adopted()).branch('work').write({ 'stuff/rules/a.md': 'Obey.\n' });
  fs.symlinkSync('stuff', repo.path('.claude'));
  expect(findingsOf(await check(repo.commit()), 'direct-edit')).toMatchObject([{ path: '.claude' }]);
});

test('a proposal is judged as git will merge it, and a move does not revive one that the base has declined', async () => {
  const file = 'docs/initiatives/a/proposal.md';
  const text = (...fences) => `---\nrisk: additive\n${fences[0]}a: 1\nb: 2\nc: 3\n${fences[1]}status: approved\n---\n`;
  const repo = Repo.with({ [file]: text('---\n', '---\n') }).branch('second', { [file]: text('---\n', '') });
  repo
    .switch('main')
    .commit({ [file]: text('', '---\n') })
    .switch('second');
  expect((await check(repo)).decisions).toMatchObject([{ what: 'authorises a' }]);

  const revival = Repo.with(approved('a')).branch('move', {
    [file]: null,
    'docs/initiatives/a/notes.md': Object.values(approved('a'))[0],
    'docs/initiatives/b/proposal.md': `${Object.values(approved('a'))[0]}More.\n`,
  });
  revival
    .switch('main')
    .commit(proposal('a', { status: 'declined' }))
    .switch('move');
  expect((await check(revival)).decisions).toMatchObject([{ what: 'authorises b' }]);
});

test('the change that adopts the tool may create shared files and say where things are, and no more', async () => {
  const policy = 'document: RULES.md\ninitiatives: plans\nrules: { missing-section: "off", direct-edit: "off" }\n';
  const repo = Repo.with({ [PLAN]: PLAN_TEXT }).branch('adopt', {
    [POLICY]: policy,
    'RULES.md': documentText({ layer: '' }),
    'AGENTS.md': 'Hello.\n',
    'plans/a/notes.md': 'A.\n',
  });
  const report = await check(repo);
  expect([summary(report), report.initiatives.length]).toEqual([['missing-section:error', 'snapshot-gap:notice'], 1]);
  expect(findingsOf(await check(repo.commit(edit)), 'direct-edit')).toMatchObject([{ path: PLAN, severity: 'error' }]);
});

test('an error that the base has too is a warning, through a move as well, and a new one is an error', async () => {
  const broken = Object.values(proposal('a', { status: 'maybe' }))[0];
  const repo = Repo.with({ 'docs/initiatives/a/proposal.md': broken });
  repo.branch('work', {
    'docs/initiatives/a/proposal.md': null,
    'docs/initiatives/b/proposal.md': `\n${swap(broken, 'evolutionary', 'tiny')}`,
  });
  expect(
    (await check(repo)).findings.map(({ severity, message, inherited }) => [severity, message, inherited]),
  ).toEqual([
    ['error', 'Unknown risk "tiny".', undefined],
    ['warning', 'Unknown status "maybe".', true],
  ]);
  expect(summary(await check(repo, { all: true }))).toEqual(['invalid-proposal:error']);
});

test("the tool's copied files get one finding between them, and no other file is folded into it", () => {
  const copy = (text) => Object.fromEntries(['a', 'b', 'c'].map((name) => [`.github/governance/${name}`, text]));
  const repo = Repo.with({ ...adopted(), ...copy('old\n') }).branch('work', { ...copy('new\n'), 'AGENTS.md': 'x\n' });
  expect(repo.json('check').findings).toMatchObject([
    { rule: 'direct-edit', severity: 'error', message: expect.stringMatching(/2 more files/), related: [{}, {}] },
    { rule: 'direct-edit', path: 'AGENTS.md' },
  ]);
});
