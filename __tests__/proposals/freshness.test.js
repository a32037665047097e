import { check, findingsOf, review } from '../support/engine.js';
import { Repo, summary } from '../support/repo.js';
import { PLAN, PLAN_TEXT, approved, fileOf, home, planWith, proposal, replacing } from '../support/samples.js';

const start = (files) => Repo.with({ [PLAN]: PLAN_TEXT, 'lib/a.js': '1\n' }).commit(files);
const stale = async (repo) => findingsOf(await review(repo), 'proposal-stale').map(({ message }) => message);
const edit = planWith('Coupons', 'Vouchers');
const moved = { [PLAN]: null, 'docs/plan.md': PLAN_TEXT };
const now = { targets: [`${PLAN}#Now`] };
const exact = { diff: replacing('Coupons', 'Offers') };

describe.each([
  ['history', false],
  ['pins', true],
])('from %s', (_, pinned) => {
  test.each(
    [
      ['an edit', proposal('a'), edit, /^docs\/roadmap.md was changed by \w{7} \("The cause", tester\)/],
      ['a deletion', approved('a'), { [PLAN]: null }, /was deleted by .*The cause/],
      ['a rename', approved('a'), moved, /was renamed to docs\/plan.md by .*The cause/],
      ['an edit of its section', proposal('a', now), planWith('Fraud', 'Theft'), /#Now was changed by .*The cause/],
      ['the loss of its section', approved('a', now), planWith('## Now', '## Soon'), /#Now was deleted by .*The cause/],
      [
        'an edit under its exact change',
        approved('a', exact),
        edit,
        /The cause.*now matches nowhere: there is no line "- Coupons"/,
      ],
      [
        'a second place for its exact change',
        approved('a', exact),
        planWith('Returns', 'Coupons'),
        /matches more than one place, at lines 6 and 15/,
      ],
      [
        'the creation of its new file',
        proposal('a', { targets: ['b.md # (new)'] }),
        { 'b.md': 'B.\n' },
        /b.md was created by .*The cause/,
      ],
      [
        'the removal of its directory',
        approved('a', { targets: ['lib/'] }),
        { lib: null },
        /lib\/ was deleted by .*The cause/,
      ],
      ['an edit of another section', proposal('a', now), planWith('Returns', 'Refunds')],
      ['other line ends', proposal('a'), { [PLAN]: PLAN_TEXT.replaceAll('\n', '\r\n') }],
      ['a new file in its directory', proposal('a', { targets: ['lib/'] }), { 'lib/b.js': '2\n' }],
      ['an edit, once it is approved', approved('a'), edit],
      ['its own exact change', approved('a', exact), planWith('Coupons', 'Offers')],
      ['its own deletion', approved('a', { targets: [`${PLAN} # (remove)`] }), { [PLAN]: null }],
    ].map((row) => [...row, undefined].slice(0, 4)),
  )('after %s', async (_, files, change, expected) => {
    const repo = start(files);
    if (pinned) expect(repo.run(['refresh', 'a']).status).toBe(0);
    repo.commit().commit(change, 'The cause').commit({ 'other.txt': 'Later.\n' });
    expect(await stale(repo)).toEqual(expected ? [expect.stringMatching(expected)] : []);
  });
});

test('an edit of the frontmatter or a move does not refresh, and an edit of the body does', async () => {
  const repo = start(proposal('a'))
    .commit(edit)
    .commit(proposal('a', { risk: 'additive' }));
  repo.commit({ [fileOf('a')]: null, ...proposal('b', { risk: 'additive' }) });
  expect(await stale(repo)).toHaveLength(1);
  expect(await stale(repo.write(proposal('b', { prose: 'Thought again.' })))).toEqual([]);
  expect(await stale(repo.commit())).toEqual([]);
  expect(await stale(repo.write({ [PLAN]: PLAN_TEXT }))).toEqual([expect.stringContaining('by an uncommitted edit')]);
});

test("the initiative's own commits do not count, nor does an edit that was undone", async () => {
  const repo = start(proposal('a'))
    .commit(edit)
    .commit({ [PLAN]: PLAN_TEXT });
  repo
    .commit({ ...planWith('Fraud', 'Theft'), [`${home('a')}/activity.md`]: 'Tried it.\n' })
    .commit(planWith('Fraud', 'Loss'), 'Try\n\nInitiative: a');
  expect(await stale(repo)).toEqual([]);
});

test('the commit that changed the section is named, not a later one elsewhere in the file', async () => {
  const repo = start(proposal('a', now))
    .commit(edit, 'In the section')
    .commit({ [PLAN]: `${edit[PLAN]}- More\n` }, 'Elsewhere');
  expect(await stale(repo)).toEqual([expect.stringContaining('In the section')]);
});

test('an edit on main that is older than the proposal, but was not on its branch, makes it stale', async () => {
  const repo = start({}).branch('idea').switch('main').write(edit);
  repo.spawn('git', ['commit', '-am', 'Earlier'], { env: { GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z' } });
  repo.switch('idea').commit(proposal('a'));
  expect(summary(await check(repo))).toEqual(['proposal-stale:warning']);
  repo.git('merge', '--no-edit', 'main');
  expect(await stale(repo)).toEqual([expect.stringContaining('"Earlier"')]);
});

test('an exact change may build on that of its dependency', async () => {
  const second = { diff: replacing('Offers', 'Deals') };
  expect(await stale(start({ ...proposal('a', exact), ...proposal('b', { ...second, needs: ['a'] }) }))).toEqual([]);
  expect(await stale(start(proposal('b', second)))).toEqual([expect.stringContaining('matches nowhere')]);
});

test('a section that was never there is named with the nearest one', async () => {
  const { findings } = await review(start(proposal('a', { targets: [`${PLAN}#Latter`] })));
  expect(findings).toMatchObject([{ rule: 'proposal-incomplete', line: 6, fix: expect.stringContaining('"Later"') }]);
});

test('a shallow clone says what it cannot know, and pins work there', async () => {
  const origin = start({ ...proposal('loose'), ...proposal('pinned', now) });
  origin.run(['refresh', 'pinned']);
  origin.commit().commit(edit);
  const clone = new Repo();
  clone.git('clone', '--quiet', '--depth=1', `file://${origin.dir}`, '.');
  const found = async () =>
    (await review(clone)).findings.filter(({ group }) => !group).map(({ rule, path }) => [rule, path]);
  expect(await found()).toEqual([
    ['proposal-stale', fileOf('pinned')],
    ['incomplete-review', fileOf('loose')],
  ]);
  clone.git('fetch', '--quiet', '--unshallow');
  expect(await found()).toEqual([
    ['proposal-stale', fileOf('loose')],
    ['proposal-stale', fileOf('pinned')],
  ]);
});
