import { groupBy } from '../../../core/collections.ts';
import { ACTORS, STAGES, isClosed, type Stage } from '../../../core/report.ts';
import { button, count, h, set, type Child } from '../dom.ts';
import type { Board, Item } from '../model.ts';
import { chips, empty, sentence, toneOf } from '../parts.ts';
import { filterOf, go, type Filter } from '../state.ts';
import type { Section } from './section.ts';

const byStage = ({ items }: Board, { keeps }: Filter): Map<Stage | undefined, Item[]> =>
  groupBy(items.filter(keeps), ({ initiative }) => initiative?.stage);

const whoIsNext = (stage: Stage): string =>
  ({ human: 'for a person', agent: 'for an agent', none: isClosed(stage) ? 'closed' : 'under way' })[
    ACTORS[stage] ?? 'none'
  ];

/** The nine stages in a row. Each is a filter, so its count leaves out the filter by stage. */
export function pipeline(board: Board, { state }: Filter): Child {
  const stages = byStage(board, filterOf({ ...state, stage: '' }));
  return STAGES.map((stage) => {
    const total = stages.get(stage)?.length ?? 0;
    const chosen = state.stage === stage;
    // In a format that has no archive, what is finished stays at this stage and needs nobody.
    const finished = stage === 'ready-to-integrate' && stages.get(stage)?.every(({ initiative }) => !initiative?.actor);
    const tile = button(
      `tile ${finished ? 'closed' : toneOf(stage)}${total === 0 ? ' none' : ''}`,
      () => go({ stage: chosen ? '' : stage }),
      [
        h('b', '', count(total)),
        h('span', '', sentence(stage)),
        h('small', '', finished ? 'finished' : whoIsNext(stage)),
      ],
    );
    return set(tile, { id: `stage-${stage}`, ariaPressed: String(chosen) });
  });
}

export const stages: Section = {
  id: 'stages',
  title: 'Initiatives by stage',
  label: 'Stages',
  view(board, filter) {
    if (board.items.length === 0)
      return empty(['There are no initiatives yet. Start one with ', h('code', '', 'governance new'), '.']);
    const own = byStage(board, filter);
    const lanes = STAGES.flatMap((stage) => {
      const items = own.get(stage);
      if (!items) return [];
      const title = h(
        'h3',
        toneOf(stage),
        h('i', 'dot'),
        sentence(stage),
        ' ',
        h('span', 'count', count(items.length)),
      );
      return h('li', '', title, chips(items, isClosed(stage) && !filter.active ? 4 : 40));
    });
    return lanes.length > 0 ? h('ul', 'card lanes', lanes) : empty('No initiative matches.');
  },
};
