import { parsePolicy } from '../../src/policy/parse.ts';
import prettier from 'prettier';
import { copyOf, pinOf } from '../../src/policy/extends/copy.ts';
import { newerCopy } from '../../src/policy/extends/read-source.ts';
import { sourceIn } from '../../src/policy/extends/source.ts';
import { Repo, tempDir } from '../support/repo.js';
import { compose } from '../team-rules/support.js';

const POLICY = '.github/governance.yml';
const SOURCE = { repository: 'my-org/policy', ref: 'v2', path: POLICY };
const EXTENDS = '# Ours\nextends: my-org/policy@v2\n';
const copy = (text) => copyOf(SOURCE, 'abc', text);

test.each([
  ['my-org/policy@release/2', { ref: 'release/2' }],
  ['“my-org/policy@v2”', {}],
  ['{ repository: my-org/policy, ref: 1.10, path: ./a.yml }', { ref: '1.10', path: 'a.yml' }],
  ["{ repository: 'git@example.invalid:a/b.git', ref: v2 }", { repository: 'git@example.invalid:a/b.git' }],
])('extends: %s', (typed, source) => expect(sourceIn(`extends: ${typed}`).value).toEqual({ ...SOURCE, ...source }));

test.each([
  ['my-org/policy', 'extends: my-org/policy@main'],
  ['', 'OWNER/REPO@REF'],
  ['[a/b@v1, a/c@v1]', 'OWNER/REPO@REF'],
  ['{ repository: a/b, branch: main }', '"ref"'],
  ['{ repository: a/b, ref: --all }', '@main'],
  ["{ repository: 'helper::thing', ref: main }", 'https, ssh, git or file'],
  ["{ repository: 'https://ana:word@example.invalid/a', ref: main }", 'Take that out'],
  ['{ repository: a/b, ref: main, path: ../a }', 'from the root'],
])('extends: %s is refused', (typed, fix) => {
  expect(compose(`# Ours\nextends: ${typed}\n`).problems).toMatchObject([
    { line: 2, fix: expect.stringContaining(fix) },
  ]);
});

test('lists add up, maps merge by key, and otherwise the own value wins', () => {
  const theirs = `
initiatives: plans
document: OURS.md
shared: docs/a, docs/b
agents: [one]
roles: { DBA: [ana], ops: [ben] }
governance: { approval: { agents: always, approvers: [ops] }, quorum: { min_agents: 2 } }
rules:
  direct-edit: warning
  kept: { severity: notice, require: { approval: lead } }
  softened: { forbid: { paths: a } }
  replaced: { severity: warning, forbid: { paths: a } }
  dropped: { require: { approval: nobody } }
`;
  const ours = `${EXTENDS}
initiatives: ideas
shared: ['!docs/b']
agents: two
roles: { dba: [cy], lead: [dee] }
governance: { approval: { approvers: [lead] } }
rules:
  softened: Warning
  replaced: { require: { approval: ops } }
  dropped: off
`;
  const { settings, teamRules, problems } = compose(ours, copy(theirs));
  expect(problems).toEqual([]);
  expect(settings).toEqual({
    initiatives: 'ideas',
    document: 'OURS.md',
    shared: ['docs/a', 'docs/b', '!docs/b'],
    agents: ['one', 'two'],
    roles: { dba: ['cy'], ops: ['ben'], lead: ['dee'] },
    governance: { approval: { agents: 'always', approvers: ['lead'] }, quorum: { min_agents: '2' } },
    rules: { 'direct-edit': 'warning', kept: 'notice', softened: 'Warning', replaced: 'error', dropped: 'off' },
  });
  expect(teamRules.map(({ id, severity, line }) => `${id} ${severity} ${line}`)).toEqual([
    'kept notice 2',
    'softened warning 2',
    'dropped off 2',
    'replaced error 11',
  ]);
});

test.each([
  [undefined, 'no pinned copy'],
  [copyOf({ ...SOURCE, ref: 'v1' }, 'abc', 'agents: [a]'), 'another policy'],
  [copy('agents: [a]').replace('[a]', '[b]'), 'was edited'],
  ['agents: [a]', 'was edited'],
  [copy('extends: a/b@c'), 'only one level'],
  [copy('- a'), 'is not a policy'],
  [copy('rules:\n  a: { forbid: { pahts: a } }'), 'In the extended policy, line 2: Unknown key'],
])('a copy that cannot be used is refused on the line of extends: %#', (text, message) => {
  expect(compose(EXTENDS, text).problems).toMatchObject([{ line: 2, message: expect.stringContaining(message) }]);
});

test('a formatter leaves the copy valid', async () => {
  const formatted = await prettier.format(copy("---\r\nrules: {a: {forbid: {paths: ['a',   'b']}}}  "), {
    parser: 'yaml',
  });
  expect(compose(EXTENDS, formatted)).toMatchObject({ problems: [], teamRules: [{ id: 'a' }] });
});

test('the globs of the other policy are known as such', () => {
  const { policy } = parsePolicy(`${EXTENDS}\nshared: c\n`, { copy: copyOf(SOURCE, 'abc', 'shared: a, b\n') });
  expect(policy).toMatchObject({ shared: ['a', 'b', 'c'], inheritedShared: ['a', 'b'] });
});

describe('fetching', () => {
  const origin = (text = 'agents: [a]\n') => Repo.with({ [POLICY]: text });
  function update({ dir }, current, more = {}) {
    const [, server, repository] = /^(.*)\/([^/]+\/[^/]+)$/.exec(dir);
    const source = { repository, ref: 'main', path: POLICY, ...more };
    return newerCopy(`extends: ${JSON.stringify(source)}`, current, { server: `file://${server}` }, []);
  }

  test('pins a branch, a tag or a commit', async () => {
    const repo = origin();
    const first = repo.git('rev-parse', 'HEAD');
    repo.git('tag', '--annotate', '--message', 'One', 'v1');
    repo.commit({ [POLICY]: 'agents: [b]\n' });
    expect(await update(repo)).toMatch(/\nagents: \[b\]\n$/);
    for (const ref of ['v1', first])
      expect(pinOf(await update(repo, undefined, { ref, repository: `file://${repo.dir}` })).commit).toBe(first);
  });

  test('gives a new copy only if the policy says something else, or the old one is spoiled', async () => {
    const repo = origin();
    const old = await update(repo);
    expect(await update(repo.commit({ other: '1\n' }), old.replaceAll('\n', '\r\n'))).toBeUndefined();
    expect(await update(repo, old.replace('[a]', '[z]'))).toContain('[a]');
    expect(await update(repo.commit({ [POLICY]: 'agents: [b]\n' }), old)).toContain('[b]');
  });

  test('gives no copy of what is out of reach or not valid', async () => {
    await expect(update({ dir: tempDir() })).rejects.toThrow('could not be fetched');
    await expect(update(origin(), undefined, { ref: 'gone' })).rejects.toThrow('could not be fetched');
    await expect(update(origin(), undefined, { path: '.github' })).rejects.toThrow('has no file .github');
    await expect(update(origin('a: [\n'))).rejects.toThrow('Line 1: The YAML does not parse');
    await expect(update(origin('rules: { a: { require: { approval: dba } } }\n'))).rejects.toThrow(
      'Unknown role "dba"',
    );
  });
});
