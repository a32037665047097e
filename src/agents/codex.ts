import type { Agent } from './agent.ts';
import { hookGroup } from './launcher.ts';

export const codex: Agent = {
  title: 'Codex',
  signs: ['.codex', 'AGENTS.md'],
  instructions: { anyDepth: ['AGENTS.md', 'AGENTS.override.md'] },
  settings: '.codex/hooks.json',
  hooks: { PreToolUse: hookGroup('Bash|apply_patch') },
  mcp: '.codex/config.toml',
  note: 'Codex skips a hook until you trust it: run /hooks there.',
  tools: { shell: ['Bash', 'shell', 'exec_command'], files: ['apply_patch'], essential: ['Bash'] },
  sent: ({ turn_id }) => turn_id !== undefined,
  takesAdviceBefore: true,
};
