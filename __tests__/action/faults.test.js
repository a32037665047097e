import { allEnded } from '../../src/git/parallel.ts';
import { listsPulls } from '../support/github.js';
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

const FAULTS = [403, 404, 422, 429, 500, 'drop', 'lose', 'cut'];

async function failEachCall({ hub, pull, github, workspace }, fault) {
  const given = [...github.reviews];
  expect((await hub.check(pull, { workspace })).errors).toEqual(['quorum']);
  const calls = [...github.requests];
  expect(calls.length).toBeGreaterThanOrEqual(10);

  for (const [call, line] of calls.entries()) {
    // A read has no effect, so losing its reply is the same as dropping it.
    if (fault === 'lose' && line.startsWith('GET')) continue;
    Object.assign(github, { requests: [], comments: [], reviewComments: [], statuses: [], reviews: [...given] });
    github.sabotage = (_, index) => (index === call ? fault : undefined);
    const { status, outputs, summary } = await hub.check(pull, { workspace });
    const where = { fault, call: github.requests[call] };
    const lineComments = github.reviewComments.map(({ body }) => body);
    expect({
      ...where,
      failed: status > 0,
      verdict: outputs.verdict,
      passed: github.statuses.some(({ state }) => state === 'success'),
      summary,
      summaryTwice: github.comments.length > 1,
      lineCommentTwice: new Set(lineComments).size < lineComments.length,
      reviewTwice: github.reviews.length - given.length > 1,
    }).toEqual({
      ...where,
      failed: true,
      verdict: 'fail',
      passed: false,
      summary: expect.stringMatching(status === 2 ? /could not be checked[^]*Fix:/ : /`quorum`[^]*`proposal-conflict`/),
      summaryTwice: false,
      lineCommentTwice: false,
      reviewTwice: false,
    });
  }
}

// A run spends most of its time waiting for git or for a retry, so the faults are played side by side.
test('each fault at each call in turn never gives a pass, loses a finding or posts twice', async () => {
  const worlds = await Promise.all(FAULTS.map(withdrawn));
  await allEnded(FAULTS.map((fault, index) => failEachCall(worlds[index], fault)));
}, 600_000);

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
  hub.github.sabotage = (line) => (listsPulls(line) ? 403 : undefined);
  const { status, report } = await hub.check(hub.pull('idea', proposal('idea')));
  expect([status, report.findings]).toMatchObject([0, [{ rule: 'incomplete-review', severity: 'notice' }]]);
});
