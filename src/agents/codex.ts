import type { Agent, Machine, Obstacle } from './agent.ts';
import { fieldsOf, listIn } from './fields.ts';
import { callsGuard, hookGroup } from './launcher.ts';
import { atPath, firstSwitchedOff, untrusted } from './switches.ts';
import { codexUsage } from './usage/codex.ts';

const settings = '.codex/hooks.json';
const note = 'Codex skips a new or changed hook until you trust it: run /hooks there.';

/** Its MCP servers get no other variable than those that their entry lists. */
const STORE_VARIABLES = [
  ...['AGENT', 'RUN', 'DATABASE_URL', 'REPOSITORY'].map((name) => `GOVERNANCE_${name}`),
  ...['HOST', 'HOSTADDR', 'PORT', 'USER', 'PASSWORD', 'PASSFILE', 'DATABASE'].map((name) => `PG${name}`),
  ...['SERVICE', 'SERVICEFILE', 'SYSCONFDIR', 'OPTIONS', 'APPNAME', 'CONNECT_TIMEOUT'].map((name) => `PG${name}`),
  ...['TARGETSESSIONATTRS', 'CHANNELBINDING', 'GSSENCMODE'].map((name) => `PG${name}`),
  ...['SSL', 'AUTH', 'PEER'].map((name) => `PGREQUIRE${name}`),
  ...['MODE', 'NEGOTIATION', 'ROOTCERT', 'CRL', 'CRLDIR', 'CERT', 'CERTMODE', 'KEY'].map((name) => `PGSSL${name}`),
  ...['MIN', 'MAX'].map((name) => `PGSSL${name}PROTOCOLVERSION`),
];

/** The guard's hooks that the user has not reviewed. Codex keeps the hash of each, with its defaults and sorted keys. */
function* unreviewed({ setting, sha256, home }: Machine, file: string): Iterable<string> {
  for (const [event, groups] of Object.entries(fieldsOf(setting(file, 'hooks')))) {
    const event_name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    for (const [group, { matcher, hooks }] of listIn(groups).map(fieldsOf).entries()) {
      for (const [index, given] of listIn(hooks).entries()) {
        const whole = Object.entries({ async: false, timeout: event === 'SessionEnd' ? 1 : 600, ...fieldsOf(given) });
        const hook = Object.fromEntries(whole.sort(([a], [b]) => (a < b ? -1 : 1)));
        const hash = `sha256:${sha256(JSON.stringify({ event_name, hooks: [hook], matcher }))}`;
        const state = atPath(
          setting(`${home}/config.toml`, 'hooks', 'state'),
          `${file}:${event_name}:${group}:${index}`,
        );
        if (callsGuard(given) && (state.trusted_hash !== hash || state.enabled === false)) yield event;
      }
    }
  }
}

function* obstacles(machine: Machine): Iterable<Obstacle> {
  const { root, firstRoot, home, setting } = machine;
  const [config, file] = [`${home}/config.toml`, `${firstRoot}/${settings}`];
  yield* firstSwitchedOff(machine, [`${root}/.codex/config.toml`, config], 'features.hooks');
  if (!machine.used) return;
  if (root !== firstRoot && !callsGuard(setting(file, 'hooks', 'PreToolUse'))) {
    const message = `In every worktree Codex runs the hooks in ${file}, which lacks the guard.`;
    yield { message, fix: `Check out a branch that has it in ${firstRoot}.` };
  }
  const [trust] = [root, firstRoot].flatMap((folder) => atPath(setting(config, 'projects'), folder).trust_level ?? []);
  if (trust !== 'trusted') yield untrusted('Codex', firstRoot);
  const events = [...unreviewed(machine, file)];
  if (events.length > 0) yield { message: `The guard's hooks are not trusted for ${events.join(', ')}.`, fix: note };
}

export const codex: Agent = {
  title: 'Codex',
  signs: ['.codex', 'AGENTS.md'],
  instructions: { anyDepth: ['AGENTS.md', 'AGENTS.override.md'] },
  marks: {
    emails: ['noreply@openai.com', 'codex@openai.com'],
    branches: ['codex/'],
    variables: ['CODEX_THREAD_ID', 'CODEX_SANDBOX'],
  },

  settings,
  install: { entry: (command, moment) => hookGroup(command, moment === 'end' ? { timeout: 3 } : {}) },
  // Only a subagent's own hooks name its usage records.
  events: { SessionStart: 'start', PreToolUse: 'before', SubagentStop: 'stop', Stop: 'stop', SessionEnd: 'end' },
  fromSubfolder: 'found',
  mcp: {
    file: '.codex/config.toml',
    key: 'mcp_servers',
    // Codex asks a person before a tool that is hinted to be destructive, such as `release`, and `codex exec` cancels it.
    entry: (server) => ({ ...server, env_vars: STORE_VARIABLES, default_tools_approval_mode: 'approve' }),
  },
  note,

  home: (env, userHome) => env.CODEX_HOME || `${userHome}/.codex`,
  obstacles,

  tools: { shell: ['Bash', 'shell', 'exec_command'], files: ['apply_patch'], essential: ['Bash'] },
  sent: ({ turn_id }) => turn_id !== undefined,

  usage: codexUsage,
};
