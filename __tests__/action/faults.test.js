import { Hub } from '../support/hub.js';
import { adopted, approved, proposal, replacing } from '../support/samples.js';

/** A pull request that fails only because its one approval was taken back, so that a lost page would make it pass. */
async function withdrawn() {
  const hub = await Hub.with({
    ...adopted('governance: { quorum: { min_agents: 2 } }'),
    ...proposal('first', { diff: replacing('Coupons', 'Vouchers') }),
  });
  const pull = hub.pull('second', approved('second', { diff: replacing('Coupons', 'Offers') }));
  hub.github.review(pull, 'second');
  hub.github.review(pull, 'reviewer');
  for (let count = 0; count < 99; count++) hub.github.review(pull, 'reviewer', 'COMMENTED');
  hub.github.review(pull, 'reviewer', 'CHANGES_REQUESTED');
  return { hub, pull, github: hub.github, workspace: hub.checkout(pull.head.sha) };
}

test.each([403, 404, 422, 429, 500, 'drop', 'lose', 'cut'])(
  '%s at each call in turn never gives a pass, loses a finding or posts twice',
  async (fault) => {
    const { hub, pull, github, workspace } = await withdrawn();
    const given = [...github.reviews];
    expect((await hub.check(pull, { workspace })).errors).toEqual(['quorum']);
    const calls = github.requests.length;
    expect(calls).toBeGreaterThanOrEqual(10);

    for (let call = 0; call < calls; call++) {
      Object.assign(github, { requests: [], comments: [], reviewComments: [], statuses: [], reviews: [...given] });
      github.sabotage = (_, index) => (index === call ? fault : undefined);
      const { status, outputs, summary } = await hub.check(pull, { workspace });
      const seen = {
        call: github.requests[call],
        failed: status > 0,
        verdict: outputs.verdict,
        passed: github.statuses.some(({ state }) => state === 'success'),
      };
      expect(seen).toEqual({ ...seen, failed: true, verdict: 'fail', passed: false });
      expect(summary).toMatch(status === 2 ? /could not be checked[^]*Fix:/ : /`quorum`[^]*`proposal-conflict`/);
      expect(github.comments.length).toBeLessThanOrEqual(1);
      expect(new Set(github.reviewComments.map(({ body }) => body)).size).toBe(github.reviewComments.length);
      expect(github.reviews.length - given.length).toBeLessThanOrEqual(1);
    }
  },
);

test('reviews that stay out of reach give no verdict, and an earlier pass is taken back', async () => {
  const hub = await Hub.with(adopted());
  const pull = hub.pull('idea', approved('idea'));
  hub.github.review(pull, 'reviewer');
  await hub.check(pull);
  hub.github.sabotage = (line) => (/^GET .*reviews$/.test(line) ? 502 : undefined);
  const { status, stdout } = await hub.check(pull);
  expect([status, hub.github.verdicts.map(({ state }) => state)]).toEqual([2, ['success', 'error']]);
  expect(stdout).toContain('GitHub did not give the reviews of #1');
  expect(hub.github.comments[0].body).toContain('could not be checked');
});

test('other pull requests that stay out of reach are a notice', async () => {
  const hub = await Hub.with(adopted());
  hub.github.sabotage = (line) => (line.endsWith('/pulls') ? 403 : undefined);
  const { status, report } = await hub.check(hub.pull('idea', proposal('idea')));
  expect([status, report.findings]).toMatchObject([0, [{ rule: 'incomplete-review', severity: 'notice' }]]);
});
