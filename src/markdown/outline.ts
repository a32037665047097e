import { digestLines } from '../core/hash.ts';
import { attempt } from '../core/problem.ts';
import { linesOf } from '../core/text.ts';
import { splitFrontmatter } from './frontmatter.ts';
import { isPlaceholder, withCharacters, withoutComments } from './inline.ts';
import { defuse } from './remark.ts';
import type { Outline, Section } from './sections.ts';
import { fenced, findParts, titleOf } from './structure.ts';
import { tasksIn } from './tasks.ts';

/** The sections, diff blocks and checkboxes of normalized Markdown. */
export function outlineOf(text: string, partsOf = findParts): Outline {
  const { body, bodyLine } = attempt(() => splitFrontmatter(text)).value ?? { body: text, bodyLine: 1 };
  const lines = linesOf(body);
  const { safe, refuse } = defuse(lines);
  const parts = partsOf(safe, bodyLine);

  /** Each line as a reader sees it, without comments, headings and fences. */
  const visible = body.includes('<!--') ? lines.map(withoutComments) : [...lines];
  const isCode = new Uint8Array(lines.length);
  const diffs: Outline['diffs'] = [];
  for (const part of parts) {
    const { type, first, last } = part;
    const code = fenced(part, lines);
    if (type === 'code' && !code) continue;
    visible.fill('', first, last + 1);
    if (type === 'html') {
      const shown = withoutComments(lines.slice(first, last + 1).join('\n'));
      shown.split('\n').forEach((line, offset) => (visible[first + offset] = line));
    }
    if (!code) continue;
    code.inside.forEach((line, offset) => (visible[first + 1 + offset] = line));
    isCode.fill(1, first + 1, first + 1 + code.inside.length);
    const indent = part.isDiff && new RegExp(`^[ \\t>]{0,${code.margin.length}}`);
    if (indent) diffs.push({ line: bodyLine + first, lines: code.inside.map((line) => line.replace(indent, '')) });
  }
  refuse((index) => isCode[index] === 1, bodyLine);

  const saysSomething = (from: number, to: number): boolean => {
    for (let index = from; index < to; index++)
      if (visible[index] && !isPlaceholder(withCharacters(visible[index] ?? ''))) return true;
    return false;
  };
  const headings = parts.filter(({ type }) => type === 'heading');
  const sections = headings.map((heading, index): Section => {
    let following = index + 1;
    while ((headings[following]?.depth ?? 0) > heading.depth) following++;
    const [start, end] = [heading.first, headings[following]?.first ?? lines.length];
    const written = titleOf(heading, lines);
    const title = withCharacters(written).trim();
    return {
      title,
      written: written === title ? undefined : written,
      depth: heading.depth,
      line: bodyLine + start,
      end: bodyLine + end - 1,
      filled: saysSomething(start, end),
      hash: digestLines(lines.slice(start, end)),
    };
  });

  const prose = visible.map((line, index) => (isCode[index] ? '' : line));
  for (const { first } of headings) prose[first] = '#';
  const tasks = tasksIn(prose, bodyLine);
  return { sections, diffs, tasks, filled: saysSomething(0, lines.length) };
}
