// The adopting change passes the repository's own formatter, linter and pre-commit's stock hooks.
import fs from 'node:fs';
import { AGENT_NAMES } from '../../src/agents/index.ts';
import { ROOT, Repo } from '../support/repo.js';
import { PROVEN, describeWithTools, hookStates, init, problems, runHusky, tool } from './support.js';

const node = (repo, program, ...args) => repo.spawn(process.execPath, [`${ROOT}node_modules/${program}`, ...args]);
const prettier = (repo, ...args) => node(repo, 'prettier/bin/prettier.cjs', '--log-level=warn', ...args, '.');
const adopt = (repo) => init(repo, '--mcp', '--agent', ...AGENT_NAMES);
const PASSED = { status: 0, output: '' };

const PROJECT = {
  'package.json': '{ "simple-git-hooks": { "pre-commit": "npm test" },\n"files": ["a"] }\n',
  '.claude/settings.json': '{\n"permissions": { "allow": ["Bash"] }, "enabledMcpjsonServers": ["a"] }\n',
  '.github/workflows/ci.yml': 'on:\n  push:\n',
  'lefthook.yml': 'pre-commit:\n  parallel: true\n',
};

test.each([
  {},
  { singleQuote: true, semi: false, printWidth: 120 },
  { useTabs: true, proseWrap: 'preserve' },
  { tabWidth: 4, printWidth: 100 },
  { proseWrap: 'always', printWidth: 100, bracketSpacing: false },
  { proseWrap: 'never' },
])('Prettier with %j has nothing to change', (options) => {
  const repo = Repo.with({ ...PROJECT, '.prettierrc': JSON.stringify(options, null, 1) });
  prettier(repo, '--write');
  adopt(repo.commit());
  expect(prettier(repo, '--check')).toMatchObject(PASSED);
  expect(init(repo, '--update')).toMatch(/^Nothing to change/);
});

test.each([
  ['.prettierrc', 'useTabs: true\ntabWidth: 4\nproseWrap: always\n'],
  ['.editorconfig', '[*]\nindent_size = 4\nmax_line_length = 120\n\n[*.py]\nmax_line_length = 60\n'],
  ['.editorconfig', '[*]\r\nindent_style = tab\r\n[*.{yml,yaml}]\r\nindent_style = space\r\nindent_size = 4\r\n'],
])('Prettier has nothing to change where only %s shows the style: %j', (file, text) => {
  const repo = Repo.with({ [file]: text, '.prettierignore': '.opencode\n' });
  adopt(repo);
  expect(prettier(repo, '--check')).toMatchObject(PASSED);
});

test('formatting it in another style afterwards breaks nothing', () => {
  const repo = Repo.with({ '.prettierrc': '{}\n' });
  runHusky(repo);
  adopt(repo);
  prettier(repo, '--write', '--prose-wrap=never', '--tab-width=8', '--single-quote', '--print-width=40');
  expect(repo.json('check', '--all').findings).toEqual([]);
  expect([problems(repo.commit()), hookStates(repo)]).toEqual([[], PROVEN]);
  expect(repo.spawn(process.execPath, ['.github/governance/start']).stdout).toMatch(/^::error.*github-token/m);
});

test.each([{}, { 'no-undef': 2, quotes: [2, 'double'], 'no-empty': 2 }])(
  'ESLint with %j finds nothing, and the copied Action runs in a project of ES modules',
  (rules) => {
    const repo = Repo.with({
      'package.json': '{ "type": "module" }\n',
      'eslint.config.js': `export default [${JSON.stringify({ rules })}];\n`,
    });
    adopt(repo);
    expect(node(repo, 'eslint/bin/eslint.js', '.')).toMatchObject(PASSED);
    expect(repo.spawn(process.execPath, ['.github/governance/start']).stdout).toMatch(/^::error.*github-token/m);
  },
);

test("ESLint with type information passes over the copied Action, and over OpenCode's plugin with the printed line", () => {
  const settings = (first = '{}') => `import ts from 'typescript-eslint';
    export default [${first}, { ignores: ['*.js'] }, ...ts.configs.recommendedTypeChecked,
      { languageOptions: { parserOptions: { projectService: true } } }];`;
  const repo = Repo.with({
    'package.json': '{ "type": "module" }\n',
    'tsconfig.json': '{ "compilerOptions": { "lib": ["es5"], "types": [] } }\n',
    'a.ts': 'export const a = 1;\n',
    'eslint.config.js': settings(),
  });
  const [, line] = /ESLint fails.*settings: (.+)/.exec(adopt(repo));
  fs.symlinkSync(`${ROOT}node_modules`, repo.path('node_modules'));
  expect(line).toBe('{ ignores: [".opencode/plugins/governance.js"] }');
  expect(node(repo.write({ 'eslint.config.js': settings(line) }), 'eslint/bin/eslint.js', '.')).toMatchObject(PASSED);
});

describeWithTools('with other real tools', () => {
  /** Hook managers name each staged file, which a spell checker then reads even if it is hidden. */
  function staged(repo) {
    repo.git('add', '--all');
    return repo.git('diff', '--cached', '--name-only').split('\n');
  }

  test('codespell and typos find nothing to correct', () => {
    const repo = Repo.with({ ...PROJECT, '_typos.toml': '[files]\nignore-hidden = false\n' });
    adopt(repo);
    const files = staged(repo);
    expect([
      repo.spawn(tool('codespell'), files),
      repo.spawn(tool('typos'), files),
      repo.spawn(tool('typos'), ['.github']),
    ]).toMatchObject([PASSED, PASSED, PASSED]);
  });

  test('cspell finds nothing once it has the printed words', () => {
    const repo = Repo.with({ 'lefthook.yml': '', 'cspell.json': '{}\n' });
    const [, words] = /cspell does not know.*: (\[.+)/.exec(adopt(repo));
    const files = staged(repo);
    repo.write({ 'cspell.json': `{ "words": ${words}, "ignorePaths": ["/lefthook.yml"] }\n` });
    expect(repo.spawn(tool('cspell'), ['--no-progress', '--no-summary', '--dot', ...files])).toMatchObject(PASSED);
  });

  test('Biome has nothing to change', () => {
    const repo = Repo.with({ ...PROJECT, 'biome.json': '{}\n' });
    repo.spawn(tool('biome'), ['check', '--write']);
    adopt(repo.commit());
    expect(repo.spawn(tool('biome'), ['check', '--error-on-warnings'])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^Checked/),
    });
  });

  test("pre-commit's stock hooks pass, and change nothing", () => {
    const local = (entry, types = ['text']) => ({
      id: entry,
      name: entry,
      entry: tool(entry),
      language: 'system',
      types,
    });
    const hooks = [
      ...['check-added-large-files', 'trailing-whitespace-fixer', 'end-of-file-fixer', 'mixed-line-ending'],
      ...['detect-private-key', 'fix-byte-order-marker', 'check-shebang-scripts-are-executable'],
    ].map((entry) => local(entry));
    hooks.push(local('check-yaml', ['yaml']), local('check-json', ['json']), local('check-toml', ['toml']));
    hooks.push(local('check-executables-have-shebangs', ['executable']));
    const repo = Repo.with({ '.pre-commit-config.yaml': `${JSON.stringify({ repos: [{ repo: 'local', hooks }] })}\n` });
    repo.spawn(tool('pre-commit'), ['install']);
    adopt(repo.branch('adopt'));
    repo.git('add', '--all');
    const commit = repo.spawn('git', ['commit', '--message', 'Adopt']);
    expect(commit).toMatchObject({ status: 0, output: expect.stringMatching(/check-added-large-files\.+Passed/) });
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

test('a copy of the Action is marked as generated, and is the only large thing', () => {
  const repo = Repo.with();
  adopt(repo);
  const large = repo
    .commit()
    .git('ls-files')
    .split('\n')
    .filter((file) => fs.statSync(repo.path(file)).size > 10_000);
  expect(large.length).toBeGreaterThan(0);
  expect(repo.git('check-attr', 'linguist-generated', ...large)).not.toMatch(/unspecified/);
});
