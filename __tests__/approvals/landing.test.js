import fs from 'node:fs';
import { check, findingsOf } from '../support/engine.js';
import { CLI, Repo } from '../support/repo.js';
import {
  PLAN,
  PLAN_TEXT,
  POLICY,
  adopted,
  approved,
  fileOf,
  planWith,
  proposal,
  replacing,
  swap,
} from '../support/samples.js';

const GUIDE = '# Guide\n\n- Run the tests\n';
const INSERT = ' - Coupons\n+- Gifts';
const inserted = planWith('- Coupons\n', '- Coupons\n- Gifts\n');
const guideEdit = { 'AGENTS.md': `${GUIDE}- Ask first\n` };
const twoFiles = {
  targets: [PLAN, 'AGENTS.md'],
  diff: { [PLAN]: INSERT, 'AGENTS.md': ' - Run the tests\n+- Ask first' },
};
const integrated = (slug, options) => proposal(slug, { ...options, status: 'integrated' });
const start = (files) => Repo.with({ ...adopted(), 'AGENTS.md': GUIDE, ...files });

/** What the change on a new branch needs approved. It is never a direct edit. */
async function needs(repo, change, { branch = 'work', message } = {}) {
  const report = await check(change ? repo.branch(branch, change, message) : repo, { base: 'main' });
  expect(findingsOf(report, 'direct-edit')).toEqual([]);
  return report.decisions.map(({ what }) => what).join('\n');
}

describe('whole', () => {
  test('both files land freely, marked or not', async () => {
    const both = { ...inserted, ...guideEdit };
    expect(await needs(start(approved('a', twoFiles)), both)).toBe('');
    expect(await needs(start(approved('a', twoFiles)), { ...both, ...integrated('a', twoFiles) })).toBe('');
  });

  test('one of two needs an approval, marked or not, and is asked for once', async () => {
    const asked = `edits the shared file ${PLAN} under a, though its exact change to AGENTS.md is not made`;
    expect(await needs(start(approved('a', twoFiles)), inserted)).toBe(asked);
    expect(await needs(start(approved('a', twoFiles)), { ...inserted, ...integrated('a', twoFiles) })).toBe(asked);
  });

  test('the second half lands freely once the first is there', async () => {
    const repo = start(approved('a', twoFiles)).commit(inserted);
    repo.commit(planWith('- Coupons\n', '- Coupons\n- Cards\n- Gifts\n'));
    expect(await needs(repo, { ...guideEdit, ...integrated('a', twoFiles) })).toBe('');
  });

  test('an added line that stands elsewhere has not landed', async () => {
    const diff = ' - Coupons\n+- Returns';
    expect(await needs(start(approved('a', { diff })), integrated('a', { diff }))).toBe(
      `marks a integrated, though its exact change to ${PLAN} is not made`,
    );
  });

  test('a replacement with no context has landed only where its old line stood', async () => {
    const diff = replacing('Coupons', 'Vouchers');
    const after = (text) => needs(start(approved('a', { diff })).commit({ [PLAN]: text }), integrated('a', { diff }));
    expect(await after(swap(PLAN_TEXT, '- Wish lists\n- Coupons', '- Gift lists\n- Vouchers'))).toBe('');
    expect(await after(`${swap(PLAN_TEXT, '- Coupons\n', '')}- Vouchers\n`)).toMatch('is not made');
  });

  test('a change to an ordinary file counts among other edits of it, and only at its own place', async () => {
    const options = { targets: [PLAN, 'a.js'], diff: { [PLAN]: INSERT, 'a.js': ' one\n+new' } };
    const landing = (text) =>
      needs(start({ ...approved('a', options), 'a.js': 'one\ntwo\n' }), { ...inserted, 'a.js': text });
    expect(await landing('one\nother\nnew\ntwo\nmore\n')).toBe('');
    expect(await landing('one\ntwo\nnew\n')).toMatch('exact change to a.js is not made');
  });

  test.each(['.claude/rules/', '.claude/rules/*.md'])(
    'half of the deletion of %s needs an approval',
    async (target) => {
      const files = {
        '.claude/rules/a.md': 'A\n',
        '.claude/rules/b.md': 'B\n',
        ...approved('a', { targets: [`${target} # (remove)`] }),
      };
      expect(await needs(start(files), { '.claude/rules': null }, { branch: 'a' })).toBe('');
      expect(await needs(start(files), { '.claude/rules/a.md': null }, { branch: 'a' })).toMatch(
        `deletion of ${target} is not`,
      );
    },
  );
});

describe('modes and deletions in a diff block', () => {
  const removal = '--- a/AGENTS.md\n+++ /dev/null\n@@ -1,3 +0,0 @@\n-# Guide\n-\n-- Run the tests';
  const script = 'diff --git a/run b/run\nnew file mode 100755\n--- /dev/null\n+++ b/run\n@@ -0,0 +1 @@\n+echo hello';
  const modes = {
    targets: [PLAN, 'run', 'old'],
    diff: { [PLAN]: INSERT, run: script, old: 'old mode 100644\nnew mode 100755' },
  };

  test('apply deletes the file, and that lands freely; emptying it does not', async () => {
    const files = approved('a', { targets: ['AGENTS.md'], diff: removal });
    const repo = start(files).branch('work');
    expect(repo.json('apply', 'a').files).toEqual([{ path: 'AGENTS.md', action: 'deleted' }]);
    expect([fs.existsSync(repo.path('AGENTS.md')), await needs(repo.commit())]).toEqual([false, '']);
    expect(findingsOf(await check(start(files).branch('work', { 'AGENTS.md': '' })), 'direct-edit')).toHaveLength(1);
  });

  test('a deletion does not take lines that its diff does not show', async () => {
    const repo = start(approved('a', { targets: ['AGENTS.md'], diff: removal }))
      .commit(guideEdit)
      .branch('work');
    expect(repo.run(['apply', 'a'])).toMatchObject({ status: 1, stderr: expect.stringMatching('"- Ask first"') });
    expect(findingsOf(await check(repo.commit({ 'AGENTS.md': null })), 'direct-edit')).toHaveLength(1);
  });

  test('a deletion conflicts with an edit of the file', () => {
    const repo = start({
      ...proposal('a', { targets: ['AGENTS.md'], diff: removal }),
      ...proposal('b', { targets: ['AGENTS.md'], diff: twoFiles.diff['AGENTS.md'] }),
    });
    expect(repo.json('review').groups).toMatchObject([{ kind: 'conflict' }]);
  });

  test('apply sets the modes, and without one the change needs an approval', async () => {
    const repo = start({ ...approved('a', modes), old: 'echo\n' }).branch('work');
    expect(repo.json('apply', 'a').findings).toEqual([]);
    expect(await needs(repo)).toBe('');
    expect(repo.commit().git('ls-files', '--format=%(objectmode)', 'old', 'run')).toBe('100755\n100755');
    fs.chmodSync(repo.path('run'), 0o644);
    expect(await needs(repo.commit())).toMatch('its mode 100755 for run is not made');
  });

  test('the mode of a shared script changes only as a proposal says', async () => {
    const withHook = (files) => {
      const repo = start({ [POLICY]: 'shared: [hook]\n', hook: 'echo\n', ...files }).branch('work');
      fs.chmodSync(repo.path('hook'), 0o755);
      return repo;
    };
    const on = (diff) => approved('a', { targets: ['hook'], diff });
    expect(await needs(withHook(on('old mode 100644\nnew mode 100755')))).toBe('');
    for (const repo of [withHook(), withHook(on(' echo\n+exit')).write({ hook: 'echo\nexit\n' })])
      expect(findingsOf(await check(repo), 'direct-edit')[0].message).toMatch(
        'sets the mode 100755 on the shared file hook',
      );
  });

  test('a link is refused', () => {
    const repo = start(approved('a', { targets: ['link'], diff: 'new file mode 120000\n+AGENTS.md' }));
    expect(repo.run(['apply', 'a'])).toMatchObject({ status: 1, stderr: expect.stringMatching('mode 120000') });
  });
});

describe('once', () => {
  const diff = INSERT;
  const reverted = (change) => {
    const repo = start(approved('a', { diff })).commit(change);
    repo.git('revert', '--no-edit', 'HEAD');
    return repo;
  };

  test.each([
    ['marked', { ...inserted, ...integrated('a', { diff }) }],
    ['not marked', inserted],
  ])('a revert does not revive a landing that was %s', async (_, change) => {
    const repo = reverted(change);
    expect(await needs(repo, change)).toMatch(`a has landed before, in ${repo.git('rev-parse', 'main~').slice(0, 7)}`);
  });

  test('nor does a move', async () => {
    const repo = reverted(inserted).commit({ [fileOf('a')]: null, ...approved('b', { diff }) });
    expect(await needs(repo, inserted)).toMatch('b has landed before');
  });

  test('a move that git cannot follow needs an approval', async () => {
    const padded = approved('b', { diff })[fileOf('b')] + 'More words, to hide the likeness.\n'.repeat(50);
    expect(await needs(reverted(inserted), { [fileOf('a')]: null, [fileOf('b')]: padded })).toMatch(
      'moves and rewrites',
    );
  });

  test('a new approval does revive it, and so does a new proposal with the same change', async () => {
    const again = reverted(inserted).commit(proposal('a', { diff })).commit(approved('a', { diff }));
    expect(await needs(again, inserted)).toBe('');
    expect(await needs(reverted(inserted).commit(approved('b', { diff })), inserted)).toBe('');
  });

  test('an insertion is not repeated once another line has parted it from its context', async () => {
    const repo = start(approved('a', { diff })).commit(inserted);
    repo.commit(planWith('- Coupons\n', '- Coupons\n- Cards\n- Gifts\n'));
    expect(await needs(repo, planWith('- Coupons\n', '- Coupons\n- Gifts\n- Cards\n- Gifts\n'))).toMatch(
      'landed before',
    );
  });

  test('a file that was deleted and restored is not deleted again', async () => {
    const repo = start(approved('a', { targets: ['AGENTS.md # (remove)'] })).commit({ 'AGENTS.md': null });
    expect(await needs(repo.commit({ 'AGENTS.md': GUIDE }), { 'AGENTS.md': null })).toMatch('landed before');
  });

  test('a shallow clone that cannot tell does not promise a free landing', async () => {
    const clone = new Repo();
    clone.git('clone', '--quiet', '--depth=1', `file://${reverted(inserted).dir}`, '.');
    expect(await needs(clone, inserted)).toMatch('too shallow');
  });
});

describe('in order', () => {
  const a = { diff: INSERT, needs: ['b'] };
  const b = { targets: ['AGENTS.md'], diff: twoFiles.diff['AGENTS.md'] };

  test.each([
    ['declined', proposal('b', { ...b, status: 'declined' }), 'b (declined)'],
    ['pending', proposal('b', b), 'b (not landed)'],
    ['approved', approved('b', b), 'b (not landed)'],
    ['archived without landing', proposal('b', { ...b, status: 'archived' }), 'b (not landed)'],
    ['gone', {}, 'b (not found)'],
  ])('a dependency that is %s holds the change', async (_, files, expected) => {
    expect(await needs(start({ ...approved('a', a), ...files }), inserted)).toMatch(`a depends on ${expected}`);
  });

  test('one that has landed, or lands with it, does not', async () => {
    const both = () => start({ ...approved('a', a), ...approved('b', b) });
    expect(await needs(both(), { ...inserted, ...guideEdit })).toBe('');
    expect(await needs(both().commit(guideEdit), inserted)).toBe('');
    const archived = both()
      .commit(integrated('b', b))
      .commit(proposal('b', { ...b, status: 'archived' }));
    expect(await needs(archived, inserted)).toBe('');
  });

  test('taking a dependency out needs an approval, and so does giving its name to a landed proposal', async () => {
    const files = { ...approved('a', a), ...integrated('c', b) };
    expect(await needs(start(files), approved('a', { diff: INSERT }))).toMatch('alters the dependencies of');
    expect(await needs(start(files), { [fileOf('c')]: null, ...integrated('b', b) })).toMatch(
      'makes the dependency "b" of the approved proposal a mean',
    );
  });
});

test('of two proposals with one change, the named one is credited, and otherwise one that may land', async () => {
  const files = { ...approved('a', twoFiles), ...approved('b', { diff: INSERT }) };
  expect(await needs(start(files), inserted)).toBe('');
  expect(await needs(start(files), inserted, { branch: 'agent/a' })).toMatch('under a, though');
  expect(await needs(start(files), inserted, { message: 'Work\n\nInitiative: b' })).toBe('');
});

test('a thousand exact changes to one file are judged in a small heap, one of them or all', () => {
  const numbers = Array.from({ length: 1000 }, (_, index) => index);
  const plan = (word) => PLAN_TEXT + numbers.map((index) => `- ${word} ${index}\n`).join('');
  const files = numbers.map((index) => approved(`p${index}`, { diff: replacing(`Old ${index}`, `New ${index}`) }));
  const repo = start(Object.assign({ [PLAN]: plan('Old') }, ...files)).branch('work');
  const verdicts = [swap(plan('Old'), 'Old 7\n', 'New 7\n'), plan('New'), `${plan('New')}- More\n`].map(
    (text) => repo.write({ [PLAN]: text }).spawn(process.execPath, ['--max-old-space-size=100', CLI, 'check']).status,
  );
  expect(verdicts).toEqual([0, 0, 1]);
});
