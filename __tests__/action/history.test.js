// A shallow checkout is fetched only as deep as the change needs, and gives the report of a whole clone.
import { Hub } from '../support/hub.js';
import { summary } from '../support/repo.js';
import { PLAN, adopted, approved, planWith, proposal, replacing } from '../support/samples.js';

const idle = (count) => Array.from({ length: count }, () => ({}));

/** A long history, in which "old" was proposed at the start and its target changed soon after. */
async function aged() {
  const hub = await Hub.with({ ...adopted(), 'a.js': '1\n' });
  hub.grow([proposal('old', { targets: ['a.js'] }), { 'a.js': '2\n' }, ...idle(800)]);
  return hub;
}

/** Gives the report, and how many commits of main were fetched for it. */
async function checkBothWays(hub, pull) {
  const whole = hub.checkout(pull.head.sha);
  whole.git('fetch', '--quiet', '--unshallow', 'origin', 'main', pull.head.sha);
  const { report, workspace } = await hub.check(pull);
  expect(report).toEqual((await hub.check(pull, { workspace: whole })).report);
  return { report, fetched: Number(workspace.git('rev-list', '--count', hub.origin.git('rev-parse', 'main'))) };
}

test('a new proposal needs only the recent commits, also beside an old one on its file', async () => {
  const hub = await aged();
  expect((await checkBothWays(hub, hub.pull('alone', proposal('alone')))).fetched).toBe(64);
  const { report, fetched } = await checkBothWays(hub, hub.pull('beside', proposal('beside', { targets: ['a.js'] })));
  expect([summary(report), fetched]).toEqual([['proposal-overlap:notice'], 640]);
});

test('an old proposal is followed back to its birth', async () => {
  const hub = await aged();
  const { report } = await checkBothWays(
    hub,
    hub.pull('risk', proposal('old', { targets: ['a.js'], risk: 'structural' })),
  );
  expect(report.findings).toContainEqual(
    expect.objectContaining({ rule: 'proposal-stale', message: expect.stringContaining('a.js was changed by') }),
  );
});

test('a proposal in a pull request that left the base long ago is compared', async () => {
  const hub = await Hub.with(adopted());
  hub.pull('early', proposal('early', { diff: replacing('Coupons', 'Offers') }));
  hub.grow(idle(800));
  const { report } = await checkBothWays(hub, hub.pull('late', proposal('late', { diff: replacing('Coupons', 'X') })));
  expect(summary(report)).toEqual(['proposal-conflict:warning']);
});

test('a proposal that landed and was reverted long ago does not land again unreviewed', async () => {
  const exact = { diff: replacing('Coupons', 'Vouchers') };
  const hub = await Hub.with(adopted());
  hub.grow([approved('once', exact), planWith('Coupons', 'Vouchers'), { [PLAN]: adopted()[PLAN] }, ...idle(800)]);
  hub.pull('other', proposal('other', { targets: ['b.js'] }));
  const again = { ...planWith('Coupons', 'Vouchers'), ...proposal('once', { ...exact, status: 'in-progress' }) };
  expect((await checkBothWays(hub, hub.pull('again', again))).report.verdict).toBe('fail');
});

test('an approval of a commit that has been rebased away takes no old history', async () => {
  const hub = await aged();
  const pull = hub.pull('edit', planWith('Coupons', 'Vouchers'));
  hub.github.review(pull, 'reviewer');
  hub.dev.git('commit', '--quiet', '--amend', '--message', 'Reworded');
  const { report, fetched } = await checkBothWays(hub, hub.update(pull));
  expect([report.verdict, fetched]).toEqual(['pass', 64]);
});

test('a merge base that only seems to be one, because of a cut, is not used', async () => {
  const hub = await Hub.with(adopted());
  const { dev } = hub;
  dev.branch('side', planWith('Coupons', 'Vouchers'));
  dev.switch('main').git('merge', '--quiet', '--ff-only', 'side');
  hub.push(adopted());
  hub.grow(idle(100));
  // Both ends merge the old commit again, which puts it within reach while its path to the fork is cut.
  const mergeSide = (onto) => dev.git('commit-tree', `${onto}^{tree}`, '-p', onto, '-p', 'side', '-m', 'Merge');
  const pull = hub.pull('edit', planWith('Coupons', 'Vouchers'));
  dev.git('reset', '--quiet', '--hard', mergeSide('edit'));
  hub.update(pull);
  dev.switch('main').git('reset', '--quiet', '--hard', mergeSide('main'));
  hub.push();
  expect(summary((await checkBothWays(hub, pull)).report)).toEqual(['direct-edit:error']);
});
