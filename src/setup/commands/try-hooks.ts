import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fieldsOf, isText } from '../../agents/fields.ts';
import { clip, shellWord } from '../../core/text.ts';
import { quietly, textOfFile } from '../../git/disk.ts';
import { fromRoot } from '../../git/location.ts';
import { HOOKS, leadingCall, runsHook, type Hook } from '../hook-script.ts';
import type { GitHooks } from '../hooks/read-git-hooks.ts';
import { isExecutable, isFrameworkHook } from '../hooks/read-plain-hooks.ts';
import { failing, failingWith, ok, unknown, type Outcome } from '../layer.ts';
import { hookConditions, jobIn } from '../lefthook.ts';
import { packaged } from '../read-files.ts';
import { runShell } from './shell.ts';

/** The deletion of a branch, for which the pre-commit framework runs none of the team's hooks. */
const PUSHED_REF = `(delete) ${'0'.repeat(40)} refs/heads/governance-doctor ${'0'.repeat(40)}`;
const UPDATE = 'Repair that, or run: governance init --update';

interface Attempt {
  /** The input with which this tool was started, if it was. */
  received?: string;
  status: number | null;
  stdout: string;
  output: string;
}

/** Runs a shell command at the top of the worktree. `args` starts with `$0`. */
type Run = (command: string, args: string[]) => Attempt;

/** Runs each hook as git would, as far as this tool's call. It runs no command of the team's, and pushes nothing. */
export function tryHooks(root: string, hooks: GitHooks): Outcome[] {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'governance-doctor-'));
  try {
    const run = runner(root, folder);
    const outcomes = HOOKS.flatMap((hook) => tryHook(root, hooks, hook, run) ?? []);
    return outcomes.length > 0 ? outcomes : [ok(hooks.layer.summary)];
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

function runner(root: string, folder: string): Run {
  const [probe, record] = [path.join(folder, 'probe.cjs'), path.join(folder, 'reached')];
  fs.writeFileSync(probe, packaged('hooks/probe.cjs'));
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(probe)}`,
    NO_COLOR: '1',
    // Otherwise npx would download a package that is missing.
    npm_config_yes: 'false',
    npm_config_offline: 'true',
  };
  return (command, args) => {
    fs.rmSync(record, { force: true });
    const { status, stdout, stderr, error } = runShell(root, ['-c', command, ...args], env, `${PUSHED_REF}\n`);
    const output = status === null && error ? error.message : clip(`${stderr}\n${stdout}`.trim(), 500);
    return { received: textOfFile(record), status, stdout, output };
  };
}

const withSlashes = (location: string): string => location.replaceAll(path.sep, '/');
const argumentsOf = (hook: Hook): string[] => (hook === 'pre-push' ? ['origin', 'origin'] : []);
const START = 'exec "$0" "$@"';

function untried(hook: Hook, reason: string, fix?: string): Outcome {
  const command = hook === 'pre-push' ? 'git push --dry-run' : 'git hook run pre-commit';
  return unknown(`${hook} calls this tool, but was not tried: ${reason}.`, fix ?? `To try it, run: ${command}`);
}

function tryHook(root: string, { location, manager }: GitHooks, hook: Hook, run: Run): Outcome | undefined {
  const entry = withSlashes(path.join(location, hook));
  const nameOf = (file: string): string => fromRoot(root, file) ?? file;
  if (!isExecutable(entry))
    return failing(`Git passes over ${nameOf(entry)}, which is not executable.`, `Run: chmod +x ${shellWord(entry)}`);
  if (manager === 'lefthook') return tryLefthook(entry, hook, run);

  const isFramework = isFrameworkHook(textOfFile(entry));
  const script = isFramework
    ? `${entry}.legacy`
    : manager === 'husky'
      ? withSlashes(path.join(location, '..', hook))
      : entry;
  const text = textOfFile(script) ?? '';
  if (!runsHook(text, hook)) {
    if (isFramework) return untried(hook, 'the pre-commit framework would run your own hooks too');
    return failing(`Git runs ${script}, which does not call this tool.`, 'Check out a branch that has the call there.');
  }
  const call = leadingCall(text, hook, manager === 'husky');
  if (call === undefined)
    return untried(
      hook,
      `${nameOf(script)} would run your own commands too`,
      `Put this tool's call first in it, and end that line with "|| exit".`,
    );
  // The call alone comes first: if that did not stop, the whole hook would go on to the team's commands.
  const binaries = manager === 'husky' ? 'PATH=node_modules/.bin:$PATH\n' : '';
  return (
    faultOf(hook, run(binaries + call, [script, ...argumentsOf(hook)])) ??
    // For a commit, the framework runs the team's hooks even after a refusal.
    faultOf(hook, run(START, [isFramework && hook === 'pre-commit' ? script : entry, ...argumentsOf(hook)]))
  );
}

/** lefthook says what its merged settings are, and runs a single job on request. */
function tryLefthook(entry: string, hook: Hook, run: Run): Outcome | undefined {
  // The hook's script knows where lefthook is installed.
  const script = textOfFile(entry) ?? '';
  const finder = script.replace(/^call_lefthook run .*\s*$(?![^])/m, 'call_lefthook "$@"');
  if (finder === script) return untried(hook, 'its script is not as lefthook writes it');
  const dump = run(finder, [entry, 'dump', '--format', 'json']);
  const settings = quietly(() => JSON.parse(dump.stdout) as unknown);
  if (settings === undefined)
    return failing(`lefthook does not run: ${dump.output || 'it is switched off.'}`, 'Install it, and unset LEFTHOOK.');

  const own = fieldsOf(settings)[hook];
  const [condition] = hookConditions({ [hook]: own }, "lefthook's merged settings");
  if (condition) return failingWith(condition);
  const job = jobIn(settings, hook);
  if (!job)
    return failing(`lefthook's merged settings have no ${hook} job that calls this tool.`, 'Run: lefthook dump');
  const [, major = '0'] = /(\d+)\.\d+\.\d+/.exec(run(finder, [entry, 'version']).stdout) ?? [];
  if (Number(major) < 2) return untried(hook, 'before version 2, lefthook cannot run one job alone');
  if (!isText(job.name)) return untried(hook, 'its job has no name', 'Give that job a name.');
  if (fieldsOf(own).setup !== undefined) return untried(hook, 'lefthook would run your "setup" commands too');
  const alone = ['--job', job.name, '--skip-lfs', '--no-auto-install', '--no-stage-fixed'];
  return faultOf(hook, run(START, [entry, ...alone, ...argumentsOf(hook)]));
}

function faultOf(hook: Hook, { received, status, output }: Attempt): Outcome | undefined {
  const action = hook.replace('pre-', '');
  if (received === undefined)
    return failing(
      `A ${action} would not reach this tool. ${output ? `The hook said:\n${output}` : 'The hook ended before its call.'}`,
      UPDATE,
    );
  if (hook === 'pre-push' && !received.includes(PUSHED_REF))
    return failing(
      'pre-push does not pass the pushed refs on to this tool, which then checks nothing.',
      'Hand it git\'s standard input. In lefthook, set "use_stdin: true".',
    );
  if (status !== 0) return undefined;
  return failing(`${hook} would let a ${action} through that this tool refuses.`, 'End its call with "|| exit".');
}
