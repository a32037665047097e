import { decodeString } from 'micromark-util-decode-string';
import { composed } from '../core/text.ts';

/** Blanks out comments and keeps the line breaks. An unclosed one runs to the end. */
export const withoutComments = (text: string): string =>
  text.includes('<!--') ? text.replace(/<!--[^]*?(-->|$)/g, (comment) => comment.replace(/[^\n]+/g, '')) : text;

const ESCAPE_CODE_OR_REFERENCE = /\\.|(?<!`)(`{1,8})(?!`).{1,500}?(?<!`)\1(?!`)|&#?[a-z\d]{1,31};/gi;

/** Writes out character references such as `&#32;` and `&amp;`, except in code and after a backslash. */
export const withCharacters = (source: string): string =>
  source.includes('&')
    ? composed(
        source.replace(ESCAPE_CODE_OR_REFERENCE, (found) =>
          found.startsWith('&') ? decodeString(found).replace(/\s/, ' ') : found,
        ),
      )
    : source;

/** What a reader sees of a line: no emphasis marks, code ticks, link targets, tags or comments. */
export const plainText = (source: string): string => withCharacters(withoutMarkup(source)).replace(/\s+/g, ' ').trim();

const withoutMarkup = (source: string): string =>
  withoutComments(source)
    .replace(/\[([^[\]]{0,500})\]\(([^()\s]{0,500})\)/g, '$1')
    .replace(/<\/?(a|b|i|em|strong|br|code|span|sub|sup)(\s[^<>]{0,200})?\/?>/gi, ' ')
    .replace(/`|\*\*|(?<![\p{L}\p{N}])__|__(?![\p{L}\p{N}])|\\(?=[!-/:-@[-`{-~])/gu, '')
    .replace(/(?<![\p{L}\p{N}./])([*_])(\p{L}[^*_]{0,200})\1(?![\p{L}\p{N}])/gu, '$2');

const PLACEHOLDER = /^(todo|tbd|tba|tbc|fixme|xxx|미정|<[^<>]*>|\{\{[^{}]*\}\}|\[(todo|tbd)[^[\]]*\])?$/i;
const DECORATION = /[\s\p{P}|=+~]/u;

/** Whether text says nothing: it is empty, punctuation, "TODO" or an unfilled `<slot>`. */
export function isPlaceholder(text: string): boolean {
  const bare = text.replace(/^[\s>]*(([-*+]|\d+[.)])(\s+|$))?(\[[ xX]\])?/, '').trim();
  if (bare.length > 300 || (/^[a-z]/i.test(bare) && /[a-z\d]{6}|[a-z] [a-z]/i.test(bare))) return false;
  const characters = Array.from(bare);
  const start = characters.findIndex((character) => !DECORATION.test(character));
  const end = characters.findLastIndex((character) => !DECORATION.test(character));
  return start < 0 || PLACEHOLDER.test(bare) || PLACEHOLDER.test(characters.slice(start, end + 1).join(''));
}
