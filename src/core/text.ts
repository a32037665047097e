const LONG_RUN_BEYOND_LATIN = /(?<![\u0300-\uFFFF])[\u0300-\uFFFF]{1000}/;

/** Such a run covers two neighbours among every 500th character, and looking at those is far quicker than searching. */
function hasLongRun(text: string): boolean {
  for (let at = 500; at < text.length; at += 500)
    if (text.charCodeAt(at) >= 0x300 && text.charCodeAt(at - 500) >= 0x300) return LONG_RUN_BEYOND_LATIN.test(text);
  return false;
}

/**
 * Composing takes time by the square of the marks on one letter. No language has a thousand, and a run of that many is
 * parted with a joiner, as in Unicode's stream-safe format.
 */
const withShortRuns = (text: string): string =>
  hasLongRun(text)
    ? text.replace(/(?:(?!\u034F)\p{Grapheme_Extend}|\p{Mc}){1,1000}/gu, (run) =>
        run.length < 1000 ? run : `${run}\u034F`,
      )
    : text;

export const composed = (text: string): string => withShortRuns(text).normalize('NFC');

/** With no byte order mark, and `\n` line ends. */
export const plainLines = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** The form that parsers read: plain lines, and composed characters. */
export const normalize = (text: string): string => composed(plainLines(text));

/** Text pasted from a web page has no-break spaces, which look like spaces and are not. Offsets stay the same. */
export const plainSpaces = (text: string): string => text.replaceAll('\u00A0', ' ');

/** The lines of normalized text. A final line end starts no line. */
export const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

/** A pattern that matches a text as it stands. */
export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A name as compared: letters and digits only, in lower case. */
export function fold(name: string): string {
  // A pattern with Unicode classes takes a millisecond to compile, which most runs can do without.
  // Dashes, quotes and arrows are common in headings, and hold no letter.
  if (/^[ -~\u2010-\u2027\u2190-\u21FF]*$/.test(name)) return name.toLowerCase().replace(/[^a-z\d]+/g, '');
  return withShortRuns(name)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : many}`;

/** "a", "a and b", "a, b and c", "a, b, c and 4 more". */
export function listOf(items: readonly string[], { most = 3, joiner = 'and' } = {}): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1) ?? ''}`;
}

export const choiceOf = (items: readonly string[]): string => listOf(items, { most: Infinity, joiner: 'or' });

export const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : text;

/** One line that is safe to print: control and direction-changing characters become visible. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, (character) =>
    character === '\t' ? '  ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** A word that a POSIX shell reads back unchanged, for commands shown in messages. */
export const shellWord = (word: string): string =>
  /^[\w./:@=+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** Orders by code unit, the same in every locale. */
export const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
