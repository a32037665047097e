import fc from 'fast-check';
import { parsePushedRefs } from '../../src/check/commands/hooks.ts';
import { init, pathOf, problems, runHusky, script } from '../setup/support.js';
import { ROOT, Repo } from '../support/repo.js';

const ROADMAP = 'docs/roadmap.md';
const git = (repo, ...args) => repo.spawn('git', args);
const fails = (result, pattern) => expect(result).toMatchObject({ status: 1, output: expect.stringMatching(pattern) });
const passes = (result) =>
  expect(result).toMatchObject({ status: 0, output: expect.not.stringMatching(/governance pre-/) });
const timesRun = ({ output }) => output.match(/^governance pre-/gm)?.length ?? 0;
const withoutLayer = (repo) => repo.read('GOVERNANCE.md').replace('Collaboration Rules (LAYER)', 'Notes');

/** A clone that has adopted the tool, on a new branch. `prepare` sets up what was there before. */
function adopted(prepare = () => undefined, ...initOptions) {
  const repo = Repo.empty(...initOptions).commit({ [ROADMAP]: '- Search\n' });
  prepare(repo);
  init(repo, '--action', 'acme/reviewer@v1');
  expect(init(repo)).toMatch(/^Nothing to change/);
  repo.commit().addRemote();
  return repo.branch('work');
}

const COPY_INPUT = 'cat > "$(git rev-parse --git-common-dir)/seen"\nexit 0\n';

describe.each([
  ['plain hooks', (repo) => script(repo, '.git/hooks/pre-push', `#!/bin/bash\n${COPY_INPUT}`)],
  ['husky', (repo) => runHusky(repo.write({ '.husky/pre-push': COPY_INPUT }))],
  [
    'a hook in another language',
    (repo) => {
      const seen = JSON.stringify(repo.path('.git/seen'));
      script(repo, '.git/hooks/pre-push', `#!/usr/bin/env perl\nopen(SEEN, '>', ${seen}); print SEEN <STDIN>;\n`);
    },
  ],
  [
    'a committed hooks folder',
    (repo) => {
      script(repo, '.githooks/pre-push', `#!/bin/sh\n${COPY_INPUT}`);
      repo.git('config', 'core.hooksPath', '.githooks');
    },
  ],
])('beside %s', (_name, prepare) => {
  test('theirs gets its input, and ours runs once, in a new worktree too', () => {
    const repo = adopted(prepare);
    const linked = new Repo();
    repo.git('worktree', 'add', '--quiet', '-b', 'linked', linked.dir);
    passes(git(linked.commit({ 'a.txt': 'a\n' }), 'push', 'origin', 'linked'));
    expect(repo.read('.git/seen')).toMatch(/^refs\/heads\/linked \w+ refs\/heads\/linked 0+\n$/);
    const commit = linked
      .write({ [ROADMAP]: '- Other\n' })
      .spawn('git', ['commit', '-am', 'Edit'], { cwd: linked.path('docs') });
    expect([commit.status, timesRun(commit)]).toEqual([0, 1]);
    const push = git(linked, 'push', 'origin', 'linked');
    fails(push, /direct-edit/);
    expect(timesRun(push)).toBe(1);
    expect(problems(linked)).toEqual([]);
  });
});

test('husky can be run again without undoing the set-up', () => {
  const repo = adopted(runHusky);
  runHusky(repo);
  expect(repo.git('status', '--porcelain')).toBe('');
  fails(git(repo.write({ 'GOVERNANCE.md': withoutLayer(repo) }), 'commit', '-am', 'Drop'), /missing-section/);
});

test("with husky, a branch from before the adoption keeps the team's hooks", () => {
  const repo = adopted((before) => runHusky(before.commit({ '.husky/pre-commit': 'echo Theirs\n' })));
  repo.git('switch', '--quiet', '--create', 'old', 'main~');
  expect(git(repo, 'commit', '--allow-empty', '-m', 'Old')).toMatchObject({
    status: 0,
    output: expect.stringContaining('Theirs'),
  });
});

describe('with no base', () => {
  test('a branch with a history of its own is committed to and pushed', () => {
    const repo = adopted();
    repo.git('switch', '--quiet', '--orphan', 'pages');
    repo.commit({ 'CLAUDE.md': 'Pages.\n' }).write({ 'a.html': '' }).git('add', '.');
    passes(git(repo, 'commit', '-m', 'Page'));
    passes(git(repo, 'push', 'origin', 'pages'));
    fails(git(repo, 'push', '--force', 'origin', 'pages:main'), /direct-edit/);
  });

  test('a clone of one branch goes on with ordinary work, and is told how to fetch the base', () => {
    const first = adopted();
    first.git('push', 'origin', 'work');
    const repo = new Repo();
    first.git(
      'clone',
      '--quiet',
      '--depth=1',
      '--branch=work',
      `file://${first.git('remote', 'get-url', 'origin')}`,
      repo.dir,
    );
    init(repo);
    repo.write({ 'a.txt': '' }).git('add', '.');
    passes(git(repo, 'commit', '-m', 'Work'));
    passes(git(repo, 'push'));
    fails(git(repo.commit({ [ROADMAP]: '- Other\n' }), 'push'), /no default branch[^]*git remote set-branches/);
  });
});

test("the package's own hook scripts run from where they are installed", () => {
  const repo = Repo.with({ [ROADMAP]: '- Search\n' });
  repo.addRemote();
  repo.branch('work').git('config', 'core.hooksPath', `${ROOT}hooks`);
  expect(timesRun(git(repo.write({ [ROADMAP]: '- Other\n' }), 'commit', '-am', 'Edit'))).toBe(1);
  fails(git(repo, 'push', 'origin', 'work'), /direct-edit/);
});

test('a client with no node on its PATH is told so', () => {
  const repo = adopted().write({ [ROADMAP]: '- Other\n' });
  fails(repo.spawn('git', ['commit', '-am', 'Edit'], pathOf('git', 'sh')), /node is not on the PATH/);
});

test('a policy that is broken on the base stops shared edits, and neither other work nor its repair', () => {
  const repo = adopted().commit({ '.github/governance.yml': 'sharde: []\n' });
  repo.git('push', '--no-verify', 'origin', 'work:main');
  repo.write({ 'a.txt': '' }).git('add', '.');
  for (const command of [
    ['commit', '-m', 'Work'],
    ['push', 'origin', 'work'],
  ])
    expect(git(repo, ...command)).toMatchObject({
      status: 0,
      output: expect.stringMatching(/warning +invalid-policy/),
    });
  fails(git(repo.write({ [ROADMAP]: '- Other\n' }), 'commit', '-am', 'Edit'), /policy on origin\/main is not valid/);
  expect(git(repo.write({ '.github/governance.yml': 'shared: []\n' }), 'commit', '-am', 'Repair').status).toBe(0);
});

describe('pre-commit', () => {
  test('judges what is being committed, and touches nothing', () => {
    const repo = adopted();
    const [sound, broken] = [repo.read('GOVERNANCE.md'), withoutLayer(repo)];
    repo.write({ 'GOVERNANCE.md': broken, 'a.txt': 'a\n' }).git('add', '.');
    fails(git(repo.write({ 'GOVERNANCE.md': sound }), 'commit', '-m', 'Staged'), /missing-section/);
    passes(git(repo, 'commit', '-m', 'One path', 'a.txt'));
    repo.git('reset', '--quiet');
    fails(git(repo.write({ 'GOVERNANCE.md': broken }), 'commit', '-am', 'All'), /missing-section/);
    repo.write({ 'a.txt': 'b\n' }).git('add', 'a.txt');
    passes(git(repo, 'commit', '-m', 'Only what is staged'));
    expect([repo.read('GOVERNANCE.md'), repo.git('stash', 'list')]).toEqual([broken, '']);
  });

  test("blames nothing that a merge brings from the base, and minds others' claims", () => {
    const repo = adopted().commit({ 'a.txt': 'a\n' });
    repo
      .switch('main')
      .commit({ [ROADMAP]: '- Other\n', 'src/held.ts': '' })
      .git('push', '--no-verify', 'origin', 'main');
    expect(repo.switch('work').run(['claim', 'src/', '--agent', 'builder']).status).toBe(0);
    repo.git('merge', '--no-commit', 'main');
    passes(git(repo, 'commit', '-m', 'Merge'));
    passes(git(repo, 'push', 'origin', 'work'));
    fails(git(repo.write({ 'src/held.ts': 'x' }), 'commit', '-am', 'Held'), /builder/);
    passes(repo.spawn('git', ['commit', '-am', 'Held'], { env: { GOVERNANCE_AGENT: 'builder' } }));
  });
});

describe('pre-push', () => {
  test.each(['sha1', 'sha256'])('takes each range from its input, under %s', (format) => {
    const repo = adopted(undefined, `--object-format=${format}`).commit({ 'a.txt': 'a\n' });
    repo.branch('bad', { [ROADMAP]: '- Other\n' }).git('tag', '-am', 'Tag', 'v1');
    const push = (...refs) => git(repo, 'push', 'origin', ...refs);
    fails(push('work', 'bad'), /pre-push: bad/);
    passes(push('work'));
    passes(push('work'));
    fails(push('bad:work'), /pre-push: work/);
    fails(push('v1'), /pre-push: v1/);
    fails(push('HEAD:main'), /pre-push: main/);
    repo.git('tag', 'blob', `HEAD:${ROADMAP}`);
    repo.git('notes', 'add', '-m', 'Note');
    passes(push('blob', 'refs/notes/commits', 'HEAD~1:refs/heads/earlier', ':work'));
  });

  test('judges a forced push over a commit that this clone lacks', () => {
    const repo = adopted();
    const other = new Repo();
    repo.git('clone', '--quiet', '--template=', repo.git('remote', 'get-url', 'origin'), other.dir);
    other.branch('work', { 'theirs.txt': '' }).git('push', 'origin', 'work');
    fails(git(repo.commit({ [ROADMAP]: '- Other\n' }), 'push', '--force', 'origin', 'work'), /direct-edit/);
  });

  test('lets an override through with a warning, and does not repeat it', () => {
    const repo = adopted().commit({ [ROADMAP]: '- Other\n' }, 'Fix\n\nGovernance-Override: a typo');
    expect(git(repo, 'push', 'origin', 'work')).toMatchObject({ status: 0, output: expect.stringMatching(/warning/) });
    passes(git(repo.commit({ 'a.txt': '' }), 'push', 'origin', 'work'));
  });

  test('does not judge again what the remote has, when a merge comes with it', () => {
    const repo = adopted().commit({ [ROADMAP]: '- Other\n' });
    repo.git('push', '--no-verify', 'origin', 'work');
    repo.switch('main').commit({ 'a.txt': '' }).git('push', 'origin', 'main');
    repo.switch('work').git('merge', '--no-edit', 'main');
    passes(git(repo, 'push', 'origin', 'work'));
    repo.switch('main').commit({ 'b.txt': '' }).switch('work').git('merge', '--no-commit', 'main');
    fails(git(repo.commit({ 'CLAUDE.md': 'Slipped in.\n' }), 'push', 'origin', 'work'), /CLAUDE.md/);
  });

  test('to a fork that is behind does not blame what has landed upstream', () => {
    const repo = adopted();
    repo.git('remote', 'add', 'fork', Repo.empty('--bare').dir);
    repo.git('push', 'fork', 'main');
    repo
      .switch('main')
      .commit({ [ROADMAP]: '- Other\n' })
      .git('push', '--no-verify', 'origin', 'main');
    passes(git(repo.branch('fix', { 'a.txt': '' }), 'push', 'fork', 'fix', 'main'));
  });

  test("reads the pre-commit framework's variables", () => {
    const repo = adopted().commit({ [ROADMAP]: '- Other\n' });
    const [from, to] = ['main', 'work'].map((name) => repo.git('rev-parse', name));
    const env = { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to, PRE_COMMIT_REMOTE_BRANCH: 'refs/heads/work' };
    fails(repo.run(['hook', 'pre-push'], { env }), /direct-edit/);
  });

  test('reads back any well-formed lines, among any others', () => {
    const id = fc
      .constantFrom(40, 64)
      .chain((size) => fc.constantFrom('0', 'a', '09').map((digit) => digit.repeat(size).slice(0, size)));
    const ref = fc.stringMatching(/^refs\/(heads|tags)\/[a-f0-9가-힣/.-]{1,45}$/);
    const line = fc.tuple(fc.constantFrom('HEAD', '(delete)', 'HEAD@{1 day ago}', 'a'.repeat(40)), id, ref, id);
    fc.assert(
      fc.property(fc.array(fc.oneof(line, fc.string())), fc.constantFrom('\n', '\r\n'), (lines, end) => {
        const expected = lines
          .filter((one) => Array.isArray(one) && /[^0]/.test(one[1]))
          .map(([localRef, localId, remoteRef, had]) => ({
            localRef,
            localId,
            remoteRef,
            remoteId: /[^0]/.test(had) ? had : undefined,
          }));
        expect(parsePushedRefs(lines.map((one) => [one].flat().join(' ') + end).join(''))).toEqual(expected);
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});
