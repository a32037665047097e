// How to start each coding agent against the mock model, with a dummy key and no telemetry, and what it calls its tools.
// `start` gives the files of the scratch home, the environment and the arguments. A file that is no string is JSON.
// `canEndTurn` says that a hook can stop the client from asking the model again.
import { codexTrust } from './codex-trust.js';

export const PORT = 18080;
const MODEL_URL = `http://127.0.0.1:${PORT}`;
const KEY = 'dummy';

const call = (name, input, namespace) => ({ name, input, namespace });
const patch = (...lines) => call('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n'));
const marked = (mark, text) => text.trimEnd().replace(/^/gm, mark);

/** The hooks of a user's settings, in the form that Claude Code, Codex and Gemini CLI share. */
const hookGroups = (command, events) =>
  Object.fromEntries(command ? events.map((event) => [event, [{ hooks: [{ type: 'command', command }] }]]) : []);
const CLAUDE_EVENTS = ['SessionStart', 'PreToolUse', 'PostToolUse', 'SubagentStop', 'Stop', 'SessionEnd'];

const claude = {
  title: 'Claude Code',
  canEndTurn: true,
  resume: (session) => ['--resume', session],
  fork: (session) => ['--resume', session, '--fork-session'],
  start: ({ hook }) => ({
    home: { '.claude/settings.json': { hooks: hookGroups(hook, CLAUDE_EVENTS) } },
    env: {
      ANTHROPIC_BASE_URL: MODEL_URL,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    },
    args: ['--allowedTools=Bash,Agent,EnterWorktree,mcp__governance', '--permission-mode=acceptEdits'],
    promptFlag: '-p',
  }),
  read: (file_path) => call('Read', { file_path }),
  write: (file_path, content) => call('Write', { file_path, content }),
  edit: (file_path, old_string, new_string) => call('Edit', { file_path, old_string, new_string }),
  shell: (command) => call('Bash', { command }),
  mcp: (tool, input) => call(`mcp__governance__${tool}`, input),
  delegate: (prompt) =>
    call('Agent', { prompt, description: 'Help', subagent_type: 'general-purpose', run_in_background: false }),
};

const codexConfig = (writable = []) => `
model = "gpt-5.5"
model_provider = "mock"
model_providers.mock = { name = "mock", base_url = "${MODEL_URL}/v1", env_key = "MOCK_KEY", wire_api = "responses" }
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = { plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false }
# The tests' repositories are under /tmp, which the sandbox would otherwise leave open.
sandbox_workspace_write = { exclude_slash_tmp = true, writable_roots = ${JSON.stringify(writable)} }
`;

const codex = {
  title: 'Codex',
  resume: (session) => ['resume', session],
  fork: (session) => ['fork', session],
  start({ home, hook, trusted, reviewed = trusted, writable }) {
    const hooks = hookGroups(hook, CLAUDE_EVENTS);
    return {
      home: {
        '.codex/config.toml': codexConfig(writable) + codexTrust({ home, hooks, trusted, reviewed }),
        '.codex/hooks.json': { hooks },
      },
      env: { MOCK_KEY: KEY },
      args: ['exec', '--sandbox=workspace-write'],
    };
  },
  write: (file, content) => patch(`*** Add File: ${file}`, marked('+', content)),
  edit: (file, from, to) => patch(`*** Update File: ${file}`, '@@', marked('-', from), marked('+', to)),
  shell: (cmd) => call('exec_command', { cmd, yield_time_ms: 30_000 }),
  mcp: (tool, input) => call(tool, input, 'mcp__governance'),
  delegate: (message) => call('spawn_agent', { message }, 'multi_agent_v1'),
};

const gemini = {
  title: 'Gemini CLI',
  canEndTurn: true,
  resume: (session) => ['--resume', session],
  start: ({ hook, trusted }) => ({
    home: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        hooks: hookGroups(hook, ['SessionStart', 'BeforeTool', 'AfterTool', 'AfterAgent', 'SessionEnd']),
      },
      '.gemini/trustedFolders.json': Object.fromEntries(trusted.map((folder) => [folder, 'TRUST_FOLDER'])),
    },
    env: { GOOGLE_GEMINI_BASE_URL: MODEL_URL, GEMINI_API_KEY: KEY },
    args: ['--model=gemini-2.5-pro', '--approval-mode=yolo'],
    promptFlag: '-p',
  }),
  write: (file_path, content) => call('write_file', { file_path, content }),
  edit: (file_path, old_string, new_string) =>
    call('replace', { file_path, old_string, new_string, instruction: 'Edit' }),
  shell: (command) => call('run_shell_command', { command }),
  mcp: (tool, input) => call(`mcp_governance_${tool}`, input),
  delegate: (prompt) => call('invoke_agent', { prompt, agent_name: 'generalist' }),
  handBack: () => call('complete_task', { result: { response: 'Finished.' } }),
};

const COPILOT_EVENTS = ['sessionStart', 'preToolUse', 'postToolUse', 'subagentStop', 'agentStop', 'sessionEnd'];

const copilot = {
  title: 'Copilot CLI',
  resume: (session) => [`--resume=${session}`],
  start: ({ hook, trusted }) => ({
    home: {
      '.copilot/config.json': { trustedFolders: trusted },
      '.copilot/hooks/test.json': {
        version: 1,
        hooks: Object.fromEntries(
          hook ? COPILOT_EVENTS.map((event) => [event, [{ type: 'command', bash: `${hook} ${event}` }]]) : [],
        ),
      },
    },
    env: {
      COPILOT_PROVIDER_BASE_URL: `${MODEL_URL}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: 'mock',
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
    },
    args: ['--allow-all-tools', '--allow-all-paths'],
    promptFlag: '-p',
  }),
  write: (path, file_text) => call('create', { path, file_text }),
  edit: (path, old_str, new_str) => call('edit', { path, old_str, new_str }),
  shell: (command) => call('bash', { command, description: 'Run' }),
  mcp: (tool, input) => call(`governance-${tool}`, input),
  delegate: (prompt) =>
    call('task', { prompt, name: 'help', description: 'Help', agent_type: 'general-purpose', mode: 'sync' }),
};

const opencode = {
  title: 'OpenCode',
  canEndTurn: true,
  resume: (session) => ['--session', session],
  fork: (session) => ['--session', session, '--fork'],
  start: () => ({
    home: {
      '.config/opencode/opencode.json': {
        autoupdate: false,
        share: 'disabled',
        model: 'mock/mock',
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${MODEL_URL}/v1`, apiKey: KEY },
            models: { mock: { tool_call: true, cost: { input: 1, output: 2 } } },
          },
        },
      },
    },
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      npm_config_offline: 'true',
    },
    // Without a title it asks the model for one, and keeps no record of what that cost.
    args: ['run', '--title=Test'],
  }),
  read: (filePath) => call('read', { filePath }),
  write: (filePath, content) => call('write', { filePath, content }),
  edit: (filePath, oldString, newString) => call('edit', { filePath, oldString, newString }),
  shell: (command) => call('bash', { command, description: 'Run' }),
  mcp: (tool, input) => call(`governance_${tool}`, input),
  delegate: (prompt) => call('task', { prompt, description: 'Help', subagent_type: 'general' }),
};

export const DRIVERS = { claude, codex, gemini, copilot, opencode };
export const CLIENTS = Object.keys(DRIVERS);
