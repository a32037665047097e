import { linesOf } from '../../core/text.ts';
import { outlineOf } from '../../markdown/outline.ts';
import type { Progress } from '../lifecycle.ts';

export interface TaskList extends Progress {
  /** The words in open tasks that may be the path of a file, each with the line that first has it. */
  paths: { path: string; line: number }[];
}

/** Chinese and Japanese put no space around a path, so their punctuation ends one too. */
const BETWEEN_WORDS = /[\s`"'“”‘’,;<>|→、。，：；（）「」]+|\*\*(?!\/)|\]\(/;
const FILE_NAME = /^[^*{}?=:\\]*[^*{}?=:\\/]\.[a-z][a-z\d]{0,9}$/;
/** Such a task names what it runs, and changes none of it. */
const RUNS = /^[^\]]*\]\S*(?:\s+(?:\[[^\]]*\]|\**T?\d\S*))*\s+(?:re-?run|run|execute)\b/i;
/** Code with a space in it is a command or a snippet. */
const CODE_SPAN = /`[^`]*`/g;
const SCRIPT_CALL = /^\(?\.\/.*\.sh\b/;
const LONGEST_PATH = 300;

/** Takes off a sentence's brackets and stops, and a line number. `(shop)/[id]/page.tsx` keeps its own. */
const bare = (word: string): string =>
  word
    .replace(/^[([](?![^/]*[)\]]\/)/, '')
    .replace(/(?<=\.\w+)[:#(].*|[.:!)\]]+$/, '')
    .replace(/^\.\//, '')
    .replace(/\\(?=[_[\]])/g, '')
    .replaceAll('\\', '/');

export function parseTaskList(text: string): TaskList {
  const { done, total, open } = outlineOf(text).tasks;
  const lines = linesOf(text);
  const paths = new Map<string, number>();
  for (const [first, last] of open) {
    if (RUNS.test(lines[first - 1]?.slice(0, LONGEST_PATH) ?? '')) continue;
    lines.slice(first - 1, last).forEach((line, offset) => {
      const words = line
        .replace(CODE_SPAN, (found) => (/\s/.test(found) ? ' ' : found))
        .split(BETWEEN_WORDS)
        .filter((word) => word.includes('.') && word.length <= LONGEST_PATH && !SCRIPT_CALL.test(word));
      for (const path of words.map(bare)) if (FILE_NAME.test(path) && !paths.has(path)) paths.set(path, first + offset);
    });
  }
  return { done, total, paths: [...paths].map(([path, line]) => ({ path, line })) };
}
