import { Hub } from '../support/hub.js';
import { adopted, planWith, proposal, replacing } from '../support/samples.js';

test("a pull request that applies its proposal over another's keeps a warning", async () => {
  const hub = await Hub.with(adopted());
  const diff = replacing('Coupons', 'Vouchers');
  const one = hub.pull('one', proposal('one', { diff }));
  hub.pull('two', proposal('two', { diff: replacing('Coupons', 'Discounts') }));
  hub.pull('apart', proposal('apart', { diff: replacing('Returns', 'Refunds') }));
  expect((await hub.check(one)).report.findings).toMatchObject([{ rule: 'proposal-conflict' }]);

  const applied = { ...proposal('one', { diff, status: 'integrated' }), ...planWith('Coupons', 'Vouchers') };
  const { report } = await hub.check(hub.update(one, applied));
  expect(report.findings.filter(({ severity }) => severity === 'warning')).toMatchObject([
    { rule: 'proposal-stale', message: expect.stringMatching(/^Merging this makes #2 stale\./) },
  ]);
  expect(hub.github.comments[0].body).toContain('Merging this makes #2 stale');
  expect(hub.github.reviewComments).toContainEqual(
    expect.objectContaining({ path: 'docs/roadmap.md', body: expect.stringContaining('makes #2 stale') }),
  );
});
