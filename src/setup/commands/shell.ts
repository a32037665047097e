import { execFile } from 'node:child_process';
import path from 'node:path';

const TIME_LIMIT_MS = 30_000;

/** The PATH without the folders that npx and its like add for the command that they start. */
const usersPath = (): string | undefined =>
  process.env.PATH?.split(path.delimiter)
    .filter((folder) => !/node_modules.\.bin$/.test(folder))
    .join(path.delimiter);

interface ShellOptions {
  variables?: NodeJS.ProcessEnv;
  input?: string;
  timeLimit?: number;
}

export interface ShellResult {
  /** Null if it did not start, or was ended. */
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the shell that git runs hooks with, at the top of a worktree. On Windows that is often not on the PATH. */
export function runShell(
  root: string,
  args: readonly string[],
  { variables = {}, input = '', timeLimit = TIME_LIMIT_MS }: ShellOptions = {},
): Promise<ShellResult> {
  // Yarn gives the commands that it starts a loader, which a hook does not get.
  const env = { ...process.env, NODE_OPTIONS: undefined, PATH: usersPath(), ...variables };
  const options = { cwd: root, env, timeout: timeLimit, maxBuffer: Infinity };
  return new Promise((resolve) => {
    const command = ['-c', 'alias.governance-shell=!sh', 'governance-shell', ...args];
    const child = execFile('git', command, options, (error, stdout, stderr) => {
      process.off('exit', end);
      const reason = error?.killed
        ? `It did not end within ${timeLimit / 1000} seconds.`
        : (error?.signal ?? error?.message);
      const hasEnded = !error || typeof error.code === 'number';
      resolve(hasEnded ? { status: child.exitCode, stdout, stderr } : { status: null, stdout, stderr: reason ?? '' });
    });
    const end = (): boolean => child.kill();
    process.on('exit', end);
    // A hook need not read its input.
    child.stdin?.on('error', () => undefined).end(input);
  });
}
