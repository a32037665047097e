import type { Write } from './tool-call.ts';

/** The shell reader's stand-in for what only running the command could tell. Importing it would load that reader. */
const UNKNOWN = '\uFFFF';
const IN_PLACE = /(^| )(-\w*i\S*|--in-place\S*)( |$)/;
const SUBSTITUTION = /\bs([/|#,@!:])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)\1/g;

export const isPartlyKnown = (text: string): boolean => text.includes(UNKNOWN);

/** A replacement's own characters, without what it takes from the match. */
const unescaped = (text: string): string =>
  text.replace(/\\(\W)|\\\w|&|\$\d/g, (_, character = '_') => character as string);

/**
 * What a write whose result cannot be told is known to put into its file: the text of a redirection, or the replacements
 * of sed or perl. An underscore stands for the rest, so that no pattern takes a piece of a line for the whole.
 */
export function knownWordsOf({ hint = '', result }: Write): string {
  const isScript = result('\n') === undefined && IN_PLACE.test(hint.split('\n')[0] ?? '');
  const lines = isScript
    ? [...hint.matchAll(SUBSTITUTION)].map(([, , text = '']) => `_ ${unescaped(text)} _`)
    : isPartlyKnown(hint) || result('\n') !== undefined
      ? hint.split('\n')
      : [];
  return lines
    .filter((line) => line.replaceAll(UNKNOWN, '').trim() !== '')
    .join('\n')
    .replaceAll(UNKNOWN, '_');
}
