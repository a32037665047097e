import {
  applyEdits,
  format,
  modify,
  parse,
  printParseErrorCode,
  type Edit,
  type FormattingOptions,
  type ParseError,
} from 'jsonc-parser';
import { Unreadable } from '../core/problem.ts';
import { lineEndOf } from '../markdown/edit.ts';
import { jsonIndentOf } from './style.ts';

export type Keys = (string | number)[];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const withoutMark = (text: string): string => text.replace(/^\uFEFF/, '');

/** The value under some keys of a JSON file that may hold comments. */
export function settingAt(text: string, keys: readonly string[]): unknown {
  const errors: ParseError[] = [];
  const root: unknown = parse(withoutMark(text), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = withoutMark(text).slice(0, error.offset).split('\n').length;
    const what = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    throw new Unreadable({ line, message: `The JSON does not parse: ${what.toLowerCase()}.`, fix: 'Repair it.' });
  }
  return keys.reduce((value, key, depth) => {
    if (value === undefined || isObject(value)) return value?.[key];
    throw wrongShape(keys.slice(0, depth), 'an object');
  }, root);
}

export const wrongShape = (keys: readonly string[], shape: string): Unreadable =>
  new Unreadable({
    line: 1,
    message: `${keys.length > 0 ? `"${keys.join('.')}"` : 'The file'} is not ${shape}.`,
    fix: `Make it ${shape}.`,
  });

/** Sets a value or takes it out, and keeps the comments, the order, the indentation and the line ends of the rest. */
export function withSetting(text: string, keys: Keys, value: unknown): string {
  const json = withoutMark(text);
  const indent = jsonIndentOf(json) ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol: lineEndOf(json) };
  const [added] = value === undefined ? [] : modify(json, keys, value, {});
  const edited =
    added?.length === 0 && added.content.startsWith(',') && /^[ \t]*\r?\n/.test(json.slice(added.offset))
      ? appended(json, added, formattingOptions)
      : applyEdits(json, modify(json, keys, value, { formattingOptions }));
  return text.slice(0, text.length - json.length) + edited;
}

/** jsonc-parser lays out every line that an edit touches, so a new member starts a line of its own first. */
function appended(json: string, { offset, content }: Edit, options: FormattingOptions): string {
  const lead = /^[ \t]*/.exec(json.slice(json.lastIndexOf('\n', offset - 1) + 1))?.[0] ?? '';
  const [head, member] = [`${json.slice(0, offset)},${options.eol ?? '\n'}${lead}`, content.slice(1)];
  const text = head + member + json.slice(offset);
  return applyEdits(text, format(text, { offset: head.length, length: member.length }, options));
}

export const orBlank = (text: string | undefined, blank: object = {}): string =>
  text?.trim() ? text : `${JSON.stringify(blank, null, 2)}\n`;
