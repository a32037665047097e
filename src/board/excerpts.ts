// How much of the repository's text the page holds.
import { clip } from '../core/text.ts';
import type { Description, Excerpt } from '../render/board-data.ts';

const MOST_IN_EXCERPT = 20_000;
const MOST_IN_PAGE = 4_000_000;
const MOST_IN_BRIEF = 200;

/** The start of some Markdown. It ends with a whole line if it can, so that no line of a diff looks shorter than it is. */
export function excerptOf(markdown: string, most = MOST_IN_EXCERPT): Excerpt {
  if (markdown.length <= most) return { markdown };
  const end = markdown.lastIndexOf('\n', most);
  return { markdown: end > most / 2 ? markdown.slice(0, end) : clip(markdown, most), cut: true };
}

const sizeOf = ({ summary, changes, rest, attachments = [] }: Description): number =>
  [summary, changes, rest, ...attachments].reduce((sum, excerpt) => sum + (excerpt?.markdown.length ?? 0), 0);

export const LEFT_OUT: Excerpt = { markdown: '', cut: true };

function briefOf(description: Description): Description {
  const { summary, changes, rest, attachments } = description;
  return {
    ...description,
    summary: summary && excerptOf(summary.markdown, MOST_IN_BRIEF),
    changes: changes && LEFT_OUT,
    rest: rest && LEFT_OUT,
    attachments: attachments?.map(({ file }) => ({ file, ...LEFT_OUT })),
  };
}

/** Keeps descriptions whole while the page has room, in the order given. The others keep their title and a line or two. */
export function fitToPage(descriptions: readonly [string, Description][]): Record<string, Description> {
  let room = MOST_IN_PAGE;
  return Object.fromEntries(
    descriptions.map(([key, description]) => {
      room -= sizeOf(description);
      return [key, room < 0 ? briefOf(description) : description];
    }),
  );
}
