// What an initiative says of itself, with the way to its files.
import { lastSegment } from '../../core/paths.ts';
import { fold, shellWord } from '../../core/text.ts';
import type { Excerpt } from '../../render/board-data.ts';
import { h, set, some, type Child } from './dom.ts';
import type { Board, Item } from './model.ts';
import { block, command, pathText, placeOf } from './parts.ts';
import { gistOf, lineOf, proseView } from './prose.ts';

/** Its title, if that says more than its name. */
export function titleOf({ description, path }: Item): string | undefined {
  const title = description?.title && lineOf(description.title);
  return title && fold(title) !== fold(lastSegment(path)) ? title : undefined;
}

/** What it is about, in a line: its title, or else how its summary starts. */
export const aboutOf = (item: Item): string => titleOf(item) ?? gistOf(item.description?.summary?.markdown ?? '');

/** The only links on the page. Each is a fixed start and an encoded path, so a file's name cannot lead elsewhere. */
function linkTo(start: string, file: string, content: Child): HTMLElement {
  const href = start + file.split('/').map(encodeURIComponent).join('/');
  return set(h('a', '', content), { href, target: '_blank', rel: 'noreferrer' });
}

/** A file of an initiative, linked to wherever it is as the page shows it. */
export function fileView(file: string, { source, description }: Item, board: Board): HTMLElement {
  const { worktree, github } = board.links;
  const commit = description?.uncommitted ? undefined : (source?.commit ?? board.commit);
  const pushed = commit && github?.commits.includes(commit) && `${github.url}/blob/${commit}/`;
  const place = placeOf({ path: file, source });
  return h(
    'div',
    'file',
    h(
      'p',
      'row',
      worktree && !source && !description?.symbolic ? linkTo(worktree, file, place) : place,
      pushed && linkTo(pushed, file, 'On GitHub'),
    ),
    source && commit && !pushed && command(`git show ${shellWord(`${commit.slice(0, 12)}:${file}`)}`),
  );
}

const excerptView = ({ markdown, cut }: Excerpt): Child => [
  proseView(markdown),
  cut &&
    h(
      'p',
      'cut',
      markdown ? 'This is not all of it. Read the rest in the file.' : 'This is not on the board. Read it in the file.',
    ),
];

export function summaryView({ description }: Item): Child {
  const { summary, problem } = description ?? {};
  if (problem) return block('Summary', h('p', 'cut', `The file cannot be read. ${problem}`));
  return summary && block('Summary', excerptView(summary));
}

export function changesView(item: Item, board: Board): Child {
  const { changes, rest, attachments = [] } = item.description ?? {};
  const files = some(h('div'), attachments, 8, (attachment) => {
    const name = h('summary', '', h('code', '', pathText(attachment.file.slice(item.path.length + 1))));
    const details = h('details', '', name);
    const fill = (): void =>
      details.append(h('div', '', fileView(attachment.file, item, board), excerptView(attachment)));
    details.addEventListener('toggle', fill, { once: true });
    return details;
  });
  return [
    (changes ?? attachments[0]) && block('Proposed changes', [changes && excerptView(changes), files]),
    rest && block('The rest of the file', excerptView(rest)),
  ];
}
