import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { fieldsOf, isText, listIn } from '../agents/fields.ts';
import { LAUNCHER } from '../agents/launcher.ts';
import { Unreadable, attempt } from '../core/problem.ts';
import { lineEndOf } from '../markdown/edit.ts';
import { dataOf, entryOf } from '../markdown/yaml-node.ts';
import { parseYaml } from '../markdown/yaml.ts';
import { TOOL_FOLDER } from '../policy/gate.ts';
import { HOOKS, SHEBANG, runsHook, type Hook } from './hook-script.ts';
import type { Fault } from './layer.ts';
import { settingAt, withSetting } from './settings.ts';
import { yamlIndentOf } from './style.ts';

/** The jobs live in a file of their own, so that one line is all that the user's settings gain. */
export const LEFTHOOK_JOBS = `${TOOL_FOLDER}/lefthook.yml`;

/** The name of this tool's job, and of its script. */
const JOB = 'governance';

/** The folder of lefthook's scripts. Among its settings, the later ones win. */
export const sourceFolderIn = (settings: readonly unknown[]): string =>
  settings.map((one) => fieldsOf(one).source_dir).findLast(isText) ?? '.lefthook';

export const scriptOf = (folder: string, hook: Hook): string => path.posix.join(folder, hook, JOB);

/** The comment at the end takes up the carriage return of a checkout with Windows line ends. */
export const scriptFor = (hook: Hook): string =>
  `${SHEBANG}exec sh ${LAUNCHER} hook ${hook} "$@" # Written by "governance init".\n`;

/** In the order in which lefthook looks for them. It reads only the first. */
export const LEFTHOOK_SETTINGS = ['yml', 'yaml', 'json', 'jsonc', 'toml'].flatMap((suffix) =>
  ['lefthook', '.lefthook', '.config/lefthook'].map((name) => `${name}.${suffix}`),
);
export const LEFTHOOK_LOCAL_SETTINGS = LEFTHOOK_SETTINGS.map((file) => file.replace('lefthook', 'lefthook-local'));

export function parseSettings(text: string, file: string): unknown {
  if (/\.jsonc?$/.test(file)) return settingAt(text, []);
  if (!file.endsWith('.toml')) return ((root) => root && dataOf(root))(parseYaml(text));
  try {
    return parseToml(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new Unreadable({ line: 1, message: 'The TOML does not parse.', fix: 'Repair it.' });
  }
}

export const extendsIn = (text: string, file: string): unknown[] =>
  [fieldsOf(parseSettings(text, file)).extends ?? []].flat();

/** Lefthook's settings with this tool's jobs under `extends`. */
export function withJobs(text: string, file: string): string {
  const listsJobs = (settings: string): boolean =>
    extendsIn(settings, file).some((one) => one === LEFTHOOK_JOBS || one === `./${LEFTHOOK_JOBS}`);
  if (listsJobs(text)) return text;
  const edited = /\.jsonc?$/.test(file)
    ? withSetting(text, ['extends'], [LEFTHOOK_JOBS, ...extendsIn(text, file)])
    : (file.endsWith('.toml') ? extendedToml : extendedYaml)(text);
  if (attempt(() => listsJobs(edited)).value) return edited;
  throw new Unreadable({
    line: 1,
    message: 'These settings are in a form that cannot be edited safely.',
    fix: `Add "${LEFTHOOK_JOBS}" to their "extends" list.`,
  });
}

function extendedYaml(text: string): string {
  const eol = lineEndOf(text);
  const list = entryOf(parseYaml(text), 'extends')?.value;
  if (!list) {
    const gap = text === '' ? '' : text.endsWith('\n') ? eol : eol + eol;
    return `${text}${gap}extends:${eol}${' '.repeat(yamlIndentOf(text) ?? 2)}- ${LEFTHOOK_JOBS}${eol}`;
  }
  const [head, tail] = [text.slice(0, list.start), text.slice(list.start)];
  if (/^\[\s*\]/.test(tail)) return head + tail.replace(/^\[\s*/, `[${LEFTHOOK_JOBS}`);
  if (tail.startsWith('[')) return `${head}[${LEFTHOOK_JOBS}, ${tail.slice(1)}`;
  // lefthook takes one name for a list of one.
  if (!tail.startsWith('- ')) return head + tail.replace(/^\S+/, `[${LEFTHOOK_JOBS}, $&]`);
  return `${head}- ${LEFTHOOK_JOBS}${eol}${/ *$/.exec(head)?.[0] ?? ''}${tail}`;
}

/** A key of the top level must stand before the first table. */
function extendedToml(text: string): string {
  const [list, eol] = [/^extends\s*=\s*\[/m, lineEndOf(text)];
  if (list.test(text)) return text.replace(list, `$&"${LEFTHOOK_JOBS}", `);
  return text.replace(/^\uFEFF?(#.*\r?\n)*/, `$&extends = ["${LEFTHOOK_JOBS}"]${eol}${eol}`);
}

const jobsOf = (holder: unknown): Record<string, unknown>[] => [
  ...Object.entries(fieldsOf(fieldsOf(holder).commands)).map(([name, job]) => ({ ...fieldsOf(job), name })),
  ...listIn(fieldsOf(holder).jobs).flatMap((job) => [fieldsOf(job), ...jobsOf(fieldsOf(job).group)]),
];

/** A hook's commands and jobs, without its scripts. */
export const jobsIn = (settings: unknown, hook: Hook): Record<string, unknown>[] => jobsOf(fieldsOf(settings)[hook]);

/** A job may name the launcher as its one file, so that it always has a file to run on. */
export const callsTool = ({ run, files }: Record<string, unknown>, hook: Hook): boolean =>
  isText(run) && runsHook(files === `echo ${LAUNCHER}` ? run.replace('{files}', LAUNCHER) : run, hook);

/** The job that calls this tool, among a hook's scripts, commands and jobs. A job need not have a name. */
export function jobIn(settings: unknown, hook: Hook): { name?: unknown; isScript?: boolean } | undefined {
  if (JOB in fieldsOf(fieldsOf(fieldsOf(settings)[hook]).scripts)) return { name: JOB, isScript: true };
  return jobsIn(settings, hook).find((job) => callsTool(job, hook));
}

/** A merge or a rebase brings what was committed before, and the push that follows it is checked. */
const isHarmlessSkip = (condition: unknown): boolean =>
  condition === false || (isText(condition) && /^(false|merge|merge-commit|rebase)$/.test(condition));

/** The conditions that hold for a whole hook, and so would keep this tool's job from running too. */
export const hookConditions = (settings: unknown, source: string): Fault[] =>
  HOOKS.flatMap((hook) => {
    const { only, skip = [] } = fieldsOf(fieldsOf(settings)[hook]);
    const keys = [only !== undefined && 'only', ![skip].flat().every(isHarmlessSkip) && 'skip'].filter(isText);
    return keys.map((key) => ({
      message: `In ${source}, "${key}" holds for the whole ${hook} hook, so lefthook can skip this tool's check too.`,
      fix: `Move that "${key}" down to each of your own ${hook} jobs.`,
    }));
  });
