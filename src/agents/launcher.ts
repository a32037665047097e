import type { Agent, Moment } from './agent.ts';

/** The committed copy of the package's `hooks/run`, which finds the installed command. */
export const LAUNCHER = '.github/governance/run';

/** Tells the guard whose hook runs, at which moment, and for which process. Older versions pass over it. */
export const HOOK_VARIABLE = 'GOVERNANCE_HOOK';

/**
 * The shell command of a hook. The shell's parent is the agent. A commit from before the adoption has no launcher, and
 * `sh` would exit with 2 for that. Exit 2 blocks a tool call, and keeps a turn from ending.
 */
export function hookCommand(name: string, { projectVariable, hidesProcess }: Agent, moment: Moment): string {
  const project = projectVariable ? `cd "\${${projectVariable}:-.}"; ` : '';
  const hook = `${HOOK_VARIABLE}="${name} ${moment}${hidesProcess ? '' : ' $PPID'}"`;
  const call = moment === 'before' ? `exec sh ${LAUNCHER} guard` : `sh ${LAUNCHER} guard || true`;
  return `${project}[ -e .git ] || cd "./$(git rev-parse --show-cdup)"; [ ! -f ${LAUNCHER} ] || ${hook} ${call}`;
}

export const callsGuard = (entry: unknown): boolean => /governance\S* guard\b/.test(JSON.stringify(entry ?? ''));

/** An entry under `hooks`, in the form that most agents share. With no matcher it sees every tool. */
export const hookGroup = (command: string, more?: object): object => ({
  hooks: [{ type: 'command', command, ...more }],
});

export const MCP_SERVER = { command: 'sh', args: ['-c', `exec sh "$(git rev-parse --show-toplevel)/${LAUNCHER}" mcp`] };
