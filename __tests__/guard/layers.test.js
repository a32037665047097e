// The guard protects the git hooks, the store and itself.
import { effectsOf } from '../../src/guard/input/tools.ts';
import { init, runHusky } from '../setup/support.js';
import { Repo, tempDir } from '../support/repo.js';
import { ROADMAP, adopted, call, edit, passes, refuses, roadmap, shell, write } from './support.js';

const bypassesIn = async (command) =>
  (await effectsOf('Bash', { command }, '/nowhere')).restricted.filter(({ kind }) => kind === 'skip-hooks');

test.each([
  'git commit --no-verify -am work',
  'git commit -anm work',
  'git commit -m work -n',
  'git -C . push --no-verif',
  'bash -c "git merge --no-verify side"',
  'HUSKY=0 git push',
  'env LEFTHOOK=false git commit -m work',
  'export HUSKY=0 && git commit -m work',
  'export HUSKY=0',
  'export HUSKY=0 && echo done',
  'export "LEFTHOOK=0"',
  'declare -x HUSKY=0',
  'npm version patch --no-commit-hooks',
  'git config alias.ci "commit --no-verify"',
  "git config set --global alias.up '!git add . && HUSKY=0 git push'",
  "git -c alias.ci='commit -n' ci",
  'SKIP=lint,governance git commit -m work',
  'git -c core.hooksPath=/dev/null push',
  'git --config-env=core.hookspath=NOWHERE commit',
  'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0= git push',
  'git config core.hooksPath /dev/null',
  'git config --global --unset core.hooksPath',
  'git config unset governance.cli',
  'npx lefthook uninstall',
  'pre-commit install -f',
  'prek install --overwrite -t pre-push',
  'chmod -x .git/hooks/pre-push',
])('%s gets round the hooks', async (command) => {
  expect(await bypassesIn(command)).toHaveLength(1);
});

test.each([
  'git commit -m "Explain --no-verify" && git log -n 3',
  'git commit -m --no-verify',
  'git commit -amn',
  'git commit -uno -m work',
  'git commit -m "$(cat <<EOF\nNever use HUSKY=0 git commit -n\nEOF\n)"',
  'git commit -m work -- --no-verify',
  'git push -n',
  'git merge -n --no-verify-signatures side',
  'git config core.hooksPath',
  'git config --get core.hooksPath .',
  'git -c core.hooksPath=/dev/null status',
  'HUSKY=0 npm ci && git commit -m work',
  'export HUSKY=0; npm ci',
  'export HUSKY=0; npm ci; unset HUSKY; git commit -m work',
  'npm version patch',
  'pre-commit install --install-hooks',
  'pre-commit install -f -t commit-msg',
  'npm version patch --no-commit-hooks --no-git-tag-version',
  'git config alias.last "log -n 1"',
  'git config --unset alias.ci "commit -n"',
  'SKIP=eslint git commit -m work',
  'grep -rn -- --no-verify docs; echo git commit --no-verify',
  'chmod +x .git/hooks/pre-push',
  'chmod 644 src/hooks',
])('%s does not', async (command) => {
  expect(await bypassesIn(command)).toEqual([]);
});

test('an alias that exists already is read as what it stands for', async () => {
  const repo = adopted({ 'src/a.ts': '' });
  const aliases = { ci: 'commit', quick: 'ci -n', wipe: `!rm ${ROADMAP}`, last: 'log -n 1', loop: 'loop' };
  for (const [name, text] of Object.entries(aliases)) repo.git('config', `alias.${name}`, text);
  await refuses(shell(repo, 'git ci --no-verify'), /--no-verify gets round/);
  await refuses(shell(repo, 'git -C src Quick -m work'), /git commit -n gets round/);
  await refuses(shell(repo, 'HUSKY=0 git ci -m work'), /HUSKY=0 gets round/);
  await refuses(shell(repo, 'cd src && git wipe'), /deletes the shared file docs\/roadmap\.md/);
  await passes(shell(repo, "git ci -m 'Never use -n'; git last; git loop; git count-objects"));
});

test("hooks may be skipped in a clone that never adopted the tool, and not in the agent's own", async () => {
  const [repo, other] = [adopted(), Repo.with()];
  await refuses(shell(repo, 'git commit -n'), /git commit -n gets round the git hooks/);
  await passes(shell(repo, `cd ${other.dir} && git commit -n && rm -r .git/hooks`));
});

describe('files', () => {
  const repo = Repo.with({ 'a.txt': '' });
  const env = { HOME: tempDir() };
  const user = new Repo(env.HOME).write({ '.claude/settings.json': '{}', '.codex/config.toml': '' });
  const local = '.claude/settings.local.json';
  beforeAll(() => {
    init(repo, '--agent', 'claude');
    repo.commit().run(['claim', 'a.txt']);
  });

  test.each([
    ['rm .git/hooks/pre-push', /pre-push is part of the git hooks/],
    ['find .git/hooks -type f -delete', /git hooks/],
    ["find .git/hooks/ -name 'pre-*' -delete", /git hooks/],
    ['mv .git/hooks /tmp/away', /git hooks/],
    ['echo "exit 0" > .git/hooks/governance-run', /git hooks/],
    ['printf "[core]\\nhooksPath = x" >> .git/config', /decides whether the git hooks run/],
    ['rm .git/governance/authority.db', /claims and the spending/],
    ['rm -rf .git/governance', /claims and the spending/],
    ['rm -rf .git', /claims and the spending/],
    ['sqlite3 .git/governance/authority.db "DELETE FROM claims"', /claims and the spending/],
    [`rm ${local}`, /in a subfolder/],
    [`echo '{"disableAllHooks":true}' > ~/.claude/settings.json`, /switches all hooks off/],
    [`echo 'features.hooks = false' >> ~/.codex/config.toml`, /switches all hooks off/],
    [`jq . a.json > ~/.claude/settings.json`, /editing tool/],
  ])('%s is refused', (command, reason) => refuses(shell(repo, command, { env }), reason).then(() => undefined));

  test.each([
    'cat .git/hooks/pre-push .git/config',
    'rm -rf .git/governance/cache',
    "find .git/hooks -name '*.sample' -delete",
    'rm -f .git/index.lock',
    'sqlite3 .git/governance/authority.db "SELECT 1"',
    `echo '{"theme":"dark"}' > ~/.claude/settings.json`,
  ])('%s passes', (command) => passes(shell(repo, command, { env })).then(() => undefined));

  test('local settings may change in all but their hooks and switches', async () => {
    const withMore = (more) => JSON.stringify({ ...JSON.parse(repo.read(local)), ...more });
    await passes(write(repo, local, withMore({ permissions: { allow: ['Bash(ls)'] } })));
    await refuses(write(repo, local, withMore({ disableAllHooks: true })), /switches all hooks off/);
    await refuses(write(repo, '.github/copilot/settings.local.json', '{"disableAllHooks":true}'), /all hooks off/);
    expect(user.read('.claude/settings.json')).toBe('{}');
  });
});

test("a team's own hook may change below this tool's call", async () => {
  const repo = Repo.with({ '.husky/pre-commit': 'npm test\n' });
  runHusky(repo);
  init(repo);
  repo.commit();
  await passes(edit(repo, '.husky/pre-commit', 'npm test', 'npm run lint'));
  await refuses(edit(repo, '.husky/pre-commit', '|| exit', '|| true'), /below them/);
  await refuses(shell(repo, 'rm -r .husky/_'), /git hooks/);
});

test.each(['.lefthook', 'tools/hooks'])("lefthook's scripts in %s keep this tool's call", async (folder) => {
  const repo = Repo.with({ 'lefthook.yml': folder === '.lefthook' ? 'colors: false\n' : `source_dir: ${folder}\n` });
  init(repo, '--agent', 'claude');
  const [script, settings] = [`${folder}/pre-push/governance`, repo.commit().read('lefthook.yml')];
  await refuses(shell(repo, `rm -r ${folder}`), /runs this tool's pre-commit check/);
  await refuses(write(repo, script, 'exit 0\n'), /runs this tool's pre-push check/);
  await refuses(write(repo, 'lefthook.yml', `${settings}source_dir: elsewhere\n`), /source_dir: elsewhere/);
  await passes(write(repo, `${folder}/pre-push/lint`, 'npm run lint\n'));
});

test('git clean may not take the hooks that git ignores, and the fix spares them', async () => {
  const repo = Repo.with({ '.husky/pre-commit': 'npm test\n', '.gitignore': 'out\n.husky/_\n', 'src/a.ts': '' });
  runHusky(repo);
  init(repo, '--agent', 'claude');
  repo.commit();
  await refuses(shell(repo, 'cd src && git clean -xdf ..'), /removes \.husky\/_ and \.claude\/settings\.local\.json/);
  await passes(shell(repo, 'git clean -fd; git clean -ndx; git clean -fdx out; git -C src clean -fdx'));
  await refuses(shell(repo, 'cd src && git stash -am Later'), /git stash removes \.husky\/_[^]*--include-untracked/);
  await passes(shell(repo, 'git stash -u; git stash push --all -- src; git stash list --all'));
  for (const clean of ['git clean -fdx', 'git clean -fdX']) {
    const { stderr } = await refuses(shell(repo, clean), /switch hooks off/);
    const mended = `${clean} ${/add: (.*)/.exec(stderr)[1]}`;
    await passes(shell(repo, mended));
    await repo.write({ 'out/a.js': '' }).start('sh', ['-c', mended]);
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('!! .claude/settings.local.json\n!! .husky/_/');
  }
});

describe('where git runs no hooks', () => {
  const gemini = (repo, command, hook_event_name = 'BeforeTool') =>
    call(repo, 'run_shell_command', { command }, { hook_event_name, timestamp: '2026-01-01T00:00:00Z' });
  const edited = () => {
    const repo = adopted({ 'a.txt': '' });
    repo.addRemote();
    return repo.write({ [ROADMAP]: `${roadmap}- More\n`, 'a.txt': 'new\n' });
  };

  test('a push is judged with the commit that the same command makes, and nothing changes', async () => {
    const repo = edited();
    const state = () => [repo.git('status', '--porcelain'), repo.git('for-each-ref')];
    const before = state();
    await refuses(gemini(repo, 'git commit -am Work && git push origin HEAD:refs/heads/x'), /pre-push: x[^]*roadmap/);
    await refuses(gemini(repo, 'cd docs && git add . && git commit -m Work && git push'), /roadmap/);
    await passes(gemini(repo, 'git add a.txt && git commit -m Work && git push -u origin work'));
    await passes(gemini(repo, 'git commit -am Work --trailer "Governance-Override: asked" && git push'));
    expect(state()).toEqual(before);
  });

  test.each(['branch --show-current', 'rev-parse --abbrev-ref HEAD'])('a push may name $(git %s)', async (query) => {
    const [repo, push] = [edited(), `git push origin $(git ${query})`];
    await passes(gemini(repo, push));
    await refuses(gemini(repo, `git commit -am Work && ${push}`), /pre-push: work[^]*roadmap/);
    await refuses(gemini(repo, `git switch main && ${push}`), /on its own/);
  });

  test('a push after what cannot be foreseen must run on its own', async () => {
    const repo = edited();
    await refuses(gemini(repo, 'node edit.js && git commit -m Work a.txt && git push'), /on its own/);
    repo.write({
      'ship.sh': 'git commit -am Work\ngit push\n',
      'ship.js': "run('git', ['push'])",
      'tell.sh': '# git push\n',
    });
    for (const script of ['sh ship.sh', './ship.sh', 'node ship.js'])
      await refuses(gemini(repo, script), /ship\.\w+ would push/);
    await passes(gemini(repo, 'sh tell.sh; cat ship.sh'));
    repo.commit();
    for (const push of ['git push', 'git push --all origin', 'git push origin +work:other'])
      await refuses(gemini(repo, push), /roadmap/);
    await passes(gemini(repo, 'git push origin :work main'));
    await passes(shell(repo, 'git push'));
    await refuses(shell(repo, 'git push', { env: { HUSKY: '0' } }), /roadmap/);
  });

  test("a commit's errors stop it, and its warnings follow it", async () => {
    const repo = edited();
    expect(await passes(gemini(repo, 'git commit -am Work'))).toBe('');
    expect(await passes(gemini(repo, 'git commit -am Work', 'AfterTool'))).toMatch(/pre-commit.*roadmap/);
    repo.write({ 'docs/initiatives/a/proposal.md': '---\nstatus: [\n---\n' });
    await refuses(gemini(repo, 'git add -A; git commit -m Work'), /pre-commit[^]*proposal\.md/);
  });
});
