import { GUARD_SETTINGS } from '../policy/defaults.ts';
import { LAUNCHER } from '../setup/hook-script.ts';

export const AGENT_NAMES = ['claude', 'codex', 'gemini', 'copilot'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export interface Agent {
  title: string;
  /** Files and folders that show that a repository is worked on with it. */
  signs: string[];
  settings: string;
  /** What a new settings file starts from. */
  blank: object;
  /** The entry to add under `hooks`, by event. */
  hooks: Record<string, object>;
  /** The tools that the first of those must match for the guard to be of use. */
  tools: string[];
  /** The other files in which all of its hooks can be switched off. */
  switches: string[];
  mcp: string;
  note?: string;
}

const FROM_GIT = `"$(git rev-parse --show-toplevel)/${LAUNCHER}"`;

/** A commit from before the adoption has no launcher, and the exit code that `sh` gives for that blocks every call. */
const guardCall = (launcher: string): string => `[ ! -f ${launcher} ] || sh ${launcher} guard`;

const group = (matcher: string, launcher = FROM_GIT): object => ({
  matcher,
  hooks: [{ type: 'command', command: guardCall(launcher) }],
});

const copilotHook = (matcher: string): object => ({ type: 'command', matcher, bash: guardCall(LAUNCHER), cwd: '.' });

/** Gemini CLI and Copilot CLI take added context only after a call, so they get a second hook. */
export const AGENTS: Record<AgentName, Agent> = {
  claude: {
    title: 'Claude Code',
    signs: ['.claude', 'CLAUDE.md'],
    settings: GUARD_SETTINGS.claude,
    blank: {},
    // The agent may have left the repository. Copilot CLI reads this file too, and need not set the variable.
    hooks: {
      PreToolUse: group(
        'Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell',
        `"\${CLAUDE_PROJECT_DIR:-$(git rev-parse --show-toplevel)}/${LAUNCHER}"`,
      ),
    },
    tools: ['Write', 'Edit', 'Bash'],
    switches: ['.claude/settings.local.json'],
    mcp: '.mcp.json',
  },
  codex: {
    title: 'Codex',
    signs: ['.codex', 'AGENTS.md'],
    settings: GUARD_SETTINGS.codex,
    blank: {},
    hooks: { PreToolUse: group('Bash|apply_patch') },
    tools: ['Bash'],
    switches: [],
    mcp: '.codex/config.toml',
    note: 'Codex skips a hook until you trust it: run /hooks there.',
  },
  gemini: {
    title: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    settings: GUARD_SETTINGS.gemini,
    blank: {},
    hooks: {
      BeforeTool: group('^(write_file|replace|run_shell_command)$'),
      AfterTool: group('^(write_file|replace)$'),
    },
    tools: ['write_file', 'replace', 'run_shell_command'],
    switches: [],
    mcp: '.gemini/settings.json',
  },
  copilot: {
    title: 'Copilot CLI',
    signs: ['.github/copilot-instructions.md', '.github/instructions', '.github/copilot', '.github/hooks'],
    settings: GUARD_SETTINGS.copilot,
    blank: { version: 1 },
    hooks: {
      preToolUse: copilotHook('create|edit|str_replace_editor|apply_patch|bash|powershell'),
      postToolUse: copilotHook('create|edit|str_replace_editor|apply_patch'),
    },
    tools: ['create', 'edit', 'bash'],
    switches: ['.github/copilot/settings.json', '.github/copilot/settings.local.json'],
    mcp: '.mcp.json',
  },
};

export const MCP_SERVER = { command: 'sh', args: ['-c', `exec sh ${FROM_GIT} mcp`] };
