import type { Agent, Machine, Obstacle } from './agent.ts';
import { isText, listIn } from './fields.ts';
import { holds, switchedOff, untrusted } from './switches.ts';
import { copilotUsage } from './usage/copilot.ts';

const settings = '.github/hooks/governance.json';
const SWITCHES = [
  settings,
  ...['.github/copilot', '.claude'].flatMap((folder) => [`${folder}/settings.json`, `${folder}/settings.local.json`]),
];

function* obstacles(machine: Machine): Iterable<Obstacle> {
  const { root, firstRoot, home, env, setting } = machine;
  yield* switchedOff(
    machine,
    SWITCHES.map((file) => `${root}/${file}`),
    'disableAllHooks',
    true,
  );
  if (!machine.used || env.COPILOT_ALLOW_ALL === 'true') return;
  const trusted = listIn(setting(`${home}/config.json`, 'trustedFolders')).filter(isText);
  if (!trusted.some((folder) => holds(folder, root) || holds(folder, firstRoot))) yield untrusted('Copilot CLI', root);
}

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
  marks: {
    name: 'Copilot',
    emails: ['198982749+Copilot@', '223556219+Copilot@', 'copilot@github.com'],
    lines: ['Agent-Logs-Url:'],
    branches: ['copilot/'],
  },

  settings,
  install: { entry: (bash) => ({ type: 'command', bash, cwd: '.' }), blank: { version: 1 } },
  events: { sessionStart: 'start', preToolUse: 'before', agentStop: 'stop', sessionEnd: 'end' },
  fromSubfolder: 'found',
  mcp: { file: '.mcp.json', key: 'mcpServers' },

  home: (env, userHome) => env.COPILOT_HOME || `${userHome}/.copilot`,
  obstacles,

  tools: {
    shell: ['bash', 'powershell'],
    files: ['create', 'edit', 'str_replace', 'str_replace_editor', 'apply_patch'],
    essential: ['create', 'edit', 'bash'],
  },
  // Another agent's hooks get their input in that agent's form, with a timestamp.
  sent: ({ toolName, timestamp }) => (toolName ?? timestamp) !== undefined,
  alsoRuns: 'claude',
  advice: (additionalContext) => ({ additionalContext }),
  refusal: (reason) => ({ permissionDecision: 'deny', permissionDecisionReason: reason }),

  usage: copilotUsage,
};
