import fs from 'node:fs';
import { collisionsWith, findCollisions, whoIsChanging } from '../../src/collisions/commands/find.ts';
import { hotspotFix, hotspotMessage, hotspotsOf } from '../../src/collisions/describe.ts';
import { CLI, Repo, tempDir } from '../support/repo.js';
import { addWorktree, app, inside, lines, namesOf, pairsOf, withBranches } from './support.js';

const messagesOf = ({ notices }) => notices.map(({ message }) => message);

describe('the report', () => {
  test("says what to do, and shows each side's lines at their place in its own head", () => {
    const repo = withBranches({
      a: app({ 1: 'top\nline 1', 20: 'from a' }),
      b: app({ 20: 'from b' }),
      c: app({ 9: 'c' }),
    });
    repo
      .branch('old', app({ 28: 'old' }))
      .switch('main')
      .commit(app({ 5: 'x\ny\nz', 28: 'main' }));
    expect(repo.run(['collisions'])).toMatchObject({
      status: 0,
      stdout: `4 changes for main: 2 collide with each other and 1 must be updated from main first.

Merge in any order (1)
  c
Merge ahead of their rivals, in this order (1)
  a
Then update and merge, in this order (1)
  b
Update from main first (1)
  old

b must be updated after a
  src/app.ts:20  against a
    b  20 | from b
    a  21 | from a

In conflict with main
  old  src/app.ts
`,
    });
    expect(repo.run(['collisions', '--format', 'markdown']).stdout).toContain('| `b` | `a` | `src/app.ts:20` |');
  });

  test('lines are found under the name that each head has for the file', () => {
    const repo = withBranches({ a: app({ 3: 'a' }), b: { 'src/app.ts': null, 'lib/app.ts': lines({ 3: 'b' }) } });
    const [{ between, files }] = repo.json('collisions').collisions;
    expect([between, files[0].sides.map(({ path }) => path)]).toEqual([
      ['a', 'b'],
      ['src/app.ts', 'lib/app.ts'],
    ]);
    expect(files[0].places).toEqual([
      [
        { line: 3, count: 1, text: ['a'] },
        { line: 3, count: 1, text: ['b'] },
      ],
    ]);
  });

  test.each([
    [app({ 3: 'a' }), { 'src/app.ts': null }, 'b deletes it, and a edits it.'],
    [{ 'logo.png': '\0a' }, { 'logo.png': '\0b' }, 'b and a add it in different ways.'],
    [{ 'src/new.ts': 'a\n' }, { src: null, 'lib/app.ts': lines() }, 'b moves its folder, and a adds it.'],
  ])('a whole file gets its reason (%#)', (a, b, reason) =>
    expect(withBranches({ a, b }).run(['collisions']).stdout).toContain(reason),
  );

  test('a conflict in which git names no file names the folder', () => {
    const [one, two] = [lines({}, 'one'), lines({}, 'two')];
    const split = { old: null, 'a/one': one, 'b/two': two };
    const repo = withBranches({ split, adds: { 'old/three': '3\n' } }, { 'old/one': one, 'old/two': two });
    expect(repo.json('collisions').collisions).toMatchObject([{ paths: ['old'] }]);
    repo.git('merge', '--quiet', 'split');
    expect(repo.json('collisions').changes).toMatchObject([{ name: 'adds', conflictsWithBase: ['old'] }]);
  });

  test('a file that was committed with Windows line ends keeps them, though git would convert a new one', () => {
    const saved = (changes) => ({ 'a.bat': lines(changes).replaceAll('\n', '\r\n') });
    const repo = Repo.with(saved())
      .commit({ '.gitattributes': '* text=auto\n' })
      .branch('b', saved({ 3: 'b' }));
    addWorktree(repo, 'a').write(saved({ 20: 'a' }));
    expect(repo.json('collisions')).toMatchObject({ changes: [{}, {}], collisions: [] });
  });

  test('only lock files, changelogs and generated files are routine', () => {
    const all = (text) => ({ 'package-lock.json': text, 'CHANGELOG.md': text, 'gen/api.ts': text });
    const branches = {
      a: { ...all('a\n'), ...app({ 3: 'a' }) },
      b: all('b\n'),
      c: { ...all('b\n'), ...app({ 3: 'c' }) },
    };
    const { collisions } = withBranches(branches, { '.gitattributes': 'gen/** linguist-generated\n' }).json(
      'collisions',
    );
    const verdicts = collisions.map(({ between, routine, files }) => [
      between.toSorted().join(),
      routine,
      files[0].path,
    ]);
    expect(verdicts.sort()).toEqual([
      ['a,b', true, 'CHANGELOG.md'],
      ['a,c', false, 'src/app.ts'],
    ]);
  });

  test('each entry that must be renumbered gets a number that nobody has', () => {
    const adds = (name) => ({ [`db/${name}.sql`]: `${name}\n` });
    const repo = withBranches(
      { a: adds('003_a'), b: adds('003_b'), c: adds('004_c'), d: adds('002_d') },
      adds('001_x'),
    );
    const { stdout } = repo.commit(adds('002_y')).run(['collisions']);
    expect(stdout).toMatch(/002_d\.sql takes the number 002, which 002_y\.sql has on main\. Renumber it to 005\./);
    expect(stdout).toMatch(/db\/003_b\.sql.*\n.*a has the number 003 for 003_a\.sql\. Renumber it to 006\./);
  });

  test("users' text stays text", () => {
    const file = 'a `b` <i>\u001B[2J|.ts';
    const marker = '<<<<<<< x\n=======\n>>>>>>> y\n';
    const repo = withBranches({ '@a<b>': { [file]: `\u001B[31m\n\`\`\`\n${marker}` }, b: { [file]: '<!-- b -->\n' } });
    const [text, markdown] = ['text', 'markdown'].map((format) => repo.run(['collisions', '--format', format]).stdout);
    expect(text + markdown).not.toContain('\u001B');
    expect(text).toContain('| =======');
    expect(markdown.replace(/^(`{3,})\n[^]*?\n\1$|(`+).*?[^`]\2(?!`)/gm, '')).not.toMatch(/@a|<[ib]>|<!--/);
  });
});

describe('what counts as a change', () => {
  test('a worktree, its branch and its upstream are one, at the newest of them', () => {
    const repo = withBranches({ ahead: app({ 9: 'first' }), other: app({ 3: 'other' }), theirs: app({ 20: 't' }) });
    const mine = addWorktree(repo, 'mine').commit(app({ 3: 'pushed' }));
    repo
      .switch('ahead')
      .commit(app({ 9: 'first', 20: 'second' }))
      .switch('main');
    repo.addRemote();
    repo.git('branch', '--delete', '--force', 'theirs');
    repo.git('branch', '--force', 'ahead', 'ahead~');
    mine.write(app({ 3: 'amended' })).git('commit', '--quiet', '--all', '--amend', '--no-edit');
    mine.git('branch', '--set-upstream-to', 'origin/mine');
    mine.git('branch', '--move', 'renamed');
    const report = repo.json('collisions');
    expect([report.base, ...namesOf(report)]).toEqual(['origin/main', 'ahead', 'origin/theirs', 'other', 'renamed']);
    expect(pairsOf(report)).toEqual(['ahead+origin/theirs', 'other+renamed']);
  });

  test('old and landed branches are left out, unless they are named', () => {
    const repo = withBranches({
      merged: app({ 9: 'm' }),
      squashed: app({ 3: 's' }),
      kept: app({ 25: 'k' }),
      open: app({ 3: 'o' }),
    });
    repo
      .branch('rebased', app({ 15: 'r' }))
      .commit({ 'r.txt': 'r\n' }, 'Second')
      .switch('main');
    repo.branch('old').write({ 'old.txt': 'old\n' }).git('add', '--all');
    repo.spawn('git', ['commit', '--message=Old'], { env: { GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z' } });
    repo.switch('main').git('merge', '--no-ff', '--no-edit', 'merged');
    for (const name of ['squashed', 'kept']) {
      repo.git('merge', '--squash', name);
      repo.commit({}, `Squash ${name}`);
    }
    repo.git('cherry-pick', 'rebased~', 'rebased');
    repo.commit(app({ 3: 'later', 9: 'm', 15: 'later', 25: 'k' }));
    expect(namesOf(repo.json('collisions'))).toEqual(['open']);
    expect(repo.json('collisions', 'old', 'kept')).toMatchObject({ order: ['old'], landed: ['kept'] });
    expect(repo.json('collisions', 'old', 'squashed', 'rebased', 'open')).toMatchObject({
      order: ['old', 'open'],
      landed: ['squashed', 'rebased'],
    });
  });

  test('a squashed branch has landed even if the base has dropped one of its files, but not once it is reverted', () => {
    const repo = withBranches({ done: { ...app({ 3: 'done' }), notes: 'done\n' }, undone: app({ 20: 'undone' }) });
    for (const name of ['done', 'undone']) {
      repo.git('merge', '--squash', name);
      repo.commit({}, `Squash ${name}`);
    }
    repo.git('revert', '--no-edit', 'HEAD');
    repo.commit({ notes: null }).branch('next', { notes: 'next\n' });
    expect(namesOf(repo.json('collisions'))).toEqual(['next', 'undone']);
    expect(repo.json('collisions', 'done', 'next')).toMatchObject({ order: ['next'], landed: ['done'] });
    expect(repo.json('check', '--branches').findings).toEqual([]);
  });

  test('staged, unstaged, deleted and untracked files count, and each later edit is seen', () => {
    const repo = withBranches(
      { b: { ...app({ 3: 'b' }), staged: 'b\n', gone: 'b\n', 'new/é f': 'b\n', 'x.log': 'b\n' } },
      { gone: '0\n' },
    );
    const a = addWorktree(repo, 'a').write({ staged: 'a\n' });
    a.git('add', 'staged');
    a.write({ ...app({ 3: 'a' }), gone: null, 'new/é f': 'a\n', '.gitignore': '*.log\n', 'x.log': 'a\n' });
    expect(repo.json('collisions').collisions[0].paths).toEqual(['gone', 'new/é f', 'src/app.ts', 'staged']);
    a.write(app({ 9: 'a' }));
    expect(repo.json('collisions').collisions[0].paths).toEqual(['gone', 'new/é f', 'staged']);
  });
});

describe('bad input', () => {
  test('an unknown ref or base is an error', () => {
    const repo = withBranches({ a: app({ 3: 'a' }) });
    expect(repo.run(['collisions', 'a', 'nope'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"nope" is not a commit'),
    });
    expect(repo.run(['collisions', '--base', 'nope']).status).toBe(2);
  });

  test('a repository without commits has no changes', () =>
    expect(Repo.empty().write({ a: 'a\n' }).json('collisions')).toMatchObject({ changes: [], notices: [] }));

  test('what cannot be compared gets a notice, and the rest is compared', () => {
    const repo = withBranches({ a: app({ 3: 'a' }), side: app({ 20: 'side' }), broken: app({ 3: 'broken' }) });
    fs.rmSync(addWorktree(repo, 'missing').commit(app({ 3: 'm' })).dir, { recursive: true });
    for (const command of ['rebase', 'merge'])
      expect(
        addWorktree(repo, command)
          .commit(app({ 20: 'mine' }), command)
          .spawn('git', [command, 'side']).status,
      ).toBe(1);
    fs.truncateSync(
      addWorktree(repo, 'huge')
        .write({ ...app({ 4: 'h' }), dump: '' })
        .path('dump'),
      2 ** 31,
    );
    repo.git('branch', 'pages', repo.git('commit-tree', 'a^{tree}', '-m', 'Pages'));
    repo.commit(app({ 28: 'main' }));
    fs.rmSync(repo.path(`.git/objects/${repo.git('rev-parse', 'broken:src/app.ts').replace(/../, '$&/')}`));
    const report = repo.json('collisions');
    expect(pairsOf(report)).toEqual(['a+huge', 'a+missing', 'huge+missing', 'merge+side', 'rebase+side']);
    const causes = [
      /missing from/,
      /middle of a rebase/,
      /middle of a merge/,
      /10 MiB.*dump/,
      /pages has no commit in common/,
      /broken could not/,
    ];
    expect(causes.map((cause) => messagesOf(report).filter((message) => cause.test(message)).length)).toEqual(
      causes.map(() => 1),
    );
  });

  test('a shallow clone says how to get the rest, and has it after the fetch', () => {
    const origin = withBranches({ old: app({ 3: 'old' }) })
      .commit({ x: '1\n' })
      .commit({ x: '2\n' });
    origin
      .branch('a', app({ 3: 'a' }))
      .switch('main')
      .branch('b', app({ 3: 'b' }))
      .switch('main');
    const clone = new Repo();
    clone.git('clone', '--quiet', '--depth=2', '--no-single-branch', `file://${origin.dir}`, '.');
    clone.git('fetch', '--quiet', '--depth=1', 'origin', 'old');
    const report = clone.json('collisions');
    expect([pairsOf(report), report.notices[0].fix]).toEqual([['origin/a+origin/b'], 'Run: git fetch --unshallow']);
    clone.git('fetch', '--quiet', '--unshallow');
    expect(pairsOf(clone.json('collisions'))).toHaveLength(3);
  });

  test('nothing is changed, locked or left behind, and a lock of another git is no obstacle', () => {
    const repo = withBranches({ b: app({ 3: 'b' }) }, { same: 'same\n' });
    const a = addWorktree(repo, 'a').write({ ...app({ 3: 'a' }), new: 'new\n' });
    fs.utimesSync(a.path('same'), 1, 1);
    const temp = tempDir();
    const state = () =>
      fs
        .readdirSync(repo.path('.git'), { recursive: true })
        .filter((file) => !file.startsWith('governance'))
        .map((file) => [file, fs.statSync(repo.path(`.git/${file}`))])
        .map(([file, stats]) => [file, stats.size, file.startsWith('objects') || stats.ctimeMs]);
    const before = state();
    const run = () =>
      pairsOf(JSON.parse(repo.run(['collisions', '--format', 'json'], { env: { TMPDIR: temp } }).stdout));
    expect([run(), state(), fs.readdirSync(temp)]).toEqual([['a+b'], before, []]);
    fs.writeFileSync(`${a.git('rev-parse', '--absolute-git-dir')}/index.lock`, '');
    expect(run()).toEqual(['a+b']);
  });

  test('the cache keeps only the last few commits of the base', async () => {
    const repo = withBranches({ a: app({ 3: 'a' }) });
    for (let count = 0; count < 6; count++) await inside(repo.commit(), findCollisions, { refs: ['a'] });
    expect(fs.readdirSync(repo.path('.git/governance/cache/collisions'))).toHaveLength(4);
  });

  test('an agent commits all the while', async () => {
    const repo = withBranches({ b: app({ 3: 'b' }) });
    const a = addWorktree(repo, 'a').commit(app({ 3: 'a' }));
    const working = a.start('sh', [
      '-ec',
      'for n in $(seq 60); do echo $n >f$n; git add -A; git commit -qm $n; rm f$n; done',
    ]);
    for (let run = 0; run < 3; run++) {
      const { stdout } = await repo.start(process.execPath, [CLI, 'collisions', '--format', 'json']);
      expect(pairsOf(JSON.parse(stdout))).toEqual(['a+b']);
    }
    expect(await working).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('for other surfaces', () => {
  const three = () =>
    withBranches({ a: app({ 3: 'a' }), b: app({ 3: 'b' }), c: app({ 3: 'c', 20: 'c' }), d: app({ 20: 'd' }) });
  const pulls = (repo) =>
    ['a', 'b', 'c', 'd'].map((branch, at) => ({
      name: `#${at + 1}`,
      commit: repo.git('rev-parse', branch),
      started: at,
      approved: at === 2,
    }));

  test('a pull request is told its own rivals, and each of two names the same one to go first', async () => {
    const repo = three();
    const others = pulls(repo);
    const [first, second] = [
      await inside(repo, collisionsWith, { change: others[0], others }),
      await inside(repo, collisionsWith, { change: others[1], others }),
    ];
    expect([first.order, second.order]).toEqual([
      ['#3', '#1', '#2'],
      ['#3', '#1', '#2'],
    ]);
    const [hotspot, ...more] = hotspotsOf('#2', second.collisions);
    expect([hotspot.path, hotspot.line, more]).toEqual(['src/app.ts', 3, []]);
    expect(hotspotMessage(hotspot)).toBe('Git cannot merge both this change and #3 and #1.');
    expect(hotspotFix(hotspot, 'main')).toMatch(/^Let #3 and #1 land first/);
  });

  test("a branch that is being pushed is no rival of its own copies, and this worktree's files count", async () => {
    const repo = three();
    repo.addRemote();
    const change = { name: 'd', commit: repo.git('rev-parse', 'c') };
    expect(pairsOf(await inside(repo, collisionsWith, { change }))).toEqual(['a+d', 'b+d']);
    expect(pairsOf(await inside(repo.write(app({ 20: 'here' })), collisionsWith))).toEqual(['c+main', 'd+main']);
  });

  test('a deadline that has passed is a notice, and nothing is cached for it', async () => {
    const repo = three();
    const late = await inside(repo, findCollisions, { changes: pulls(repo), deadline: 1 });
    expect(messagesOf(late)).toEqual([expect.stringContaining('The time ran out')]);
    expect(pairsOf(await inside(repo, findCollisions, { changes: pulls(repo) }))).toHaveLength(4);
  });

  test('who else is changing a path', async () => {
    const repo = withBranches({ lower: app({ 3: 'l' }), docs: { 'docs/a.md': 'a\n' } });
    addWorktree(repo, 'dirty').write(app({ 20: 'd' }));
    const mine = addWorktree(repo, 'mine', 'lower').write(app({ 3: 'l', 9: 'm' }));
    addWorktree(repo, 'upper', 'lower').commit({ other: 'x\n' });
    const { changing } = await inside(mine, whoIsChanging, ['src/app.ts', 'docs', 'none']);
    expect([...changing.values()].map((others) => others.map(({ name }) => name))).toEqual([['dirty'], ['docs'], []]);
  });
});
