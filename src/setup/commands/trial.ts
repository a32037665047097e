import fs from 'node:fs';
import path from 'node:path';
import { clip } from '../../core/text.ts';
import { textOfFile } from '../../git/disk.ts';
import type { Hook } from '../hook-script.ts';
import { failing, unknown, type Outcome } from '../layer.ts';
import { packaged } from '../read-files.ts';
import { runShell } from './shell.ts';

const BRANCH = 'refs/heads/governance-doctor';
const NO_COMMIT = '0'.repeat(40);
const WHOLE_TIME_LIMIT_MS = 600_000;

export interface Attempt {
  /** The input with which this tool was started, if it was. */
  received?: string;
  status: number | null;
  stdout: string;
  output: string;
}

/** A worktree in which hooks are tried. */
export interface Trial {
  root: string;
  /** The folder from which git runs hooks there. */
  location: string;
  /** What to do if a hook does not reach this tool there. */
  repair: string;
  whole: TrialOptions['whole'];
  /** Runs a shell command at its top. `args` starts with `$0`. */
  run: (command: string, args: string[]) => Promise<Attempt>;
}

export interface TrialOptions {
  /** An empty folder for the probe and its record. */
  folder: string;
  /** Whether the team's own commands may run. */
  whole: boolean;
  head?: string;
}

export function runnerIn(root: string, { folder, whole, head }: TrialOptions): Trial['run'] {
  const [probe, record] = [path.join(folder, 'probe.cjs'), path.join(folder, 'reached')];
  fs.writeFileSync(probe, packaged('hooks/probe.cjs'));
  // Otherwise npx would download a package that is missing.
  const offline = whole ? {} : { npm_config_yes: 'false', npm_config_offline: 'true' };
  const variables = { NODE_OPTIONS: `--require ${JSON.stringify(probe)}`, NO_COLOR: '1', ...offline };
  // Hook managers run none of the team's hooks for a deletion. The other ref brings no commit, so nothing is uploaded.
  const input = whole && head ? `HEAD ${head} ${BRANCH} ${head}\n` : `(delete) ${NO_COMMIT} ${BRANCH} ${NO_COMMIT}\n`;
  return async (command, args) => {
    fs.rmSync(record, { force: true });
    const timeLimit = whole ? WHOLE_TIME_LIMIT_MS : undefined;
    const { status, stdout, stderr } = await runShell(root, ['-c', command, ...args], { variables, input, timeLimit });
    const output = status === null ? stderr : clip(`${stderr}\n${stdout}`.trim(), 500);
    return { received: textOfFile(record), status, stdout, output };
  };
}

export const argumentsOf = (hook: Hook): string[] => (hook === 'pre-push' ? ['origin', 'origin'] : []);

/** Runs a hook's file as git does. */
export const tryFile = async (
  trial: Trial,
  hook: Hook,
  file: string,
  ...options: string[]
): Promise<Outcome | undefined> =>
  faultOf(trial, hook, await trial.run('exec "$0" "$@"', [file, ...options, ...argumentsOf(hook)]));

/** For a hook that cannot be tried without the team's own commands. `reason` says why not. */
export async function tryWhole(trial: Trial, hook: Hook, file: string, reason: string): Promise<Outcome | undefined> {
  if (trial.whole) return tryFile(trial, hook, file);
  return unknown(
    `${hook} calls this tool, but was not tried: ${reason}.`,
    'To try it together with your own commands, run: governance doctor --whole-hooks',
  );
}

export function faultOf({ repair }: Trial, hook: Hook, { received, status, output }: Attempt): Outcome | undefined {
  const action = hook.replace('pre-', '');
  if (status === null)
    return unknown(
      `The trial of ${hook} was cut short. ${output}`,
      'Look for a command in that hook that waits or is slow, and run this again.',
    );
  if (received === undefined)
    return failing(
      `A ${action} would not reach this tool. ${output ? `The hook said:\n${output}` : 'The hook ended before its call.'}`,
      repair,
    );
  if (hook === 'pre-push' && !received.includes(BRANCH))
    return failing(
      'pre-push does not pass the pushed refs on to this tool, which then checks nothing.',
      'Hand it git\'s standard input. In lefthook, set "use_stdin: true".',
    );
  if (status !== 0) return undefined;
  return failing(`${hook} would let a ${action} through that this tool refuses.`, 'End its call with "|| exit".');
}
