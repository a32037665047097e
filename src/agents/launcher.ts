/** The committed copy of the package's `hooks/run`, which finds the installed command. */
export const LAUNCHER = '.github/governance/run';

export const GIT_ROOT = '$(git rev-parse --show-toplevel)';

/** A commit from before the adoption has no launcher, and the exit code that `sh` gives for that blocks every call. */
export const guardCommand = (root = GIT_ROOT): string =>
  `governance="${root}/${LAUNCHER}"; [ ! -f "$governance" ] || sh "$governance" guard`;

/** An entry under `hooks`, in the form that most agents share. */
export const hookGroup = (matcher: string, root?: string): object => ({
  matcher,
  hooks: [{ type: 'command', command: guardCommand(root) }],
});

export const MCP_SERVER = { command: 'sh', args: ['-c', `exec sh "${GIT_ROOT}/${LAUNCHER}" mcp`] };
