import fs from 'node:fs';
import path from 'node:path';
import { Repository } from '../../src/git/repository.ts';
import { readWorktrees } from '../../src/git/worktrees.ts';
import { Repo } from '../support/repo.js';

test('worktrees are listed on a branch, detached, before their first commit and without their folder', async () => {
  const repo = Repo.with({ 'a.txt': 'a\n' });
  const commit = repo.git('rev-parse', 'HEAD');
  const folder = (name) => path.resolve(repo.dir, 'trees', name);
  repo.git('worktree', 'add', '-b', 'fix/search', folder('a b'));
  repo.git('worktree', 'add', '--detach', folder('detached'));
  repo.git('worktree', 'add', '--detach', folder('empty'));
  repo.git('-C', folder('empty'), 'switch', '--orphan', 'pages');
  repo.git('worktree', 'add', '-b', 'gone', folder('gone'));
  fs.rmSync(folder('gone'), { recursive: true });

  const { git } = await Repository.open(repo.dir);
  expect(await readWorktrees(git)).toEqual([
    { folder: path.resolve(repo.dir), commit, branch: 'main' },
    { folder: folder('a b'), commit, branch: 'fix/search' },
    { folder: folder('detached'), commit },
    { folder: folder('empty'), branch: 'pages' },
    { folder: folder('gone'), commit, branch: 'gone' },
  ]);
});
