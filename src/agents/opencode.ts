import type { Agent } from './agent.ts';
import { opencodeUsage } from './usage/opencode.ts';

export const opencode: Agent = {
  title: 'OpenCode',
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  instructions: {},
  marks: { variables: ['OPENCODE'] },

  settings: '.opencode/plugins/governance.js',
  install: { plugin: 'templates/opencode-plugin.js' },
  events: { SessionStart: 'start', PreToolUse: 'before', Stop: 'stop', SessionEnd: 'end' },
  fromSubfolder: 'found',
  mcp: {
    file: 'opencode.json',
    key: 'mcp',
    // OpenCode would add this line at its next start, and leave the worktree changed.
    blank: { $schema: 'https://opencode.ai/config.json' },
    entry: ({ command, args }) => ({ type: 'local', command: [command, ...args] }),
  },

  home: (env, userHome) => `${env.XDG_CONFIG_HOME || `${userHome}/.config`}/opencode`,
  obstacles: ({ env }) =>
    ['OPENCODE_DISABLE_PROJECT_CONFIG', 'OPENCODE_PURE']
      .filter((name) => /^(1|true)$/i.test(env[name] ?? ''))
      .map((name) => ({ message: `${name} keeps OpenCode from loading the plugin.`, fix: 'Unset it.' })),

  tools: { shell: ['bash'], files: ['write', 'edit', 'multiedit', 'patch', 'apply_patch'], essential: [] },
  sent: ({ client }) => client === 'opencode',
  canEndTurn: true,

  usage: opencodeUsage,
};
