// This repository's own rules stop what they are meant to, and nothing else.
import { read } from '../support/manual.js';
import { Repo, summary } from '../support/repo.js';
import { POLICY } from '../support/samples.js';

const STORE = '__tests__/coordination/store-0.1.0.sql';
const manifest = (version, zod) => ({
  'package.json': `${JSON.stringify({ version, dependencies: { zod } }, null, 2)}\n`,
});
const start = () =>
  Repo.with({
    ...Object.fromEntries(['GOVERNANCE.md', POLICY].map((file) => [file, read(file)])),
    ...manifest('1.0.0', '^4.0.0'),
    [STORE]: 'old\n',
  });

test('the document and the policy pass', () => {
  expect(start().json('check', '--all')).toMatchObject({ findings: [], document: { adopted: true } });
});

const ordinary = { 'src/a.ts': 'a\n', '__tests__/a.test.js': 'a\n', 'docs/a.md': 'a\n', 'dist/a.cjs': 'a\n' };

test.each(
  [
    [ordinary, []],
    [{ 'src/a.ts': 'a\n'.repeat(2000) }, []],
    [{ 'dist/a.cjs': 'a\n' }, []],
    [{ '__tests__/coordination/store-0.2.0.sql': 'new\n' }, []],
    [{ '__tests__/a.test.js': "test.only('a');\n" }, ['every-test-runs:error']],
    [{ '__tests__/a.test.js': "jest.mock('a');\n" }, ['no-module-mocks:error']],
    [{ 'dist/a.cjs': '<<<<<<< HEAD\n' }, ['no-conflict-markers:error']],
    [manifest('1.0.0', '^5.0.0'), ['lock-file-in-step:error']],
    [manifest('1.1.0', '^4.0.0'), ['release-has-notes:error']],
    [{ [STORE]: 'new\n' }, ['released-stores-stay:notice']],
    [ordinary, ['commits-give-a-reason:warning'], 'Work'],
  ].map(([files, expected, message = 'Work\n\nThe reason.']) => ({ files, expected, message })),
)("an agent's change %# gets $expected", ({ files, expected, message }) => {
  expect(summary(start().branch('claude/work', files, message).json('check'))).toEqual(expected);
});
