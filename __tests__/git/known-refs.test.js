import fs from 'node:fs';
import fc from 'fast-check';
import { whileRefsStand } from '../../src/git/known-refs.ts';
import { withRepository } from '../../src/git/repository.ts';
import { resolveRevisions } from '../../src/git/revisions.ts';
import { SEEDED } from '../support/engine.js';
import { Repo } from '../support/repo.js';

const standing = (directory) =>
  withRepository(directory, async (repository) => ({
    root: repository.root,
    checkedOut: repository.checkedOut,
    ...(await resolveRevisions(repository)),
  }));

test('what is kept of the refs follows every move of them', async () => {
  const repo = Repo.with({ 'a.txt': '0' }).branch('work');
  let count = 0;
  const moves = [
    () => repo.commit({ 'a.txt': String(++count) }),
    () => repo.git('pack-refs', '--all'),
    () => repo.git('checkout', '--quiet', '--detach'),
    () => repo.git('checkout', '--quiet', 'work'),
    () => repo.git('update-ref', 'refs/heads/main', 'HEAD'),
    () => repo.git('update-ref', 'refs/remotes/origin/main', 'HEAD'),
    () => repo.git('update-ref', '-d', 'refs/remotes/origin/main'),
    () => repo.git('update-ref', 'refs/remotes/origin/stable', 'HEAD'),
    () => repo.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/stable'),
    () => repo.git('update-ref', 'MERGE_HEAD', 'main'),
    () => repo.git('update-ref', '-d', 'MERGE_HEAD'),
  ];
  await fc.assert(
    fc.asyncProperty(fc.nat(moves.length - 1), async (move) => {
      moves[move]();
      const warm = await standing(repo.dir);
      repo.write({ '.git/governance/cache': null });
      expect([await standing(repo.dir), await standing(repo.dir)]).toEqual([warm, warm]);
    }),
    { ...SEEDED, numRuns: 60, endOnFailure: true },
  );
});

test('an answer is not kept if a ref moved away and back while git was asked', async () => {
  const repo = Repo.with({ 'a.txt': '0' });
  const ask = async () => ({ answer: repo.git('rev-parse', 'HEAD'), gitDirectory: repo.path('.git') });
  await whileRefsStand(repo.dir, ['HEAD'], () => {
    repo.commit({ 'a.txt': '1' });
    return ask().finally(() => repo.git('reset', '--quiet', '--hard', 'HEAD^'));
  });
  expect(await whileRefsStand(repo.dir, ['HEAD'], ask)).toBe(repo.git('rev-parse', 'HEAD'));
});

test('a folder named .git that is no repository is not taken for one, nor written to', async () => {
  const repo = Repo.with({ 'web/a.txt': '0' });
  fs.mkdirSync(repo.path('web/.git'));
  await standing(repo.path('web'));
  repo.commit({ 'b.txt': '1' });
  expect(await standing(repo.path('web'))).toMatchObject({ root: repo.dir, checkedOut: repo.git('rev-parse', 'HEAD') });
  expect(fs.readdirSync(repo.path('web/.git'))).toEqual([]);
});

test('a repeated check starts git only to look at the working tree', () => {
  const repo = Repo.with({ 'a.txt': '0' }).branch('work', { 'a.txt': '1' });
  repo.run(['check']);
  const git = repo.spawn('sh', ['-c', 'command -v git']).stdout.trim();
  repo.write({ '.git/spy/git': `#!/bin/sh\necho "$*" >> ${repo.path('.git/spy/calls')}\nexec ${git} "$@"\n` });
  fs.chmodSync(repo.path('.git/spy/git'), 0o755);
  repo.run(['check'], { env: { PATH: `${repo.path('.git/spy')}:${process.env.PATH}` } });
  expect(repo.read('.git/spy/calls').trim().split('\n').sort()).toEqual([
    expect.stringContaining(' diff '),
    expect.stringMatching(/^ls-files/),
  ]);
});
