import fc from 'fast-check';
import { MetricRows } from '../../src/document/agreement.ts';
import { nameFinder } from '../../src/document/mentions.ts';
import { SEEDED } from '../support/engine.js';

test('a name is found exactly where some run of whole words spells it, or its plural', () => {
  const words = fc.array(fc.stringMatching(/^[as1]{1,3}$/), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(words, words, (text, names) => {
      const runs = text.flatMap((_, from) => text.map((__, to) => text.slice(from, to + 1).join('')));
      const expected = names.filter((name) => runs.includes(name) || runs.includes(`${name}s`));
      expect(nameFinder(names)(text.join(' '))).toEqual(new Set(expected));
    }),
    SEEDED,
  );
});

test('a very long name is found too', () => {
  const name = 'word'.repeat(100);
  expect([...nameFinder([name])(`The ${name}.`)]).toEqual([name]);
});

test('rows filed by their numbers give the answer of comparing with each', () => {
  const threshold = fc.record({
    values: fc.subarray([1, 2, 3], { minLength: 1 }),
    bound: fc.constantFrom('min', 'max', undefined),
  });
  const metric = fc.record({
    thresholds: fc.array(threshold, { maxLength: 2 }),
    cadence: fc.record({ periods: fc.subarray(['weekly', 'monthly'], { minLength: 1 }) }),
  });
  const meet = (a, b) => a.some((one) => b.includes(one));
  const same = (a, b) => (!a.bound || !b.bound || a.bound === b.bound) && meet(a.values, b.values);
  fc.assert(
    fc.property(fc.array(metric), fc.array(metric), (unplaced, declared) => {
      const rows = unplaced.map((row, line) => ({ ...row, line }));
      const filed = new MetricRows(rows);
      for (const one of declared) {
        const fitting = rows.filter((row) => one.thresholds.every((a) => row.thresholds.some((b) => same(a, b))));
        const agrees = fitting.some((row) => meet(row.cadence.periods, one.cadence.periods));
        expect(filed.compare(one)).toEqual({ fitting: fitting[0], agrees });
      }
    }),
    SEEDED,
  );
});
