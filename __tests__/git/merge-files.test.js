import fc from 'fast-check';
import { mayConflict, mergeFiles } from '../../src/git/merge-files.ts';
import { withMerger } from '../../src/git/merge.ts';
import { withRepository } from '../../src/git/repository.ts';
import { Repo } from '../support/repo.js';

test('no file is skipped that fails to merge, however often its lines repeat', async () => {
  const line = fc.oneof(fc.constantFrom('', '}', '  return;', 'a'), fc.integer({ min: 0, max: 30 }).map(String));
  const edits = fc.array(fc.tuple(fc.integer({ min: 0, max: 60 }), fc.nat(3), fc.array(line, { maxLength: 3 })), {
    minLength: 1,
    maxLength: 2,
  });
  const drawn = fc.sample(fc.tuple(fc.array(line, { minLength: 60, maxLength: 60 }), edits, edits), {
    seed: 3,
    numRuns: 600,
  });
  const edited = (lines, all) => all.reduce((text, [at, count, added]) => text.toSpliced(at, count, ...added), lines);
  const texts = drawn.flatMap(([lines, ...sides]) => [lines, ...sides.map((side) => edited(lines, side))]);
  const repo = Repo.with({ a: 'a\n' });
  const input = texts
    .map((lines) => lines.join('\n'))
    .map((text, at) => `blob\nmark :${at + 1}\ndata ${text.length}\n${text}\nget-mark :${at + 1}\n`);
  const ids = repo.spawn('git', ['fast-import', '--quiet'], { input: input.join('') }).stdout.split('\n');
  const files = drawn.map((_, index) => {
    const [ancestor, ours, theirs] = ids.slice(index * 3).map((id) => ({ path: 'a', id, kind: 'file' }));
    return { path: 'a', ancestor, ours, theirs };
  });
  const [doubtful, merged] = await withRepository(repo.dir, (opened) =>
    withMerger(opened, repo.git('rev-parse', 'main'), async (merger) => [
      await mayConflict(merger, files),
      await mergeFiles(merger, files),
    ]),
  );
  const conflicted = files.filter((_, index) => !merged[index].clean);
  expect(conflicted.filter((file) => !doubtful.includes(file))).toEqual([]);
  expect(Math.min(conflicted.length, files.length - doubtful.length)).toBeGreaterThan(50);
});
