import type { Agent } from './agent.ts';
import { guardCommand } from './launcher.ts';

const shell = ['bash', 'powershell'];
const files = ['create', 'edit', 'str_replace_editor', 'apply_patch'];
const matching = (tools: string[]): object => ({
  type: 'command',
  matcher: tools.join('|'),
  bash: guardCommand('.'),
  cwd: '.',
});

export const copilot: Agent = {
  title: 'Copilot CLI',
  signs: ['.github/copilot-instructions.md', '.github/instructions', '.github/copilot', '.github/hooks'],
  instructions: {
    atRoot: ['.github/copilot-instructions.md', '.github/instructions'],
    conventions: {
      folder: '.github/instructions',
      suffix: /\.instructions\.md$/i,
      unscoped: 'on request',
      bareName: 'root',
    },
  },
  settings: '.github/hooks/governance.json',
  blank: { version: 1 },
  hooks: { preToolUse: matching([...files, ...shell]), postToolUse: matching(files) },
  switches: ['.github/copilot/settings.json', '.github/copilot/settings.local.json'],
  mcp: '.mcp.json',
  tools: { shell, files: [...files, 'str_replace'], essential: ['create', 'edit', 'bash'] },
  // It also runs Claude Code's hooks, with input in that form and a timestamp.
  sent: ({ toolName, timestamp, hook_event_name }) =>
    toolName !== undefined || (timestamp !== undefined && hook_event_name === 'PreToolUse'),
  takesAdviceBefore: false,
  refusal: (reason) => ({ permissionDecision: 'deny', permissionDecisionReason: reason }),
};
