import { headlineOf as collisionsHeadline } from '../../collisions/agenda.ts';
import type { BoardData } from '../../render/board-data.ts';
import { headlineOf } from '../../render/agenda.ts';
import { detailOf } from './detail.ts';
import { button, count, h, nodesOf, set, type Child } from './dom.ts';
import { boardOf, type Board } from './model.ts';
import { pathText } from './parts.ts';
import { code } from './sections/code.ts';
import { collisions } from './sections/collisions.ts';
import { dependencies } from './sections/dependencies.ts';
import { findings } from './sections/findings.ts';
import { health } from './sections/health.ts';
import { live } from './sections/live.ts';
import { queue } from './sections/queue.ts';
import { pipeline, stages } from './sections/stages.ts';
import { waiting } from './sections/waiting.ts';
import { FILTERS, filterOf, go, readState, type State } from './state.ts';
import { toolbarOf } from './toolbar.ts';

const fill = (element: HTMLElement, content: Child): void => element.replaceChildren(...nodesOf(content));

function masthead({ name, branch, commit, edited, writtenAt, report, collisions: found }: Board): HTMLElement {
  const total = report.initiatives.filter(({ actor }) => actor === 'human').length;
  const time = new Date(writtenAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const origin = [branch, commit?.slice(0, 7), edited && 'with uncommitted edits', time].filter(Boolean).join(' · ');
  const title =
    total === 0 ? 'No initiative waits' : total === 1 ? '1 initiative waits' : `${count(total)} initiatives wait`;
  return h(
    'header',
    'page masthead',
    h('p', 'row', h('b', '', name), h('span', 'quiet', origin)),
    h('h1', '', `${title} for a person`),
    h('p', 'quiet', headlineOf(report)),
    found?.collisions[0] && h('p', '', collisionsHeadline(found, String)),
  );
}

function detailSheet(board: Board): { element: HTMLElement; show(state: State): void } {
  const dialog = set(h('dialog'), {
    onclose: () => go({}),
    onclick: ({ target }) => (target === dialog ? dialog.close() : undefined),
  });
  const show = (state: State): void => {
    const detail = detailOf(board, state);
    if (!detail) {
      dialog.close();
      return;
    }
    const title = set(h('h2', '', pathText(detail.title)), { tabIndex: -1 });
    const close = set(
      button('close', () => dialog.close(), '×'),
      { ariaLabel: 'Close' },
    );
    fill(set(dialog, { ariaLabel: detail.title }), h('article', '', h('header', '', title, close), detail.body));
    dialog.showModal();
    dialog.scrollTo(0, 0);
    title.focus();
  };
  return { element: dialog, show };
}

function start(board: Board): void {
  const sections = [waiting, code, stages, queue, collisions, dependencies, health, live, findings].filter(
    (section) => section.shown?.(board) ?? true,
  );
  const [toolbar, sheet] = [toolbarOf(board, sections), detailSheet(board)];
  const tiles = set(h('div', 'pipeline'), { role: 'group', ariaLabel: 'Filter by stage' });
  const main = h('main', 'page');
  let drawn: string | undefined;
  const draw = (): void => {
    const state = readState();
    sheet.show(state);
    // Opening a detail leaves the page as it is, so that closing it returns to the same place.
    const wanted = JSON.stringify(FILTERS.map((key) => state[key]));
    if (wanted === drawn) return;
    drawn = wanted;
    const filter = filterOf(state);
    const focused = document.activeElement?.id;
    toolbar.show(filter);
    fill(tiles, pipeline(board, filter));
    const views = sections.map(({ id, title, hint, view }) =>
      h(
        'section',
        id,
        h('header', '', set(h('h2', '', title), { id, tabIndex: -1 }), hint && h('p', 'quiet', hint)),
        view(board, filter),
      ),
    );
    fill(main, [tiles, views]);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  };
  document.title = `${board.name} · Governance board`;
  document.body.append(masthead(board), toolbar.element, main, sheet.element);
  addEventListener('popstate', draw);
  draw();
}

start(boardOf(JSON.parse(document.getElementById('data')?.textContent ?? '') as BoardData));
