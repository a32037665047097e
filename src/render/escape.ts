import { clip, printable } from '../core/text.ts';

const ZERO_WIDTH = '&#8203;';

/**
 * Text that GitHub shows as it is: no markup, no link, no mention, no comment marker and no table cell.
 * "#12" becomes a link only for the pull requests in `linked`.
 */
export const text = (raw: string, most = 700, linked: readonly number[] = []): string =>
  printable(clip(raw, most))
    .replace(/[\\`*[\]|~$]|(?<![a-z0-9])_|_(?![a-z0-9])|^[-+#=]/gi, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/(?:#|gh-)(?=(\d+))/gi, (mark, number: string, at: number, whole: string) =>
      mark === '#' && linked.includes(Number(number)) && !/\w/.test(whole[at - 1] ?? '') ? mark : mark + ZERO_WIDTH,
    )
    .replace(/@|:(?=\/\/)|www(?=\.)/gi, `$&${ZERO_WIDTH}`);

/** Code cannot hold an entity, so a comment marker in it is broken up with the character itself. */
const unmarked = (raw: string): string => raw.replaceAll('<!--', '<!\u200B--');

const ticksFor = (content: string, least: number): string =>
  '`'.repeat((content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** Inline code. It is safe in a table cell too, at the price of a backslash before a `|` elsewhere. */
export function code(raw: string): string {
  const content = unmarked(printable(clip(raw, 300))).replaceAll('|', '\\|');
  const [ticks, pad] = [ticksFor(content, 1), content.includes('`') ? ' ' : ''];
  return ticks + pad + content + pad + ticks;
}

export function fence(lines: readonly string[], language = ''): string[] {
  const shown = lines.map((line) => unmarked(printable(clip(line, 200))));
  const ticks = ticksFor(shown.join('\n'), 3);
  return [ticks + language, ...shown, ticks];
}

/** A path as part of a link's address. */
export const urlPath = (path: string): string =>
  path
    .split('/')
    .map((segment) =>
      encodeURIComponent(segment.replace(/\p{Cs}/gu, '?')).replace(
        /[()!*'~]/g,
        (character) => `%${character.charCodeAt(0).toString(16)}`,
      ),
    )
    .join('/');
