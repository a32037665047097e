// A tick for the git hooks holds for linked worktrees too.
import fs from 'node:fs';
import { CLI, Repo, tempDir } from '../support/repo.js';
import { PROVEN, REFUSED, adopt, hookStates, push, runHusky, script, withDirectEdit } from './support.js';

function linkedTo(repo, ...settings) {
  const linked = new Repo();
  repo.git(...settings, 'worktree', 'add', '--quiet', '--detach', linked.dir);
  return linked;
}
const repair = (repo, state) => repo.spawn('sh', ['-c', /[Rr]un: (.+)/.exec(state)[1]]);

test.each(['.git/hooks', 'ignored/hooks'])('core.hooksPath as %s fails, and the printed command mends it', (folder) => {
  const repo = Repo.with({ '.gitignore': 'ignored\n' });
  repo.git('config', 'core.hooksPath', folder);
  adopt(repo);
  const states = hookStates(withDirectEdit(repo));
  expect(states).toEqual([expect.stringMatching(/^failing: In a new worktree: Git would run no hook/)]);
  repair(repo, states[0]);
  expect([hookStates(repo), push(linkedTo(repo))]).toMatchObject([PROVEN, REFUSED]);
});

test('hooks whose mode was lost on the way into a commit fail, and the printed command mends that', () => {
  const repo = Repo.with({ '.githooks/commit-msg': '#!/bin/sh\n' });
  repo.git('config', 'core.hooksPath', '.githooks');
  repo.git('config', 'core.fileMode', 'false');
  adopt(repo);
  const states = hookStates(withDirectEdit(repo));
  expect(states).toEqual([expect.stringMatching(/^failing: In a new worktree, git would pass over \.githooks/)]);
  repair(repo, states[0]);
  repo.git('commit', '--quiet', '--no-verify', '--message', 'Mend the modes');
  expect([hookStates(repo), push(linkedTo(repo))]).toMatchObject([PROVEN, REFUSED]);
});

test('a call that needs an ignored file fails', () => {
  const repo = Repo.with({ '.gitignore': 'tools\n', 'tools/governance': 'exec sh .github/governance/run "$@"\n' });
  adopt(script(repo, '.git/hooks/pre-push', '#!/bin/sh\nsh tools/governance hook pre-push "$@" || exit\n'));
  expect(hookStates(repo)).toEqual([expect.stringMatching(/^failing: In a new worktree: A push would not reach/)]);
});

test("a worktree that did not get husky's folder is named, and the printed command mends it", () => {
  const repo = Repo.with();
  runHusky(repo);
  linkedTo(repo);
  adopt(repo);
  const linked = linkedTo(withDirectEdit(repo), '-c', 'core.hooksPath=');
  const states = hookStates(repo);
  expect(states).toEqual([expect.stringMatching(/^failing: The worktree .* lacks \.husky\/_/)]);
  repair(repo, states[0]);
  expect([hookStates(repo), push(linked)]).toMatchObject([PROVEN, REFUSED]);
});

test("a post-checkout that cannot copy husky's folder fails, and the printed command mends it", () => {
  const repo = Repo.with({ '.husky/post-checkout': '#!/usr/bin/env node\n' });
  runHusky(repo);
  adopt(repo);
  const states = hookStates(withDirectEdit(repo));
  expect(states).toEqual([expect.stringMatching(/^failing: A new worktree would not get \.husky\/_/)]);
  repair(repo, states[0]);
  expect([hookStates(repo), push(linkedTo(repo))]).toMatchObject([PROVEN, REFUSED]);
});

test('the trial leaves nothing behind, and the index as it was', () => {
  const repo = Repo.with({ 'a.txt': 'a\n' });
  adopt(repo);
  repo.commit().write({ 'a.txt': 'b\n' }).git('add', 'a.txt');
  const state = () => [repo.git('status', '--porcelain'), repo.git('worktree', 'list'), repo.git('for-each-ref')];
  const before = state();
  expect([hookStates(repo), state()]).toEqual([PROVEN, before]);
  expect(fs.readdirSync(repo.path('.git/governance')).join()).not.toMatch(/trial/);
});

describe('a trial that is ended in the new worktree', () => {
  /** The hook that `doctor` tries sends it the signal, and waits for its end. */
  async function ended(signal) {
    const [repo, TMPDIR] = [Repo.with(), tempDir()];
    adopt(repo);
    const wait = `[ -d .git ] || { kill -${signal} $DOCTOR; while kill -0 $DOCTOR; do sleep 0.1; done; }`;
    const hook = repo.read('.git/hooks/pre-commit');
    script(repo, '.git/hooks/pre-commit', hook.replace('\n', `\n${wait}\n`));
    const command = ['-c', 'DOCTOR=$$ exec "$@"', 'sh', process.execPath, CLI, 'doctor', '--whole-hooks'];
    const { status } = await repo.start('sh', command, { env: { TMPDIR } });
    const left = () =>
      [TMPDIR, repo.path('.git/governance')]
        .flatMap((folder) => fs.readdirSync(folder))
        .filter((name) => /trial/.test(name));
    return { repo: script(repo, '.git/hooks/pre-commit', hook), TMPDIR, status, left };
  }

  test.each([
    ['INT', 130],
    ['TERM', 143],
  ])('by SIG%s leaves nothing behind', async (signal, code) => {
    const { status, left } = await ended(signal);
    expect([status, left()]).toEqual([code, []]);
  });

  test('by SIGKILL is removed by the next', async () => {
    const { repo, TMPDIR, left } = await ended('KILL');
    expect(left()).toHaveLength(2);
    expect([hookStates(repo, { TMPDIR }), left()]).toEqual([PROVEN, []]);
  });
});

test('the trial copies no large data, and nothing through a link that has replaced a folder', () => {
  const [repo, elsewhere] = [Repo.with({ 'data/a.txt': 'a\n' }), `${tempDir()}/data`];
  adopt(repo);
  fs.renameSync(repo.path('data'), elsewhere);
  fs.symlinkSync(elsewhere, repo.path('data'));
  fs.truncateSync(repo.write({ 'dump.bin': '' }).path('dump.bin'), 40 * 1024 * 1024);
  const call = '[ -d .git ] || [ ! -f dump.bin ] || exit 0';
  repo.write({ '.github/governance/run': `[ "$1" != hook ] || ${call}\n${repo.read('.github/governance/run')}` });
  expect([hookStates(repo), fs.readdirSync(elsewhere)]).toEqual([PROVEN, ['a.txt']]);
});

test('the trial stays in its own worktree, though the settings of this one name its place', () => {
  const repo = Repo.with({ '.gitignore': 'ignored\n' });
  repo.git('config', 'extensions.worktreeConfig', 'true');
  repo.git('config', '--worktree', 'core.worktree', repo.dir);
  adopt(repo.write({ 'ignored/governance': 'exec sh .github/governance/run "$@"\n' }));
  const call = 'sh ignored/governance hook pre-push "$@" || exit';
  script(repo, '.git/hooks/pre-push', `#!/bin/sh\ncd "$(git rev-parse --show-toplevel)"\n${call}\n`);
  expect(hookStates(repo, {}, '--whole-hooks')).toEqual([expect.stringMatching(/^failing: In a new worktree/)]);
});

test('a hook that prints megabytes before its call is tried to its end', () => {
  const repo = Repo.with();
  adopt(repo);
  const loud = `\nnode -e 'console.log("x".repeat(3e6))'\n`;
  script(repo, '.git/hooks/pre-commit', repo.read('.git/hooks/pre-commit').replace('\n', loud));
  expect(hookStates(repo, {}, '--whole-hooks')).toEqual(PROVEN);
});

test('with no temporary folder, the hooks are not tried, and the other lines stand', () => {
  const repo = Repo.with();
  adopt(repo);
  expect(hookStates(repo, { TMPDIR: repo.path('missing') })).toEqual([expect.stringMatching(/^unknown: .*TMPDIR/)]);
});

test('a branch with a history of its own gets its first commit and is pushed, though main has a file of that name', () => {
  const repo = Repo.with({ 'README.md': 'Code\n' });
  adopt(repo);
  repo.commit().addRemote();
  repo.git('switch', '--quiet', '--orphan', 'pages');
  repo.write({ 'README.md': 'Pages\n' }).git('add', 'README.md');
  expect(repo.spawn('git', ['commit', '--quiet', '--message', 'Pages'])).toMatchObject({ status: 0, output: '' });
  expect(push(repo, 'pages').status).toBe(0);
});
