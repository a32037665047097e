// Programs that write the hooks anew on each install, and older versions of the hook managers.
import fs from 'node:fs';
import path from 'node:path';
import { Repo } from '../support/repo.js';
import {
  PROVEN,
  REFUSED,
  THEIRS,
  adopt,
  describeWithTools,
  expectBothRun,
  hookStates,
  init,
  json,
  oldTool,
  pathOf,
  push,
  script,
  withDirectEdit,
} from './support.js';

function linkedTo(repo) {
  const linked = new Repo();
  repo.git('worktree', 'add', '--quiet', '--detach', linked.dir);
  return linked;
}

describeWithTools.each([
  {
    name: 'husky',
    manifest: { devDependencies: { husky: '^4.3.8' }, husky: { hooks: { 'pre-push': THEIRS } } },
    install: () => [oldTool('husky/husky.js'), 'install'],
  },
  {
    name: 'yorkie',
    manifest: { devDependencies: { yorkie: '2' }, gitHooks: { 'pre-push': THEIRS } },
    install: () => ['--eval', `require('yorkie/src/install')(path.resolve('node_modules/yorkie'))`],
  },
])('$name, which writes into .git/hooks,', ({ name, manifest, install: args }) => {
  function project() {
    const repo = Repo.with({ 'package.json': json(manifest), '.gitignore': 'node_modules\n' });
    fs.symlinkSync(oldTool(''), repo.path('node_modules'));
    return repo;
  }
  const install = (repo) =>
    repo.spawn(process.execPath, args(), {
      env: { INIT_CWD: repo.dir, npm_config_user_agent: 'npm/10.0.0' },
    });

  test('keeps the call through its next install, in a linked worktree too', () => {
    const repo = project();
    install(repo);
    adopt(repo);
    install(repo);
    expectBothRun(repo);
    expect(push(linkedTo(repo))).toMatchObject(REFUSED);
  });

  test("is waited for, since it would not install the team's hook over this tool's", () => {
    const repo = project();
    expect(adopt(repo)).toContain(`npm rebuild ${name} && governance init`);
    expect(hookStates(repo)[0]).toMatch(/^failing: .* has not installed/);
    install(repo);
    init(repo);
    expectBothRun(repo);
  });

  test('has a call that was put into its own hook moved out of its reach', () => {
    const repo = project();
    install(repo);
    adopt(repo);
    const call = 'sh "${0%/*}/governance-run" hook pre-commit "$@" || exit';
    const theirs = repo.read('.git/hooks.original/pre-commit');
    repo.write({
      '.git/hooks.original/pre-commit': null,
      '.git/hooks/pre-commit': theirs.replace('\n', () => `\n${call}\n`),
    });
    expect(hookStates(repo)).toEqual([expect.stringMatching(/^failing: [^]*The next install will replace/)]);
    init(repo);
    install(repo);
    expect(hookStates(repo)).toEqual(PROVEN);
    expect(repo.read('.git/hooks.original/pre-commit')).not.toContain('governance-run');
  });
});

test.each([
  [{ devDependencies: { ghooks: '2' } }, 'The package ghooks'],
  [{ scripts: { prepare: 'cp hooks/* .git/hooks' } }, 'A script in package.json'],
  [{ scripts: { postinstall: 'pre-commit install -f' } }, 'A script in package.json'],
])('hooks that the next install of %j would replace get no tick', (manifest, writer) => {
  const repo = Repo.with({ 'package.json': json(manifest) });
  expect(adopt(repo)).toContain(`${writer} writes hooks in .git/hooks`);
  expect(hookStates(repo)).toEqual([expect.stringMatching(/^unknown: .* may remove .*after each install/)]);
});

test("Overcommit's hooks are left alone, and the printed settings are taken for the call", () => {
  const [hook, settings] = ['#!/usr/bin/env ruby\n# Overcommit\n', 'PreCommit:\n  RuboCop:\n    enabled: true\n'];
  const repo = Repo.with({ '.overcommit.yml': settings });
  for (const name of ['pre-commit', 'pre-push']) script(repo, `.git/hooks/${name}`, hook);
  const printed = [...adopt(repo).matchAll(/--sign pre-\w+\n\n([^]*?\n)\n/g)].map(([, code]) => code);
  expect([repo.read('.git/hooks/pre-push'), hookStates(repo).join()]).toEqual([hook, expect.stringMatching(/^fail/)]);
  repo.write({ '.overcommit.yml': settings + printed.join('') });
  expect(hookStates(repo)).toEqual(Array(2).fill(expect.stringMatching(/^unknown: .*--whole-hooks$/)));
});

describeWithTools('husky 8', () => {
  test('runs the check in a new worktree', () => {
    const repo = Repo.with();
    const husky = (...args) => repo.spawn(process.execPath, [oldTool('husky-8/lib/bin.js'), ...args]);
    husky('install');
    husky('add', '.husky/pre-push', THEIRS);
    adopt(repo);
    expectBothRun(repo);
    expect(push(linkedTo(repo))).toMatchObject(REFUSED);
  });
});

describeWithTools('lefthook 1.7', () => {
  const binary = () => oldTool(`lefthook-${process.platform}-${process.arch}/bin/lefthook`);
  const programs = ['git', 'sh', 'node', 'cat', 'uname', 'tr', 'sed'];
  function adopted() {
    const repo = Repo.with({ 'lefthook.yml': 'pre-push: {}\n', '.gitignore': 'node_modules\n' });
    adopt(repo);
    withDirectEdit(repo).spawn(binary(), ['install']);
    return repo;
  }
  const UNTRIED = expect.stringMatching(/^unknown: .*--whole-hooks$/);

  test('on the PATH runs the check, and is proven on request', () => {
    const [repo, env] = [adopted(), { PATH: pathOf(...programs).env.PATH + path.delimiter + path.dirname(binary()) }];
    expect(hookStates(repo, env)).toEqual([UNTRIED, UNTRIED]);
    expect([hookStates(repo, env, '--whole-hooks'), push(linkedTo(repo), 'edit', env)]).toMatchObject([
      PROVEN,
      REFUSED,
    ]);
  });

  test('that npx would download is no failure', () => {
    const states = hookStates(adopted(), pathOf(...programs, 'npx').env);
    expect(states).toEqual(Array(2).fill(expect.stringMatching(/^unknown: .*npx download.*--whole-hooks$/)));
  });

  test('that only this worktree has fails, since a new one would run no hook', () => {
    const [repo, { env }] = [adopted(), pathOf(...programs)];
    fs.symlinkSync(oldTool(''), repo.path('node_modules'));
    expect(hookStates(repo, env)).toEqual([expect.stringMatching(/^failing: In a new worktree: lefthook does not/)]);
    expect(push(linkedTo(repo), 'edit', env).status).toBe(0);
  });
});
