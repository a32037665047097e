// The packed library in a project of its own, which has no other package.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT, Repo, summary } from '../support/repo.js';
import { adopted, documentText, home, planWith, proposalText } from '../support/samples.js';

const project = new Repo();
const page = fs.readFileSync(path.join(ROOT, 'docs/library.md'), 'utf8');

const PROGRAM = `
import { CannotRun, checkRepository, deriveStage, lintDocument } from 'governance-reviewer';
import type { CheckOptions, Finding, InitiativeReport, Report, Severity, Stage } from 'governance-reviewer';

export async function main(directory: string): Promise<unknown> {
  const options: CheckOptions = { base: 'main' };
  const report: Report = await checkRepository(directory, options);
  const severities: Severity[] = report.findings.map((finding: Finding) => finding.severity);
  const initiative: InitiativeReport = await deriveStage('docs/initiatives/carts', {});
  const stage: Stage = initiative.stage;
  // @ts-expect-error A stage is one of nine words.
  const wrong: Stage = 'done';
  const fix = await checkRepository(directory, { base: wrong }).catch((error) => error instanceof CannotRun && error.fix);
  return { report, severities, stage, fix, verdict: (await lintDocument('')).verdict };
}
`;

function evaluate(expression) {
  const script = `import * as library from 'governance-reviewer';
    console.log(JSON.stringify(await Promise.resolve(${expression}).catch(({ message }) => ({ message }))));`;
  const { stdout, stderr } = project.spawn(process.execPath, ['--input-type=module'], { input: script });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}
const call = (name, ...args) => evaluate(`library.${name}(...${JSON.stringify(args)})`);

beforeAll(() => {
  const packed = project.spawn('npm', ['pack', ROOT, '--ignore-scripts', '--offline', '--silent']);
  const installed = project.path('node_modules/governance-reviewer');
  fs.mkdirSync(installed, { recursive: true });
  expect(project.spawn('tar', ['-xzf', packed.stdout.trim(), '-C', installed, '--strip-components=1']).status).toBe(0);
});

test('a strict project compiles as ES module and as CommonJS, with the examples of the docs, and checks a repository', () => {
  const examples = [...page.matchAll(/^```js\n([^]*?)^```/gm)].map(([, code], index) => [`docs-${index}.mts`, code]);
  expect(examples).not.toHaveLength(0);
  const compilerOptions = { strict: true, module: 'node16', target: 'es2022', types: [], skipLibCheck: false };
  project.write({
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'program.mts': PROGRAM,
    'program.cts': PROGRAM,
    ...Object.fromEntries(examples),
  });
  const compiler = path.join(ROOT, 'node_modules/typescript/bin/tsc');
  expect(project.spawn(process.execPath, [compiler])).toMatchObject({ status: 0, output: '' });

  const repo = Repo.with(adopted()).branch('work', planWith('Coupons', 'Vouchers'));
  for (const file of ['program.mjs', 'program.cjs']) {
    const result = evaluate(`(await import('./${file}')).main(${JSON.stringify(repo.dir)})`);
    expect(result.report).toEqual(repo.json('check', '--base', 'main'));
    expect(summary(result.report)).toEqual(['direct-edit:error']);
    expect(result).toMatchObject({ stage: 'needs-research', verdict: 'pass', fix: expect.stringContaining('Fetch') });
  }
});

test('it exports no more than the docs show', () => {
  const names = evaluate('Object.keys(library.default)');
  expect(names.sort()).toEqual([
    'CannotRun',
    'checkRepository',
    'deriveStage',
    'findCollisions',
    'lintDocument',
    'nextWork',
    'replayPolicy',
    'reviewProposals',
  ]);
  for (const name of names) expect(page).toContain(name);
});

test('each function that reads a repository gives what its command prints', () => {
  const repo = Repo.with({ ...adopted(), [`${home('idea')}/proposal.md`]: proposalText(), 'a.txt': 'a\n' });
  repo.commit({ 'a.txt': 'b\n' }).branch('one', { 'a.txt': 'c\n' }).switch('main').branch('two', { 'a.txt': 'd\n' });
  repo.write({ 'draft.yml': 'rules: { frozen: { forbid: { paths: a.txt } } }\n' });

  const collisions = call('findCollisions', repo.dir, { refs: ['one', 'two'] });
  expect([collisions, collisions.collisions.length]).toEqual([repo.json('collisions', 'one', 'two'), 1]);
  const replay = call('replayPolicy', repo.dir, { last: 1, policy: 'draft.yml' });
  expect([replay, replay.stopped]).toEqual([repo.json('replay', '--last', '1', '--policy', 'draft.yml'), 1]);
  expect(call('replayPolicy', repo.dir, { last: -1 })).toEqual({ message: '"last" is -1.' });
  const review = call('reviewProposals', repo.dir);
  expect([review, review.proposals.length]).toEqual([repo.json('review'), 1]);
});

test('nextWork gives what next prints, and a claimed task to one agent only', () => {
  const repo = Repo.with({ ...adopted(), [`${home('idea')}/research/notes.md`]: 'People ask.\n' });
  expect({ version: 1, ...call('nextWork', repo.dir) }).toEqual(repo.json('next'));
  // The store needs the package's one dependency, which the packed project lacks.
  const script = `const { nextWork } = require(${JSON.stringify(path.join(ROOT, 'dist/index.cjs'))});
    const take = async (agent) => (await nextWork('.', { agent, claim: true })).next?.slug;
    take('one').then(async (first) => console.log(first, await take('two')));`;
  expect(repo.spawn(process.execPath, ['--eval', script]).output).toBe('idea undefined\n');
});

test('lintDocument runs the document rules, within the limits', () => {
  const report = call('lintDocument', documentText({ sharpen: '' }).replaceAll('\n', '\r\n'), 'RULES.md');
  expect(report.findings[0]).toMatchObject({ rule: 'missing-section', path: 'RULES.md' });
  expect(evaluate(`library.lintDocument('a'.repeat(2 ** 20 + 1))`).findings[0].message).toContain('1 MiB');
});

test('deriveStage agrees with status', () => {
  const cases = {
    [home('idea')]: { 'research/notes.md': 'People ask.\n' },
    [home('idea/child')]: { 'proposal.md': proposalText({ status: 'approved' }), 'plan.md': '- [x] Done\n' },
    [home('broken')]: { 'proposal.md': '---\nstatus: [\n---\n' },
    'docs/initiatives/.archive/old': { 'proposal.md': proposalText() },
    'openspec/changes/add-carts': { 'proposal.md': 'Carts.\n', 'tasks.md': '- [x] Store\n- [ ] Show\n' },
  };
  const repo = Repo.empty();
  for (const [directory, files] of Object.entries(cases)) new Repo(repo.path(directory)).write(files);
  const { initiatives } = repo.json('status');
  expect(new Set(initiatives.map(({ stage }) => stage)).size).toBe(5);
  expect(initiatives.map(({ path }) => call('deriveStage', path, cases[path]))).toEqual(initiatives);
});

test.each(['carts', '../carts', ''])('deriveStage refuses the directory "%s"', (directory) => {
  expect(call('deriveStage', directory, {}).message).toContain('is not the directory of an initiative');
});
