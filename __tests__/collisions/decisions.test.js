import fc from 'fast-check';
import { asSaved } from '../../src/collisions/as-saved.ts';
import { newNumbers, takenByBoth } from '../../src/collisions/numbers.ts';
import { mergeOrder } from '../../src/collisions/order.ts';
import { snapshotOf } from '../../src/core/snapshot.ts';

describe('the merge order', () => {
  const landsWhole = (order, blocks) =>
    blocks.every(([a, b]) => !order.includes(a) || order.indexOf(b) < order.indexOf(a));
  /** Whether some order lands them all: one that blocks none of the others can always go first. */
  const canAllLand = (set, blocks) => {
    const next = set.find((one) => !blocks.some(([a, b]) => a === one && set.includes(b)));
    return (
      set.length === 0 ||
      (next !== undefined &&
        canAllLand(
          set.filter((one) => one !== next),
          blocks,
        ))
    );
  };
  const subsets = ([first, ...rest]) =>
    first === undefined ? [[]] : [...subsets(rest).map((set) => [first, ...set]), ...subsets(rest)];

  test('lands as many as brute force does, and the most deserving among equals', () => {
    const change = fc.integer({ min: 0, max: 8 });
    const rivalries = fc.array(fc.tuple(change, change, fc.integer({ min: 0, max: 2 })), {
      maxLength: 25,
      size: 'max',
    });
    const property = fc.property(rivalries, (drawn) => {
      const blocks = drawn
        .filter(([a, b]) => a !== b)
        .flatMap(([a, b, mutual]) =>
          mutual
            ? [
                [a, b],
                [b, a],
              ]
            : [[a, b]],
        );
      const all = [...Array(9).keys()];
      const best = subsets(all)
        .filter((set) => canAllLand(set, blocks))
        .reduce((most, set) => (set.length > most.length ? set : most));
      const { clean, rest } = mergeOrder(9, blocks);
      expect(clean.toSorted()).toEqual(best);
      expect(landsWhole(clean, blocks)).toBe(true);
      expect([...clean, ...rest].sort()).toEqual(all);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('a chain of a thousand rivals lands every other one', () => {
    const blocks = Array.from({ length: 1000 }, (_, at) => [
      [at, at + 1],
      [at + 1, at],
    ]).flat();
    const { clean } = mergeOrder(1001, blocks);
    expect([clean.length, landsWhole(clean, blocks)]).toEqual([501, true]);
  });

  test('a change follows the one that it contains', () =>
    expect(mergeOrder(2, [], (change) => (change === 0 ? [1] : [])).clean).toEqual([1, 0]));
});

describe('numbers', () => {
  const entry = (path) => ({ path: `x/${path}`, id: path, kind: 'file' });
  const words = (text) => text.split(' ').filter(Boolean);
  const adding = (base, added, removed = '') =>
    newNumbers(
      [
        ...words(added).map((path) => ({ after: entry(path) })),
        ...words(removed).map((path) => ({ before: entry(path) })),
      ],
      snapshotOf(words(base).map(entry)),
    );

  test.each([
    ['0001_a.sql 0002_b.sql', '0003_c.sql', '0003_d.sql', '0004'],
    ['0001_a.up.sql 0001_a.down.sql', '0002_b.up.sql 0002_b.down.sql', '0002_c.up.sql 0002_c.down.sql', '0003'],
    ['006-x/spec.md', '007-a/spec.md 007-a/plan.md', '007-b/spec.md', '008'],
    ['', '001-a/spec.md', '001-b/spec.md', '002'],
    ['1-a.md 2-b.md', '3-c.md', '3-d.md', '4'],
    ['V11__a.sql', 'V12__b.sql', 'V12__c.sql', '13'],
    ['0041_a.py __init__.py', '0042_2fa.py', '0042_2024_backfill.py', '0043'],
    ['01.intro.md', '02.setup.md', '02.usage.md', '03'],
    ['151_a.sql 152_b.sql 153_c.sql 154_d.sql', '155_e.sql', '155_f.sql', '156'],
  ])('beside "%s", %s and %s collide', (base, ours, theirs, free) => {
    expect(takenByBoth(adding(base, ours).added, adding(base, theirs).added)).toMatchObject([{ free }]);
    expect(adding(`${base} ${theirs}`, ours).takenOnBase).toMatchObject([{ free }]);
  });

  test.each([
    ['dates', '2026-01-01-a.md', '2026-02-01-b.md', '2026-02-01-c.md'],
    ['dates that start with the day', '01-01-2026-a.md', '02-01-2026-b.md', '02-01-2026-c.md'],
    ['timestamps', '20260101120000_a.rb', '20260101120001_b.rb', '20260101120001_c.rb'],
    ['years', '2021-a.md 2022-a.md 2023-a.md 2024-a.md 2025-a.md', '2026-b.md', '2026-c.md'],
    ['versions', '1.0.0.md', '2.0.0.md', '2.1.0.md'],
    ['versions as folders', '0.9/a.md 1.x/a.md', '2.x/a.md', '2.0-beta/a.md'],
    ['status codes', '400.html 401.html 402.html 403.html 404.html', '405-a.html', '405-b.html'],
    ['issue numbers', '1207.bugfix.md 1311.feature.md', '1350.bugfix.md', '1350.feature.md'],
    ['sizes', '16-a.png 64-a.png', '32-a.png', '32-b.png'],
    ['words', '0001_a.sql', '2fa.sql', '2d.sql'],
    ['numbers that were not unique', '01-a.conf 01-b.conf', '02-c.conf', '02-d.conf'],
    ['the two halves of one entry', '0001_a.up.sql', '0002_b.up.sql', '0002_b.down.sql'],
    ['an entry and its test', '001_a.go', '002_b.go', '002_b_test.go'],
    ['a page and its picture', '0001-a.md', '0002-b.md', '0002-diagram.png'],
    ['two files in one numbered folder', '006-x/spec.md', '007-a/spec.md', '007-a/plan.md'],
  ])('%s do not collide', (_, base, ours, theirs) => {
    expect(takenByBoth(adding(base, ours).added, adding(base, theirs).added)).toEqual([]);
    expect(adding(`${base} ${theirs}`, ours).takenOnBase).toEqual([]);
  });

  test('an entry that is renamed keeps its number', () =>
    expect(adding('0001_a.sql 0002_b.sql', '0002_better.sql', '0002_b.sql').takenOnBase).toEqual([]));
});

test('a foreseen write keeps the line ends of the lines that it leaves alone, however they are mixed', () => {
  const old = '\uFEFFa\r\n\r\nb\n\nc\r\n\r\nd\n\n';
  expect(asSaved('a\n\nb\n\nnew\n\n\nd\n\n', old)).toBe('\uFEFFa\r\n\r\nb\n\nnew\r\n\r\n\r\nd\n\n');
});
