import type { Agent } from './agent.ts';
import { GIT_ROOT, hookGroup } from './launcher.ts';

const shell = ['Bash', 'PowerShell'];
const files = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];

export const claude: Agent = {
  title: 'Claude Code',
  signs: ['.claude', 'CLAUDE.md'],
  instructions: {
    anyDepth: ['CLAUDE.md', '.claude/rules'],
    conventions: { folder: '.claude/rules', suffix: /\.md$/i, unscoped: 'everywhere', bareName: 'any depth' },
  },
  settings: '.claude/settings.json',
  // The agent may have left the repository. Other agents read this file too, and need not set the variable.
  hooks: { PreToolUse: hookGroup([...files, ...shell].join('|'), `\${CLAUDE_PROJECT_DIR:-${GIT_ROOT}}`) },
  switches: ['.claude/settings.local.json'],
  mcp: '.mcp.json',
  tools: { shell, files, essential: ['Write', 'Edit', 'Bash'] },
  sent: ({ hook_event_name, timestamp }) => hook_event_name === 'PreToolUse' && timestamp === undefined,
  takesAdviceBefore: true,
};
