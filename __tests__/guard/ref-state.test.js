import fs from 'node:fs';
import { readRefState } from '../../src/git/ref-state.ts';
import { Repo } from '../support/repo.js';

/** As seen a minute on, when every change has settled and the answer is kept. */
const later = (repo) => readRefState(repo.dir, Date.now() + 60_000);

test('a kept answer needs no git, and a fresh change is not kept', async () => {
  const repo = Repo.with();
  await readRefState(repo.dir, 0);
  expect(fs.existsSync(repo.path('.git/governance'))).toBe(false);
  const refState = await later(repo);
  repo.write({ '.git/config': '[broken' });
  expect(await later(repo)).toEqual(refState);
});

test('a linked worktree sees every way in which a tip can move', async () => {
  const [repo, linked] = [Repo.with(), new Repo()];
  repo.addRemote();
  repo.git('worktree', 'add', '--quiet', '-b', 'deep/work', linked.dir);
  const moves = [
    () => repo.commit(),
    () => repo.git('push', '--quiet', 'origin', 'main'),
    () => linked.commit({ 'a.txt': '' }),
    () => linked.git('merge', '--no-commit', 'main'),
    () => linked.git('merge', '--abort'),
    () => linked.git('switch', '--detach', 'main'),
    () => repo.git('remote', 'set-head', 'origin', 'main'),
    () => repo.git('update-ref', '-d', 'refs/remotes/origin/main'),
  ];
  for (const move of moves) {
    repo.spawn('git', ['remote', 'set-head', 'origin', '--delete']);
    repo.git('pack-refs', '--all');
    const { tips } = await later(linked);
    move();
    expect((await later(linked)).tips).not.toBe(tips);
  }
});
