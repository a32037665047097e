// A shallow checkout is fetched only as deep as the change needs, and gives the report of a whole clone.
import { Hub } from '../support/hub.js';
import { summary } from '../support/repo.js';
import { PLAN, POLICY, adopted, approved, planWith, proposal, replacing } from '../support/samples.js';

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

describe("commits of the base that lie behind a cut are not taken for a pull request's own", () => {
  const policy = adopted("rules: { ticket: { require: { every_commit: '^(T-1|Merge)' } } }");
  async function expectPass(hub, pull) {
    hub.dev.switch(pull.head.ref).git('merge', '--quiet', '--no-edit', 'main');
    expect(summary((await checkBothWays(hub, hub.update(pull))).report)).toEqual([]);
  }

  test('where it left the base near the first commit', async () => {
    const hub = await Hub.with(policy);
    const pull = hub.pull('work', { 'a.js': '1\n' }, { message: 'T-1 Work' });
    hub.grow(idle(100));
    await expectPass(hub, pull);
  });

  test('where a merge leads round the commit at which it left', async () => {
    const hub = await Hub.with(policy);
    hub.grow(idle(100));
    const side = hub.pull('side', { 'b.js': '1\n' });
    hub.grow(idle(1));
    const pull = hub.pull('work', { 'a.js': '1\n' }, { message: 'T-1 Work' });
    hub.grow(idle(100));
    hub.merge(side, 'merge');
    hub.push();
    await expectPass(hub, pull);
  });
});

// The first fetch takes 64 commits. GOVERNANCE_TEST_DISTANCES=638,639,640 tries the next step.
describe.each((process.env.GOVERNANCE_TEST_DISTANCES ?? '63,64').split(',').map(Number))(
  '%i commits back',
  (distance) => {
    const exact = { diff: replacing('Coupons', 'Vouchers') };
    const edit = planWith('Coupons', 'Vouchers');
    const strict = adopted('rules: { no-notes: { forbid: { paths: notes.md } } }');
    const verdictOf = async (hub, pull) => (await checkBothWays(hub, pull)).report.verdict;

    test('a landing that was reverted is seen', async () => {
      const hub = await Hub.with({ ...adopted(), ...approved('once', exact) });
      hub.grow([edit, adopted(), ...idle(distance - 1)]);
      const pull = hub.pull('again', edit);
      expect((await checkBothWays(hub, pull)).report.decisions[0].what).toContain('has landed before');
    });

    test('the approval of a proposal that has not landed is seen', async () => {
      const hub = await Hub.with({ ...adopted(), ...proposal('once', exact) });
      hub.grow([edit, adopted(), approved('once', exact), ...idle(distance)]);
      expect(await verdictOf(hub, hub.pull('first', edit))).toBe('pass');
    });

    test('the last valid policy is found', async () => {
      const hub = await Hub.with(adopted());
      hub.grow([strict, { [POLICY]: 'shared: [' }, ...idle(distance - 1)]);
      const { report } = await checkBothWays(hub, hub.pull('repair', { ...adopted(), 'notes.md': 'x\n' }));
      expect(summary(report)).toContain('no-notes:error');
    });

    test('the fork of an approved commit that has been rebased is found', async () => {
      const hub = await Hub.with(adopted());
      hub.grow(idle(70));
      const pull = hub.pull('edit', edit);
      hub.github.review(pull, 'reviewer');
      hub.grow([planWith('Returns', 'Refunds'), ...idle(distance - 1)]);
      hub.github.notePushes();
      hub.dev.switch('edit').git('rebase', '--quiet', 'main');
      expect(await verdictOf(hub, hub.update(pull))).toBe('pass');
    });

    test('the tip of the branch that a merge queue is bound for is reached', async () => {
      const hub = await Hub.with(adopted());
      hub.grow(idle(70));
      const pull = hub.pull('edit', edit);
      hub.github.review(pull, 'reviewer');
      hub.grow(idle(distance));
      const base_sha = hub.head;
      hub.dev.git('merge', '--quiet', '--no-ff', '--no-edit', 'edit');
      const head_ref = `refs/heads/gh-readonly-queue/main/pr-1-${base_sha}`;
      hub.dev.git('push', '--quiet', 'origin', `HEAD:${head_ref}`);
      const merge_group = { head_sha: hub.head, head_ref, base_sha, base_ref: 'refs/heads/main' };
      const { report } = await hub.run('merge_group', { merge_group }, { sha: hub.head });
      expect(report.decisions).toMatchObject([{ approved: true }]);
    });
  },
);

describe('a commit that an earlier job has left, and that GitHub has lost,', () => {
  /** Gives a checkout that holds the pull request's head of before a rewrite. */
  function rewrite(hub, pull) {
    const workspace = hub.checkout(pull.head.sha);
    hub.dev.switch(pull.head.ref).git('commit', '--quiet', '--amend', '--message', 'Reworded');
    hub.update(pull);
    hub.origin.git('gc', '--quiet', '--prune=now');
    return workspace;
  }

  test('fails no fetch, though it was reviewed', async () => {
    const hub = await aged();
    const pull = hub.pull('edit', planWith('Coupons', 'Vouchers'));
    hub.github.review(pull, 'second');
    const workspace = rewrite(hub, pull);
    hub.github.review(pull, 'reviewer');
    const { report } = await hub.check(pull, { workspace });
    expect(report).toEqual((await hub.check(pull)).report);
    expect(report.verdict).toBe('pass');
  });

  test('does not hide that no policy was ever valid', async () => {
    const hub = await Hub.with(adopted('shared: ['));
    const pull = hub.pull('repair', adopted());
    hub.github.review(pull, 'reviewer');
    const workspace = rewrite(hub, pull);
    hub.github.review(pull, 'reviewer');
    expect((await hub.check(pull, { workspace })).status).toBe(0);
  });
});
