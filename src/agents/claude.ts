import type { Agent } from './agent.ts';
import { hookGroup } from './launcher.ts';
import { switchedOff } from './switches.ts';
import { claudeUsage } from './usage/claude.ts';

const settings = '.claude/settings.json';
const local = '.claude/settings.local.json';

export const claude: Agent = {
  title: 'Claude Code',
  signs: ['.claude', 'CLAUDE.md'],
  instructions: {
    anyDepth: ['CLAUDE.md', '.claude/rules'],
    conventions: { folder: '.claude/rules', suffix: /\.md$/i, unscoped: 'everywhere', bareName: 'any depth' },
  },
  marks: {
    emails: ['noreply@anthropic.com'],
    lines: ['Generated with [Claude Code]'],
    branches: ['claude/'],
    variables: ['CLAUDECODE'],
  },

  settings,
  install: { entry: (command, moment) => hookGroup(command, moment === 'end' ? { timeout: 10 } : {}) },
  events: { SessionStart: 'start', PreToolUse: 'before', Stop: 'stop', SessionEnd: 'end' },
  projectVariable: 'CLAUDE_PROJECT_DIR',
  fromSubfolder: { local },
  mcp: { file: '.mcp.json', key: 'mcpServers' },

  home: (env, userHome) => env.CLAUDE_CONFIG_DIR || `${userHome}/.claude`,
  obstacles(machine) {
    const { root, firstRoot, home } = machine;
    const files = [`${root}/${settings}`, `${root}/${local}`, `${firstRoot}/${local}`, `${home}/settings.json`];
    return switchedOff(machine, files, 'disableAllHooks', true);
  },

  tools: {
    shell: ['Bash', 'PowerShell'],
    files: ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'],
    essential: ['Write', 'Edit', 'Bash'],
  },
  // Several agents have taken this form over, each with a field more.
  sent: ({ hook_event_name, timestamp, turn_id, conversation_id, client }) =>
    hook_event_name !== undefined && (timestamp ?? turn_id ?? conversation_id ?? client) === undefined,
  canEndTurn: true,

  usage: claudeUsage,
};
