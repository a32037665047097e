import type { Agent } from './agent.ts';

/** Read from Cursor's documentation, and never run. That describes no usage records, and no switch in a file. */
export const cursor: Agent = {
  title: 'Cursor',
  signs: ['.cursor', '.cursorrules'],
  instructions: {
    anyDepth: ['.cursorrules', '.cursor/rules'],
    conventions: {
      folder: '.cursor/rules',
      suffix: /\.mdc?$/i,
      unscoped: 'on request',
      bareName: 'any depth',
      importsFromProject: true,
    },
  },
  marks: {
    emails: ['cursoragent@cursor.com'],
    lines: ['Made-with: Cursor'],
    branches: ['cursor/'],
    variables: ['CURSOR_AGENT'],
  },

  settings: '.cursor/hooks.json',
  install: {
    entry: (command, moment) => ({ command, ...(moment === 'after' && { matcher: 'Shell|Write|Delete' }) }),
    blank: { version: 1 },
  },
  events: { sessionStart: 'start', preToolUse: 'before', postToolUse: 'after', sessionEnd: 'end' },
  fromSubfolder: 'nothing',
  mcp: { file: '.cursor/mcp.json', key: 'mcpServers' },
  note: 'Cursor runs hooks only in a trusted workspace.',

  home: (_env, userHome) => `${userHome}/.cursor`,
  obstacles: () => [],

  tools: { shell: ['Shell'], files: ['Write', 'Delete'], essential: ['Shell', 'Write', 'Delete'] },
  sent: ({ conversation_id }) => conversation_id !== undefined,
  alsoRuns: 'claude',
  hidesProcess: true,
  advice: (additional_context) => ({ additional_context }),
  refusal: (reason) => ({ permission: 'deny', user_message: reason, agent_message: reason }),
};
