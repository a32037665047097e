import { setTimeout } from 'node:timers/promises';
import { collisionsOfWrites } from '../../src/collisions/commands/before-write.ts';
import { suspectsFor } from '../../src/collisions/read-suspects.ts';
import { addWorktree, app, inside, lines, withBranches } from './support.js';

const FILE = 'src/app.ts';

function placeOf(worktree) {
  const [commonDirectory, commit, head] = worktree
    .git('rev-parse', '--path-format=absolute', '--git-common-dir', 'main', 'HEAD')
    .split('\n');
  return { root: worktree.dir, commonDirectory, base: { name: 'main', commit }, tips: commit + head };
}

/** Asks as the guard does, once the files' times can be trusted. */
async function ask(worktree, text, file = FILE) {
  await setTimeout(60);
  const place = placeOf(worktree);
  const suspects = suspectsFor(place, [file]);
  if (suspects.length === 0) return [];
  const { collisions, notices } = await inside(worktree, collisionsOfWrites, place, new Map([[file, text]]), suspects);
  expect(notices).toEqual([]);
  return collisions;
}

const suspected = (worktree, file = FILE) => suspectsFor(placeOf(worktree), [file]).map((one) => one.worktree);

test("a write is told the other worktree's lines, committed or not, and only where git cannot merge", async () => {
  const repo = withBranches({});
  addWorktree(repo, 'dirty').write(app({ 1: 'new\nline 1', 3: 'their words' }));
  addWorktree(repo, 'committed').commit(app({ 20: 'theirs' }));
  const mine = addWorktree(repo, 'mine');
  expect(await ask(mine, lines({ 10: 'mine' }))).toEqual([]);
  expect(await ask(mine, lines({ 3: 'my words' }))).toMatchObject([
    {
      rival: 'dirty',
      path: FILE,
      already: false,
      file: { places: [[{ line: 3 }, { line: 4, text: ['their words'] }]] },
    },
  ]);
  expect(await ask(mine, lines({ 21: 'mine' }))).toMatchObject([{ rival: 'committed' }]);
  expect(await ask(mine, null)).toHaveLength(2);
});

test('a collision that the write does not bring about is told apart', async () => {
  const repo = withBranches({});
  addWorktree(repo, 'other').write(app({ 3: 'a', 20: 'a' }));
  const mine = addWorktree(repo, 'mine').write(app({ 3: 'b' }));
  expect(await ask(mine, lines({ 3: 'b', 10: 'b' }))).toMatchObject([{ already: true }]);
  const [{ already, file }] = await ask(mine, lines({ 3: 'b', 20: 'b' }));
  expect([already, file.places[0][1].line]).toEqual([false, 20]);
  expect(await ask(mine, lines())).toEqual([]);
});

test('worktrees that are behind, ahead, landed or on top of this branch raise no alarm, and are cleared without git', async () => {
  const repo = withBranches({});
  addWorktree(repo, 'behind');
  addWorktree(repo, 'squashed').commit(app({ 3: 'main' }), 'Theirs');
  const mine = addWorktree(repo.commit(app({ 3: 'main' })), 'mine').commit(app({ 3: 'mine' }));
  const upper = addWorktree(repo, 'upper', 'mine').commit({ other: 'x\n' });
  addWorktree(repo.commit(app({ 3: 'main', 20: 'main' })), 'ahead');
  expect(await ask(mine, lines({ 3: 'again' }))).toEqual([]);
  expect(suspected(mine)).toEqual([]);
  expect([suspected(mine.write(app({ 3: 'again' }))), suspected(mine, 'src/new.ts')]).toEqual([[], []]);

  upper.write(app({ 3: 'upper' }));
  expect(suspected(mine)).toEqual([upper.dir]);
  expect(await ask(mine, lines({ 3: 'once more' }))).toMatchObject([{ rival: 'upper' }]);
});

test('what another worktree does after it was last read is seen', async () => {
  const repo = withBranches({}, { 'old/a.ts': lines({}, 'old'), 'lib/b.ts': 'b\n', 'lib/c.ts': 'c\n' });
  const [other, mine] = [addWorktree(repo, 'other'), addWorktree(repo, 'mine')];
  expect(await ask(mine, 'mine\n', 'lib/b.ts')).toEqual([]);
  other.commit({
    'lib/b.ts': null,
    'lib/new.ts': 'theirs\n',
    old: null,
    'moved/a.ts': lines({}, 'old'),
    x: 'a file\n',
  });
  for (const file of ['lib/b.ts', 'lib/new.ts', 'old/new.ts', 'x/inner'])
    expect([file, await ask(mine, 'mine\n', file)]).toMatchObject([file, [{ rival: 'other' }]]);
  expect(suspected(mine, 'lib/c.ts')).toEqual([]);
});

test('a file with Windows line ends and a byte order mark collides only on the lines that are written', async () => {
  const saved = (changes) => ({ [FILE]: `\uFEFF${lines(changes).replaceAll('\n', '\r\n')}` });
  const repo = withBranches({}, saved());
  addWorktree(repo, 'other').write(saved({ 2: 'a' }));
  const mine = addWorktree(repo, 'mine');
  expect(await ask(mine, lines({ 20: 'b' }))).toEqual([]);
  expect(await ask(mine, lines({ 2: 'b' }))).toMatchObject([
    { file: { places: [[{ text: ['b'] }, { text: ['a'] }]] } },
  ]);
});
