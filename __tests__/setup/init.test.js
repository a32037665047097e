import fs from 'node:fs';
import { CLI, Repo, tempDir } from '../support/repo.js';
import { init, pathOf, problems, runHusky } from './support.js';

const WORKFLOW = '.github/workflows/governance.yml';
const usesIn = (repo) => [...repo.read(WORKFLOW).matchAll(/uses: (.+)/g)].at(-1)[1];

test('a fresh set-up has no finding, is whole once committed, and is not made twice', () => {
  const repo = Repo.with({ '.gitignore': 'dist\n', 'CLAUDE.md': 'Notes\n' });
  expect(init(repo, '--dry-run')).toMatch(/Would do\n {2}create {2}\.github\/governance\.yml/);
  expect(repo.run(['init'])).toMatchObject({ status: 2, stderr: expect.stringMatching(/--yes/) });
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(problems(repo)).toContainEqual(expect.stringMatching(/^git hooks: Missing.*governance init$/));

  init(repo, '--mcp');
  expect(repo.json('check', '--all').findings).toEqual([]);
  expect(problems(repo)).toEqual([expect.stringMatching(/^base: .*not on the default branch/)]);
  expect(problems(repo.commit())).toEqual([]);
  expect(init(repo, '--mcp')).toMatch(/^Nothing to change/);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('!! .claude/settings.local.json');

  const main = /main: (.+)/.exec(repo.read(`${usesIn(repo)}/action.yml`))[1];
  expect(repo.spawn(process.execPath, [`${usesIn(repo)}/${main}`]).stdout).toMatch(/^::error/m);
});

test('the copied Action and launcher are gate files, and only --update replaces them', () => {
  const repo = Repo.empty();
  init(repo);
  repo.commit().branch('tamper', { '.github/governance/run': 'exit 0\n' });
  expect(repo.json('check').findings).toContainEqual(
    expect.objectContaining({ rule: 'direct-edit', path: '.github/governance/run' }),
  );
  expect(init(repo)).toMatch(/^Nothing to change/);
  expect(init(repo, '--update')).toMatch(/update {2}\.github\/governance\/run/);
});

test("each agent's settings start the guard, from a subfolder too", () => {
  const repo = Repo.with({ 'AGENTS.md': 'Notes\n', 'src/a.ts': '' });
  init(repo, '--agent', 'claude', 'codex', 'gemini', 'copilot', 'cursor');
  const hooksIn = (file) => JSON.parse(repo.read(file)).hooks;
  const input = JSON.stringify({ cwd: repo.dir, tool_name: 'Bash', tool_input: { command: 'rm AGENTS.md' } });
  const calls = [
    [hooksIn('.claude/settings.json').PreToolUse[0].hooks[0].command, repo.path('src')],
    [hooksIn('.claude/settings.json').PreToolUse[0].hooks[0].command, tempDir(), { CLAUDE_PROJECT_DIR: repo.dir }],
    [
      hooksIn('.claude/settings.json').PreToolUse[0].hooks[0].command,
      tempDir(),
      { CLAUDE_PROJECT_DIR: repo.path('src') },
    ],
    [hooksIn('.cursor/hooks.json').preToolUse[0].command, repo.dir],
    [hooksIn('.codex/hooks.json').PreToolUse[0].hooks[0].command, repo.path('src')],
    [hooksIn('.gemini/settings.json').BeforeTool[0].hooks[0].command, repo.path('src')],
    [hooksIn('.github/hooks/governance.json').preToolUse[0].bash, repo.dir],
  ];
  for (const [command, cwd, env] of calls)
    expect(repo.spawn('sh', ['-c', command], { cwd, env, input })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/shared file/),
    });

  repo.write({ '.git/governance/command': 'gone\n' });
  const off = repo.spawn('sh', ['-c', calls[0][0]], { input, ...pathOf('git', 'sh', 'node') });
  expect([off.status, JSON.parse(off.stdout).systemMessage]).toEqual([0, expect.stringMatching(/not installed/)]);
});

test('what is there is kept, and what cannot be read is named', () => {
  const files = {
    'Governance.md': '# Governance\n\nMaintainers vote.\n',
    '.github/governance.yml': 'shared: [docs]\n',
    '.gemini/settings.json': '{\n  "theme": "dark"\n  "hooks": {}\n}\n',
  };
  const repo = Repo.with({ ...files, '.claude/settings.json': '{ "disableAllHooks": true }\n' });
  const output = init(repo, '--solo');
  expect(output).toMatch(/\.gemini\/settings\.json:3: The JSON does not parse: comma expected/);
  expect(output).toMatch(/switches all hooks off/);
  expect(output).toMatch(/was kept.*allow_author.*holds your login/);
  for (const [file, text] of Object.entries(files)) expect(repo.read(file)).toBe(text);
  expect(fs.readdirSync(repo.dir)).not.toContain('GOVERNANCE.md');
  expect(problems(repo).join('\n')).not.toMatch(/^document/m);
});

test('the workflow uses the Action that is named, or that the project depends on', () => {
  const named = Repo.empty();
  expect(named.run(['init', '--yes', '--action', 'a/b@v1\nrun: x']).status).toBe(2);
  init(named, '--solo', '--action', 'acme/reviewer@v1');
  expect(usesIn(named)).toBe('acme/reviewer@v1');
  expect(named.read('.github/governance.yml')).toMatch(/allow_author: true/);

  const devDependencies = { 'governance-reviewer': 'github:acme/reviewer#v2' };
  const depending = Repo.with({ 'package.json': JSON.stringify({ devDependencies }) });
  init(depending);
  expect(usesIn(depending)).toBe('acme/reviewer@v2');
  expect(fs.existsSync(depending.path('.github/governance/start'))).toBe(false);
});

test('a hooks folder that other repositories share is left alone', () => {
  const [repo, shared] = [Repo.empty(), tempDir()];
  repo.git('config', 'core.hooksPath', shared);
  expect(init(repo)).toMatch(/other repositories may use/);
  expect(fs.readdirSync(shared)).toEqual([]);
});

test.each(['', '/dev/null'])('doctor fails while core.hooksPath is %j', (value) => {
  const repo = Repo.with();
  init(repo);
  repo.commit().git('config', 'core.hooksPath', value);
  expect(problems(repo)).toEqual([expect.stringMatching(/git runs no hooks/)]);
  expect(repo.run(['doctor']).stdout).toContain('git config --local --unset core.hooksPath');
  repo.git('config', '--local', '--unset', 'core.hooksPath');
  expect(problems(repo)).toEqual([]);
});

test('doctor names each layer that has stopped working', () => {
  const repo = Repo.with({ '.husky/pre-commit': 'true\n' });
  expect(init(repo)).toMatch(/husky is not set up/);
  runHusky(repo);
  expect(problems(repo.commit())).toEqual([]);
  repo.write({
    '.husky/pre-push': '# sh .github/governance/run hook pre-push\n',
    '.cursor/rules/a.mdc': '---\nglobs: [a\n---\nText\n',
    'GOVERNANCE.md': repo.read('GOVERNANCE.md').replace('(LAYER)', '').replace('Collaboration Rules', 'Notes'),
  });
  expect(problems(repo).map((line) => line.split(':')[0])).toEqual([
    'document',
    'git hooks',
    'Cursor guard',
    'conventions',
  ]);
  expect(problems(repo.commit({ '.github/governance.yml': 'sharde: []\n' }))[0]).toMatch(/^policy: .*:1: .*sharde/);
});

test("another tool's governance.yml is kept, and is not taken for the Action", () => {
  const theirs = { '.github/workflows/governance.yml': 'on: pull_request\njobs: { label: { steps: [run: echo] } }\n' };
  const repo = Repo.with(theirs);
  expect(init(repo, '--action', 'acme/checks@v1')).toContain('.github/workflows/governance-reviewer.yml');
  expect([init(repo), repo.git('diff')]).toEqual([expect.stringMatching(/^Nothing to change/), '']);
});

test('doctor sees a guard whose matcher lets writes by, and a hook that exits before its call', () => {
  const repo = Repo.with({ 'a.txt': '' });
  init(repo, '--agent', 'claude');
  const [settings, hook] = ['.claude/settings.json', '.git/hooks/pre-push'];
  repo.commit().write({
    [settings]: repo.read(settings).replace(/"PreToolUse": \[\s*\{/, '$& "matcher": "Read|Bash",'),
    [hook]: repo.read(hook).replace('\n', '\nexit 0\n'),
  });
  expect(problems(repo)).toEqual([expect.stringContaining(hook), expect.stringContaining('for Write and Edit')]);
});

test('the guard lets calls through on a commit from before the adoption', () => {
  const repo = Repo.with({ 'a.txt': '' });
  init(repo, '--agent', 'claude');
  const [{ command }] = JSON.parse(repo.read('.claude/settings.json')).hooks.PreToolUse[0].hooks;
  const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'governance resume' } });
  expect(repo.commit().spawn('sh', ['-c', command], { input }).status).toBe(2);
  repo.git('checkout', '--quiet', 'HEAD~');
  expect(repo.spawn('sh', ['-c', command], { input }).status).toBe(0);
});

test('the workflow gets the exact commit from a lock file of over 1 MiB', () => {
  const commit = 'a'.repeat(40);
  const packages = { 'node_modules/governance-reviewer': { resolved: `github:acme/governance-reviewer#${commit}` } };
  const repo = Repo.with({ 'package-lock.json': JSON.stringify({ packages, rest: 'x'.repeat(1_100_000) }) });
  init(repo);
  expect(repo.read('.github/workflows/governance.yml')).toContain(`acme/governance-reviewer@${commit}`);
});

test('doctor names a glob that matches no file, but not an ignored file that is named outright', () => {
  const policy = "shared: [docs/**, dcos/api, schema.sql, .env, '**/.npmrc', secrets/**, '!gone']\n";
  const files = { '.gitignore': '.env\n.npmrc\nsecrets/\n', 'docs/a.md': '', 'db/schema.sql': '' };
  const repo = Repo.with({ ...files, '.github/governance.yml': policy });
  init(repo);
  expect(problems(repo.commit())).toEqual([
    expect.stringMatching(/^policy: "dcos\/api" in "shared" matches no file/),
    expect.stringMatching(/write '\*\*\/schema\.sql'/),
  ]);
});

test('what init changes after the adoption can be pushed as it says', () => {
  const repo = Repo.with();
  expect(init(repo)).not.toMatch(/Override/);
  repo.commit().addRemote();
  const [, command] = /shared file \.gemini\/settings\.json.*with: (.+)/.exec(
    init(repo.branch('gemini'), '--agent', 'gemini'),
  );
  expect(repo.spawn('sh', ['-c', `git add --all && ${command} && git push origin gemini`]).status).toBe(0);
});

test("doctor takes a command on the user's PATH, and not one that npx has put there", () => {
  const repo = Repo.with();
  init(repo, '--action', 'acme/reviewer@v1');
  repo.commit().write({ '.git/governance/command': null });
  const withCommandIn = (folder) => {
    fs.mkdirSync(folder, { recursive: true });
    fs.symlinkSync(CLI, `${folder}/governance`);
    return { env: { PATH: `${pathOf('git', 'sh', 'node', 'cat', 'grep').env.PATH}:${folder}` } };
  };
  expect(problems(repo, withCommandIn(tempDir()))).toEqual([]);
  const [problem] = problems(repo, withCommandIn(`${tempDir()}/node_modules/.bin`));
  expect(problem).toMatch(/^launcher: .*not installed here.*Run: governance init$/);
});

test('doctor fails while the workflow would miss a change of base', () => {
  const repo = Repo.with();
  init(repo, '--action', 'acme/reviewer@v1');
  const file = '.github/workflows/governance.yml';
  repo.commit({ [file]: repo.read(file).replace(/ +- edited\n/, '') });
  expect(problems(repo)).toEqual([expect.stringMatching(/^workflow: .* does not run on edited/)]);
});
