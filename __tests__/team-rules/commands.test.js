import { POLICY, ROADMAP, roadmap } from '../guard/support.js';
import { Repo, summary } from '../support/repo.js';

const COPY = '.github/governance/extends.yml';
const RULES = `rules:
  no-keys: { forbid: { added: '**/*.pem' }, fix: Use the vault. }
  tests: { when: { paths: 'src/**/*.ts' }, require: { paths: test } }
  titled: { require: { title: '^fix' } }
`;

test('pre-commit enforces "forbid", and pre-push "require" too', () => {
  const repo = Repo.with({ [POLICY]: RULES });
  repo.addRemote();
  repo.branch('work').write({ 'src/a.ts': '1\n', 'a.pem': '1\n' }).git('add', '--all');
  expect(repo.run(['hook', 'pre-commit'])).toMatchObject({
    status: 1,
    output: expect.stringContaining('Use the vault.'),
  });
  repo.git('rm', '--force', 'a.pem');
  expect(repo.run(['hook', 'pre-commit']).status).toBe(0);
  const input = `refs/heads/work ${repo.commit().git('rev-parse', 'HEAD')} refs/heads/work ${'0'.repeat(40)}\n`;
  expect(repo.run(['hook', 'pre-push', 'origin'], { input })).toMatchObject({
    status: 1,
    output: expect.stringContaining('needs to touch "test"'),
  });
});

test("a rule about the base knows the remote's default branch by its own name", () => {
  const repo = Repo.with({ [POLICY]: 'rules:\n  frozen: { when: { base: develop }, forbid: { paths: db } }\n' });
  repo.branch('develop').addRemote();
  repo.git('remote', 'set-head', 'origin', 'develop');
  const report = repo.branch('work', { 'db/a.sql': '1\n' }).json('check');
  expect([report.change.base, summary(report)]).toEqual(['origin/develop', ['frozen:error']]);
});

test('a command does not write what a rule forbids', () => {
  const repo = Repo.with({ [POLICY]: 'rules:\n  ours: { forbid: { branch: main, by: agent } }\n', [ROADMAP]: roadmap });
  const propose = (env) => repo.run(['new', 'idea', '--target', ROADMAP], { env });
  expect(propose({ GOVERNANCE_AGENT: 'a' })).toMatchObject({ status: 1, output: expect.stringContaining('(ours)') });
  expect(propose().status).toBe(0);
});

test("explain, SARIF and context know the base's rules, though the branch has dropped them", () => {
  const document = '---\nagents: { triage: { paths: [support] } }\n---\n';
  const repo = Repo.with({ [POLICY]: RULES, 'GOVERNANCE.md': document }).branch('work', {
    [POLICY]: '',
    'src/a.ts': '1\n',
  });
  expect(repo.run(['explain']).stdout).toMatch(/^no-keys +error +A change is refused if it adds/m);
  expect(repo.run(['explain', 'no-keys']).stdout).toContain('To fix it: Use the vault.');
  expect(repo.run(['explain', 'no-key']).stderr).toContain('The nearest is "no-keys"');
  const [{ tool }] = JSON.parse(repo.run(['check', '--format', 'sarif']).stdout).runs;
  expect(tool.driver.rules.find(({ id }) => id === 'tests').help.markdown).toContain('`src/**/*.ts`');
  expect(repo.json('context', 'src', 'a.pem').paths.map(({ rules }) => rules.map(({ id }) => id))).toEqual([
    ['tests', 'titled'],
    ['no-keys', 'titled'],
  ]);
  const { stdout } = repo.run(['context', 'src/b.ts'], { env: { GOVERNANCE_AGENT: 'triage' } });
  expect(stdout).toMatch(/gives triage only "support"[^]*Rule tests \(error\)[^]*Every change\n {2}Rule titled/);
});

test("a bad glob among an agent's paths is a finding", () => {
  const repo = Repo.with().branch('work', { 'GOVERNANCE.md': '---\nagents:\n  triage:\n    paths: [../a]\n---\n' });
  expect(repo.json('check').findings.filter(({ rule }) => rule === 'invalid-frontmatter')).toMatchObject([{ line: 4 }]);
});

test('doctor names the events that a rule needs and the workflow lacks', () => {
  const workflow = 'on: pull_request\njobs:\n  a:\n    steps:\n      - uses: acme/governance-reviewer@v1\n';
  const repo = Repo.with({
    [POLICY]: 'rules:\n  a: { forbid: { label: hold } }\n',
    '.github/workflows/a.yml': workflow,
  });
  expect(repo.run(['doctor']).output).toContain('a.yml does not run on edited, labeled and unlabeled');
});

test('a pinned copy is fetched, enforced, kept while its source is away, and repaired like the policy', () => {
  const source = Repo.with({ [POLICY]: RULES });
  const repo = Repo.with({
    [POLICY]: `extends: { repository: 'file://${source.dir}', ref: main }\nrules: { titled: off }\n`,
  });
  expect(repo.run(['doctor']).output).toContain('There is no pinned copy');
  repo.run(['init', '--yes', '--update', '--dry-run']);
  expect(repo.git('status', '--short')).toBe('');
  expect(repo.run(['init', '--yes', '--update']).status).toBe(0);
  const copy = repo.commit().read(COPY);
  expect(repo.run(['doctor']).output).toContain(`is pinned at ${source.git('rev-parse', '--short=7', 'HEAD')}`);
  source.write({ '.git': null });
  expect([repo.run(['init', '--yes', '--update']).status, repo.read(COPY)]).toEqual([2, copy]);
  expect(summary(repo.branch('work', { 'a.pem': '1\n' }).json('check'))).toEqual(['no-keys:error']);

  repo.switch('main').branch('edit', { [COPY]: copy.replace('pem', 'key') });
  expect(summary(repo.json('check'))).toContain('invalid-policy:error');
  repo.git('branch', '--force', 'main');
  expect(repo.branch('other', { 'a.ts': '1\n' }).run(['check']).status).toBe(2);
  expect(summary(repo.commit({ [COPY]: copy, 'a.pem': '1\n' }).json('check'))).toContain('no-keys:error');
});
