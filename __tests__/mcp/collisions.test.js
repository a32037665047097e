import { addWorktree, app, lines, withBranches } from '../collisions/support.js';
import { connect } from './client.js';

test('collisions gives the lines and the order, for all, one change or one path', async () => {
  const repo = withBranches(
    {
      a: app({ 3: 'a' }),
      x: { 'lib/x.ts': lines({ 1: 'x' }) },
      y: { 'lib/x.ts': lines({ 1: 'y' }) },
      old: { c: '1\n' },
    },
    { 'lib/x.ts': lines() },
  ).commit({ c: '2\n' });
  const mine = addWorktree(repo, 'mine').write(app({ 3: 'mine' }));
  const { call, refused } = await connect(repo);
  expect(await call('collisions')).toMatchObject({ total: 2, behind: [{ name: 'old', conflictsWithBase: ['c'] }] });
  expect(await call('collisions', { change: 'mine' })).toMatchObject({
    order: ['a', 'mine'],
    behind: [],
    collisions: [{ between: ['mine', 'a'], first: 'a', files: [{ places: [[{ text: ['mine'] }, { text: ['a'] }]] }] }],
  });
  expect(await call('collisions', { path: './lib/' })).toMatchObject({ total: 1, order: ['x', 'y'] });
  expect(await call('collisions', { path: 'lib', change: 'mine' })).toMatchObject({ total: 0 });
  expect(await refused('collisions', { change: 'mien' })).toMatch(/"mien"[^]*Give one of these:.*mine/);
  expect((await call('context', { paths: ['src'] })).paths[0].changing).toContainEqual({
    name: 'mine',
    worktree: mine.dir,
    files: ['src/app.ts'],
  });
});

test('many collisions come a page at a time', async () => {
  const repo = withBranches(Object.fromEntries([...'abcdef'].map((name) => [name, app({ 3: name })])));
  const { call } = await connect(repo);
  const first = await call('collisions');
  const second = await call('collisions', { offset: first.nextOffset });
  expect([first.total, first.collisions.length, second.nextOffset]).toEqual([15, 10, undefined]);
  expect(new Set([...first.collisions, ...second.collisions].map(({ between }) => between.join())).size).toBe(15);
});
