import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { LAUNCHER } from '../../agents/launcher.ts';
import { listOf, shellWord } from '../../core/text.ts';
import { textOfFile } from '../../git/disk.ts';
import { fromRoot, withSlashes } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import { readWorktrees } from '../../git/worktrees.ts';
import { statOf } from '../../git/writes.ts';
import { HOOKS, isFrameworkHook, leadingCall, runsHook, type Hook } from '../hook-script.ts';
import { ignoresModes, type GitHooks } from '../hooks/read-git-hooks.ts';
import { copiesShims } from '../hooks/read-husky.ts';
import { isExecutable } from '../hooks/read-plain-hooks.ts';
import { failing, ok, unknown, type Outcome } from '../layer.ts';
import { withScratch } from './scratch.ts';
import { withTrialWorktree } from './trial-worktree.ts';
import { argumentsOf, faultOf, runnerIn, tryFile, tryWhole, type Trial, type TrialOptions } from './trial.ts';
import { tryLefthook } from './try-lefthook.ts';

/**
 * Runs each hook as git would, as far as this tool's call: here, and then in a new worktree, where agents work.
 * It pushes nothing, and runs no command of the team's unless it is to run the `whole` hooks.
 */
export async function tryHooks(repository: Repository, hooks: GitHooks, whole: boolean): Promise<Outcome[]> {
  const { root, git } = repository;
  const tried = await withScratch(os.tmpdir(), async (folder) => {
    const options = { folder, whole, head: await git.ask(['rev-parse', '--verify', '--quiet', 'HEAD']) };
    const repair = 'Repair that, or run: governance init --update';
    const trial = { root, location: hooks.location, repair, whole, run: runnerIn(root, options) };
    const here = await forEachHook((hook) => tryHook(trial, hooks, hook));
    const fails = (outcome?: Outcome): boolean => outcome?.state === 'failing';
    const there = here.some(fails) ? [] : await tryInNewWorktree(repository, hooks, options);
    return here.flatMap((outcome, index) => (fails(there[index]) ? there[index] : (outcome ?? there[index])) ?? []);
  });
  const found = [
    ...(tried ?? [
      unknown(`The hooks were not tried: ${os.tmpdir()} cannot be written.`, 'Name another folder in TMPDIR.'),
    ]),
    ...(await worktreesWithoutShims(repository, hooks)),
    ...hooks.doubts.map(({ message, fix }) => unknown(message, fix)),
  ];
  const outcomes = [...new Map(found.map((outcome) => [outcome.message, outcome])).values()];
  return outcomes.length > 0 ? outcomes : [ok(hooks.layer.summary)];
}

/** One at a time, since they share the probe's record. */
async function forEachHook<T>(work: (hook: Hook) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (const hook of HOOKS) results.push(await work(hook));
  return results;
}

/** One outcome for each hook, or undefined where it works. */
async function tryInNewWorktree(
  repository: Repository,
  hooks: GitHooks,
  options: TrialOptions,
): Promise<(Outcome | undefined)[]> {
  const { relative, shims } = hooks;
  const root = path.join(options.folder, 'worktree');
  const lacksShims = shims !== undefined && !copiesShims(repository.root, path.posix.dirname(shims));
  const makeAbsolute = `git config core.hooksPath ${shellWord(withSlashes(hooks.location))}`;
  if (lacksShims) {
    const message = `A new worktree would not get ${shims}, which husky needs, because post-checkout does not copy it.`;
    return [
      failing(message, `Make that hook an executable shell script and run "governance init". Or run: ${makeAbsolute}`),
    ];
  }
  const notExecutable = await committedWithoutMode(repository, hooks);
  if (notExecutable.length > 0) {
    const message = `In a new worktree, git would pass over ${listOf(notExecutable)}, which it has recorded as not executable.`;
    return [failing(message, `Run: git add --chmod=+x ${notExecutable.map(shellWord).join(' ')}`)];
  }
  fs.mkdirSync(root);
  const trial = {
    root,
    location: relative === undefined ? hooks.location : path.resolve(root, relative),
    repair: `A new worktree lacks what git ignores, such as node_modules. Start the hook with "sh ${LAUNCHER} hook", which needs none of that, or run: governance init --update`,
    whole: options.whole,
    run: runnerIn(root, options),
  };
  const outcomes = await withTrialWorktree(repository, { ...options, root }, () => {
    // This tool's line in post-checkout does that, and the team's lines there are not to run.
    if (shims && statOf(repository.root, shims))
      fs.cpSync(path.join(repository.root, shims), path.join(root, shims), { recursive: true });
    return forEachHook(async (hook) => {
      if (statOf(trial.location, hook)) return tryHook(trial, hooks, hook);
      const fix = `Run: ${makeAbsolute}`;
      return failing(`Git would run no hook, since it looks for them in that worktree's own ${relative ?? ''}.`, fix);
    });
  });
  const notMade = unknown('The hooks were not tried in a new worktree.', 'Run this where it may write in .git.');
  const renamed = (outcome?: Outcome): Outcome | undefined =>
    outcome && { ...outcome, message: `In a new worktree: ${outcome.message.replaceAll(`${withSlashes(root)}/`, '')}` };
  return outcomes?.map(renamed) ?? [notMade];
}

/** The trial takes modes from the disk, and with `core.fileMode` off, those never reach a commit. Windows needs none. */
async function committedWithoutMode({ git }: Repository, { relative }: GitHooks): Promise<string[]> {
  if (relative === undefined || process.platform === 'win32') return [];
  if (!(await ignoresModes(git))) return [];
  const listed = await git.ask(['ls-files', '-z', '--stage', '--', ...HOOKS.map((hook) => `${relative}/${hook}`)]);
  return (listed ?? '').split('\0').flatMap((line) => /^100644 .*?\t(.+)/s.exec(line)?.[1] ?? []);
}

/** A worktree from before the adoption, or one that was made with hooks off, did not get husky's folder. */
async function worktreesWithoutShims({ root, git }: Repository, { shims }: GitHooks): Promise<Outcome[]> {
  if (shims === undefined) return [];
  return (await readWorktrees(git))
    .map(({ folder }) => withSlashes(folder))
    .filter((one) => statOf(one, LAUNCHER) && statOf(one, path.dirname(shims)) && !statOf(one, shims))
    .map((one) =>
      failing(
        `The worktree ${one} lacks ${shims}, so husky runs no hook there.`,
        `Run: cp -R ${shellWord(`${withSlashes(root)}/${shims}`)} ${shellWord(`${one}/${shims}`)}`,
      ),
    );
}

async function tryHook(trial: Trial, { manager }: GitHooks, hook: Hook): Promise<Outcome | undefined> {
  const { root, location } = trial;
  const entry = withSlashes(path.join(location, hook));
  const nameOf = (file: string): string => fromRoot(root, file) ?? file;
  if (!isExecutable(entry))
    return failing(`Git passes over ${nameOf(entry)}, which is not executable.`, `Run: chmod +x ${shellWord(entry)}`);
  if (manager === 'lefthook') return tryLefthook(trial, entry, hook);
  if (manager === 'Overcommit') return tryWhole(trial, hook, entry, 'Overcommit would run your own hooks too');

  const isFramework = isFrameworkHook(textOfFile(entry));
  const script = isFramework
    ? `${entry}.legacy`
    : manager === 'husky'
      ? withSlashes(path.join(location, '..', hook))
      : entry;
  const text = textOfFile(script) ?? '';
  if (!runsHook(text, hook)) {
    if (isFramework) return tryWhole(trial, hook, entry, 'the pre-commit framework would run your own hooks too');
    return failing(`Git runs ${script}, which does not call this tool.`, 'Check out a branch that has the call there.');
  }
  const call = leadingCall(text, hook, manager === 'husky');
  if (call === undefined)
    return tryWhole(trial, hook, entry, `in ${nameOf(script)}, that call is not first, or does not end in "|| exit"`);
  // The call alone comes first: if that did not stop, the whole hook would go on to the team's commands.
  const binaries = manager === 'husky' ? 'PATH=node_modules/.bin:$PATH\n' : '';
  return (
    faultOf(trial, hook, await trial.run(binaries + call, [script, ...argumentsOf(hook)])) ??
    // For a commit, the framework runs the team's hooks even after a refusal.
    tryFile(trial, hook, isFramework && hook === 'pre-commit' ? script : entry)
  );
}
