// Proves each boundary of docs/architecture.md with a line that the linter refuses.
import fs from 'node:fs';
import path from 'node:path';
import { LAYERS } from '../../scripts/boundaries.js';
import { ROOT, Repo } from '../support/repo.js';

const REFUSED = [
  ['src/policy/a.ts', "import '../render/error.ts';", /one way/],
  ['src/policy/read-a.ts', "await import('../../rules/index.ts');", /one way/],
  ['src/check/a.ts', "export { rules } from '../../rules/index.ts';", /one way/],
  ['src/core/a.ts', "import type { Policy } from '../policy/policy.ts';", /one way/],
  ['src/core/a.ts', "type A = import('../policy/policy.ts').Policy;", /one way/],
  ['src/guard/commands/a.ts', "export * from '../../action/main.ts';", /one way/],
  ['src/unheard-of/a.ts', "import '../core/text.ts';", /no layer/],
  ['src/cli/a.ts', 'await import(name);', /fixed name/],
  ['src/policy/a.ts', "import 'node:fs';", /pure/],
  ['src/policy/a.ts', "await import('node:fs');", /pure/],
  ['src/policy/a.ts', "import 'fs';", /pure/],
  ['src/policy/a.ts', "import './read-policy.ts';", /pure/],
  ['rules/a/rule.ts', "import '../../src/git/git.ts';", /pure/],
  ['src/render/a.ts', "import '../coordination/store/store.ts';", /pure/],
  ['src/approvals/a.ts', 'new Date();', /pure/],
  ['src/approvals/a.ts', 'Date();', /pure/],
  ['src/approvals/a.ts', 'Date.now();', /pure/],
  ['src/approvals/a.ts', 'Math.random();', /pure/],
  ['src/approvals/a.ts', "import { randomUUID } from 'node:crypto';", /pure/],
  ['src/approvals/a.ts', 'process.env.HOME;', /pure/],
  ['src/approvals/a.ts', 'globalThis.process;', /pure/],
  ['src/approvals/a.ts', "require('node:fs');", /pure/],
  ['src/document/a.ts', "import 'remark';", /Only src\/markdown/],
  ['src/cli/a.ts', "await import('js-yaml');", /Only src\/markdown/],
  ['src/cli/a.ts', "import '@actions/core';", /Only src\/action/],
  ['src/coordination/commands/a.ts', "import 'kysely';", /Only src\/coordination\/store/],
];

const ALLOWED = [
  ['src/policy/read-a.ts', "import 'node:fs'; import '../git/git.ts';"],
  ['src/setup/commands/a.ts', 'new Date();'],
  ['src/render/a.ts', "import '../policy/policy.ts'; new Date(0);"],
];

const rungs = LAYERS.map((layer) => [layer].flat()[0]).filter((layer) => !layer.endsWith('.ts'));
const UPWARD = rungs.slice(1).map((above, index) => {
  const target = path.posix.relative(rungs[index], `${above}/b.ts`);
  return [`${rungs[index]}/read-a.ts`, `import './${target}';`, /one way/];
});

/** Lints with the project's own settings, less the rules that need a file on disk for its types. */
const SCRIPT = `
  import { ESLint } from 'eslint';
  import ts from 'typescript-eslint';
  const eslint = new ESLint({ overrideConfig: ts.configs.disableTypeChecked });
  const messages = [];
  for (const [filePath, code] of JSON.parse(process.argv[1])) {
    const [result] = await eslint.lintText(code, { filePath });
    messages.push(result.messages.filter(({ ruleId }) => /^(boundaries|no-restricted|null)/.test(ruleId)).map(({ message }) => message).join());
  }
  console.log(JSON.stringify(messages));
`;

test('the linter refuses each violation, and nothing that the layout allows', () => {
  const cases = [...REFUSED, ...UPWARD, ...ALLOWED];
  const { stdout } = new Repo(ROOT).spawn(process.execPath, [
    '--input-type=module',
    '-e',
    SCRIPT,
    JSON.stringify(cases),
  ]);
  const found = JSON.parse(stdout).map((message, index) => [...cases[index].slice(0, 2), message]);
  expect(found).toEqual(
    cases.map(([file, code, message]) => [file, code, message ? expect.stringMatching(message) : '']),
  );
});

test("the manual lists the linter's layers, in their order", () => {
  const page = fs.readFileSync(path.join(ROOT, 'docs/architecture.md'), 'utf8');
  const cells = page
    .split('## Folders')[1]
    .split("A file's name")[0]
    .match(/^\| `[^|]+/gm);
  expect(cells.flatMap((cell) => cell.match(/(?<=`)[\w/-]+(?=`)/g))).toEqual(
    LAYERS.flat().filter((layer) => !layer.endsWith('.ts')),
  );
});
