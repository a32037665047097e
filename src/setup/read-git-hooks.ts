import fs from 'node:fs';
import path from 'node:path';
import { LAUNCHER } from '../agents/launcher.ts';
import { shellWord } from '../core/text.ts';
import { fromRoot, realLocation } from '../git/location.ts';
import type { Repository } from '../git/repository.ts';
import { statOf } from '../git/writes.ts';
import { HOOKS, isShellScript, runsHook, withHook, withShimCopy, type Hook } from './hook-script.ts';
import { layer, type SetupStep, type Layer } from './layer.ts';
import { LEFTHOOK_JOBS, LEFTHOOK_SETTINGS, withJobs } from './lefthook.ts';
import { copying, editing, packaged, textAt } from './read-files.ts';

const NAME = 'git hooks';
const summaryFor = (manager: string): string => `pre-commit and pre-push run ${manager}, in every worktree.`;

/** Windows has no such bit, and git runs any hook there. */
const isExecutable = (root: string, file: string): boolean =>
  process.platform === 'win32' ||
  ((fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0;

/** Joins the hook manager that the repository has, and otherwise installs hooks of its own. */
export async function gitHooksLayer(repository: Repository, update: boolean): Promise<Layer> {
  const { root, git, commonDirectory } = repository;
  const configured = await git.ask(['config', '--type=path', 'core.hooksPath']);
  if (configured === '' || configured === '/dev/null') {
    const [scope] = (await git.text(['config', '--show-scope', 'core.hooksPath'])).split('\t');
    const message = `core.hooksPath is ${configured || 'empty'}, so git runs no hooks.`;
    const fix = `Run: git config --${scope} --unset core.hooksPath && governance init`;
    // Gemini CLI empties it only for its own shell, where the guard stands in for the hooks.
    if (scope !== 'command') return layer(NAME, summaryFor('from .git/hooks'), { faults: [{ message, fix }] });
  }
  const location = realLocation(configured ? path.resolve(root, configured) : path.join(commonDirectory, 'hooks'));
  const folder = path.relative(root, location).replaceAll(path.sep, '/');
  const lefthook = LEFTHOOK_SETTINGS.find((file) => statOf(root, file));
  if (path.basename(location) === '_') {
    // An absolute path may name the folder in another worktree. The scripts to edit are this one's.
    const own = fromRoot(root, path.dirname(location)) ?? path.basename(path.dirname(location));
    return husky(root, own, folder, !path.isAbsolute(configured ?? ''));
  }
  if (lefthook) return withLefthook(root, lefthook, folder, update);
  if (!configured && statOf(root, '.husky')) return husky(root, '.husky', undefined, true);
  const inClone = !configured || fromRoot(realLocation(commonDirectory), location) !== undefined;
  if (inClone || fromRoot(root, location) !== undefined) return plain(root, folder, inClone, update);
  const lacking = HOOKS.filter((hook) => !runsHook(textAt(root, `${folder}/${hook}`) ?? '', hook));
  return layer(NAME, summaryFor(`from ${location}`), {
    faults: lacking.map((hook) => ({
      message: `core.hooksPath is ${location}, which other repositories may use too, so its ${hook} was left alone.`,
      fix: `Add this line to it: [ ! -f ${LAUNCHER} ] || sh ${LAUNCHER} hook ${hook} "$@" || exit`,
    })),
  });
}

/** `shims` is the folder that git runs, once husky has set that up. */
function husky(root: string, scripts: string, shims: string | undefined, relative: boolean): Layer {
  const pieces: Partial<Layer>[] = HOOKS.map((hook) =>
    editing(root, `${scripts}/${hook}`, (text = '') => (runsHook(text, hook) ? text : withHook(text, hook, LAUNCHER))),
  );
  const needed = ['h', ...HOOKS].map((name) => `${shims ?? ''}/${name}`);
  if (shims === undefined || !needed.every((file) => statOf(root, file))) {
    const fix = "Run husky here (the project's install usually does), then: governance init";
    pieces.push({ faults: [{ message: 'husky is not set up in this worktree, so git runs none of its hooks.', fix }] });
  } else if (relative) {
    pieces.push(editing(root, `${scripts}/post-checkout`, (text = '') => withShimCopy(text, scripts)));
  }
  if (process.env.HUSKY === '0')
    pieces.push({ faults: [{ message: 'HUSKY=0 switches every hook off.', fix: 'Unset it.' }] });
  return layer(NAME, summaryFor('through husky'), ...pieces);
}

function withLefthook(root: string, settings: string, folder: string, update: boolean): Layer {
  const byHand = HOOKS.every((hook) => runsHook(textAt(root, settings) ?? '', hook));
  const absent = HOOKS.filter((hook) => !/lefthook/.test(textAt(root, `${folder}/${hook}`) ?? ''));
  const jobs = [
    { steps: copying(root, LEFTHOOK_JOBS, packaged('templates/lefthook.yml'), update) },
    editing(root, settings, (text = '') => withJobs(text, settings)),
  ];
  const message = `lefthook has not installed ${absent.join(' and ')} in this clone.`;
  const faults = absent.length > 0 ? [{ message, fix: 'Run: lefthook install' }] : [];
  return layer(NAME, summaryFor('through lefthook'), ...(byHand ? [] : jobs), { faults });
}

/** Hooks in the git directory serve every branch, so they get a launcher of their own. */
function plain(root: string, folder: string, inClone: boolean, update: boolean): Layer {
  const launcher = inClone ? '"${0%/*}/governance-run"' : LAUNCHER;
  const framework = textAt(root, '.pre-commit-config.yaml') ?? '';
  const steps = HOOKS.flatMap((hook) => {
    const file = `${folder}/${hook}`;
    if (!/generated by pre-commit/.test(textAt(root, file) ?? '')) return plainHook(root, file, hook, launcher);
    // The pre-commit framework first runs the hook that it displaced, with all of git's input.
    return runsHook(framework, hook) ? [] : plainHook(root, `${file}.legacy`, hook, launcher);
  });
  const scripts = HOOKS.flatMap((hook) => [hook, `${hook}.legacy`]).map((name) => textAt(root, `${folder}/${name}`));
  const launched = inClone && (steps.length > 0 || scripts.some((text) => text?.includes(launcher)));
  return layer(NAME, summaryFor(`from ${folder}`), {
    steps: [...(launched ? copying(root, `${folder}/governance-run`, packaged('hooks/run'), update) : []), ...steps],
    notes:
      inClone && steps.length > 0
        ? ['These git hooks are not committed, so each clone runs "governance init" once.']
        : [],
  });
}

function plainHook(root: string, file: string, hook: Hook, launcher: string): SetupStep[] {
  const [text, existed] = [textAt(root, file), statOf(root, file) !== undefined];
  const write = (script: string, update = existed): SetupStep => ({
    kind: 'write',
    path: file,
    text: script,
    existed: update,
    executable: true,
  });
  const runs = isExecutable(root, file);
  if (text !== undefined && runsHook(text, hook)) return runs ? [] : [write(text)];
  if (!existed) return [write(withHook('#!/bin/sh\n', hook, launcher))];
  if (text !== undefined && runs && isShellScript(text)) return [write(withHook(text, hook, launcher))];
  // A link, a program in another language, or a hook that was switched off and stays so.
  let aside = `${file}.local`;
  while (statOf(root, aside)) aside += '_';
  const theirs = `"\${0%/*}"/${shellWord(path.basename(aside))}`;
  const chain = `#!/bin/sh\n[ ! -x ${theirs} ] || exec ${theirs} "$@"\n`;
  return [{ kind: 'move', path: file, to: aside }, write(withHook(chain, hook, launcher), false)];
}
