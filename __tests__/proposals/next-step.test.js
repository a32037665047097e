import fs from 'node:fs';
import { agendaOf } from '../../src/render/agenda.ts';
import { check, review, status } from '../support/engine.js';
import { Repo } from '../support/repo.js';
import { PLAN, adopted, approved, home, planWith, proposal, replacing } from '../support/samples.js';

const own = (slug, options) => ({ targets: [`${slug}.md`], ...options });
const planned = (slug, plan = '- [ ] Build it\n') => ({ [`${home(slug)}/plan.md`]: plan });
const stepsIn = ({ initiatives }) =>
  Object.fromEntries(initiatives.map(({ slug, step }) => [slug, step && [step.actor, step.action, step.command]]));

const everyKind = () =>
  Repo.with({
    ...adopted(),
    'moved.md': 'Old.\n',
    'gone.md': 'Old.\n',
    ...proposal('fresh', own('fresh')),
    ...proposal('refused', own('refused', { status: 'declined' })),
    ...approved('orphan', own('orphan', { needs: ['refused'] })),
    ...approved('blocked', own('blocked', { needs: ['fresh'] })),
    ...approved('lost', own('lost', { needs: ['nothing'] })),
    ...proposal('moved', own('moved')),
    ...approved('gone', own('gone')),
    ...approved('exact', { diff: replacing('Coupons', 'Vouchers') }),
    ...proposal('loser', { diff: replacing('Coupons', 'Offers') }),
    ...approved('later', { diff: replacing('Returns', 'Refunds'), needs: ['exact'] }),
    ...approved('made', { diff: replacing('Scams', 'Fraud') }),
    ...approved('unplanned', own('unplanned')),
    ...approved('unplanned/part', own('part', { needs: ['unplanned'] })),
    ...approved('ready', own('ready')),
    ...planned('ready'),
    ...approved('finished', own('finished')),
    ...planned('finished', '- [x] Build it\n'),
  }).commit({ 'moved.md': 'New.\n', 'gone.md': null });

test('status and review give one step, and what the review holds back is never approved or given to an agent', async () => {
  const repo = everyKind();
  const [listed, reviewed] = [await status(repo), await review(repo)];
  expect(stepsIn(listed)).toEqual({
    fresh: ['human', 'approve', 'governance approve fresh'],
    refused: null,
    orphan: ['human', 'decline', "governance decline orphan --reason 'It depends on refused, which was declined.'"],
    blocked: [null, 'wait', null],
    lost: ['human', 'resolve', null],
    moved: ['human', 'refresh', 'governance refresh moved'],
    gone: ['human', 'refresh', 'governance refresh gone'],
    exact: ['agent', 'apply', 'governance apply exact'],
    loser: ['human', 'resolve', null],
    later: [null, 'wait', null],
    made: ['human', 'integrate', 'governance integrate made'],
    unplanned: ['agent', 'plan', null],
    'unplanned/part': ['agent', 'plan', null],
    ready: ['agent', 'start', 'governance start ready'],
    finished: ['human', 'integrate', 'governance integrate finished'],
  });
  expect(reviewed.initiatives).toEqual(listed.initiatives);
  for (const one of listed.initiatives) expect((await status(repo, { slug: one.slug })).initiatives).toEqual([one]);
  expect(Object.keys(stepsIn(await status(repo, { actor: 'agent' })))).toEqual([
    'exact',
    'ready',
    'unplanned',
    'unplanned/part',
  ]);
  const onAgenda = agendaOf(reviewed).flatMap(({ about }) => about.map(({ slug }) => slug));
  for (const { slug } of listed.initiatives.filter(({ actor }) => actor === 'human')) expect(onAgenda).toContain(slug);
  expect(repo.json('context', `${home('orphan')}/proposal.md`).paths[0].initiative.step.action).toBe('decline');
});

test.each(['fresh', 'orphan', 'moved', 'exact', 'made', 'ready', 'finished'])(
  'the command for %s works when pasted, and moves it on',
  (slug) => {
    const repo = everyKind().branch('work');
    const stepOf = () => repo.json('status', slug).initiatives[0].step;
    const before = stepOf();
    expect(repo.shell(before.command)).toMatchObject({ status: 0 });
    expect(stepOf()?.action).not.toBe(before.action);
  },
);

test('a check that moves a stage names the step that the review allows', async () => {
  const repo = Repo.with({ ...proposal('open', own('open')), ...approved('a', own('a', { needs: ['open'] })) });
  const { initiatives, findings } = await check(repo.branch('work', planned('a')));
  expect(initiatives).toMatchObject([{ stage: 'ready-to-start', actor: null, next: null, step: { action: 'wait' } }]);
  expect(findings).toEqual([]);
});

test.each(['text', 'markdown'])(
  'a check in %s gives a reason once: in the finding, or else beside the stage',
  (format) => {
    const repo = Repo.with({ ...proposal('open', own('open')), ...proposal('no', own('no', { status: 'declined' })) });
    repo.branch('work', {
      ...proposal('a', own('a', { needs: ['no'] })),
      ...proposal('b', own('b', { needs: ['open'] })),
    });
    const { stdout } = repo.run(['check', '--format', format]);
    expect(stdout.match(/which was declined|It waits on open|governance approve/g).sort()).toEqual([
      'It waits on open',
      'which was declined',
    ]);
  },
);

test('a finished OpenSpec change is told to archive only if OpenSpec would', async () => {
  const requirement = '### Requirement: Totals\n\nIt SHALL add.\n\n#### Scenario: Plain\n\n- It adds.\n';
  const change = (slug, delta) => ({
    [`openspec/changes/${slug}/proposal.md`]: '## Why\n\nReasons.\n',
    [`openspec/changes/${slug}/specs/${slug}/spec.md`]: delta,
    [`openspec/changes/${slug}/tasks.md`]: '- [ ] Build it\n',
  });
  const repo = Repo.with({
    ...change('good', `## ADDED Requirements\n\n${requirement}`),
    ...change('bad', requirement),
  });
  repo.branch('work', {
    'openspec/changes/good/tasks.md': '- [x] Build it\n',
    'openspec/changes/bad/tasks.md': '- [x] Build it\n',
  });
  for (const report of [await status(repo), await check(repo)])
    expect(stepsIn(report)).toEqual({
      good: ['human', 'archive', 'openspec archive good'],
      bad: ['human', 'repair', null],
    });
});

test('an approved proposal that is made in part is not offered apply, which would refuse it', async () => {
  const diff = { [PLAN]: replacing('Coupons', 'Vouchers'), 'b.md': '-Old.\n+New.' };
  const repo = Repo.with({ ...adopted(), 'b.md': 'Old.\n', ...approved('a', { targets: [PLAN, 'b.md'], diff }) });
  expect(stepsIn(await status(repo.commit(planWith('Coupons', 'Vouchers')))).a).toEqual([
    'human',
    'integrate',
    'governance integrate a',
  ]);
});

test('each separate conflict is a decision, and many proposals on one file are one', async () => {
  const creating = (slug, file) => proposal(slug, { targets: [`${file}.md # (new)`] });
  const pairs = [1, 2, 3, 4, 5, 6].flatMap((n) => [creating(`a${n}`, n), creating(`b${n}`, n)]);
  const crowd = [1, 2, 3, 4, 5, 6, 7].map((n) => creating(`c${n}`, 'crowded'));
  const agenda = agendaOf(await review(Repo.with(Object.assign({}, ...pairs, ...crowd))));
  expect(agenda.map(({ about }) => about.length)).toEqual([7, 2, 2, 2, 2, 2, 2]);
});

test('review counts what waits for a person as status and log do', () => {
  const repo = everyKind();
  expect(repo.run(['status']).stdout).toContain(': 8 for a person');
  expect(repo.run(['log']).stdout).toContain('Waiting for a person (8)');
  for (const command of ['review', 'board'])
    expect(repo.run([command]).stdout).toMatch(/^8 initiatives wait for a person/);
});

test('advice that is kept from an earlier run never hides an edit or a commit', async () => {
  const repo = Repo.with({
    ...adopted(),
    'a.ts': '1\n',
    ...proposal('a', { targets: ['a.ts'] }),
    ...approved('b', { diff: replacing('Coupons', 'Offers') }),
  });
  const actions = async () => {
    const [first, again] = [await status(repo), await status(repo)];
    expect([again.initiatives, (await review(repo)).initiatives]).toEqual([first.initiatives, first.initiatives]);
    return first.initiatives.map(({ step }) => step.action);
  };
  expect(await actions()).toEqual(['approve', 'apply']);
  repo.write({ 'a.ts': '2\n' });
  expect(await actions()).toEqual(['refresh', 'apply']);
  repo.write({ 'a.ts': '1\n', ...approved('b', { diff: replacing('Nothing', 'Offers') }) });
  expect(await actions()).toEqual(['approve', 'refresh']);
  repo.commit(approved('b', { diff: replacing('Coupons', 'Offers') })).commit({ 'a.ts': '3\n' });
  expect(await actions()).toEqual(['refresh', 'apply']);
});

test('no history is read for proposals whose targets are as they were pinned', () => {
  const repo = Repo.with({ ...adopted(), ...proposal('a') });
  repo.run(['refresh', 'a']);
  const cache = repo.commit().path('.git/governance/cache');
  fs.rmSync(cache, { recursive: true, force: true });
  expect(repo.json('status').initiatives[0].step.action).toBe('approve');
  expect(fs.readdirSync(cache)).not.toContain('recent-commits');
  repo.commit(planWith('Coupons', 'Offers'), 'Rename coupons');
  expect(repo.run(['review']).stdout).toContain('Rename coupons');
  expect(fs.readdirSync(cache)).toContain('recent-commits');
});

test('where refresh would refuse, the step names the edit that comes first, and a way out that works at once', async () => {
  const repo = everyKind();
  const [{ step }] = (await status(repo, { slug: 'gone' })).initiatives;
  expect(step.what).toMatch(/^First take gone.md out of the targets/);
  expect(repo.shell(step.alternative.command).status).toBe(0);
});
