import type { Agent, Machine, Obstacle } from './agent.ts';
import { fieldsOf, listIn } from './fields.ts';
import { callsGuard, hookGroup } from './launcher.ts';
import { firstSwitchedOff, holds, untrusted } from './switches.ts';
import { geminiUsage } from './usage/gemini.ts';

const settings = '.gemini/settings.json';
const shell = ['run_shell_command'];
const files = ['write_file', 'replace'];

/** The rule for the nearest folder decides. */
function isTrusted({ root, home, env, setting }: Machine): boolean {
  if (env.GEMINI_CLI_TRUST_WORKSPACE === 'true') return true;
  if (setting(`${home}/settings.json`, 'security', 'folderTrust', 'enabled') === false) return true;
  const [nearest] = Object.entries(fieldsOf(setting(`${home}/trustedFolders.json`)))
    .filter(([folder, rule]) => holds(rule === 'TRUST_PARENT' ? folder.replace(/[^/\\]+$/, '') : folder, root))
    .sort(([a], [b]) => b.length - a.length);
  return nearest !== undefined && nearest[1] !== 'DO_NOT_TRUST';
}

function* obstacles(machine: Machine): Iterable<Obstacle> {
  const places = [`${machine.root}/${settings}`, `${machine.home}/settings.json`];
  yield* firstSwitchedOff(machine, places, 'hooksConfig.enabled');
  for (const file of places)
    if (listIn(machine.setting(file, 'hooksConfig', 'disabled')).some(callsGuard))
      yield { message: `${file} switches the guard's hook off.`, fix: 'Take it out of "hooksConfig.disabled".' };
  if (machine.used && !isTrusted(machine)) yield untrusted('Gemini CLI', machine.root);
}

/** The store's variables that it takes for secrets. Without its root certificate, a server would go unverified. */
const WITHHELD = [
  'GOVERNANCE_DATABASE_URL',
  ...['PASSWORD', 'REQUIREAUTH', 'SSLROOTCERT', 'SSLCERT', 'SSLCERTMODE', 'SSLKEY'].map((name) => `PG${name}`),
];

export const gemini: Agent = {
  title: 'Gemini CLI',
  signs: ['.gemini', 'GEMINI.md'],
  instructions: { anyDepth: ['GEMINI.md'] },
  marks: { variables: ['GEMINI_CLI'] },

  settings,
  install: {
    entry: (command, moment) => ({
      ...(moment === 'after' && { matcher: `^(${[...files, ...shell].join('|')})$` }),
      ...hookGroup(command),
    }),
  },
  events: { SessionStart: 'start', BeforeTool: 'before', AfterTool: 'after', AfterAgent: 'stop', SessionEnd: 'end' },
  fromSubfolder: 'nothing',
  // It keeps what looks like a secret from a server, unless the entry names it.
  mcp: {
    file: settings,
    key: 'mcpServers',
    entry: (server) => ({
      ...server,
      env: Object.fromEntries(WITHHELD.map((name) => [name, `$${name}`])),
    }),
  },

  home: (env, userHome) => `${env.GEMINI_CLI_HOME || userHome}/.gemini`,
  obstacles,
  skipsGitHooks: true,

  tools: { shell, files, essential: [...files, ...shell] },
  sent: ({ hook_event_name }) => hook_event_name === 'BeforeTool' || hook_event_name === 'AfterTool',
  canEndTurn: true,

  usage: geminiUsage,
};
