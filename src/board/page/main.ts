import { headlineOf as collisionsHeadline } from '../../collisions/agenda.ts';
import { headlineOf } from '../../render/agenda.ts';
import type { BoardData } from '../../render/board-data.ts';
import { detailOf } from './detail.ts';
import { button, h, jumpTo, nodesOf, set, type Child } from './dom.ts';
import { filterOf } from './filter.ts';
import { boardOf, type Board } from './model.ts';
import { code } from './sections/code.ts';
import { collisions } from './sections/collisions.ts';
import { dependencies } from './sections/dependencies.ts';
import { findings } from './sections/findings.ts';
import { health } from './sections/health.ts';
import { live } from './sections/live.ts';
import { queue } from './sections/queue.ts';
import { pipeline, stages } from './sections/stages.ts';
import { waiting } from './sections/waiting.ts';
import { welcome } from './sections/welcome.ts';
import { detailSheet } from './sheet.ts';
import { waitingHeadline } from './tasks.ts';
import { toolbarOf } from './toolbar.ts';
import { FILTERS, watchView, type View } from './view.ts';

const SECTIONS = [welcome, waiting, code, stages, queue, collisions, dependencies, health, live, findings];

const fill = (element: HTMLElement, content: Child): void => element.replaceChildren(...nodesOf(content));

function masthead(board: Board): HTMLElement {
  const { name, branch, commit, edited, writtenAt, report, collisions: found } = board;
  const time = new Date(writtenAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const origin = [branch, commit?.slice(0, 7), edited && 'with uncommitted edits', time].filter(Boolean).join(' · ');
  const inCode = found?.collisions[0] && [
    collisionsHeadline(found, String),
    ' ',
    button('link', () => jumpTo(code.id), 'See where'),
  ];
  return h(
    'header',
    'page masthead',
    h('p', 'row', h('b', '', `Governance board of ${name}`), h('span', 'quiet', origin)),
    h('h1', '', waitingHeadline(board)),
    h('p', 'quiet', headlineOf(report)),
    inCode && h('p', '', inCode),
  );
}

function start(board: Board): void {
  const sections = SECTIONS.filter((section) => section.shown?.(board) ?? true);
  const [toolbar, sheet] = [toolbarOf(board, sections), detailSheet()];
  const main = h('main', 'page');
  let drawn: string | undefined;
  const drawPage = (view: View): void => {
    const filter = filterOf(board, view);
    const focused = document.activeElement?.id;
    toolbar.show(filter);
    const views = sections.map(({ id, title, hint, view: viewOf }) =>
      h(
        'section',
        id,
        h('header', '', set(h('h2', '', title), { id, tabIndex: -1 }), hint && h('p', 'quiet', hint)),
        viewOf(board, filter),
      ),
    );
    fill(main, [pipeline(board, filter), views]);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  };
  document.title = `${board.name} · Governance board`;
  document.body.append(masthead(board), toolbar.element, main, sheet.element);
  watchView((view) => {
    // Opening a detail leaves the page as it is, so that closing it returns to the same place.
    const wanted = JSON.stringify(FILTERS.map((key) => view[key]));
    if (wanted !== drawn) drawPage(view);
    drawn = wanted;
    sheet.show(detailOf(board, view));
  });
}

start(boardOf(JSON.parse(document.getElementById('data')?.textContent ?? '') as BoardData));
