import type { Text, Write } from './tool-call.ts';

/** The shell reader's stand-in for what only running the command could tell. Importing it would load that reader. */
const UNKNOWN = '\uFFFF';
/** Starts the words of a program such as sed's, which shape a text and are no part of it. They end with the line. */
const PROGRAM = '\uFFFE';
const IN_PLACE = /(^| )(-\w*i\S*|--in-place\S*)( |$)/;
const SUBSTITUTION = /\bs([/|#,@!:])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)\1/g;

export const isPartlyKnown = (text: string): boolean => text.includes(UNKNOWN);

/** A replacement's own characters, without what it takes from the match. */
const unescaped = (text: string): string =>
  text.replace(/\\(\W)|\\\w|&|\$\d/g, (_, character = '_') => character as string);

export const asProgram = (args: readonly string[]): string => `${PROGRAM}${args.join(' ').replaceAll('\n', ' ')}\n`;

const replacementsIn = (program: string): string[] =>
  [...program.matchAll(SUBSTITUTION)].map(([, , text = '']) => `_ ${unescaped(text)} _`);

function textIn(line: string): string[] {
  const [text = '', program = ''] = line.split(PROGRAM);
  return [text, ...replacementsIn(program)];
}

/** The lines of a cell that a notebook does not have yet, as JSON strings, since that is what a commit will hold. */
function newInNotebook(cell: string, notebook: string): string[] {
  const has = (line: string): boolean =>
    ['"', '\\n'].some((start) => ['"', '\\n'].some((end) => notebook.includes(start + line.slice(1, -1) + end)));
  return cell
    .split('\n')
    .map((line) => JSON.stringify(line))
    .filter((line) => !has(line));
}

/**
 * What a write whose result cannot be told is known to put into its file: the text of a redirection, or the replacements
 * of sed or perl. An underscore stands for the rest, so that no pattern takes a piece of a line for the whole.
 */
export function knownWordsOf({ hint = '', result, cell }: Write, before: Text): string {
  if (cell !== undefined) return newInNotebook(cell, before ?? '').join('\n');
  const isScript = result('\n') === undefined && IN_PLACE.test(hint.split('\n')[0] ?? '');
  const lines = isScript
    ? replacementsIn(hint)
    : isPartlyKnown(hint) || result('\n') !== undefined
      ? hint.split('\n').flatMap(textIn)
      : [];
  return lines
    .filter((line) => line.replaceAll(UNKNOWN, '').trim() !== '')
    .join('\n')
    .replaceAll(UNKNOWN, '_');
}
