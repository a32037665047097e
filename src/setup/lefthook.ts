import { Unreadable, attempt } from '../core/problem.ts';
import { lineEndOf } from '../markdown/edit.ts';
import { entryOf, itemsOf, textOf } from '../markdown/yaml-node.ts';
import { parseYaml } from '../markdown/yaml.ts';
import { TOOL_FOLDER } from '../policy/gate.ts';

/** The jobs live in a file of their own, so that one line is all that the user's settings gain. */
export const LEFTHOOK_JOBS = `${TOOL_FOLDER}/lefthook.yml`;

export const LEFTHOOK_SETTINGS = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((name) =>
  ['yml', 'yaml', 'toml', 'json', 'jsonc'].map((suffix) => `${name}.${suffix}`),
);

const listsJobs = (yaml: string): boolean =>
  itemsOf(entryOf(parseYaml(yaml), 'extends')?.value).some((item) => textOf(item) === LEFTHOOK_JOBS);

/** Lefthook's settings with this tool's jobs under `extends`. */
export function withJobs(text: string, file: string): string {
  if (text.replace(/#.*/g, '').includes(LEFTHOOK_JOBS)) return text;
  const edited = /\.ya?ml$/.test(file) ? extended(text) : '';
  if (attempt(() => listsJobs(edited)).value) return edited;
  throw new Unreadable({
    line: 1,
    message: 'These settings are in a form that cannot be edited safely.',
    fix: `Add "${LEFTHOOK_JOBS}" to their "extends" list.`,
  });
}

function extended(text: string): string {
  const eol = lineEndOf(text);
  const list = entryOf(parseYaml(text), 'extends')?.value;
  if (!list) return `${text}${/(^|\n)$/.test(text) ? '' : eol}${eol}extends:${eol}  - ${LEFTHOOK_JOBS}${eol}`;
  const [head, tail] = [text.slice(0, list.start), text.slice(list.start)];
  if (tail.startsWith('[')) return `${head}[${LEFTHOOK_JOBS}, ${tail.slice(1)}`;
  return `${head}- ${LEFTHOOK_JOBS}${eol}${/ *$/.exec(head)?.[0] ?? ''}${tail}`;
}
