import type { Nodes } from 'mdast';
import { decodeString } from 'micromark-util-decode-string';
import { composed } from '../core/text.ts';
import { LINE_START, parseInline } from './remark.ts';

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

const MARKUP = /[*_`[\]<&\\]/g;
const FORMATTING_TAG = /^<\/?(a|b|i|em|strong|br|code|span|sub|sup)[\s/>]/i;

/** What a line's inline markup costs remark, roughly. */
export const inlineWeightOf = (line: string): number => (line.match(MARKUP)?.length ?? 0) / 2;

/** What a reader sees of a line: no emphasis marks, code ticks, link targets, formatting tags or comments. */
export function plainText(source: string): string {
  const line = withoutComments(source);
  const start = line.slice(0, LINE_START).trimEnd();
  const text = inlineWeightOf(start) > 0 ? shownOf(parseInline(start)) + line.slice(start.length) : line;
  return composed(text).replace(/\s+/g, ' ').trim();
}

function shownOf(node: Nodes): string {
  // Any other tag is likely to be an unfilled <slot>, which rules must see.
  if (node.type === 'html' && FORMATTING_TAG.test(node.value)) return ' ';
  // Markdown does not close bold text between a colon and a letter, where people often do.
  if (node.type === 'text') return node.value.replace(/(?<!\/)\*\*(?!\/)|`/g, '');
  if ('children' in node) return node.children.map(shownOf).join('');
  return 'value' in node ? node.value : 'alt' in node ? (node.alt ?? '') : '';
}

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
