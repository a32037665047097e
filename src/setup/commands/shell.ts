import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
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

/** Runs the shell that git runs hooks with, at the top of a worktree. On Windows that is often not on the PATH. */
export const runShell = (
  root: string,
  args: readonly string[],
  { variables = {}, input = '', timeLimit = TIME_LIMIT_MS }: ShellOptions = {},
): SpawnSyncReturns<string> =>
  spawnSync('git', ['-c', 'alias.governance-shell=!sh', 'governance-shell', ...args], {
    cwd: root,
    // Yarn gives the commands that it starts a loader, which a hook does not get.
    env: { ...process.env, NODE_OPTIONS: undefined, PATH: usersPath(), ...variables },
    input,
    encoding: 'utf8',
    timeout: timeLimit,
  });
