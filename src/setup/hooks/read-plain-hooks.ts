import fs from 'node:fs';
import path from 'node:path';
import { LAUNCHER } from '../../agents/launcher.ts';
import { shellWord } from '../../core/text.ts';
import { entriesIn, textOfFile } from '../../git/disk.ts';
import { realLocation } from '../../git/location.ts';
import { statOf } from '../../git/writes.ts';
import {
  GIT_DIRECTORY,
  HOOKS,
  HOOK_FOLDER,
  SHEBANG,
  callLine,
  callLines,
  ifPresent,
  isFrameworkHook,
  isShellScript,
  runsHook,
  withHook,
  type Hook,
} from '../hook-script.ts';
import type { Fault, Layer, SetupStep } from '../layer.ts';
import { copying, packaged, relativeTo, textAt } from '../read-files.ts';
import { isHookName } from './read-hooks-folder.ts';
import { hasInstallersMark } from './read-installers.ts';

/** Hooks in the git directory serve every branch, so they get a launcher of their own. */
const OWN_LAUNCHER = 'governance-run';

export interface Place {
  root: string;
  /** The folder of hooks, from the root. */
  folder: string;
  /** Whether it lies in the git directory. Otherwise it is committed. */
  inClone: boolean;
  /** A committed folder of hooks that gets the calls too, so a link to one of those needs none. */
  committed?: string;
  /** husky 4 or yorkie, which installs no hook where there is one already. */
  installer?: string;
}

/** Windows has no such bit, and git runs any hook there. */
export const isExecutable = (location: string): boolean =>
  process.platform === 'win32' || ((fs.statSync(location, { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0;

export function plainPieces(place: Place, update: boolean): Partial<Layer>[] {
  const { root, folder, inClone } = place;
  const framework = textAt(root, 'prek.toml') ?? textAt(root, '.pre-commit-config.yaml') ?? '';
  const each = HOOKS.map((hook): Partial<Layer> => {
    if (!isFrameworkHook(textAt(root, `${folder}/${hook}`))) return plainHook(place, hook, hook, update);
    return runsHook(framework, hook) ? {} : plainHook(place, `${hook}.legacy`, hook, update);
  });
  // Two hooks that move need the same links.
  const all = each.flatMap(({ steps = [] }) => steps);
  const isRepeated = (step: SetupStep): boolean =>
    step.kind === 'link' && all.find((one) => one.kind === 'link' && one.path === step.path) !== step;
  const pieces = each.map(({ steps = [], faults }) => ({ steps: steps.filter((step) => !isRepeated(step)), faults }));
  if (!inClone) return pieces;
  const isWritten = pieces.some(({ steps }) => steps.length > 0);
  const scripts = HOOKS.flatMap((hook) => [hook, `${hook}.legacy`]).map((name) => textAt(root, `${folder}/${name}`));
  if (!isWritten && !scripts.some((text) => text?.includes(OWN_LAUNCHER))) return pieces;
  return [ownLauncher(root, folder, update), ...pieces];
}

const ownLauncher = (root: string, folder: string, update: boolean): Partial<Layer> => ({
  steps: copying(root, `${folder}/${OWN_LAUNCHER}`, packaged('hooks/run'), update),
});

/**
 * For a folder of hooks outside the repository. Its call names the launcher in the git directory, which only `init` can
 * put there. The committed one would let any repository that is cloned later run its own code on a commit.
 */
export function outsidePieces(place: Omit<Place, 'inClone'>, cloneHooks: string, update: boolean): Partial<Layer>[] {
  const { root, folder } = place;
  const launcher = `"${GIT_DIRECTORY}/hooks/${OWN_LAUNCHER}"`;
  const faults = HOOKS.flatMap((hook): Fault[] => {
    const file = path.resolve(root, folder, hook);
    const text = textOfFile(file);
    const reason = 'other repositories may use that folder too';
    if (text !== undefined) return runsHook(text, hook) ? [] : [leftAlone(file, hook, reason, launcher)];
    const script = [SHEBANG.trim(), callLine(hook, launcher, ifPresent(launcher))].map(shellWord).join(' ');
    const fix = `Run: printf '%s\\n' ${script} >${shellWord(file)} && chmod +x ${shellWord(file)}`;
    return [{ message: `${file} was not created, because ${reason}.`, fix }];
  });
  const isUsed =
    faults.length > 0 || HOOKS.some((hook) => textOfFile(path.resolve(root, folder, hook))?.includes(launcher));
  return [isUsed ? ownLauncher(root, cloneHooks, update) : {}, { faults }];
}

/** A committed hook may be linked or copied into the git directory, and then serves older branches too. */
const withCall = (script: string, hook: Hook, { inClone }: Place): string =>
  inClone
    ? withHook(script, hook, `"${HOOK_FOLDER}/${OWN_LAUNCHER}"`)
    : withHook(script, hook, LAUNCHER, ifPresent(LAUNCHER));

const writing = (file: string, text: string, existed: boolean): SetupStep => ({
  kind: 'write',
  path: file,
  text,
  existed,
  executable: true,
});

function plainHook(place: Place, name: string, hook: Hook, update: boolean): Partial<Layer> {
  const { root, folder } = place;
  const file = `${folder}/${name}`;
  const stats = statOf(root, file);
  if (place.installer && (!stats || withPortableCall(textAt(root, file) ?? '') === withCall(SHEBANG, hook, place)))
    return { faults: [inInstallersWay(place.installer, file, stats !== undefined)] };
  if (!stats) return { steps: [writing(file, withCall(SHEBANG, hook, place), false)] };
  const target = stats.isSymbolicLink() ? relativeTo(root, realLocation(path.join(root, file))) : file;
  if (place.committed !== undefined && target === `${place.committed}/${hook}`) return {};
  const text = textAt(root, target);
  const runs = isExecutable(path.join(root, file));
  if (place.inClone && stats.isFile() && text !== undefined && hasInstallersMark(text)) {
    const piece = outOfInstallersReach(place, name, hook, text);
    if (piece.steps || !runsHook(text, hook)) return piece;
  }
  if (text !== undefined && runsHook(text, hook)) {
    // An earlier version gave the team's hook another name, and a script that acts on its name stopped working.
    const renamed = /^\[ ! -x "\$\{0%\/\*\}"\/(\S+\.local_*) \]/m.exec(text)?.[1];
    if (renamed && statOf(root, `${folder}/${renamed}`)) return besideOriginal(place, name, hook, renamed);
    const current = update ? withPortableCall(text) : text;
    return { steps: stats.isSymbolicLink() || (runs && current === text) ? [] : [writing(file, current, true)] };
  }
  if (isLinkedTo(place, name)) return { faults: [leftAlone(file, hook, 'other hooks are links to it')] };
  const isScript = stats.isFile() && text !== undefined && runs && isShellScript(text);
  // A link, a program in another language, or a hook that was switched off and stays so.
  return isScript
    ? { steps: [writing(file, withCall(text, hook, place), true)] }
    : besideOriginal(place, name, hook, name);
}

const inInstallersWay = (installer: string, file: string, exists: boolean): Fault => ({
  message: `${installer} has not installed ${file}, and ${exists ? "passes over it while this tool's is" : "would pass over it if this tool's were"} there.`,
  fix: `${exists ? 'Delete that file. ' : ''}Install the project's dependencies, and run: npm rebuild ${installer} && governance init`,
});

/** The installer's hook moves aside, and the one in its place lacks the mark, so the next install leaves it. */
function outOfInstallersReach(place: Place, name: string, hook: Hook, text: string): Partial<Layer> {
  const piece = besideOriginal(place, name, hook, name);
  const theirs = withPortableCall(text).replace(withCall('', hook, place), '');
  if (!runsHook(text, hook) || !piece.steps) return piece;
  // An earlier version put its call into that hook.
  const lack = `The next install will replace ${place.folder}/${name}, and so remove this tool's call.`;
  return {
    steps: piece.steps.map((step) => (step.kind === 'move' ? { ...writing(step.to, theirs, false), lack } : step)),
  };
}

/** Renews the lines that `init` wrote, and the first line if the call follows it. */
const withPortableCall = (script: string): string =>
  script
    .replace(/^#!\/bin\/sh\n(?=governance_refs=|sh \S+governance)/, SHEBANG)
    .replace(`"\${0%/*}/${OWN_LAUNCHER}"`, () => `"${HOOK_FOLDER}/${OWN_LAUNCHER}"`);

function isLinkedTo({ root, folder }: Place, name: string): boolean {
  const location = path.resolve(root, folder);
  return entriesIn(location).some(
    (entry) =>
      entry.isSymbolicLink() &&
      path.resolve(location, fs.readlinkSync(path.join(location, entry.name))) === path.join(location, name),
  );
}

/** For a hook that `init` must not touch. The call passes over other hooks, and wherever there is no launcher. */
export function leftAlone(file: string, hook: Hook, reason: string, launcher = LAUNCHER): Fault {
  const code = callLines(hook, launcher, `[ "\${0##*/}" != ${hook} ] || ${ifPresent(launcher)}`);
  return {
    message: `${file} was left alone, because ${reason}.`,
    fix: 'Have it start with this shell code:',
    code,
  };
}

/**
 * Moves the team's hook to a folder beside the hooks folder, and writes one that runs this tool and then that hook.
 * There it has the same name and depth, and links to its neighbours, so it finds all that it found before.
 */
function besideOriginal(place: Place, name: string, hook: Hook, source: string): Partial<Layer> {
  const { root, folder, inClone } = place;
  const file = `${folder}/${name}`;
  const neighbours = entriesIn(path.join(root, folder))
    .map((entry) => entry.name)
    .filter((one) => !isHookName(one) && one !== OWN_LAUNCHER && !/\.(sample|md|old|local_*)$/.test(one));
  if (statOf(root, `${folder}/${source}`)?.isDirectory()) return { faults: [leftAlone(file, hook, 'it is a folder')] };
  if (neighbours.length > 0 && (!inClone || process.platform === 'win32'))
    return { faults: [leftAlone(file, hook, 'it is no plain shell script, and may need the files beside it')] };
  let aside = `${folder}.original`;
  while (statOf(root, `${aside}/${name}`)) aside += '_';
  const links = neighbours
    .filter((one) => !statOf(root, `${aside}/${one}`))
    .map((one): SetupStep => ({
      kind: 'link',
      path: `${aside}/${one}`,
      to: `../${path.posix.basename(folder)}/${one}`,
    }));
  const theirs = `"${HOOK_FOLDER}"/../${shellWord(`${path.posix.basename(aside)}/${name}`)}`;
  const script = withCall(`${SHEBANG}[ ! -x ${theirs} ] || exec ${theirs} "$@"\n`, hook, place);
  const lack =
    source === name ? undefined : `Your own ${name} hook runs under another name, ${source}, which it may not know.`;
  const move: SetupStep = { kind: 'move', path: `${folder}/${source}`, to: `${aside}/${name}`, lack };
  return { steps: [...links, move, writing(file, script, source !== name)] };
}
