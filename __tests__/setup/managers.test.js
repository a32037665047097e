// The hooks stay installed through each real hook manager, and the team's own go on running.
import fs from 'node:fs';
import { CLI, ROOT, Repo, tempDir } from '../support/repo.js';
import {
  PROVEN,
  REFUSED,
  THEIRS,
  adopt,
  expectBothRun,
  hasRun,
  json,
  describeWithTools,
  hookStates,
  init,
  pathOf,
  problems,
  push,
  script,
  tool,
  withDirectEdit,
} from './support.js';

/** A user's folder of hooks for all repositories. */
function globalHooks() {
  const folder = new Repo(tempDir());
  folder.write({ gitconfig: `[core]\nhooksPath = ${folder.dir}\n` });
  return { folder, env: { GIT_CONFIG_GLOBAL: folder.path('gitconfig') } };
}

const codeIn = (output) => /this shell code:\n\n([^]*?\n)\n/.exec(output)[1];

describe('husky', () => {
  const husky = (repo, folder) => repo.spawn(process.execPath, [`${ROOT}node_modules/husky/bin.js`, folder]);

  test.each([
    ['web/package.json', 'cd .. && husky web/.husky', 'web/.husky'],
    ['package.json', 'husky .config/husky && tsc', '.config/husky'],
  ])('that %s will set up with "%s" gets the hooks before its first install', (file, prepare, folder) => {
    const repo = Repo.with({ [file]: json({ scripts: { prepare } }), [`${folder}/pre-push`]: `${THEIRS}\n` });
    expect(adopt(repo)).toMatch(/husky is not set up/);
    husky(repo, folder);
    expect(expectBothRun(repo)).toMatch(/^refs\/heads\/work /);
    const linked = new Repo();
    repo.git('worktree', 'add', '--quiet', linked.dir, 'edit');
    expect(push(linked)).toMatchObject(REFUSED);
  });

  test("in an example project is not taken for the repository's own", () => {
    const repo = Repo.with({ 'examples/a/package.json': json({ scripts: { prepare: 'husky' } }) });
    adopt(repo);
    expect(hookStates(repo)).toEqual([expect.stringMatching(/^ok: .*\.git\/hooks/)]);
  });

  test('scripts work when they are checked out with Windows line ends', () => {
    const repo = Repo.with();
    husky(repo, '.husky');
    adopt(repo);
    withDirectEdit(repo).git('config', 'core.autocrlf', 'true');
    const linked = new Repo();
    repo.write({ '.husky/post-checkout': null, '.github': null }).git('checkout', '.');
    repo.git('worktree', 'add', '--quiet', '--detach', linked.dir);
    expect(linked.read('.husky/pre-push')).toContain('\r\n');
    expect([push(linked), hookStates(linked)]).toMatchObject([REFUSED, PROVEN]);
  });

  test('in a subfolder finds the package there, in a clone that never ran init', () => {
    const prepare = 'cd ../.. && husky apps/web/.husky';
    const manifest = json({ scripts: { prepare }, devDependencies: { 'governance-reviewer': '1' } });
    const repo = Repo.with({ 'apps/web/package.json': manifest, '.gitignore': 'node_modules\n' });
    expect(adopt(repo)).not.toMatch(/anybody who lacks/);
    husky(repo, 'apps/web/.husky');
    withDirectEdit(repo).write({ '.git/governance/command': null });
    const installed = repo.path('apps/web/node_modules/governance-reviewer/dist');
    fs.mkdirSync(installed, { recursive: true });
    fs.symlinkSync(CLI, `${installed}/governance.cjs`);
    expect(push(repo)).toMatchObject(REFUSED);
    expect(problems(repo).join()).not.toMatch(/launcher|git hooks/);
  });

  test("gets the hooks before its first install, though the user's own folder of hooks is in use", () => {
    const repo = Repo.with({ 'package.json': json({ scripts: { prepare: 'husky' } }) });
    repo.run(['init', '--yes', '--action', 'acme/reviewer@v1'], { env: globalHooks().env });
    husky(repo, '.husky');
    expect(push(withDirectEdit(repo))).toMatchObject(REFUSED);
  });

  test('that the project has dropped does not get the hooks', () => {
    const repo = Repo.with({ 'package.json': json({ 'simple-git-hooks': {} }) });
    husky(repo, '.husky');
    const [, command] = /still names husky's folder.*\n.*Run: (.+)/.exec(adopt(repo));
    repo.spawn('sh', ['-c', command]);
    expect([hookStates(repo), fs.readdirSync(repo.path('.husky'))]).toEqual([PROVEN, ['_']]);
  });

  test('scripts put Node.js on the PATH before the call, as programs with no terminal need', () => {
    const node = pathOf('node').env.PATH;
    const repo = Repo.with({ '.husky/pre-push': `# For editors\nexport PATH="${node}:$PATH"\n\n${THEIRS}\n` });
    husky(repo, '.husky');
    adopt(repo);
    expect(hookStates(withDirectEdit(repo))).toEqual(PROVEN);
    expect(push(repo, 'edit', pathOf('git', 'sh', 'cat', 'basename', 'dirname').env)).toMatchObject(REFUSED);
  });

  test('leaves a script in another language alone', () => {
    const program = '#!/usr/bin/env node\nconsole.log(1);\n';
    const repo = Repo.with({
      'package.json': json({ scripts: { prepare: 'husky install' } }),
      '.husky/pre-push': program,
    });
    expect([adopt(repo), repo.read('.husky/pre-push')]).toEqual([expect.stringMatching(/is no shell script/), program]);
  });

  test('that its user has switched off fails the trial', () => {
    const [repo, home] = [Repo.with(), new Repo().write({ '.config/husky/init.sh': 'export HUSKY=0\n' })];
    husky(repo, '.husky');
    adopt(repo);
    expect(hookStates(repo, { HOME: home.dir })[1]).toMatch(/^failing: A push would not reach this tool/);
  });
});

describeWithTools('simple-git-hooks', () => {
  const install = (repo) => expect(repo.spawn(tool('simple-git-hooks'), []).output).not.toMatch(/ERROR/);
  const hooks = { 'pre-commit': 'echo Theirs', 'pre-push': THEIRS };

  test.each([
    ['package.json', { 'simple-git-hooks': hooks }],
    ['.simple-git-hooks.json', hooks],
  ])('with settings in %s has the hooks at once, and after its next install', (file, settings) => {
    const repo = Repo.with({ 'package.json': '{}\n', [file]: json(settings) });
    install(repo);
    adopt(repo);
    expect(hookStates(repo)).toEqual(PROVEN);
    install(repo);
    expect(expectBothRun(repo)).toMatch(/^refs\/heads\/work /);
    repo.git('switch', '--quiet', '--detach', 'main~');
    const beforeAdoption = repo.spawn('git', ['commit', '--allow-empty', '-m', 'Old']);
    expect(beforeAdoption).toMatchObject({ status: 0, stderr: 'Theirs\n' });
  });

  test('goes on preserving a hook that its settings do not name', () => {
    const repo = Repo.with({ 'package.json': json({ 'simple-git-hooks': { preserveUnused: ['pre-push'] } }) });
    adopt(script(repo, '.git/hooks/pre-push', `#!/bin/sh\n${THEIRS}\n`));
    install(repo);
    expect(expectBothRun(repo)).toMatch(/^refs\/heads\/work /);
  });

  test('with settings in a program is left alone, and the printed entries work', () => {
    const program = (first = '', more = '') => `module.exports = { 'pre-push': ${first} '${THEIRS}', ${more} };\n`;
    const repo = Repo.with({ '.simple-git-hooks.cjs': program() });
    const output = adopt(repo);
    expect(repo.git('diff')).toBe('');
    repo.write({ '.simple-git-hooks.cjs': program(/with: (".+)/.exec(output)[1], /to it: (".+)/.exec(output)[1]) });
    install(repo);
    expect(expectBothRun(repo)).toMatch(/^refs\/heads\/work /);
  });
});

describeWithTools('lefthook', () => {
  function adopted(files) {
    const repo = Repo.with(files);
    const output = adopt(repo);
    expect(repo.spawn(tool('lefthook'), ['install']).status).toBe(0);
    return [repo, output];
  }
  const yaml = (option) =>
    `pre-push:\n  ${option}\n  commands:\n    theirs:\n      run: ${THEIRS}\n      use_stdin: true\n`;
  const theirs = { run: THEIRS, use_stdin: true };

  test.each([
    ['lefthook.yml', yaml("exclude: ['.github/**', '*.md']\n  skip: [merge, rebase]")],
    ['.config/lefthook.toml', `# Ours\n[pre-push.commands.theirs]\nrun = "${THEIRS}"\nuse_stdin = true\n`],
    ['.lefthook.json', json({ 'pre-push': { jobs: [theirs] } })],
  ])('runs the check from %s', (file, text) => {
    const [repo] = adopted({ [file]: text });
    expect(expectBothRun(repo)).toMatch(/^refs\/heads\/work /);
  });

  test('runs the check in a linked worktree, though it excludes every file', () => {
    const [repo] = adopted({ 'lefthook.yml': yaml("exclude: ['**']") });
    const linked = new Repo();
    withDirectEdit(repo).git('worktree', 'add', '--quiet', '--detach', linked.dir);
    expect([hookStates(linked), push(linked)]).toMatchObject([PROVEN, REFUSED]);
  });

  test('fails where an earlier job is skipped in linked worktrees alone, until it is updated', () => {
    const job = (hook) => ({
      commands: {
        governance: {
          files: 'echo .git/HEAD',
          run: `sh .github/governance/run hook ${hook} origin {files}`,
          use_stdin: true,
        },
      },
    });
    const earlier = json({ 'pre-commit': job('pre-commit'), 'pre-push': job('pre-push') });
    const [repo] = adopted({ 'lefthook.yml': yaml(''), '.github/governance/lefthook.yml': earlier });
    expect(hookStates(repo)[1]).toMatch(/^failing: In a new worktree: A push would not reach[^]*init --update$/);
    init(repo, '--update');
    expect(hookStates(repo)).toEqual(PROVEN);
  });

  test('with the jobs of version 0.1.0 is proven, and needs no scripts until it is updated', () => {
    const job = (hook) => ({
      commands: {
        governance: { files: 'echo .github/governance/run', run: `sh {files} hook ${hook} '{1}'`, use_stdin: true },
      },
    });
    const earlier = json({ 'pre-commit': job('pre-commit'), 'pre-push': job('pre-push') });
    const [repo] = adopted({ 'lefthook.yml': yaml(''), '.github/governance/lefthook.yml': earlier });
    const state = () => [hookStates(repo), fs.existsSync(repo.path('.lefthook'))];
    expect(state()).toEqual([PROVEN, false]);
    init(repo, '--update');
    expect(state()).toEqual([PROVEN, true]);
  });

  test('finds its scripts in the folder that extended settings name, and takes any remote', () => {
    const [repo] = adopted({ 'lefthook.yml': 'extends: [more.yml]\n', 'more.yml': 'source_dir: ./tools/hooks/\n' });
    expect([hookStates(withDirectEdit(repo)), fs.existsSync(repo.path('.lefthook'))]).toEqual([PROVEN, false]);
    const remote = `${tempDir()}/shop (old).git`;
    fs.renameSync(repo.git('remote', 'get-url', 'origin'), remote);
    repo.git('remote', 'set-url', 'origin', remote);
    expect(push(repo)).toMatchObject(REFUSED);
  });

  test("is not made to replace a plain hook of the team's", () => {
    const repo = Repo.with({ 'lefthook.yml': 'pre-commit: { jobs: [run: echo] }\n' });
    expect(adopt(script(repo, '.git/hooks/pre-push', `#!/bin/sh\n${THEIRS}\n`))).toMatch(/would then replace/);
    repo.spawn(tool('lefthook'), ['install']);
    expect([repo.git('diff'), repo.read('.git/hooks/pre-push')]).toEqual(['', expect.stringContaining(THEIRS)]);
  });

  test.each(['only: [{ ref: main }]', 'skip: [{ ref: wip/* }]', 'skip: true'])(
    'with "%s" on a whole hook fails',
    (option) => {
      const [repo, output] = adopted({ 'lefthook.yml': yaml(option) });
      expect(output).toMatch(/holds for the whole pre-push hook/);
      expect(hookStates(repo)).toEqual([expect.stringMatching(/^failing: In lefthook\.yml.*whole pre-push hook/)]);
    },
  );

  test.each([
    ['pre-push: { exclude_tags: [governance] }', /^failing: lefthook skips the pre-push job.*"exclude_tags"/],
    ['pre-push: { jobs: [{ name: governance, run: touch .git/theirs }] }', /^unknown: .*also named governance/],
    ['pre-push: { scripts: { governance: { use_stdin: false } } }', /^failing: .*pushed refs/],
    ['extends: [more.yml]', /^failing: In lefthook's merged settings/],
    ['pre-push: { setup: [run: touch .git/theirs] }', /^unknown: .*"setup"/],
  ])('with the local settings "%s" gets no tick', (local, state) => {
    const [repo] = adopted({ 'lefthook.yml': yaml(''), 'more.yml': 'pre-push: { only: [ref: main] }\n' });
    expect(hookStates(repo.write({ 'lefthook-local.yml': local }))).toEqual([expect.stringMatching(state)]);
    expect(hasRun(repo)).toBe(false);
  });

  test('with "setup" commands is proven on request', () => {
    const [repo] = adopted({ 'lefthook.yml': yaml('setup: [run: touch theirs]') });
    expect(hookStates(repo)).toEqual([expect.stringMatching(/^unknown: .*governance doctor --whole-hooks$/)]);
    expect(hookStates(repo, {}, '--whole-hooks')).toEqual(PROVEN);
  });
});

describeWithTools.each(['pre-commit', 'prek'])('the framework %s', (framework) => {
  const hook = { id: 'theirs', name: 'theirs', entry: 'touch .git/theirs', language: 'system', always_run: true };
  const settings = json({ repos: [{ repo: 'local', hooks: [{ ...hook, pass_filenames: false }] }] });
  const install = (repo) =>
    expect(repo.spawn(tool(framework), ['install', '-t', 'pre-commit', '-t', 'pre-push']).status).toBe(0);

  test.each([
    ['before', [install, adopt, install]],
    ['after', [adopt, install]],
  ])('installed %s init runs the check', (_when, steps) => {
    const repo = Repo.with({ '.pre-commit-config.yaml': settings });
    for (const step of steps) step(repo);
    // The framework starts the interpreter itself, and on Windows finds it only on the PATH.
    expect(repo.read('.git/hooks/pre-push.legacy')).toMatch(/^#!\/usr\/bin\/env sh\n/);
    expect(expectBothRun(repo)).toBe('');
  });

  test('that calls this tool from its own settings is proven on request', () => {
    const own = (stage) => ({
      ...hook,
      id: stage,
      entry: `sh .github/governance/run hook ${stage}`,
      pass_filenames: false,
      stages: [stage],
    });
    const entries = [own('pre-commit'), own('pre-push')].map((one) => `      - ${JSON.stringify(one)}\n`);
    const repo = Repo.with({ '.pre-commit-config.yaml': `repos:\n  - repo: local\n    hooks:\n${entries.join('')}` });
    install(repo);
    adopt(repo);
    expect(hookStates(withDirectEdit(repo)).join()).toMatch(/^unknown: .*--whole-hooks/);
    expect([hookStates(repo, {}, '--whole-hooks'), push(repo)]).toMatchObject([PROVEN, REFUSED]);
  });
});

describe('a plain hook', () => {
  const BY_NAME = `#!/bin/sh\ncase \${0##*/} in pre-push) ${THEIRS} ;; esac\n`;
  function linked(repo, target, name = 'pre-push') {
    fs.mkdirSync(repo.path('.git/hooks'), { recursive: true });
    fs.symlinkSync(target, repo.path(`.git/hooks/${name}`));
    return repo;
  }

  test('that is a link to a script that acts on its own name still runs', () => {
    const repo = linked(script(Repo.with(), 'scripts/hook', BY_NAME).commit(), '../../scripts/hook');
    adopt(repo);
    expect(expectBothRun(repo)).toMatch(/^refs\/heads\/work /);
    expect(repo.read('scripts/hook')).toBe(BY_NAME);
  });

  test('still finds the files beside it', () => {
    const repo = script(Repo.with(), '.git/hooks/run-all', '#!/bin/sh\nfor part in "$0".d/*; do sh "$part"; done\n');
    adopt(linked(repo.write({ '.git/hooks/pre-push.d/a': THEIRS }), 'run-all'));
    expect(expectBothRun(repo)).toMatch(/^refs\/heads\/work /);
  });

  test('that other hooks link to is left alone, and the printed line works', () => {
    const repo = linked(script(Repo.with(), '.git/hooks/pre-commit', BY_NAME), 'pre-commit', 'post-merge');
    const code = codeIn(adopt(repo));
    expect(repo.read('.git/hooks/pre-commit')).toBe(BY_NAME);
    repo.write({ '.git/hooks/pre-commit': BY_NAME.replace('\n', () => `\n${code}`) });
    expect(hookStates(repo)).toEqual(PROVEN);
  });

  test("in the user's folder for all repositories keeps its input, and runs no code of other clones", () => {
    const [repo, { folder, env }] = [Repo.with(), globalHooks()];
    script(folder, 'pre-push', `#!/bin/sh\n${THEIRS}\n`);
    const output = repo.run(['init', '--yes', '--action', 'acme/reviewer@v1'], { env }).stdout;
    withDirectEdit(repo).spawn('sh', ['-c', /Run: (printf .+)/.exec(output)[1]]);
    folder.write({ 'pre-push': `#!/bin/sh\n${codeIn(output)}${THEIRS}\n` });
    expect([hookStates(repo, env), push(repo, 'edit', env), hasRun(repo)]).toMatchObject([PROVEN, REFUSED, false]);
    expect(push(repo.switch('main').branch('work', { 'a.txt': 'a\n' }), 'work', env).status).toBe(0);
    expect(repo.read('.git/theirs')).toMatch(/^refs\/heads\/work /);

    const other = Repo.with({ '.github/governance/run': 'exit 1\n' });
    expect(other.spawn('git', ['commit', '--allow-empty', '-m', 'Work'], { env }).status).toBe(0);
  });

  test('that is a link into the committed folder calls this tool once, and passes over older branches', () => {
    const repo = Repo.with({ 'README.md': 'Run: git config core.hooksPath tools/hooks\n' });
    script(repo, 'tools/hooks/pre-commit', '#!/bin/sh\necho Theirs\n').commit();
    adopt(linked(repo, '../../tools/hooks/pre-commit', 'pre-commit'));
    expect(hookStates(withDirectEdit(repo))).toEqual(PROVEN);
    const commit = (where) =>
      where.write({ 'ROADMAP.md': '- Print\n' }).spawn('sh', ['-c', 'git add . && git commit -m Work']);
    expect(commit(repo).output.match(/direct-edit|Theirs/g)).toEqual(['direct-edit', 'Theirs']);
    const older = new Repo();
    repo.git('worktree', 'add', '--quiet', '--detach', older.dir, 'main~');
    expect(commit(older)).toMatchObject({ status: 0, stderr: 'Theirs\n' });
  });

  test('in a folder that the next install will point git at gets the call now', () => {
    const prepare = 'git config core.hooksPath tools/hooks';
    const repo = Repo.with({ 'package.json': json({ scripts: { prepare } }) });
    adopt(script(repo, 'tools/hooks/pre-push', `#!/bin/sh\n${THEIRS}\n`));
    repo.spawn('sh', ['-c', prepare]);
    expect(expectBothRun(repo)).toMatch(/^refs\/heads\/work /);
  });

  test.each([
    ['a launcher that does nothing', '.git/hooks/governance-run', () => 'exit 0\n', /^failing/],
    ['a command before the call', '.git/hooks/pre-push', (text) => text.replace('\n', `\n${THEIRS}\n`), /^unknown/],
    [
      'a call whose failure is ignored',
      '.git/hooks/pre-push',
      (text) => text.replace('|| exit', '|| true'),
      /^unknown/,
    ],
  ])('with %s gets no tick, and nothing of it is run', (_name, file, change, state) => {
    const repo = script(Repo.with(), '.git/hooks/pre-push', `#!/bin/sh\n${THEIRS}\n`);
    adopt(repo);
    expect(hookStates(repo.write({ [file]: change(repo.read(file)) })).at(-1)).toMatch(state);
    expect(hasRun(repo)).toBe(false);
  });
});

test.each(['.husky/_', '.githooks', '.git/hooks'])(
  'a clone that was moved with its hooks in %s is repaired',
  (folder) => {
    const before = Repo.with();
    if (folder === '.husky/_') before.spawn(process.execPath, [`${ROOT}node_modules/husky/bin.js`]);
    fs.mkdirSync(before.path(folder), { recursive: true });
    before.git('config', 'core.hooksPath', before.path(folder));
    adopt(before);
    withDirectEdit(before);
    const repo = new Repo(`${before.dir}-moved`);
    fs.renameSync(before.dir, repo.dir);
    expect(hookStates(repo)).toEqual([expect.stringMatching(/^failing: This clone was moved.*governance init$/)]);
    init(repo);
    expect([hookStates(repo), push(repo), repo.git('status', '--porcelain')]).toMatchObject([PROVEN, REFUSED, '']);
  },
);
