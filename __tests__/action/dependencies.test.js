// Moving and deleting initiatives must not end what an approved proposal waits for.
import { Hub } from '../support/hub.js';
import { adopted, fileOf, home, planWith, proposalText, replacing } from '../support/samples.js';

const waiting = (name, status = 'approved') => ({
  [fileOf('p')]: proposalText({ diff: replacing('Coupons', 'Vouchers'), status, needs: [name] }),
});
const DONE = proposalText({ status: 'integrated', targets: ['x.md'], prose: 'Something else.\n'.repeat(30) });
const OPEN = proposalText({ targets: ['y.md'] });
const ARCHIVED = `${home('.archive')}/d/proposal.md`;
const LANDING = planWith('Coupons', 'Vouchers');
const TWO = { [fileOf('a')]: DONE, [fileOf('d')]: OPEN };
const SWAP = { [fileOf('d')]: null, [fileOf('a')]: null, [ARCHIVED]: DONE };

async function verdictOn(base, change) {
  const hub = await Hub.with({ ...adopted(), ...waiting('d'), ...base });
  const { report } = await hub.check(hub.pull('work', change));
  return [hub.github.statuses.at(-1).state, report.decisions.map(({ what }) => what).join('\n')];
}

test.each([
  ['renames the dependency', TWO, { ...LANDING, ...SWAP, [fileOf('e')]: OPEN, ...waiting('e') }, /d \(not landed\)/],
  ['deletes the dependency', TWO, { ...LANDING, ...SWAP, ...waiting('d', 'integrated') }, /d \(not found\)/],
  [
    'gives a name that meant nothing to a closed one',
    { [fileOf('a')]: DONE },
    { ...LANDING, [fileOf('a')]: null, [fileOf('d')]: DONE, ...waiting('d', 'integrated') },
    /d \(not found\)/,
  ],
  ['uncovers an archived namesake', { [fileOf('d')]: OPEN, [ARCHIVED]: DONE }, { [fileOf('d')]: null }, /is closed/],
  [
    'uncovers one behind a folder of research',
    { [`${home('d')}/research/a.md`]: 'Notes.\n', [ARCHIVED]: DONE },
    { [`${home('d')}/research/a.md`]: null },
    /is closed/,
  ],
])('a change that %s needs an approval', async (_, base, change, why) => {
  expect(await verdictOn(base, change)).toEqual(['failure', expect.stringMatching(why)]);
});

test.each([
  ['renamed', { [fileOf('e')]: DONE, ...waiting('e', 'integrated') }],
  ['archived', { [ARCHIVED]: DONE, ...waiting('d', 'integrated') }],
])('a dependency that has landed may be %s in the same change', async (_, change) => {
  expect(await verdictOn({ [fileOf('d')]: DONE }, { ...LANDING, [fileOf('d')]: null, ...change })).toEqual([
    'success',
    '',
  ]);
});
