import fs from 'node:fs';
import { conventionIn, inScope } from '../../src/context/convention.ts';
import { parseConvention } from '../../src/context/parse.ts';
import { ROADMAP, adopted, proposal } from './support.js';

const [CLAUDE, CURSOR, COPILOT] = [
  '.claude/rules/a.md',
  '.cursor/rules/a.mdc',
  '.github/instructions/a.instructions.md',
];
const PATHS = ['a.ts', 'src/a.ts', 'src/ui/a.tsx', 'docs/a.md'];

test.each([
  [CLAUDE, 'paths:\n  - "src/**/*.{ts,tsx}" # code\n  - \'!src/ui\'', ['src/a.ts']],
  [CLAUDE, 'paths:\n- **/*.md\n- ./src/ui/', ['src/ui/a.tsx', 'docs/a.md']],
  [CLAUDE, 'globs: [*.md, src/*]', ['src/a.ts', 'docs/a.md']],
  [CLAUDE, 'Paths: src\\ui\\**', ['src/ui/a.tsx']],
  [CURSOR, 'description: Note: free text\nglobs: *.tsx,docs/**\nalwaysApply: false', ['src/ui/a.tsx', 'docs/a.md']],
  [CLAUDE, 'paths: "**/*.{js,{ts,tsx}}"', ['a.ts', 'src/a.ts', 'src/ui/a.tsx']],
  [CLAUDE, 'paths: [src/**/*.{tsx, js}, docs/**] # both', ['src/ui/a.tsx', 'docs/a.md']],
  [CLAUDE, 'paths: {*.md,src/*.ts}', ['src/a.ts', 'docs/a.md']],
  [CLAUDE, 'paths: "**/a.[!m]?, **/*.@(md|txt)"', ['a.ts', 'src/a.ts', 'docs/a.md']],
  [`src/${CURSOR}`, 'globs: *.ts,ui/**', ['src/a.ts', 'src/ui/a.tsx']],
  [`src/${CURSOR}`, 'globs: src/ui/**', ['src/ui/a.tsx']],
  [`src/${CURSOR}`, 'alwaysApply: true', ['src/a.ts', 'src/ui/a.tsx']],
  ['src/ui/AGENTS.md', 'title: Hooks', ['src/ui/a.tsx']],
  [
    '.kiro/steering/a.md',
    'inclusion: fileMatch\nfileMatchPattern: ["*.tsx", "docs/**"]',
    ['src/ui/a.tsx', 'docs/a.md'],
  ],
  [COPILOT, 'applyTo: "*.ts, **/*.md"', ['a.ts', 'docs/a.md']],
])('%s with %j applies to %j', (file, yaml, paths) => {
  const { globs } = conventionIn(file, parseConvention(`---\n${yaml}\n---\nText\n`));
  expect(PATHS.filter((path) => inScope(globs, path))).toEqual(paths);
});

test('a Kiro steering file that is loaded only on request is left out', () => {
  expect(conventionIn('.kiro/steering/a.md', parseConvention('---\ninclusion: manual\n---\nText\n'))).toBeUndefined();
});

test('brackets in the name of a folder are no pattern', () => {
  const scopeOf = (file, yaml) => conventionIn(file, parseConvention(`---\n${yaml}\n---\nText\n`)).globs;
  const page = 'app/(shop)/[id]/page.tsx';
  expect(inScope(scopeOf(CLAUDE, 'paths: app/(shop)/[id]/*.tsx'), page)).toBe(true);
  expect(inScope(scopeOf('app/(shop)/[id]/AGENTS.md', ''), page)).toBe(true);
  expect(inScope(scopeOf(`app/(shop)/${CLAUDE}`, 'paths: "*.tsx"'), page)).toBe(true);
});

test.each(['{a,b}'.repeat(40), `${'*?'.repeat(40)}x`])('a glob that would take too long is refused: %#', (glob) => {
  expect(() => parseConvention(`---\npaths: "${glob}"\n---\nText\n`)).toThrow(/limit|too many/);
});

test('context lists the instructions of each folder above a path, once', () => {
  const repo = adopted({
    'web/AGENTS.md': 'Use hooks.\n',
    'web/.cursor/rules/a.mdc': '---\nglobs: *.ts\n---\nUse tabs.\n',
    'api/AGENTS.md': 'Use Go.\n',
  });
  fs.symlinkSync('AGENTS.md', repo.path('web/CLAUDE.md'));
  expect(repo.write({ 'web/ui/GEMINI.md': 'Be brief.\n' }).json('context', 'web/ui/a.ts', 'a.ts')).toMatchObject({
    paths: [{ conventions: ['web/.cursor/rules/a.mdc', 'web/AGENTS.md', 'web/ui/GEMINI.md'] }, { conventions: [] }],
    unreadable: [],
  });
});

test('context gives conventions, proposals and the stage, and names a file that it cannot read', () => {
  const repo = adopted({
    [CLAUDE]: '\uFEFF---\r\npaths: docs/**\r\n---\r\nWrite plainly.\r\n',
    '.claude/rules/all.md': 'Be brief.\n',
    '.claude/rules/bad.md': '---\npaths: [docs\n---\nLost.\n',
    [CURSOR]: '---\ndescription: On request\nglobs:\n---\nAsk first.\n',
    ...proposal('a'),
  });
  expect(repo.json('context', '-C', 'docs', 'roadmap.md', 'initiatives/a', '../src/new.ts')).toMatchObject({
    paths: [
      { path: ROADMAP, shared: true, conventions: [CLAUDE], proposals: [{ slug: 'a', namesFile: true }] },
      { initiative: { slug: 'a', stage: 'needs-review' } },
      { path: 'src/new.ts', shared: false, conventions: [], initiative: null, proposals: [] },
    ],
    conventions: [{ file: CLAUDE, text: 'Write plainly.' }],
    everywhere: ['.claude/rules/all.md'],
    unreadable: [{ path: '.claude/rules/bad.md', line: 2 }],
  });
  expect(repo.run(['context', '../x'])).toMatchObject({ status: 2, stderr: expect.stringMatching(/outside/) });
});

test("context names a file's sections without its path", () => {
  const repo = adopted(proposal('a', { target: `${ROADMAP}#Now\n  - ${ROADMAP}#Later` }));
  expect(repo.run(['context', ROADMAP]).stdout).toContain('Open proposal a (pending) targets "Now" and "Later": ');
});
