import { readRefState } from '../../src/git/ref-state.ts';
import { Repo } from '../support/repo.js';

test('a linked worktree sees every way in which a tip can move', () => {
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
    const { tips } = readRefState(linked.dir);
    move();
    expect(readRefState(linked.dir).tips).not.toBe(tips);
  }
});
