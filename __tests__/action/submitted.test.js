// What happens to the approval of a submitted proposal when its branch goes on.
import { WORKFLOW, ok } from '../e2e/support.js';
import { Hub } from '../support/hub.js';
import { PLAN, PLAN_TEXT, adopted, planWith } from '../support/samples.js';

async function approvedSubmission() {
  const hub = await Hub.with({ ...adopted(), ...WORKFLOW });
  const { dev, github } = hub;
  ok(dev.branch('work').write(planWith('Coupons', 'Vouchers')), 'propose', 'a', '--submit');
  dev.commit();
  const pull = hub.update(github.openPull({ branch: 'work', sha: hub.head }));
  const state = async () => (await hub.check(pull), github.statuses.at(-1).state);
  github.review(pull, 'reviewer');
  expect(await state()).toBe('success');
  return { hub, dev, pull, state };
}

test('an amendment needs a new approval, unless it changes nothing', async () => {
  const { hub, dev, pull, state } = await approvedSubmission();
  ok(dev, 'propose', 'a', '--amend');
  expect(dev.git('status', '--porcelain')).toBe('');
  ok(dev.write(planWith('Coupons', 'Gifts')), 'propose', 'a', '--amend');
  dev.commit();
  hub.update(pull);
  expect(await state()).toBe('failure');
  hub.github.review(pull, 'reviewer');
  expect(await state()).toBe('success');
});

test('taking the edit back ends the approval, or the proposal would count as landed', async () => {
  const { hub, pull, state } = await approvedSubmission();
  hub.update(pull, { [PLAN]: PLAN_TEXT });
  expect(await state()).toBe('failure');
});
