// Situations that teams have, in which a plain comparison gives a false alarm or a wall of text.
import fs from 'node:fs';
import { collisionsWith } from '../../src/collisions/commands/find.ts';
import { Repo, tempDir } from '../support/repo.js';
import { addWorktree, app, inside, namesOf, pairsOf, withBranches } from './support.js';

const guard = (repo, tool_name, tool_input) => {
  const payload = { hook_event_name: 'PreToolUse', session_id: 'one', cwd: repo.dir, tool_name, tool_input };
  return repo.run(['guard'], { input: JSON.stringify(payload) }).output;
};
const write = (repo, file, content = 'text\n') => guard(repo, 'Write', { file_path: repo.path(file), content });

test('a worktree whose commits were squashed in is a rival only for its uncommitted work', () => {
  const repo = withBranches({});
  const old = addWorktree(repo, 'old').commit(app({ 3: 'landed' }));
  repo.git('merge', '--squash', 'old');
  repo.commit();
  old.write({ 'notes.txt': 'mine\n' });
  const next = addWorktree(repo, 'next');
  expect(write(next, 'src/app.ts', app({ 3: 'next' })['src/app.ts'])).toBe('');
  next.write(app({ 3: 'next' }));
  expect(next.json('collisions').collisions).toEqual([]);
  expect(next.json('context', 'src').paths[0].changing).toEqual([]);
  expect(next.write({ 'notes.txt': 'other\n' }).json('collisions').collisions).toMatchObject([
    { paths: ['notes.txt'] },
  ]);
  repo.commit(app({ 3: 'changed again' }));
  expect(next.json('context', 'src', 'notes.txt').paths.map(({ changing }) => changing.length)).toEqual([0, 1]);
});

test('an amended change is no rival of the remote branch that it replaces', async () => {
  const repo = withBranches({ feature: app({ 3: 'first try' }), work: app({ 3: 'second try' }) });
  repo.addRemote();
  const commit = repo.git('rev-parse', 'work');
  repo.git('branch', '--delete', '--force', 'feature');
  const rivalsOf = async (change) => pairsOf(await inside(repo, collisionsWith, { change: { commit, ...change } }));
  expect(await rivalsOf({ name: 'work' })).toEqual(['origin/feature+work']);
  expect(await rivalsOf({ name: 'work', branches: ['feature'] })).toEqual([]);
  expect(await rivalsOf({ name: 'feature' })).toEqual([]);
});

test('detached worktrees with one last name are told apart by the folder above', () => {
  const [repo, parent] = [withBranches({}), tempDir()];
  for (const name of ['a1', 'b2']) {
    repo.git('worktree', 'add', '--detach', `${parent}/${name}/shop`);
    new Repo(`${parent}/${name}/shop`).write(app({ 3: name }));
  }
  for (const names of [[], ['a1/shop', 'b2/shop']])
    expect(pairsOf(repo.json('collisions', ...names))).toEqual(['a1/shop+b2/shop']);
});

test('a branch that is named comes with its uncommitted files, and its commit without them', () => {
  const repo = withBranches({ search: app({ 3: 'search' }) });
  addWorktree(repo, 'export').write(app({ 3: 'export' }));
  expect(pairsOf(repo.json('collisions', 'search', 'export'))).toEqual(['export+search']);
  expect(repo.json('collisions', 'search', 'export~0')).toMatchObject({ collisions: [], landed: ['export~0'] });
});

test("a fork counts a branch on both remotes once, and is pointed to the project's default branch", () => {
  const project = withBranches({ topic: app({ 3: 'topic' }) });
  const fork = new Repo();
  project.git('clone', '--quiet', '.', fork.dir);
  fork.git('remote', 'add', '--fetch', 'upstream', project.dir);
  expect(fork.json('collisions')).toMatchObject({ order: ['origin/topic'], notices: [] });
  fork.git('switch', '--quiet', '--create', 'mine', 'upstream/main');
  expect(fork.commit({ 'mine.txt': 'Mine\n' }).json('collisions').notices).toEqual([]);
  project.commit(app({ 20: 'newer' }));
  fork.git('fetch', '--quiet', 'upstream');
  expect(fork.json('collisions').notices).toMatchObject([{ fix: expect.stringContaining('--base upstream/main') }]);
  expect(namesOf(fork.json('collisions', '--base', 'upstream/main'))).toEqual(['mine', 'origin/topic']);
});

test('a blobless clone is compared, and gets one notice if its remote is out of reach', () => {
  const origin = withBranches({ a: app({ 3: 'a' }), b: app({ 3: 'b' }), c: app({ 9: 'c' }) });
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const clone = new Repo();
  origin.git('clone', '--quiet', '--filter=blob:none', `file://${origin.dir}`, clone.dir);
  expect(pairsOf(clone.json('collisions'))).toEqual(['origin/a+origin/b']);
  for (const folder of [origin.dir, clone.path('.git/governance')]) fs.rmSync(folder, { recursive: true });
  expect(clone.json('collisions').notices).toMatchObject([{ message: expect.stringMatching(/^.*could not fetch.*$/) }]);
});

test('context says nothing of a branch of pages', () => {
  const repo = withBranches({});
  repo.git('switch', '--quiet', '--orphan', 'gh-pages');
  repo.commit({ 'index.html': 'Hello.\n' }).switch('main');
  expect(repo.json('context', 'src').leftOut).toEqual([]);
});

describe('the guard', () => {
  test('tells of removing a folder in which another worktree edits a file, and of no other folder', () => {
    const repo = withBranches({}, { 'lib/a.ts': 'a\n', '.gitignore': 'build\n' });
    addWorktree(repo, 'search').write({ ...app({ 3: 'search' }), 'build/out.js': 'theirs\n' });
    const mine = addWorktree(repo, 'export').write({ 'build/out.js': 'mine\n' });
    expect(guard(mine, 'Bash', { command: 'rm -rf build lib' })).toBe('');
    expect(guard(mine, 'Bash', { command: 'rm -r src' })).toMatch(/src\/app\.ts would collide with search.*deletes it/);
  });

  test('tells once of a number that another worktree has taken, for a file and for a folder', () => {
    const repo = withBranches({}, { 'db/0001_a.sql': 'a\n', 'specs/001-a/spec.md': 'a\n' });
    addWorktree(repo, 'users').write({ 'db/0002_users.sql': 'u\n', 'specs/002-users/spec.md': 'u\n' });
    const mine = addWorktree(repo, 'orders');
    expect(write(mine, 'db/0003_orders.sql')).toBe('');
    expect(guard(mine, 'Bash', { command: 'generate > db/0002_orders.sql' })).toMatch(
      /0002_orders\.sql takes the number 0002, which 0002_users\.sql has on users.*Renumber it to 0003/,
    );
    expect(write(mine, 'specs/002-orders/spec.md')).toMatch('Renumber it to 003');
    expect(write(mine, 'specs/002-orders/plan.md')).toBe('');
  });
});
