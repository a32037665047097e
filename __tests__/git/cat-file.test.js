import { Git, GitFailure, OutOfTime } from '../../src/git/git.ts';
import { describeObjects, readObjects } from '../../src/git/objects.ts';
import { Repo } from '../support/repo.js';

const idOf = async (git, name) => (await describeObjects(git, [name]))[0]?.id;

test('the kept process sees commits, refs and packs that come after its start', async () => {
  const repo = Repo.with({ 'a.txt': 'one' });
  const git = new Git(repo.dir);
  expect(await idOf(git, 'later')).toBeUndefined();
  repo.branch('later', { 'a.txt': 'two' }).git('gc', '--quiet');
  expect(await idOf(git, 'later')).toBe(repo.git('rev-parse', 'later'));
  expect((await readObjects(git, [await idOf(git, 'later:a.txt')])).join()).toBe('two');
  git.close();
});

test('batches that overlap, are large or look like its end each get their own answer', async () => {
  const texts = ['', 'end of 1 missing\n', 'x'.repeat(900_000), '\n\n'];
  const repo = Repo.with(Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text])));
  const git = new Git(repo.dir);
  const answers = await Promise.all(texts.map((_, index) => git.catFile('contents', [`HEAD:${index}.txt`])));
  expect(answers.map((answer) => answer.toString().replace(/^.*\n/, ''))).toEqual(texts.map((text) => `${text}\n`));
  git.close();
});

test('after a failure, or its end, the next question starts another', async () => {
  const repo = Repo.with({ 'a.txt': 'one' });
  const git = new Git(repo.dir);
  await expect(idOf(git, 'HEAD:../outside')).rejects.toThrow(GitFailure);
  expect(await idOf(git, 'HEAD')).toBe(repo.git('rev-parse', 'HEAD'));
  git.close();
  expect(await idOf(git, 'HEAD')).toBe(repo.git('rev-parse', 'HEAD'));
  await expect(git.until(Date.now() - 1, () => idOf(git, 'HEAD'))).rejects.toThrow(OutOfTime);
  git.close();
});
