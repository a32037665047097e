import { parse as parseToml } from 'smol-toml';
import { settingsOf } from '../../src/coordination/connection-settings.ts';
import fs from 'node:fs';
import { AGENTS, AGENT_NAMES } from '../../src/agents/index.ts';
import { hookCommand } from '../../src/agents/launcher.ts';
import { withGuard, withServer, withUpdatedHooks } from '../../src/setup/agent-hooks.ts';
import { settingAt } from '../../src/setup/settings.ts';
import { codexTrust } from '../clients/support/codex-trust.js';
import { Repo, tempDir } from '../support/repo.js';
import { init, pathOf, problems } from './support.js';

const LAUNCHER = '"$(git rev-parse --show-toplevel)/.github/governance/run"';
const OLD = `[ ! -f ${LAUNCHER} ] || sh ${LAUNCHER} guard`;
const oldGroup = (matcher, ...more) => ({ matcher, hooks: [{ type: 'command', command: OLD, timeout: 9 }, ...more] });
const updated = (name, hooks) =>
  settingAt(withGuard(withUpdatedHooks(JSON.stringify({ hooks }, null, 2), name), name), ['hooks']);
const today = { type: 'command', command: hookCommand('claude', AGENTS.claude, 'before') };

describe('an update', () => {
  test("keeps a hook's place and options, and the team's other hooks", () => {
    const theirs = { type: 'command', command: 'lint' };
    const hooks = updated('claude', { PreToolUse: [oldGroup('Write|Edit|Bash'), { hooks: [theirs] }] });
    expect(hooks.PreToolUse).toEqual([{ hooks: [{ ...today, timeout: 9 }] }, { hooks: [theirs] }]);
    expect(Object.keys(hooks).sort()).toEqual(Object.keys(AGENTS.claude.events).sort());
    expect(updated('claude', { PreToolUse: [oldGroup('Write', theirs)] }).PreToolUse).toEqual([
      { matcher: 'Write', hooks: [theirs] },
      { hooks: [today] },
    ]);
  });

  test('keeps a command or matcher that the team has changed, and drops a hook that is no longer needed', () => {
    const own = [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'npx governance guard' }] }];
    expect(updated('claude', { PreToolUse: own }).PreToolUse).toEqual(own);
    expect(updated('claude', { PreToolUse: [oldGroup('Bash')] }).PreToolUse[0].matcher).toBe('Bash');
    expect(updated('copilot', { postToolUse: [{ type: 'command', bash: OLD }] })).not.toHaveProperty('postToolUse');
  });

  test("passes the store's variables to an MCP server that is there", () => {
    const before = '[mcp_servers.governance]\ncommand = "ours"\n\n[other]\nenv_vars = []\n';
    const after = withServer(before, AGENTS.codex.mcp, true);
    expect(after).toMatch(
      /^\[mcp_servers.governance]\nenv_vars = .*GOVERNANCE_AGENT.*\ndefault_tools_approval_mode = "approve"\ncommand = "ours"\n\n\[other]/,
    );
    expect([withServer(after, AGENTS.codex.mcp, true), withServer(before, AGENTS.codex.mcp)]).toEqual([after, before]);
  });

  test.each([
    ['[mcp_servers.governance]', 'env_vars = ["OURS"]'],
    ['[mcp_servers.governance] # ours', "env_vars = [\n  'OURS', # the team's\n  'PGHOST',\n]"],
    ['[mcp_servers."governance"]', 'env_vars = [ "OURS" ]\r'],
  ])('adds every variable that a connection reads under %j to %j', (header, list) => {
    const read = [];
    settingsOf({}, new Proxy({}, { get: (_, name) => void read.push(name) }));
    const after = withServer(`${header}\ncommand = "ours"\n${list}\n`, AGENTS.codex.mcp, true);
    const variables = parseToml(after).mcp_servers.governance.env_vars;
    expect(variables).toEqual(expect.arrayContaining(['OURS', ...read.filter(Boolean)]));
    expect([variables, withServer(after, AGENTS.codex.mcp, true)]).toEqual([[...new Set(variables)], after]);
  });

  test("adds the variables that Gemini CLI withholds to the team's own", () => {
    const before = JSON.stringify({ mcpServers: { governance: { command: 'ours', env: { PGPASSWORD: '$OURS' } } } });
    expect(JSON.parse(withServer(before, AGENTS.gemini.mcp, true)).mcpServers.governance).toEqual({
      command: 'ours',
      env: expect.objectContaining({ PGPASSWORD: '$OURS', PGSSLROOTCERT: '$PGSSLROOTCERT', PGSSLKEY: '$PGSSLKEY' }),
    });
  });

  test('says what to add to a server that is no table of its own', () => {
    const before = '[mcp_servers]\ngovernance = { command = "ours", env_vars = [] }\n';
    const repo = Repo.with({ '.codex/config.toml': before });
    expect(init(repo, '--update')).toMatch(/cannot be edited safely.*\n.*in env_vars, "GOVERNANCE_AGENT"/);
    expect(repo.read('.codex/config.toml')).toBe(before);
  });

  test('is made only on request, and the older hooks work until then', () => {
    const repo = Repo.with({ 'AGENTS.md': 'Notes\n' });
    const settings = JSON.stringify({ hooks: { PreToolUse: [oldGroup('Write|Edit|Bash')] } });
    init(repo.write({ '.claude/settings.json': settings }), '--agent', 'claude');
    expect(repo.commit().read('.claude/settings.json')).toBe(settings);
    const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'rm AGENTS.md' } });
    expect(repo.spawn('sh', ['-c', OLD], { input }).status).toBe(2);
    expect(repo.run(['doctor']).stdout).toMatch(/\? Claude Code guard.*\n.*older version.*\n.*init --update/);
    expect(init(repo, '--update')).toMatch(/update {2}\.claude\/settings\.json/);
    expect(init(repo, '--update')).toMatch(/^Nothing to change/);
  });
});

describe('doctor', () => {
  const repo = Repo.with({ 'src/a.ts': '' });
  beforeAll(() => {
    init(repo, '--mcp', '--agent', ...AGENT_NAMES);
    repo.commit();
  });
  const trusted = (home) => ({
    '.codex/config.toml': codexTrust({ home, hooks: {}, trusted: [repo.dir], reviewed: [repo.dir] }),
    '.gemini/trustedFolders.json': JSON.stringify({ [repo.path('..')]: 'TRUST_FOLDER' }),
    '.copilot/config.json': `// Kept by the client\n${JSON.stringify({ trustedFolders: [repo.dir] })}`,
  });
  function problemsWith(change = () => ({}), { env, cwd = repo.dir } = {}) {
    const home = new Repo();
    home.write(trusted(home.dir)).write(change(trusted(home.dir)));
    return problems(repo, { cwd, env: { HOME: home.dir, ...env } });
  }
  const codex = (edit) => (files) => ({ '.codex/config.toml': edit(files['.codex/config.toml']) });

  test('passes where every agent trusts the repository, and where none is used', () => {
    expect([problemsWith(), problems(repo)]).toEqual([[], []]);
  });

  test.each([
    [/^Claude.*disableAllHooks/, () => ({ '.claude/settings.json': '{ "disableAllHooks": true }' })],
    [/^Codex.*features\.hooks/, codex((text) => `${text}[features]\nhooks = false\n`)],
    [/^Codex.*does not trust/, codex((text) => text.replace('"trusted"', '"untrusted"'))],
    [/^Codex.*not trusted for SessionStart\..*\/hooks/, codex((text) => text.replace('sha256:', 'sha256:0'))],
    [/^Gemini.*hooksConfig\.enabled/, () => ({ '.gemini/settings.json': '{ "hooksConfig": { "enabled": false } }' })],
    [/^Gemini.*does not trust/, () => ({ '.gemini/trustedFolders.json': '{}' })],
    [/^Copilot.*does not trust/, () => ({ '.copilot/config.json': '{}' })],
    [/^OpenCode.*Unset it/, undefined, { env: { OPENCODE_DISABLE_PROJECT_CONFIG: '1' } }],
  ])('fails with %s', (...[problem, change, options]) => {
    expect(problemsWith(change, options)).toEqual([expect.stringMatching(problem)]);
  });

  test('in a subfolder, names the agents that would have no guard there', () => {
    const failing = problemsWith(undefined, { cwd: repo.path('src') });
    expect(failing).toEqual([expect.stringMatching(/^Gemini.*subfolder/), expect.stringMatching(/^Cursor.*subfolder/)]);
  });

  test('says when each guard last ran', () => {
    const input = JSON.stringify({ tool_name: 'Read', tool_input: {} });
    repo.spawn('sh', ['-c', hookCommand('codex', AGENTS.codex, 'before')], { input });
    const { stdout } = repo.run(['doctor']);
    expect(stdout).toMatch(/✓ Codex guard .*last ran .* ago/);
    expect(stdout).toMatch(/\? Claude Code guard .*has not run/);
  });
});

test("Claude Code's hooks are also in the one file that it reads from a subfolder, which is not committed", () => {
  const [repo, linked] = [Repo.with(), new Repo()];
  repo.git('worktree', 'add', '--quiet', '-b', 'side', linked.dir);
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'npx governance guard' }] }] };
  linked.write({ '.claude/settings.json': JSON.stringify({ hooks }) });
  expect(init(linked, '--agent', 'claude')).not.toMatch(/--force/);
  expect(JSON.parse(repo.read('.claude/settings.local.json'))).toEqual(
    JSON.parse(linked.read('.claude/settings.json')),
  );
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('hooks find a global install where git may not work from inside a git directory', () => {
  const repo = Repo.with();
  init(repo);
  const { env } = pathOf('git', 'sh', 'node', 'cat');
  Object.assign(env, {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'safe.bareRepository',
    GIT_CONFIG_VALUE_0: 'explicit',
  });
  expect(repo.spawn('git', ['commit', '--allow-empty', '-m', 'Work'], { env })).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test('the launcher starts no program but Node.js for a global install, in a linked worktree too', () => {
  const [repo, linked] = [Repo.with(), new Repo()];
  init(repo);
  repo.commit().git('worktree', 'add', '--quiet', '-b', 'side', linked.dir);
  for (const worktree of [repo, linked])
    expect(worktree.spawn('sh', ['.github/governance/run', '--version'], pathOf('sh', 'node'))).toMatchObject({
      status: 0,
      stderr: '',
    });
});

test("a linked worktree uses the first one's node_modules", () => {
  const [repo, linked] = [Repo.with(), new Repo(`${tempDir()}/a folder`)];
  init(repo);
  repo.commit().git('worktree', 'add', '--quiet', '-b', 'side', linked.dir);
  repo.write({ 'node_modules/governance-reviewer/dist/governance.cjs': 'console.log("first")' });
  expect(fs.existsSync(linked.path('node_modules'))).toBe(false);
  expect(linked.spawn('sh', ['.github/governance/run', '--version']).stdout).toBe('first\n');
});
