import { ensure } from '../core/collections.ts';
import { linesOf } from '../core/text.ts';
import { withoutComments } from './inline.ts';
import { blockParser, firstLine, lastLine, parseBudget, walk } from './remark.ts';
import { MARGIN_FENCE, stripProse } from './strip-prose.ts';

/** A top-level heading, a code block or an HTML block, by the indexes of its first and last line. */
export interface Part {
  type: 'heading' | 'code' | 'html';
  first: number;
  last: number;
  depth: number;
  isDiff: boolean;
}

const parse = blockParser();
const CLOSING_FENCE = /^[ \t>]*(```+|~~~+)\s*$/;

/** The parts of some lines, from one parse of all of them. */
export function parseParts(lines: readonly string[]): Part[] {
  const tree = parse(lines);
  const topLevel = new Set<unknown>(tree.children);
  const parts: Part[] = [];
  walk(tree, (node) => {
    if (node.type !== 'code' && node.type !== 'html' && !(node.type === 'heading' && topLevel.has(node))) return;
    const isDiff = node.type === 'code' && /^(diff|patch)$/i.test(node.lang ?? '');
    const [first, end] = [firstLine(node) - 1, lastLine(node) - 1];
    // A block that its list or quote cuts short is said to end on the line that does the cutting.
    const endsOnFence =
      node.type === 'code' && CLOSING_FENCE.test(lines[end]?.slice(0, node.position?.end.column) ?? '');
    const cutShort = !topLevel.has(node) && 'value' in node && !endsOnFence;
    const own = cutShort ? linesOf(node.value.trimEnd()).length - (node.type === 'html' ? 1 : 0) : Infinity;
    parts.push({
      type: node.type,
      first,
      last: Math.min(end, first + own),
      depth: 'depth' in node ? node.depth : 0,
      isDiff,
    });
  });
  return parts;
}

/**
 * The next line that remark needs after the first of a piece, where nothing is open. A fence at the margin opens a block
 * there, and only another fence can end that.
 */
function afterCode(lines: readonly string[], first: number): number {
  let next = first + 1;
  if (MARGIN_FENCE.test(lines[first] ?? ''))
    while (next < lines.length - 1 && !/^ {0,3}(```|~~~)/.test(lines[next] ?? '')) next++;
  return next;
}

const MOST_REMEMBERED = 2000;
const remembered = new Map<string, Part[]>();

/**
 * The same parts as `parseParts` gives, sooner. The text is thinned and parsed run by run, and with their words gone
 * most runs are alike, so remark sees each shape once. The lines start on line `onLine` of their file.
 */
export function findParts(lines: readonly string[], onLine: number): Part[] {
  const { kept, origins, starts } = stripProse(lines);
  const admit = parseBudget();
  const found: Part[] = [];
  let [start, next, stride] = [0, 0, 1];
  while (start < kept.length) {
    const second = afterCode(kept, start);
    while ((starts[next] ?? Infinity) < second + Number(second > start + 1)) next++;
    const end = starts[next];
    const originOf = (index: number): number => origins[index === 0 ? start : second + index - 1] ?? lines.length - 1;
    const piece = [kept[start] ?? '', ...kept.slice(second, end), ...(end === undefined ? [] : ['#'])];
    const text = admit(piece, onLine + originOf(0));
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    const parts = ensure(remembered, text, () => parseParts(piece));
    // The added heading is none if a fence or a comment is still open. The piece then grows until they are closed.
    const probe = parts.at(-1);
    if (end !== undefined && !(probe?.type === 'heading' && probe.first === piece.length - 1)) {
      [next, stride] = [next + Math.ceil(stride), stride * 1.3];
      continue;
    }
    for (const part of end === undefined ? parts : parts.slice(0, -1))
      found.push({ ...part, first: originOf(part.first), last: originOf(part.last) });
    [start, next, stride] = [end ?? kept.length, next + 1, 1];
  }
  return found;
}

const FENCE_MARGIN = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(?=```|~~~)/;

/** The lines between a code block's fences, and what stands before the opening one. Indented code has no fences. */
export function fenced(
  { type, first, last }: Part,
  lines: readonly string[],
): { margin: string; inside: string[] } | undefined {
  const margin = type === 'code' ? FENCE_MARGIN.exec(lines[first] ?? '')?.[0] : undefined;
  if (margin === undefined) return undefined;
  const closed = last > first && CLOSING_FENCE.test(lines[last] ?? '');
  return { margin, inside: lines.slice(first + 1, closed ? last : last + 1) };
}

/** A heading's text, without its marks or its underline. */
export function titleOf({ first, last }: Part, lines: readonly string[]): string {
  if (last > first) return withoutComments(lines.slice(first, last).join(' ')).trim();
  return withoutComments(lines[first] ?? '')
    .trim()
    .replace(/^#+|(?<=[ \t])#+$/g, '')
    .trim();
}
