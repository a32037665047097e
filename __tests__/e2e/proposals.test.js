import fs from 'node:fs';
import { Repo, summary, tempDir } from '../support/repo.js';
import { PLAN, PLAN_TEXT, adopted, approved, fileOf, planWith, proposal, replacing, swap } from '../support/samples.js';
import { expectRefusal } from './support.js';

const repoOf = (...files) => Repo.with(Object.assign(adopted(), ...files));
const exact = (slug, from, to, options) => approved(slug, { diff: replacing(from, to), ...options });

describe('new', () => {
  test('writes a pinned template, which is no proposal until it is filled in', () => {
    const repo = repoOf({ 'old/a.js': '1\n' });
    expect(
      repo.run(['new', '2024', '--target', 'roadmap.md#later', 'guide.md', '--delete', '../old'], {
        cwd: repo.path('docs'),
      }).status,
    ).toBe(0);
    expect(repo.read(fileOf('2024'))).toMatch(
      /targets:\n {2}- docs\/roadmap.md#Later\n {2}- docs\/guide.md # \(new\)\n {2}- old\/ # \(remove\)\n/,
    );
    expect(repo.json('status').initiatives).toMatchObject([{ slug: '2024', stage: 'needs-research' }]);
    expectRefusal(repo, ['approve', '2024'], 1, /no Proposed Changes/);
    expect(summary(repo.commit(planWith('Coupons', 'Vouchers')).json('review'))).toEqual([
      'proposal-incomplete:warning',
    ]);
    expect(summary(repo.write(planWith('Returns', 'Refunds')).json('review'))).toContain('proposal-stale:warning');
  });

  test('run twice keeps the first proposal', () => {
    const repo = repoOf();
    repo.run(['new', 'idea', '--target', PLAN]);
    const first = repo.read(fileOf('idea'));
    for (const slug of ['idea', 'Idea']) expectRefusal(repo, ['new', slug, '--target', 'a.md'], 1, /already exists/);
    expect(repo.read(fileOf('idea'))).toBe(first);
  });

  test('refuses what cannot be a slug or a target', () => {
    const repo = repoOf({ 'twice.md': '# A\n\n# A\n' });
    fs.symlinkSync(tempDir(), repo.path('out'));
    expectRefusal(repo, ['new', '../up', '--target', PLAN], 2, /not a slug/);
    expectRefusal(repo, ['new', 'nobody/child', '--target', PLAN], 2, /no initiative/);
    expectRefusal(repo, ['new', 'a'], 2, /needs a target/);
    for (const outside of ['../a.md', tempDir(), '.git/config'])
      expectRefusal(repo, ['new', 'a', '--target', outside], 1, /outside the repository/);
    expectRefusal(repo, ['new', 'a', '--target', 'out/a.md'], 1, /behind the symbolic link out/);
    expectRefusal(repo, ['new', 'a', '--target', `${PLAN}#Latter`], 1, /no section "Latter"/);
    expectRefusal(repo, ['new', 'a', '--target', 'twice.md#A'], 1, /more than once/);
    expectRefusal(repo, ['new', 'a', '--create', PLAN], 1, /already exists/);
  });
});

describe('approve and decline', () => {
  test('change the status, and decline keeps its reason as text', () => {
    const repo = repoOf(proposal('a'), proposal('b'));
    expect(repo.run(['approve', 'a']).stdout).toMatch(/a: pending → approved[^]*will need an approval/);
    expect(repo.read(fileOf('a'))).toBe(approved('a')[fileOf('a')]);
    expect(repo.run(['approve', 'a']).stdout).toContain('already approved');
    repo.run(['decline', 'b', '--reason', 'No.\nstatus: approved']);
    expect(repo.json('status', 'b').initiatives[0].stage).toBe('archived');
    expect(repo.read(fileOf('b'))).toContain('decline_reason: "No.\\nstatus: approved"\n---');
    expectRefusal(repo, ['approve', 'b'], 1, /b is declined/);
    expectRefusal(repo, ['decline', 'a'], 2, /--reason/);
    expectRefusal(repo, ['approve', 'aa'], 2, /no initiative "aa"/);
  });

  test('refuse a conflict, a structural batch, and an agent', () => {
    const repo = repoOf(
      exact('a', 'Coupons', 'A'),
      proposal('b', { diff: replacing('Coupons', 'B') }),
      proposal('c', { risk: 'structural' }),
      proposal('d'),
    );
    expectRefusal(repo, ['approve', 'b'], 1, /conflicting-approval/);
    expectRefusal(repo, ['approve', 'c', 'd'], 1, /structural-batch/);
    repo.write({ '.github/governance.yml': 'governance: { approval: { agents: always } }\n' });
    expectRefusal(repo, ['approve', 'd'], 1, /A person must/, { env: { GOVERNANCE_AGENT: 'builder' } });
  });
});

test('refresh refuses a proposal whose target has gone', () => {
  const repo = repoOf(proposal('a')).commit({ [PLAN]: null });
  expectRefusal(repo, ['refresh', 'a'], 1, /There is no docs\/roadmap.md/);
});

describe('apply', () => {
  test('creates, edits and deletes in dependency order, names what goes stale, and passes the check', () => {
    const repo = repoOf(
      { 'old/deep/a.js': '1\n' },
      exact('a-second', 'Offers', 'Deals', { needs: ['z-first'] }),
      approved('z-first', {
        targets: [PLAN, 'CLAUDE.md # (new)', 'old/ # (remove)'],
        diff: { [PLAN]: replacing('Coupons', 'Offers'), 'CLAUDE.md': '+Be brief.' },
      }),
      proposal('bystander'),
    ).branch('apply');
    expectRefusal(repo, ['apply', 'a-second'], 1, /z-first, which must land first/);
    expect(repo.json('apply', 'a-second', 'z-first', '--dry-run')).toMatchObject({
      proposals: ['z-first', 'a-second'],
      findings: [{ rule: 'proposal-stale', path: fileOf('bystander') }],
    });
    expect(repo.git('status', '--porcelain')).toBe('');

    expect(repo.run(['apply', 'a-second', 'z-first']).status).toBe(0);
    expect([repo.read(PLAN), repo.read('CLAUDE.md'), fs.existsSync(repo.path('old'))]).toEqual([
      swap(PLAN_TEXT, 'Coupons', 'Deals'),
      'Be brief.\n',
      false,
    ]);
    const report = repo.commit().json('check');
    expect([summary(report), report.initiatives.map(({ stage }) => stage)]).toEqual([
      ['proposal-stale:warning'],
      ['integrated', 'integrated'],
    ]);
  });

  test("keeps the order it was given, and a new file's bare blank lines", () => {
    const repo = repoOf(
      approved('z', { targets: ['a.md'], diff: '+One\n\n+Two' }),
      approved('a', { targets: ['a.md'], diff: '-Two\n+Three' }),
    );
    expect(repo.run(['apply', 'z', 'a'])).toMatchObject({ status: 0 });
    expect(repo.read('a.md')).toBe('One\n\nThree\n');
  });

  test('keeps the bytes and the mode of what it does not change', () => {
    const saved = `\uFEFF${'한'.normalize('NFD')}  \r\n- Coupons\r\nLast`;
    const repo = repoOf({ [PLAN]: saved }, approved('a', { diff: ' 한\n-- Coupons\n+- Offers\n+- Deals' }));
    fs.chmodSync(repo.path(PLAN), 0o755);
    expect(repo.commit().run(['apply', 'a']).status).toBe(0);
    expect([repo.read(PLAN), fs.statSync(repo.path(PLAN)).mode & 0o777]).toEqual([
      swap(saved, 'Coupons', 'Offers\r\n- Deals'),
      0o755,
    ]);
  });

  test.each([
    ['a diff that matches nowhere', exact('a', 'Gifts', 'B'), /proposal.md:21: .* matches nowhere/],
    [
      'a diff that matches twice',
      { ...planWith('Returns', 'Coupons'), ...exact('a', 'Coupons', 'B') },
      /more than one place/,
    ],
    ['a diff with no context', approved('a', { diff: '+More' }), /no context line/],
    [
      'a diff outside its section',
      exact('a', 'Coupons', 'B', { targets: [`${PLAN}#Later`] }),
      /outside the section "Later"/,
    ],
    ['a section that does not exist', exact('a', 'Coupons', 'B', { targets: [`${PLAN}#Soon`] }), /section "Soon"/],
    [
      'a target with no exact change',
      exact('a', 'Coupons', 'B', { targets: [PLAN, 'b.md'] }),
      /no exact change for b.md/,
    ],
    [
      'a second section with no exact change',
      exact('a', 'Coupons', 'B', { targets: [`${PLAN}#Now`, `${PLAN}#Later`] }),
      /no exact change for docs\/roadmap.md#Later/,
    ],
    [
      'a diff for a file that is no target',
      approved('a', { diff: { [PLAN]: replacing('Coupons', 'B'), 'other.md': '+B' } }),
      /stands under no target/,
    ],
    ['deleting what is not there', approved('a', { targets: ['typo.md # (remove)'] }), /no typo.md to delete/],
    [
      'a declined dependency',
      { ...proposal('b', { status: 'declined' }), ...exact('a', 'Coupons', 'B', { needs: ['b'] }) },
      /declined/,
    ],
    [
      'a target outside the repository',
      exact('a', 'Coupons', 'B', { targets: [PLAN, '../b.md'] }),
      /outside the repository/,
    ],
    [
      'a result with a new error',
      approved('a', { targets: ['.github/governance.yml'], diff: ' # Defaults.\n+nonsense: 1' }),
      /invalid-policy/,
    ],
  ])('refuses %s', (_, files, pattern) => {
    expectRefusal(
      repoOf(files, approved('fine', { targets: ['c.md'], diff: '+C' })),
      ['apply', 'fine', 'a'],
      1,
      pattern,
    );
  });

  test('does not overwrite uncommitted or ignored files, or write through a link', () => {
    const repo = repoOf(
      { '.gitignore': 'secret.md\n' },
      exact('a', 'Coupons', 'B'),
      approved('b', { targets: ['secret.md'], diff: '+B' }),
      approved('c', { targets: ['out/c.md'], diff: '+C' }),
    );
    const outside = tempDir();
    fs.symlinkSync(outside, repo.path('out'));
    repo.commit().write({ ...planWith('Returns', 'Refunds'), 'secret.md': '' });
    expectRefusal(repo, ['apply', 'a'], 1, /uncommitted edits/);
    expectRefusal(repo, ['apply', 'b'], 1, /uncommitted edits/);
    expectRefusal(repo, ['apply', 'c'], 1, /symbolic link/);
    expect(fs.readdirSync(outside)).toEqual([]);
  });
});
