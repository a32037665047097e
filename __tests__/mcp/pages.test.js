import { Repo } from '../support/repo.js';
import { adopted, approved, home, planWith, proposal } from '../support/samples.js';
import { connect } from './client.js';

const slugs = Array.from({ length: 60 }, (_, index) => `p${String(index).padStart(2, '0')}`);
const crowded = () =>
  Repo.with(
    Object.assign(adopted(), ...slugs.map((slug) => proposal(slug)), approved('work', { targets: ['src/a.ts'] })),
  ).commit(planWith('Coupons', 'Offers'));

test('the views give a page, take filters, and lose nothing over their pages', async () => {
  const { call } = await connect(crowded());
  for (const [tool, input, list] of [
    ['review', {}, 'proposals'],
    ['status', {}, 'initiatives'],
    ['check', { all: true, rule: 'proposal-stale' }, 'findings'],
  ]) {
    const seen = new Set();
    let page = { nextOffset: 0 };
    while (page.nextOffset !== undefined) {
      page = await call(tool, { ...input, offset: page.nextOffset });
      expect(JSON.stringify(page).length).toBeLessThan(10_000);
      for (const { path } of page[list]) seen.add(path);
    }
    expect([seen.size, page.total]).toEqual(tool === 'check' ? [60, 60] : [61, 61]);
  }
  expect(await call('review', { slug: 'p07' })).toMatchObject({
    summary: expect.stringContaining('61 open proposals'),
    proposals: [{ slug: 'p07', recommendation: 'refresh', command: 'governance refresh p07' }],
    findings: [{ rule: 'proposal-stale' }, { rule: 'proposal-overlap' }],
  });
  for (const filter of [{ path: 'src' }, { recommendation: 'approve' }])
    expect((await call('review', filter)).proposals).toMatchObject([{ slug: 'work' }]);
  expect((await call('check', { all: true, path: home('p07'), severity: 'notice' })).total).toBe(1);
});

test('next gives each agent of a connection its own work, and null is no error', async () => {
  const { call } = await connect(crowded());
  expect((await call('next', { claim: true, agent: 'one' })).next).toMatchObject({
    slug: 'work',
    action: 'plan',
    claim: { agent: 'one' },
  });
  expect(await call('next', { claim: true, agent: 'two' })).toMatchObject({
    next: null,
    passedOver: [{ slug: 'work' }],
    waiting: { person: 60 },
  });
});

test('review says so when its filters match nothing', async () => {
  const { text } = await connect(Repo.with(proposal('carts')));
  expect(await text('review', { path: 'nowhere' })).toContain('No open proposal matches.');
});
