import type { Nodes } from 'mdast';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import remarkFrontmatter from 'remark-frontmatter';
import type { Processor } from 'unified';
import { linesOf } from '../core/text.ts';
import { inlineWeightOf, plainText, withoutComments } from './inline.ts';
import { LINE_START, blockParser, defuse, firstLine, parseBudget, walk, weightOf } from './remark.ts';
import { fenced, findParts, titleOf, type Part } from './structure.ts';

export interface Heading {
  kind: 'heading';
  line: number;
  text: string;
  depth: number;
}

/** One line of a paragraph, a list item or a code block. */
export interface Line {
  kind: 'line';
  line: number;
  text: string;
  /** As written, with its links. */
  source: string;
  /** How deep it stands in lists or, in code, in indentation. */
  depth: number;
  code: boolean;
}

export interface Table {
  kind: 'table';
  line: number;
  header: string[];
  rows: { line: number; cells: string[] }[];
}

export type Block = Heading | Line | Table;

/** Of GitHub's extensions, only tables. The others would search every text for links. */
function tables(this: Processor): void {
  const data = this.data() as { micromarkExtensions?: unknown[]; fromMarkdownExtensions?: unknown[] };
  (data.micromarkExtensions ??= []).push(gfmTable());
  (data.fromMarkdownExtensions ??= []).push(gfmTableFromMarkdown());
}

/** Code, HTML and headings have been taken out by then, and a stretch may start deep in a list. */
const parse = blockParser([remarkFrontmatter, tables], ['codeIndented', 'htmlFlow']);

/** Everything that a reader sees in a body, in order and as plain text. The body starts on line `start`. */
export function blocksOf(body: string, start: number): Block[] {
  const { safe: lines, refuse } = defuse(linesOf(body));
  const parts = findParts(lines, start);
  refuse((index) => parts.some((part) => part.first <= index && index <= part.last && fenced(part, lines)), start);
  const admit = parseBudget((line) => weightOf(line) + inlineWeightOf(line));
  const stretches = [...parts, undefined].map((part, index) => {
    const first = (parts[index - 1]?.last ?? -1) + 1;
    // With its number, a stretch that repeats another counts again, as it is parsed again.
    admit([String(index), ...lines.slice(first, part && part.last + 1)], start + first);
    return { first, part };
  });
  return stretches.flatMap(({ first, part }) => [
    ...proseBlocks(lines.slice(first, part?.first), start + first),
    ...(part ? partBlocks(part, lines, start) : []),
  ]);
}

const sourceOf = (node: Nodes): string =>
  node.type === 'break'
    ? '\n'
    : 'value' in node
      ? node.value
      : 'children' in node
        ? node.children.map(sourceOf).join('')
        : '';

const lineBlocks = (sources: readonly string[], first: number, depth: number, code = false): Line[] =>
  sources.flatMap((source, offset) => {
    const text = plainText(source);
    const indent = code ? source.length - source.trimStart().length : 0;
    return text === '' ? [] : { kind: 'line', line: first + offset, text, source, depth: depth + indent, code };
  });

/** The paragraphs, lists and tables among some lines, of which the first is line `first` of the file. */
function proseBlocks(lines: readonly string[], first: number): Block[] {
  const blocks: Block[] = [];
  const starts = lines.map((line) => (line.includes('|') ? line : line.slice(0, LINE_START)));
  const restOf = (index: number): string => lines[index]?.slice(starts[index]?.trimEnd().length).trimEnd() ?? '';
  // Empty frontmatter goes first, so that a rule on the first line is not taken for the start of some.
  const indexOf = (node: Nodes): number => firstLine(node) - 3;
  walk(parse(['---', '---', ...starts]), (node, depth) => {
    const line = first + indexOf(node);
    if (node.type === 'paragraph' || node.type === 'heading') {
      const source = sourceOf(node)
        .split('\n')
        .map((own, offset) => own + restOf(indexOf(node) + offset))
        .join('\n');
      blocks.push(...lineBlocks((source.includes('-->') ? withoutComments(source) : source).split('\n'), line, depth));
    } else if (node.type === 'table') {
      const [head, ...rows] = node.children.map((row) => ({
        line: first + indexOf(row),
        cells: row.children.map((cell) => plainText(sourceOf(cell))),
      }));
      blocks.push({ kind: 'table', line, header: head?.cells ?? [], rows });
    }
  });
  return blocks;
}

function partBlocks(part: Part, lines: readonly string[], start: number): Block[] {
  const [line, own] = [start + part.first, lines.slice(part.first, part.last + 1)];
  if (part.type === 'heading')
    return [{ kind: 'heading', line, text: plainText(titleOf(part, lines)), depth: part.depth }];
  if (part.type === 'html')
    return lineBlocks(
      withoutComments(own.join('\n'))
        .replace(/<\/?[a-z][^<>\n]*>/gi, ' ')
        .split('\n'),
      line,
      0,
    );
  const inside = fenced(part, lines)?.inside;
  return inside ? lineBlocks(inside, line + 1, 0, true) : lineBlocks(own, line, 0, true);
}
