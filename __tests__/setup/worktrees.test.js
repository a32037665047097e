// A tick for the git hooks holds for linked worktrees too.
import fs from 'node:fs';
import { Repo } from '../support/repo.js';
import { PROVEN, REFUSED, adopt, hookStates, push, runHusky, script, withDirectEdit } from './support.js';

function linkedTo(repo, ...settings) {
  const linked = new Repo();
  repo.git(...settings, 'worktree', 'add', '--quiet', '--detach', linked.dir);
  return linked;
}
const repair = (repo, state) => repo.spawn('sh', ['-c', /Run: (.+)/.exec(state)[1]]);

test.each(['.git/hooks', 'ignored/hooks'])('core.hooksPath as %s fails, and the printed command mends it', (folder) => {
  const repo = Repo.with({ '.gitignore': 'ignored\n' });
  repo.git('config', 'core.hooksPath', folder);
  adopt(repo);
  const states = hookStates(withDirectEdit(repo));
  expect(states).toEqual([expect.stringMatching(/^failing: In a new worktree: Git would run no hook/)]);
  repair(repo, states[0]);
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

test('the trial leaves nothing behind, and the index as it was', () => {
  const repo = Repo.with({ 'a.txt': 'a\n' });
  adopt(repo);
  repo.commit().write({ 'a.txt': 'b\n' }).git('add', 'a.txt');
  const state = () => [repo.git('status', '--porcelain'), repo.git('worktree', 'list'), repo.git('for-each-ref')];
  const before = state();
  expect([hookStates(repo), state()]).toEqual([PROVEN, before]);
  expect(fs.readdirSync(repo.path('.git/governance')).join()).not.toMatch(/trial/);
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
