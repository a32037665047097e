import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { attempt } from '../core/problem.ts';
import { entriesIn, textOfFile } from '../git/disk.ts';
import { Git } from '../git/git.ts';
import { packageRoot } from '../git/package-root.ts';
import { statOf } from '../git/writes.ts';
import { TOOL_FOLDER } from '../policy/gate.ts';
import { actionRefOf } from './action-ref.ts';
import type { SetupStep } from './layer.ts';
import { copying, packaged, removing } from './read-files.ts';
import { settingAt } from './settings.ts';

export const LOCAL_ACTION = `./${TOOL_FOLDER}`;

const BUNDLE = 'dist/action';

const BUNDLE_ENTRY = 'index.cjs';
const ENTRY = 'start';

/** typos corrects even a binary file that it is given by name, as its pre-commit hook does. That would break the code. */
const TYPOS_SETTINGS = '[default]\ncheck-file = false\n';

const isOfCopy = (name: string): boolean =>
  [ENTRY, BUNDLE_ENTRY, 'action.yml', 'licences.txt', '.typos.toml'].includes(name) || name.endsWith('.minified');

/** Where a workflow can get this version of the Action without a copy. */
export const knownActionRef = async (root: string): Promise<string | undefined> => dependencyRef(root) ?? checkoutRef();

/** The Action as a folder of the repository. It has no `dist/`, which most repositories ignore. */
export function actionCopy(root: string, isNeeded: boolean, update: boolean): SetupStep[] {
  const present = entriesIn(path.join(root, TOOL_FOLDER)).map(({ name }) => name);
  // The parts of two versions do not fit together, so a copy is replaced whole or not at all.
  const isWhole = present.includes('action.yml') && [ENTRY, BUNDLE_ENTRY].some((name) => present.includes(name));
  if (!update && (!isNeeded || isWhole)) return [];
  const files = new Map(isNeeded ? copiedFiles() : []);
  return [
    ...[...files].flatMap(([name, text]) => copying(root, `${TOOL_FOLDER}/${name}`, text, true)),
    ...present
      .filter((name) => isOfCopy(name) && !files.has(name))
      .flatMap((name) => removing(root, `${TOOL_FOLDER}/${name}`)),
  ];
}

const copiedFiles = (): [name: string, text: string][] => [
  ...entriesIn(path.join(packageRoot(), BUNDLE))
    .filter(({ name }) => name !== BUNDLE_ENTRY)
    .map(({ name }): [string, string] => [name, packaged(`${BUNDLE}/${name}`)]),
  [ENTRY, packaged('templates/action-start')],
  ['action.yml', localMetadata()],
  ['.typos.toml', TYPOS_SETTINGS],
];

/** Formatters disagree about quotes and long lines. GitHub takes any default as text. */
const localMetadata = (): string =>
  packaged('action.yml')
    .replace(`${BUNDLE}/${BUNDLE_ENTRY}`, ENTRY)
    .replace(/(?<=default: )'(\w+)'$/gm, '$1')
    .replace(/^( *)description: (.{40,})$/gm, '$1description: |-\n$1  $2');

/** Where the repository gets this package from, if that is GitHub. The lock file has the exact commit. */
function dependencyRef(root: string): string | undefined {
  const places: [string, ...string[]][] = [
    ['package-lock.json', 'packages', `node_modules/${manifest.name}`, 'resolved'],
    ['package.json', 'devDependencies', manifest.name],
    ['package.json', 'dependencies', manifest.name],
  ];
  // A lock file is often past the size limit that `textAt` has.
  const whole = (file: string): string => textOfFile(path.join(root, file)) ?? '';
  return places
    .map(([file, ...keys]) => attempt(() => settingAt(whole(file), keys)).value)
    .map((source) => (typeof source === 'string' ? actionRefOf(source) : undefined))
    .find(Boolean);
}

/** The commit that this copy is a clone of, if its origin on GitHub has it. */
async function checkoutRef(): Promise<string | undefined> {
  if (!statOf(packageRoot(), '.git')) return undefined;
  const git = new Git(packageRoot());
  const [origin, commit, holders] = await Promise.all([
    git.ask(['remote', 'get-url', 'origin']),
    git.ask(['rev-parse', 'HEAD']),
    git.ask(['for-each-ref', '--contains', 'HEAD', 'refs/remotes/origin']),
  ]);
  return origin?.includes('github.com') && commit && holders ? actionRefOf(`${origin}#${commit}`) : undefined;
}
