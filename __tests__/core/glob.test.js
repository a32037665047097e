import fc from 'fast-check';
import picomatch from 'picomatch';
import { globMatcher } from '../../src/core/glob.ts';

const pathOf = (...names) =>
  fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }).map((all) => all.join('/'));

test('a glob of names and stars means what it means to picomatch', () => {
  const globs = pathOf('a', 'b', '*', '**', 'a*', '*.md', '*a*', '.a', '*.*', '.*', '**.md');
  fc.assert(
    fc.property(globs, pathOf('a', 'b', 'ab', 'a.md', '.a', '.md', 'a.'), (glob, path) => {
      expect(globMatcher(glob)(path)).toBe(picomatch(glob, { dot: true })(path));
    }),
    { seed: 1, numRuns: 20_000 },
  );
});

test('a glob with many stars is matched or refused, and never hangs', () => {
  const stars = '*a'.repeat(30);
  expect([`${stars}b`, stars].map((glob) => globMatcher(glob)('a'.repeat(200)))).toEqual([false, true]);
  expect(() => globMatcher(`${stars}{b,c}`)('a'.repeat(200))).toThrow('too many stars');
  expect(() => globMatcher('+(*)+(*)+(*)b')('a'.repeat(200))).toThrow('repeats a wildcard');
});
