import { posix } from 'node:path';
import picocolors from 'picocolors';
import type { Location, Recommendation, Severity } from '../core/report.ts';
import { printable } from '../core/text.ts';

export interface TerminalOptions {
  colour: boolean;
  /** The folder that the user is in, from the repository's root. Paths are printed from there, so that they open. */
  folder?: string;
}

type Paint = (text: string) => string;

/** Colours for a terminal. Every one of them makes the text printable first. */
export interface Style extends Record<'plain' | 'bold' | 'dim' | 'green' | 'cyan' | Severity | Recommendation, Paint> {
  place(location: Location): string;
}

export function styleOf({ colour, folder = '' }: TerminalOptions): Style {
  const { bold, dim, green, cyan, red, yellow, blue } = picocolors.createColors(colour);
  const safe =
    (paint: Paint): Paint =>
    (text) =>
      paint(printable(text));
  return {
    plain: printable,
    bold: safe(bold),
    dim: safe(dim),
    green: safe(green),
    cyan: safe(cyan),
    error: safe(red),
    warning: safe(yellow),
    notice: safe(blue),
    approve: safe(green),
    defer: safe(yellow),
    refresh: safe(cyan),
    decline: safe(red),
    place: ({ path, line, source }) =>
      printable(
        `${source || !folder ? path : posix.relative(`/${folder}`, `/${path}`)}${line ? `:${line}` : ''}${source ? ` (${source.label})` : ''}`,
      ),
  };
}

/** The first `most` items, and a line that counts the rest. */
export function someOf<T>(
  items: readonly T[],
  most: number,
  show: (item: T) => string | string[],
  more: (count: number) => string,
): string[] {
  const shown = items.length > most + 1 ? items.slice(0, most) : items;
  return [...shown.flatMap(show), ...(shown.length < items.length ? [more(items.length - shown.length)] : [])];
}

/** Joins blocks of lines with a blank line between them. */
export const paragraphs = (blocks: readonly (readonly string[])[]): string =>
  blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join('\n'))
    .join('\n\n');

/** The width of a column, which one very long name does not stretch. */
export const widthOf = (names: readonly string[]): number =>
  Math.min(
    56,
    names.reduce((most, name) => Math.max(most, name.length), 0),
  );
