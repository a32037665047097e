import path from 'node:path';
import { LAUNCHER } from '../../agents/launcher.ts';
import { repoPath } from '../../core/paths.ts';
import { entriesIn } from '../../git/disk.ts';
import { fromRoot } from '../../git/location.ts';
import { statOf } from '../../git/writes.ts';
import { HOOKS, HUSKY_8, SHEBANG, isShellScript, runsHook, withHook, withShimCopy } from '../hook-script.ts';
import type { Layer } from '../layer.ts';
import { editing, textAt } from '../read-files.ts';
import type { HooksFolder } from './read-hooks-folder.ts';
import type { Manifest } from './read-manifests.ts';
import { isExecutable, leftAlone } from './read-plain-hooks.ts';

/** The folder of husky's scripts. Before the project is installed, only the command that will set husky up names it. */
export function huskyScripts(
  root: string,
  { location = '', configured }: HooksFolder,
  manifests: readonly Manifest[],
): string | undefined {
  const named = manifests.flatMap((manifest) => namedIn(root, manifest) ?? []);
  // Git ignores husky's `_`, so that stays behind in a clone after the project has dropped husky.
  const hasScripts = entriesIn(path.join(root, '.husky')).some(({ name }) => name !== '_');
  if (!configured) return named[0] ?? (hasScripts ? '.husky' : undefined);
  if (path.basename(location) !== '_') return undefined;
  // An absolute path may name the folder in another worktree. The scripts to edit are this one's.
  const scripts = path.dirname(location);
  return fromRoot(root, scripts) ?? named[0] ?? path.basename(scripts);
}

/** husky works only from the repository's root, so a package in a subfolder goes there first. */
function namedIn(root: string, { folder, onInstall }: Manifest): string | undefined {
  const [call, named = '.husky'] =
    /(?:^|[\s(;&])husky(?: +install)?(?: +["']?([\w.][\w./-]*))?(?![\w-])/.exec(onInstall) ?? [];
  const scripts = call === undefined ? undefined : repoPath(named);
  if (scripts === undefined || folder === '.') return scripts;
  const climbs = /\bcd +((?:\.\.\/?)+)/.exec(onInstall)?.[1];
  const reachesRoot = climbs !== undefined && /^\.\/?$/.test(path.posix.join(folder, climbs));
  return reachesRoot && statOf(root, path.posix.dirname(scripts)) ? scripts : undefined;
}

/** husky 8 has git run the scripts themselves, which must then be programs. */
export const isHusky8 = (root: string, scripts: string): boolean =>
  entriesIn(path.join(root, scripts)).some(({ name }) => HUSKY_8.test(textAt(root, `${scripts}/${name}`) ?? ''));

function editScript(root: string, scripts: string, name: string, change: (text: string) => string): Partial<Layer> {
  const executable = isHusky8(root, scripts);
  const { steps, faults } = editing(root, `${scripts}/${name}`, (text = executable ? SHEBANG : '') => change(text));
  return { faults, steps: steps.map((step) => ({ ...step, executable })) };
}

/** Has each new worktree get husky's own folder, which git ignores. */
export const shimCopyPiece = (root: string, scripts: string): Partial<Layer> =>
  editScript(root, scripts, 'post-checkout', (text) => (isShellScript(text) ? withShimCopy(text, scripts) : text));

/** Whether git would run that line, which a script in another language does not get. */
export function copiesShims(root: string, scripts: string): boolean {
  const file = `${scripts}/post-checkout`;
  const text = textAt(root, file) ?? '';
  return withShimCopy(text, scripts) === text && (!isHusky8(root, scripts) || isExecutable(path.join(root, file)));
}

export function huskyPieces(
  root: string,
  scripts: string,
  { location = '', configured }: HooksFolder,
): Partial<Layer>[] {
  const pieces = HOOKS.map((hook) => {
    const present = textAt(root, `${scripts}/${hook}`) ?? '';
    if (runsHook(present, hook)) return {};
    if (!isShellScript(present)) return { faults: [leftAlone(`${scripts}/${hook}`, hook, 'it is no shell script')] };
    return editScript(root, scripts, hook, (text) => withHook(text, hook, LAUNCHER));
  });
  if (!path.isAbsolute(configured ?? '')) pieces.push(shimCopyPiece(root, scripts));
  if (!configured || !['h', ...HOOKS].every((name) => statOf(location, name))) {
    const fix = "Install the project's dependencies, which runs husky.";
    pieces.push({ faults: [{ message: 'husky is not set up in this worktree, so git runs none of its hooks.', fix }] });
  }
  if (process.env.HUSKY === '0')
    pieces.push({ faults: [{ message: 'HUSKY=0 switches every hook off.', fix: 'Unset it.' }] });
  return pieces;
}
