import type { Tasks } from './sections.ts';

/** Indent, the mark in the box, Kiro's star for an optional task (which Prettier escapes), and the rest. */
const BOX = /^([\s>]*)(?:[-*+]|\d+[.)])\s*\[\s*(?:([^\]\s])\s*)?\](\\?\*(?=\s))?(.*)/su;
const NUMBER = /^[\s*_]*(\d+(?:\.\d+)*)\.?\s/;

interface Box {
  line: number;
  end: number;
  indent: number;
  number?: string;
  ticked: boolean;
  optional: boolean;
  children: Box[];
}

function boxOn(text: string, line: number): Box | undefined {
  const [, indent, mark = ' ', star, rest = ''] = BOX.exec(text) ?? [];
  const isLink = rest.startsWith('(') || (rest.startsWith('[') && !/[ x]/i.test(mark));
  // Spec Kit's template explains its marker for parallel work in a list: "- [P] tasks = different files".
  if (indent === undefined || isLink || mark === 'P' || rest.trim() === '') return undefined;
  const number = NUMBER.exec(rest)?.[1];
  const width = indent.replaceAll('\t', '    ').length;
  return {
    line,
    end: line,
    indent: width,
    number,
    ticked: /x/i.test(mark),
    optional: star !== undefined,
    children: [],
  };
}

/** Kiro often writes task 1.1 at the same indent as task 1. */
const isUnder = (box: Box, parent: Box): boolean =>
  box.indent > parent.indent ||
  (box.indent === parent.indent && parent.number !== undefined && box.number?.startsWith(`${parent.number}.`) === true);

/** The checkboxes in lines that start on line `firstLine`. Code and comments must have been blanked. */
export function tasksIn(lines: readonly string[], firstLine: number): Tasks {
  const boxes: Box[] = [];
  let parents: Box[] = [];
  for (const [index, text] of lines.entries()) {
    const box = text.includes('[') ? boxOn(text, firstLine + index) : undefined;
    const last = parents.at(-1);
    if (box) {
      while (parents.length > 0 && !isUnder(box, parents.at(-1) as Box)) parents.pop();
      parents.at(-1)?.children.push(box);
      box.optional ||= parents.at(-1)?.optional ?? false;
      parents.push(box);
      boxes.push(box);
    } else if (/^\S/.test(text)) parents = [];
    else if (last && text.trim() !== '') last.end = firstLine + index;
  }
  // Backwards, so that each parent is judged after its children.
  for (const box of boxes.toReversed())
    box.ticked ||= box.children.some(({ ticked }) => ticked) && box.children.every((one) => one.ticked || one.optional);
  const open = boxes.filter(({ ticked, optional }) => !ticked && !optional);
  const done = boxes.filter(({ ticked }) => ticked).length;
  return { done, total: done + open.length, open: open.map(({ line, end }) => [line, end]) };
}
