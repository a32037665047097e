import { messageOf } from '../../core/errors.ts';
import { MAX_WILDCARDS } from '../../core/limits.ts';
import type { Problem } from '../../core/problem.ts';
import { clip, escaped, printable } from '../../core/text.ts';
import { textOf, type YamlEntry, type YamlNode } from '../../markdown/yaml-node.ts';
import { globFromRoot, readList, unquoted, type Reading } from '../lists.ts';
import { picks } from './globs.ts';
import { isSimple, needsLineBreak, withLiterals } from './literals.ts';
import { NeedsEngine, type Compile } from './patterns.ts';
import type { Pattern } from './team-rule.ts';

const MOST_VALUES = 1000;
const LONGEST_VALUE = 1000;
const MOST_BRACES = 4;
/** Matching takes time by the size of the compiled pattern, which a repetition such as `{1000}` multiplies. */
const LARGEST_PROGRAM = 2000;

export interface Parsing extends Reading {
  problems: Problem[];
  compile?: Compile;
}

export interface Value {
  text: string;
  line: number;
}

/** A value as it can be pasted into YAML. */
export const yaml = (text: string): string => `'${printable(clip(text, 200)).replaceAll("'", "''")}'`;

/** Notes a mistake. Its empty list stands in for the values that could not be read. */
export function refuse({ problems }: Parsing, { line }: { line: number }, message: string, fix: string): never[] {
  problems.push({ line, message, fix });
  return [];
}

/** The items of a list. An alias among them may be a list too, which makes an anchor a named set. */
export const flatItems = (node: YamlNode): YamlNode[] =>
  node.kind === 'list' ? node.items.flatMap(flatItems) : [node];

/** The texts under a key. `lists` says how a list without its brackets is read, where there can be one. */
export function valuesOf(entry: YamlEntry, example: string, parsing: Parsing, lists?: 'names' | 'globs'): Value[] {
  const { key, value } = entry;
  const whole: YamlNode = value.kind === 'list' ? { ...value, items: flatItems(value) } : value;
  const items = flatItems(lists ? readList(whole, lists, parsing) : whole);
  const form = `Write it as in "${key}: ${example}"`;
  const map = items.find(({ kind }) => kind === 'map');
  if (map)
    return refuse(
      parsing,
      map,
      `"${key}" takes a value or a list of values.`,
      `${form}, with quotes around a value that holds { or ": ".`,
    );
  const values = items.flatMap((item) =>
    item.kind === 'scalar' && item.text ? { text: item.text, line: item.line } : [],
  );
  if (values.length === 0)
    return refuse(parsing, entry, `"${key}" has no value.`, `${form}, with quotes around a value that starts with #.`);
  if (values.length <= MOST_VALUES && values.every(({ text }) => text.length <= LONGEST_VALUE)) return values;
  const limit = `${MOST_VALUES} values of ${LONGEST_VALUE} characters`;
  return refuse(parsing, entry, `"${key}" is past the limit of ${limit}.`, 'Split it over several rules.');
}

/** A single word or number. */
export const wordOf = ({ value }: YamlEntry): string => unquoted(textOf(value) ?? '');

export function countOf(entry: YamlEntry, least: number, parsing: Parsing): number {
  const word = wordOf(entry);
  if (/^\d{1,9}$/.test(word) && Number(word) >= least) return Number(word);
  const [, digits = least, thousands] = /(\d{1,9}(?:\.\d+)?)(k)?/i.exec(word.replace(/[,_ ]/g, '')) ?? [];
  const meant = Math.max(least, Math.floor(Number(digits) * (thousands ? 1000 : 1)));
  const message = `"${entry.key}" takes a whole number of ${least} or more, in digits only.`;
  refuse(parsing, entry, message, `Write "${entry.key}: ${meant}".`);
  return least;
}

function globFault(glob: string, typed: string): [message: string, fix: string] | undefined {
  const count = (characters: RegExp, text = glob): number => text.match(characters)?.length ?? 0;
  if (count(/{/g) !== count(/}/g) || count(/\[/g) !== count(/]/g))
    return ['has a bracket without its partner', "Pair it, and put quotes around the glob, as in '**/*.{js,ts}'."];
  if (/^!?\^|\||\.[*+].*\\\.|\\\.\w+\$$/.test(typed))
    return ['looks like a regular expression, and is read as a glob', "Write a glob, such as 'src/**/*.{js,ts}'."];
  // Of the alternatives in braces one is tried at a time.
  const longest = glob.replace(
    /{[^{}]*}/g,
    (group) => group.split(',').sort((a, b) => count(/\*+/g, b) - count(/\*+/g, a))[0] ?? '',
  );
  if (count(/\*+/g, longest) > MAX_WILDCARDS || count(/{/g) > MOST_BRACES)
    return [
      `is past the limit of ${MAX_WILDCARDS} wildcards and ${MOST_BRACES} pairs of braces`,
      'Write it as a list of simpler globs.',
    ];
  try {
    picks([glob], glob);
    return undefined;
  } catch (error) {
    return [`is not a glob: ${messageOf(error)}`, "Write a glob, such as 'src/**/*.ts'."];
  }
}

/** Globs as `shared` reads them. */
export function globsOf(entry: YamlEntry, example: string, parsing: Parsing): string[] {
  const values = valuesOf(entry, example, parsing, 'globs');
  const globs = values.flatMap(({ text, line }) => {
    const path = globFromRoot(text);
    const fault: ReturnType<typeof globFault> =
      path === undefined
        ? ['is not a path inside the repository', "Write it from the repository's root, such as docs/guides."]
        : path === ''
          ? ['names no file', "Write '**' for every file."]
          : globFault(path, text);
    if (fault) return refuse(parsing, { line }, `${yaml(text)} ${fault[0]}.`, fault[1]);
    return path ?? [];
  });
  if (globs.length === values.length && globs[0]?.startsWith('!')) {
    const fix = `Start with what it takes them out of: ${entry.key}: [${['**', ...globs].map(yaml).join(', ')}]`;
    return refuse(parsing, entry, `${yaml(globs[0])} takes names out, and no glob stands before it.`, fix);
  }
  return globs;
}

function patternFault(source: string, key: string, compile?: Compile): [message: string, fix: string] | undefined {
  const [, inner, flags] = /^\/(.+)\/([gimsu]*)$/.exec(source) ?? [];
  if (inner !== undefined) {
    const inline = flags?.replace(/[gu]/g, '').replace(/.+/, '(?$&)') ?? '';
    return [
      'stands between slashes',
      `Write ${yaml(inline + inner)}, or ${yaml(`\\${source}`)} to match the slashes too.`,
    ];
  }
  if (/[^\P{Cc}\t\n]/u.test(source))
    return [
      'holds a control character, since YAML reads a backslash between double quotes',
      'Put single quotes around it.',
    ];
  if (key === 'content' && needsLineBreak(source))
    return [
      'holds a line break, and is matched against one line at a time',
      'Write a list of patterns for single lines.',
    ];
  if (isSimple(withLiterals(source))) return undefined;
  if (!compile) throw new NeedsEngine();
  try {
    if (compile(source).programSize() <= LARGEST_PROGRAM) return undefined;
    return ['is too large to match quickly', 'Use smaller counts in {…}, or a list of shorter patterns.'];
  } catch (error) {
    const reason = `is not a valid pattern: ${clip(messageOf(error).replace(/^error parsing regexp: /, ''), 100)}`;
    return /\(\?<?[=!]|\\[1-9]/.test(source)
      ? [reason, 'RE2 has no lookaround and no backreference. Put the exception under "unless".']
      : [reason, `To match this very text, write ${yaml(escaped(source))}.`];
  }
}

export function patternsOf(entry: YamlEntry, parsing: Parsing): Pattern[] {
  return valuesOf(entry, "'^fix'", parsing).flatMap(({ text, line }) => {
    // A space or a curly quote may be what the pattern looks for, so only a pair around it comes off.
    const source = /^[“„‘](.+)[”“’]$/s.exec(text)?.[1] ?? text.replace(/\n$/, '');
    const fault = patternFault(source, entry.key, parsing.compile);
    return fault ? refuse(parsing, { line }, `${yaml(source)} ${fault[0]}.`, fault[1]) : withLiterals(source);
  });
}
