import fc from 'fast-check';
import { outlineOf } from '../../src/markdown/outline.ts';
import { Lines, applied, excerptFor, place } from '../../src/proposals/conflicts/exact.ts';
import { groupsOf } from '../../src/proposals/conflicts/groups.ts';
import { placeTargets } from '../../src/proposals/conflicts/placed-targets.ts';
import { ranking } from '../../src/proposals/conflicts/recommend.ts';
import { clashBetween } from '../../src/proposals/conflicts/relation.ts';
import { findSharedTargets } from '../../src/proposals/conflicts/shared-targets.ts';
import { parseHunks } from '../../src/proposals/diff.ts';
import { SEEDED, check, findingsOf, review } from '../support/engine.js';
import { Repo } from '../support/repo.js';
import { PLAN, PLAN_TEXT, approved, fileOf, home, proposal, replacing } from '../support/samples.js';

const on = (...targets) => ({ targets: targets.map((target) => target.replace(/^(?=[# ]|$)/, PLAN)) });
const repoOf = (...files) => Repo.with(Object.assign({ [PLAN]: PLAN_TEXT, 'lib/a.js': '1\n' }, ...files));

test.each([
  [on(''), on('#Now'), ['overlap']],
  [on('#Now'), on('#later'), ['compatible']],
  [on('#Now'), on('#Risks'), ['overlap#Now']],
  [on('#Risks', '#Later'), on('#Risks', '#Later'), ['overlap#Later', 'overlap#Risks']],
  [on('#Now # (remove)'), on('#Risks'), ['conflict#Now']],
  [on('#Risks # (remove)'), on('#Now'), ['overlap#Now']],
  [on('#Soon # (new)'), on('#soon # (new)'), ['conflict#Soon']],
  [on('#Soon # (new)'), on('#Now'), ['compatible']],
  [on(' # (remove)'), on(' # (delete)'), ['overlap']],
  [on('docs/ # (remove)'), on('#Now'), ['conflict']],
  [on('docs/*.md # (remove)'), on(''), ['conflict']],
  [on('lib # (remove)'), on('lib/deep/ # (new)'), ['conflict']],
  [on('lib/a.js # (remove)'), on('lib/'), []],
  [on('lib'), on('lib'), []],
  [on('fresh/ # (new)'), on('fresh/ # (new)'), []],
  [on('lib/*'), on('lib/a.js'), []],
  [{ diff: replacing('Coupons', 'A') }, on('#Later'), ['compatible']],
  [{ diff: replacing('Coupons', 'A') }, on('#Now'), ['overlap']],
  [{ diff: replacing('Fraud', 'A') }, on('#Now # (remove)'), ['conflict']],
  [{ diff: replacing('Coupons', 'A') }, { diff: replacing('Wish lists', 'B') }, ['compatible']],
  [{ diff: replacing('Coupons', 'A') }, { diff: ' - Coupons\n+- B' }, ['overlap']],
  [{ diff: ' - Coupons\n+- A' }, { diff: ' - Coupons\n+- B' }, ['compatible']],
  [{ diff: replacing('Nowhere', 'A') }, { diff: replacing('Nowhere', 'B') }, ['overlap']],
  [{ ...on('new.md'), diff: '+A' }, { ...on('new.md'), diff: '+B' }, ['conflict']],
  [
    { ...on('#Soon # (new)'), diff: ' - Fraud\n+## Soon' },
    { ...on('#Soon # (new)'), diff: ' - Returns\n+## Soon' },
    ['conflict#Soon'],
  ],
  [on(' # (remove)'), { needs: ['a'] }, []],
])('%j beside %j gives %j', async (a, b, expected) => {
  const { groups } = await review(repoOf(proposal('a', a), proposal('b', b)));
  expect(groups.map(({ kind, section }) => kind + (section ? `#${section}` : ''))).toEqual(expected);
});

test('a parent and its child are not reported against each other', async () => {
  expect((await review(repoOf(proposal('a', on(' # (remove)')), proposal('a/part')))).groups).toEqual([]);
});

test('a conflict goes to the authorised proposal and then to the older, and each gets its reason', async () => {
  const diff = (to) => ({ diff: replacing('Coupons', to) });
  const repo = repoOf(proposal('older', diff('A')), proposal('dropped', { status: 'declined' })).commit({
    ...proposal('newer', diff('B')),
    ...proposal('done', { diff: replacing('Ratings', 'Reviews') }),
    ...proposal('orphan', { ...on('x.md'), needs: ['dropped'], risk: 'structural' }),
    ...proposal('waiting', { ...on('y.md'), needs: ['older'], risk: 'additive' }),
  });
  const advice = async () =>
    Object.fromEntries(
      (await review(repo)).proposals.map(({ slug, recommendation, reason }) => [slug, `${recommendation}: ${reason}`]),
    );
  expect(await advice()).toEqual({
    older: expect.stringMatching(/^approve: It came before newer/),
    newer: expect.stringMatching(/^defer: .* with older, which came first/),
    done: 'decline: Its change is already there.',
    orphan: expect.stringMatching(/^decline: It depends on dropped/),
    waiting: 'defer: It waits on older (pending).',
  });
  expect((await review(repo)).queue.map(({ risk, target, proposals }) => [risk, target, proposals.length])).toEqual([
    ['additive', null, 1],
    ['evolutionary', PLAN, 3],
    ['structural', null, 1],
  ]);
  repo.commit(approved('newer', diff('B')));
  expect((await advice()).older).toMatch(/^defer: .* with newer, which is approved/);
});

test("a check reports the change's own clashes, with one that landed after the branch began, and no others", async () => {
  const repo = repoOf(proposal('x', on('#Later')), proposal('y', on('#Later'))).branch(
    'mine',
    approved('mine', { diff: replacing('Coupons', 'A') }),
  );
  repo
    .switch('main')
    .commit(approved('landed', { diff: replacing('Coupons', 'B') }))
    .switch('mine');
  const report = await check(repo);
  expect(report.findings.filter(({ group }) => group).map(({ rule, path }) => [rule, path])).toEqual([
    ['conflicting-approval', fileOf('mine')],
    ['proposal-conflict', fileOf('landed')],
    ['proposal-conflict', fileOf('mine')],
  ]);
  expect(report.findings[0].proof.map(({ lines }) => lines)).toEqual([
    ['-- Coupons', '+- A'],
    ['-- Coupons', '+- B'],
  ]);
});

test('300 proposals on one line give one finding each, 100 pairs and a short report', async () => {
  const repo = repoOf(
    ...Array.from({ length: 300 }, (_, index) =>
      proposal(`p${index}`, { diff: replacing('Coupons', `Offer ${index}`) }),
    ),
  );
  const report = await review(repo);
  expect([
    findingsOf(report, 'proposal-conflict').length,
    report.groups.length,
    report.groups[0].conflicts.length,
  ]).toEqual([300, 1, 100]);
  expect(repo.run(['review']).stdout.split('\n').length).toBeLessThan(60);
});

test('review --branches sees branches and uncommitted work in worktrees, once each, and a slug started twice', async () => {
  const repo = repoOf()
    .branch('one', proposal('idea', on('a.md')))
    .branch('copy')
    .switch('main')
    .branch('two', proposal('idea', on('b.md')))
    .switch('main');
  const linked = new Repo();
  repo.git('worktree', 'add', '--quiet', '-b', 'three', linked.dir);
  linked.write(approved('draft', on('b.md # (remove)')));
  expect((await review(repo)).proposals).toEqual([]);
  const { groups, verdict } = await review(repo, { branches: true });
  expect([
    verdict,
    groups.map(({ target, proposals }) => [target, proposals.map(({ source }) => source.label).sort()]),
  ]).toEqual([
    'pass',
    [
      ['b.md', ['three', 'two']],
      [fileOf('idea'), ['copy', 'two']],
    ],
  ]);
});

describe('for any proposals on one file', () => {
  const word = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f', 'g', ...'hijklmnopq', '# A', '## B', '# C');
  const file = fc.array(word, { minLength: 4, maxLength: 40, size: 'max' });
  const hunk = fc.record({
    at: fc.nat(39),
    marks: fc.array(fc.constantFrom(' ', '-', '+'), { minLength: 1, maxLength: 4 }),
    added: word,
  });
  const named = fc.record({
    hunks: fc.oneof({ weight: 3, arbitrary: fc.array(hunk, { minLength: 1, maxLength: 2 }) }, fc.constant([])),
    section: fc.constantFrom(undefined, undefined, 'A', 'B', 'C', 'D'),
    op: fc.constantFrom('modify', 'modify', 'modify', 'delete', 'create'),
    status: fc.constantFrom('pending', 'approved'),
  });
  const world = fc.tuple(file, fc.array(named, { minLength: 2, maxLength: 6 })).map(([lines, namedBy]) => ({
    targetFile: {
      path: 'f.md',
      exists: true,
      isDirectory: false,
      lines: new Lines(lines),
      sections: outlineOf(lines.join('\n')).sections,
    },
    proposals: namedBy.map(({ hunks, section, op, status }, index) => {
      const written = hunks.flatMap(({ at, marks, added }) => [
        '@@',
        ...marks.map((mark) => mark + (mark === '+' ? added : lines[at++ % lines.length])),
      ]);
      const exact = [{ path: 'f.md', hunks: parseHunks(written) }].filter((change) => change.hunks.length > 0);
      return {
        slug: `p${index}`,
        path: home(`p${index}`),
        status,
        exact,
        targets: [{ path: 'f.md', line: 1, ...(exact.length > 0 ? { op: 'modify' } : { section, op }) }],
      };
    }),
  }));
  const grouping = { ordered: (a, b) => a === b, rank: ranking(new Map()) };
  const group = (proposals, targetFile) =>
    findSharedTargets(proposals).flatMap((sharedTarget) => groupsOf(sharedTarget, targetFile, grouping));
  const options = { ...SEEDED, numRuns: 1500 };

  test('the groups do not depend on their order', () => {
    const outline = (groups) =>
      groups.map(({ kind, section, members, conflicts }) => [
        kind,
        section,
        members.map(({ placed, kind, rivals }) => [
          placed.proposal.slug,
          kind,
          rivals.map((rival) => rival.placed.proposal.slug),
        ]),
        conflicts.map((pair) => pair.map(({ slug }) => slug)),
      ]);
    fc.assert(
      fc.property(world, fc.nat(5), ({ proposals, targetFile }, turn) => {
        const shuffled = [...proposals.slice(turn), ...proposals.slice(0, turn)].reverse();
        expect(outline(group(shuffled, targetFile))).toEqual(outline(group(proposals, targetFile)));
      }),
      options,
    );
  });

  test('exact changes that are called compatible apply in both orders', () => {
    let compatible = 0;
    fc.assert(
      fc.property(world, ({ proposals, targetFile }) => {
        const [a, b] = proposals.filter(({ exact }) => exact.length > 0);
        if (!b || group([a, b], targetFile)[0].kind !== 'compatible') return;
        compatible++;
        for (const [first, second] of [
          [a, b],
          [b, a],
        ])
          expect(applied(second.exact[0], applied(first.exact[0], targetFile.lines))).toBeDefined();
      }),
      options,
    );
    expect(compatible).toBeGreaterThan(30);
  });

  test('a change applies to an excerpt after another exactly when it does to the whole file', () => {
    fc.assert(
      fc.property(world, ({ proposals, targetFile }) => {
        const [a, b] = proposals.flatMap(({ exact }) => exact).filter((change) => applied(change, targetFile.lines));
        const follows = (file) => applied(b, applied(a, file)) !== undefined;
        if (b) expect(follows(excerptFor([a, b], targetFile.lines))).toBe(follows(targetFile.lines));
      }),
      options,
    );
  });

  test('the lookup by key finds what comparing every pair does', () => {
    fc.assert(
      fc.property(world, ({ proposals, targetFile }) => {
        const placedTargets = placeTargets(findSharedTargets(proposals)[0].namedBy, targetFile);
        const found = new Map(
          group(proposals, targetFile).flatMap(({ members }) =>
            members.map(({ placed, kind }) => [placed.proposal, kind]),
          ),
        );
        for (const placed of placedTargets) {
          const clashes = placedTargets.flatMap(
            (other) => (other !== placed && clashBetween(placed, other, targetFile)) || [],
          );
          expect(found.get(placed.proposal) ?? 'compatible').toBe(
            clashes.some((clash) => clash !== 'overlap') ? 'conflict' : (clashes[0] ?? 'compatible'),
          );
        }
      }),
      options,
    );
  });
});

test('any text in a diff block is placed or refused with a reason', () => {
  const line = fc
    .tuple(fc.constantFrom('', ' ', '+', '-', '@@', '--- ', '+++ ', '\\'), fc.constantFrom('', 'a', 'b', ' ', '\t'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(line), fc.array(fc.constantFrom('', 'a', 'b', 'c')), (diff, lines) => {
      const hunks = parseHunks(diff);
      const { misfit } = place({ hunks }, new Lines(lines));
      const growth = hunks.flat().reduce((sum, [mark]) => sum + ({ '+': 1, '-': -1 }[mark] ?? 0), 0);
      if (misfit) expect(misfit).toMatch(/^(matches|has) /);
      else expect(applied({ hunks }, new Lines(lines)).lines).toHaveLength(lines.length + growth);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});
