import path from 'node:path';
import { isText, listIn } from '../../agents/fields.ts';
import { LAUNCHER } from '../../agents/launcher.ts';
import { statOf } from '../../git/writes.ts';
import { HOOKS, callLine, callLines, ifPresent, runsHook, type Hook } from '../hook-script.ts';
import type { Layer } from '../layer.ts';
import { editing, textAt } from '../read-files.ts';
import { settingAt, withSetting, wrongShape } from '../settings.ts';
import type { Manifest } from './read-manifests.ts';

const NAME = 'simple-git-hooks';

/** In the order in which it looks for them. package.json comes last. */
const FILES = ['.NAME.cjs', '.NAME.js', '.NAME.mjs', 'NAME.cjs', 'NAME.js', 'NAME.mjs', '.NAME.json', 'NAME.json'].map(
  (file) => file.replace('NAME', NAME),
);

/** A package in a subfolder counts only if it depends on simple-git-hooks, since that is what installs its hooks. */
export function simpleGitHooksSettings(root: string, manifests: readonly Manifest[]): string | undefined {
  const [settings] = manifests.flatMap(({ file, folder, fields }) => {
    if (folder !== '.' && !JSON.stringify(fields.devDependencies ?? {}).includes(`"${NAME}"`)) return [];
    const own = FILES.map((name) => path.posix.join(folder, name)).find((one) => statOf(root, one));
    return own ?? (NAME in fields ? file : []);
  });
  return settings;
}

const callAlone = (hook: Hook): string => callLine(hook, LAUNCHER, ifPresent(LAUNCHER));

/** What goes before a command of the team's, which then still gets the pushed refs. */
function callBefore(hook: Hook): string {
  const lines = callLines(hook, LAUNCHER, ifPresent(LAUNCHER)).filter((line) => !line.startsWith('#'));
  return [...lines, ''].join(lines.length > 1 ? '\n' : '; ');
}

/** Each install rewrites the hooks from these settings, and deletes those that they do not name. */
export function simpleGitHooksPiece(root: string, file: string): Partial<Layer> {
  if (!file.endsWith('.json')) {
    const text = textAt(root, file) ?? '';
    const faults = HOOKS.filter((hook) => !runsHook(text, hook)).map((hook) => ({
      message: `${file} is a program, so it was left alone. The next install will remove this tool's ${hook} check.`,
      fix: text.includes(hook)
        ? `Start its "${hook}" command with: ${JSON.stringify(callBefore(hook))} +`
        : `Add this entry to it: "${hook}": ${JSON.stringify(callAlone(hook))}`,
    }));
    return { faults };
  }
  const holder = path.posix.basename(file) === 'package.json' ? [NAME] : [];
  return editing(root, file, (settings = '') =>
    HOOKS.reduce((text, hook) => {
      const keys = [...holder, hook];
      const theirs = settingAt(text, keys) ?? '';
      if (!isText(theirs)) throw wrongShape(keys, 'a command');
      // A hook that it is told to preserve is the team's, and naming it here would overwrite it in every clone.
      const preserved = settingAt(text, [...holder, 'preserveUnused']);
      const isPreserved = theirs === '' && (preserved === true || listIn(preserved).includes(hook));
      if (isPreserved || runsHook(theirs, hook)) return text;
      return withSetting(text, keys, theirs.trim() ? callBefore(hook) + theirs : callAlone(hook));
    }, settings),
  );
}
