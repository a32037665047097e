import fs from 'node:fs';
import { pathOf } from '../setup/support.js';
import { Repo, tempDir } from '../support/repo.js';
import {
  POLICY,
  ROADMAP,
  adopted,
  call,
  edit,
  passes,
  proposal,
  proposalFile,
  refuses,
  roadmap,
  shell,
  write,
} from './support.js';

describe('a shared file', () => {
  test('is refused, and the command that the refusal gives starts the proposal', async () => {
    const repo = adopted();
    const { stderr } = await refuses(
      write(repo, ROADMAP, 'x', pathOf('git')),
      /edits the shared file docs\/roadmap\.md/,
    );
    expect(
      repo.spawn('sh', ['-c', /run: governance(.+)[^]+call it as: (.+)/.exec(stderr).slice(1).reverse().join('')])
        .status,
    ).toBe(0);
    expect(repo.read(proposalFile(/governance propose (\S+)/.exec(stderr)[1]))).toContain(ROADMAP);
    await refuses(write(repo, ROADMAP), /update-roadmap-\w+ names it, but is still pending/);
  });

  test('is matched in any script, and quoted in the command', async () => {
    await refuses(
      shell(adopted(), `date > "docs/guides/새 'guide'.md"`),
      /--target 'docs\/guides\/새 '\\''guide'\\''\.md'/,
    );
  });

  test('may be written as far as an approved proposal covers it', async () => {
    const repo = adopted(proposal('a', { status: 'approved', target: `${ROADMAP}#Spring` }));
    await passes(edit(repo, ROADMAP, 'Search', 'Faster search'));
    await refuses(edit(repo, ROADMAP, 'Billing', 'Invoices'), /covers only the section "Spring"/);
    await refuses(shell(repo, `sed -i s/Search/Find/ ${ROADMAP}`), /file editing tool/);
  });

  test('is compared with what the branch started from, when the base has changed it since', async () => {
    const repo = adopted(proposal('a', { status: 'approved', target: `${ROADMAP}#Spring` }));
    repo
      .switch('main')
      .commit({ [ROADMAP]: roadmap.replace('Billing', 'Invoices') })
      .switch('work');
    await passes(edit(repo, ROADMAP, 'Search', 'Faster search'));
  });

  test('takes an exact change and nothing else', async () => {
    const changes = `### ${ROADMAP}\n\n\`\`\`diff\n-- Search\n+- Find\n\`\`\``;
    const repo = adopted(proposal('a', { status: 'approved', changes }));
    await passes(edit(repo, ROADMAP, 'Search', 'Find'));
    await refuses(edit(repo, ROADMAP, 'Search', 'Seek'), / apply a$/m);
  });

  test('takes an unknown append under an additive proposal, and no unknown rewrite', async () => {
    const repo = adopted(proposal('a', { status: 'approved', risk: 'additive' }));
    await passes(shell(repo, `date >> ${ROADMAP}`));
    await refuses(shell(repo, `date > ${ROADMAP}`), /covers only added lines/);
  });

  test('may be put back, whole or in part', async () => {
    const edited = roadmap.replace('Search', 'Find').replace('Billing', 'Invoices');
    const repo = adopted().commit({ [ROADMAP]: edited, 'docs/guides/new.md': 'x\n' });
    await passes(write(repo, ROADMAP, roadmap));
    await passes(edit(repo, ROADMAP, 'Find', 'Search'));
    await passes(shell(repo, 'rm docs/guides/new.md'));
    const { stderr } = await refuses(edit(repo, ROADMAP, 'Find', 'Seek'), /git restore/);
    const undo = /git restore.+/.exec(stderr)[0];
    await passes(shell(repo, undo));
    repo.spawn('sh', ['-c', undo], { cwd: repo.path('docs') });
    expect(repo.read(ROADMAP)).toBe(roadmap);
  });

  test('may be moved back', async () => {
    const repo = adopted().commit({ [ROADMAP]: null, 'plan.md': roadmap });
    await passes(shell(repo, `git mv plan.md ${ROADMAP}`));
  });

  test("stays closed under the branch's own override trailer and its own policy", async () => {
    const repo = adopted().commit({ [POLICY]: 'rules: { direct-edit: off }\n' }, 'Fix\n\nGovernance-Override: mine');
    await refuses(write(repo, ROADMAP), /no approved proposal/);
  });

  test('passes with a word where the policy makes the rule a warning', async () => {
    const repo = adopted({ [POLICY]: 'rules: { direct-edit: warning }\n' });
    expect(await passes(write(repo, ROADMAP))).toMatch(/additionalContext.*edits the shared file/);
  });

  test('passes if git ignores it', async () => {
    await passes(write(adopted({ '.gitignore': '*.local.md\n' }), '.claude/rules/mine.local.md'));
  });

  test('that git ignores is refused if the policy names it outright', async () => {
    const repo = adopted({
      [POLICY]: "shared: [.env, '**/.npmrc', config/key.pem, secrets/**, docs, '**/*.lock']\n",
      '.gitignore': '.env\n.npmrc\n*.pem\nsecrets/\nbuild/\nCLAUDE.md\n',
    }).write({ '.env': 'A=1\n', 'config/key.pem': 'key\n' });
    const reason = (file) => `names ${file} in "shared", and git ignores it`;
    await Promise.all([
      ...['.env', 'web/.npmrc', 'secrets/a/b'].map((file) => refuses(write(repo, file), reason(file))),
      refuses(shell(repo, 'rm .env'), reason('.env')),
      refuses(shell(repo, 'rm -r config'), reason('config/key.pem')),
      ...['docs/build/a.html', 'build/a.lock', 'web/.env', 'CLAUDE.md'].map((file) => passes(write(repo, file))),
    ]);
  });

  test('is found through links, `..` and a removed directory', async () => {
    const repo = adopted({ 'src/a.ts': '', 'docs/notes/a.md': '' });
    fs.symlinkSync('../docs/notes', repo.path('src/notes'));
    fs.symlinkSync('docs/guides/unborn.md', repo.path('dangling'));
    await Promise.all([
      refuses(call(repo, 'Write', { file_path: 'src/notes/../roadmap.md', content: '' }), /docs\/roadmap\.md/),
      refuses(write(repo, 'dangling'), /creates the shared file docs\/guides\/unborn\.md/),
      refuses(shell(repo, 'rm -rf docs'), /deletes the shared file docs\/roadmap\.md/),
      refuses(shell(repo, 'mv docs manual'), /deletes the shared file/),
      passes(shell(repo, 'rm dangling && rm -r docs/notes src/notes')),
    ]);
  });
});

describe('where the file lies', () => {
  test('another worktree judges its own files', async () => {
    const repo = adopted();
    const linked = new Repo();
    repo.git('worktree', 'add', '--quiet', '-b', 'other', linked.dir);
    await refuses(write(linked, ROADMAP, 'x', { cwd: repo.dir }), /shared file/);
    linked.commit(proposal('a', { status: 'approved' }));
    await passes(write(linked, ROADMAP, 'x', { cwd: repo.dir }));
    await refuses(write(repo, ROADMAP, 'x', { cwd: linked.dir }), /shared file/);
  });

  test('outside a repository, and in one that never adopted the tool, nothing is refused', async () => {
    await passes(write(new Repo(), 'AGENTS.md'));
    await passes(write(Repo.with({ 'AGENTS.md': 'a\n' }), 'AGENTS.md', 'x', { cwd: tempDir() }));
  });

  test('a repository with no commit may create anything', async () => {
    await passes(write(Repo.empty(), 'AGENTS.md'));
  });

  test.each(['main', 'stable'])('the verdict follows the base %s when it moves', async (base) => {
    const repo = adopted();
    repo.git('branch', '--move', 'main', base);
    repo.git('config', 'init.defaultBranch', base);
    await passes(write(repo, 'src/a.ts'));
    const linked = new Repo();
    repo.git('worktree', 'add', '--quiet', linked.dir, base);
    await passes(write(repo, 'src/a.ts'));
    linked.commit({ [POLICY]: 'shared: [src]\n' });
    await refuses(write(repo, 'src/a.ts'), /shared file src\/a\.ts/);
  });

  test('a damaged cache changes nothing', async () => {
    const repo = adopted();
    await passes(write(repo, 'src/a.ts'));
    repo.write({ '.git/governance/cache/guard': repo.read('.git/governance/cache/guard').slice(0, 90) });
    await refuses(write(repo, 'docs/guides/a.md'), /shared file/);
  });

  test('without a base, ordinary work goes on and shared files wait', async () => {
    const repo = adopted();
    repo.git('branch', '--move', 'main', 'elsewhere');
    await passes(write(repo, 'src/a.ts'));
    await refuses(write(repo, 'docs/guides/a.md'), /no default branch/);
  });
});

describe('a broken policy', () => {
  test('on the base closes shared files with the reason, and can be repaired', async () => {
    const repo = adopted()
      .switch('main')
      .commit({ [POLICY]: 'sharde: []\n' })
      .branch('repair');
    await refuses(write(repo, 'docs/guides/a.md'), /governance\.yml:1: .*sharde/);
    await passes(write(repo, 'src/a.ts'));
    await passes(edit(repo, POLICY, 'sharde', 'shared'));
    await refuses(shell(repo, `rm ${POLICY}`), /not valid/);
  });

  test('in the working tree can be repaired, and a sound one is not open', async () => {
    const repo = adopted();
    await refuses(write(repo, POLICY, 'shared: []\n'), /shared file \.github/);
    repo.write({ [POLICY]: 'shared: [\n' });
    await passes(write(repo, POLICY, 'shared: []\n'));
    await refuses(write(repo, ROADMAP), /no approved proposal/);
  });
});

test("another agent's claim stops a write, a removal and nothing else", async () => {
  const repo = adopted({ 'src/api/a.ts': '' });
  await passes(write(repo, 'src/api/a.ts'));
  expect(repo.run(['claim', 'src/api', '--agent', 'builder']).status).toBe(0);
  await refuses(write(repo, 'src/api/a.ts'), /builder/);
  await refuses(shell(repo, 'rm -r src'), /builder/);
  await passes(write(repo, 'src/b.ts'));
  await passes(write(repo, 'src/api/a.ts', 'x', { env: { GOVERNANCE_AGENT: 'builder' } }));
});
