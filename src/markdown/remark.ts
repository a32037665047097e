import type { Nodes, Root } from 'mdast';
import { remark } from 'remark';
import type { PluggableList, Processor } from 'unified';
import { MAX_NESTING, MAX_PARSED, MAX_PARSED_AT_ONCE } from '../core/limits.ts';
import { Unreadable } from '../core/problem.ts';
import { plainSpaces } from '../core/text.ts';

/** Remark pays for each character, and what a line is has been settled long before this one. */
export const LINE_START = 1000;

/** Inline markup cannot change a document's structure, and is half of remark's time. */
const INLINE = [
  'attention',
  'autolink',
  'characterEscape',
  'characterReference',
  'codeText',
  'definition',
  'hardBreakEscape',
  'htmlText',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
];

function without(this: Processor, constructs: string[]): void {
  const data = this.data() as { micromarkExtensions?: unknown[] };
  (data.micromarkExtensions ??= []).push({ disable: { null: constructs } });
}

/** A parser of block structure, less the named constructs. Text nodes hold their source as it is. */
export function blockParser(plugins: PluggableList = [], off: string[] = []): (lines: readonly string[]) => Root {
  const processor = remark()
    .use(plugins)
    .use(without, [...INLINE, ...off])
    .freeze();
  return (lines) => processor.parse(lines.join('\n'));
}

const BLOCKS = [
  'blockQuote',
  'codeFenced',
  'codeIndented',
  'definition',
  'headingAtx',
  'htmlFlow',
  'list',
  'thematicBreak',
];

const inlineProcessor = remark().use(without, BLOCKS);

/** Parses the inline markup of a heading, a cell or one line, whatever it starts with. */
export const parseInline = (source: string): Root => inlineProcessor.parse(source);

/** What a line costs remark, roughly: one for itself, and one for each list marker, quote mark and cell. */
export const weightOf = (line: string): number =>
  (/^(?:[ \t]*(?:>|(?:[-*+]|\d+[.)])[ \t]))+/.exec(line)?.[0].match(/\S[\d.)]*/g)?.length ?? 0) +
  line.split('|').length;

/** Counts the distinct pieces of one document that are to be parsed, and refuses it at the limit. */
export function parseBudget(weigh = weightOf): (piece: readonly string[], line: number) => string {
  const counted = new Set<string>();
  let spent = 0;
  return (piece, line) => {
    const text = piece.join('\n');
    const weight = counted.has(text) ? 0 : piece.reduce((sum, own) => sum + weigh(own), 0);
    counted.add(text);
    if ((spent += weight) <= MAX_PARSED && weight <= MAX_PARSED_AT_ONCE) return text;
    const message = `The Markdown is past the limit of ${MAX_PARSED} lines, markers and table cells to parse, or ${MAX_PARSED_AT_ONCE} in one stretch.`;
    throw new Unreadable({ line, message, fix: 'Move its longest lists and tables to other files.' });
  };
}

export const firstLine = (node: Nodes): number => node.position?.start.line ?? 1;
export const lastLine = (node: Nodes): number => node.position?.end.line ?? 1;

/** Calls `visit` on every node in order, with the number of list items around it. */
export function walk(node: Nodes, visit: (node: Nodes, listDepth: number) => void, listDepth = 0): void {
  visit(node, listDepth);
  if (!('children' in node)) return;
  for (const child of node.children) walk(child, visit, listDepth + (node.type === 'listItem' ? 1 : 0));
}

const MARKER = String.raw`(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])`;
const TOO_DEEP = new RegExp(
  String.raw`^(?:[ \t]*${MARKER}){${MAX_NESTING + 1}}|^(?:[ >]{${MAX_NESTING * 2}}|\t{${MAX_NESTING}})[ \t]*${MARKER}`,
);

/**
 * Takes the markers off lines that nest past the limit, on which remark overflows the stack.
 * `refuse` throws for the first of them that the parse did not find inside code, where markers mean nothing.
 */
export function defuse(lines: readonly string[]): {
  safe: string[];
  refuse: (isCode: (index: number) => boolean, firstLine: number) => void;
} {
  const deep: number[] = [];
  const safe = lines.map(plainSpaces).map((line, index) => {
    if (line.length <= MAX_NESTING || !TOO_DEEP.test(line)) return line;
    if (isRule(line)) return line.slice(0, MAX_NESTING);
    deep.push(index);
    return `${/^ {0,3}/.exec(line)?.[0] ?? ''}x`;
  });
  const refuse = (isCode: (index: number) => boolean, start: number): void => {
    const index = deep.find((candidate) => !isCode(candidate));
    if (index === undefined) return;
    const message = `Quotes and lists nest past the limit of ${MAX_NESTING} levels.`;
    throw new Unreadable({ line: start + index, message, fix: 'Flatten them, or put the text in a code fence.' });
  };
  return { safe, refuse };
}

const isRule = (line: string): boolean => /^ {0,3}(-[- \t]*|\*[* \t]*)$/.test(line);
