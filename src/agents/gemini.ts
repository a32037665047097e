import type { Agent } from './agent.ts';
import { hookGroup } from './launcher.ts';

const shell = ['run_shell_command'];
const files = ['write_file', 'replace'];
const matching = (tools: string[]): object => hookGroup(`^(${tools.join('|')})$`);

export const gemini: Agent = {
  title: 'Gemini CLI',
  signs: ['.gemini', 'GEMINI.md'],
  instructions: { anyDepth: ['GEMINI.md'] },
  settings: '.gemini/settings.json',
  hooks: { BeforeTool: matching([...files, ...shell]), AfterTool: matching(files) },
  mcp: '.gemini/settings.json',
  tools: { shell, files, essential: [...files, ...shell] },
  sent: ({ hook_event_name }) => hook_event_name === 'BeforeTool' || hook_event_name === 'AfterTool',
  takesAdviceBefore: false,
};
