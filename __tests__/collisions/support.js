import { withRepository } from '../../src/git/repository.ts';
import { Repo } from '../support/repo.js';

/** Thirty numbered lines, with some replaced. Null removes a line. */
export const lines = (changes = {}, word = 'line') =>
  Array.from({ length: 30 }, (_, index) => (index + 1 in changes ? changes[index + 1] : `${word} ${index + 1}`))
    .filter((line) => line !== null)
    .map((line) => `${line}\n`)
    .join('');

export const app = (changes) => ({ 'src/app.ts': lines(changes) });

/** A repository with one branch from main for each entry, and main checked out. */
export function withBranches(branches, files) {
  const repo = Repo.with({ ...app(), ...files });
  for (const [name, change] of Object.entries(branches)) repo.branch(name, change).switch('main');
  return repo;
}

export function addWorktree(repo, name, start = 'main') {
  const worktree = new Repo();
  repo.git('worktree', 'add', '--quiet', '-b', name, worktree.dir, start);
  return worktree;
}

export const inside = (repo, entry, ...args) => withRepository(repo.dir, (opened) => entry(opened, ...args));

export const pairsOf = ({ collisions }) => collisions.map(({ between }) => between.toSorted().join('+')).sort();

export const namesOf = ({ changes }) => changes.map(({ name }) => name).sort();
