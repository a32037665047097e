import { groupBy } from '../../../core/collections.ts';
import { ACTORS, STAGES, isClosed, type Stage } from '../../../core/report.ts';
import { button, count, h, set, type Child } from '../dom.ts';
import type { Board, Item } from '../model.ts';
import { chips, empty, sentence, toneOf } from '../parts.ts';
import type { Filter } from '../filter.ts';
import { go } from '../view.ts';
import { hasInitiatives, type Section } from './section.ts';

const byStage = (items: Iterable<Item>): Map<Stage | undefined, Item[]> =>
  groupBy(items, ({ initiative }) => initiative?.stage);

/** In a format that has no archive, what is finished stays at this stage and needs nobody. */
const areFinished = (stage: Stage, items: readonly Item[]): boolean =>
  stage === 'ready-to-integrate' && items.length > 0 && items.every(({ initiative }) => !initiative?.step);

/** Whose stage it is. Where that does not hold for all, it counts the turns, so that the tiles add up to the heading. */
function whoIsNext(stage: Stage, items: readonly Item[]): string {
  const usual = ACTORS[stage];
  const turns = (['human', 'agent'] as const).flatMap((actor) => {
    const own = items.filter((item) => item.actor === actor).length;
    const isAll = actor === usual && own === items.length;
    return own > 0 || isAll ? `${isAll ? '' : `${count(own)} `}for ${actor === 'human' ? 'a person' : 'an agent'}` : [];
  });
  return turns.join(', ') || (isClosed(stage) ? 'closed' : usual ? 'waiting' : 'under way');
}

/** The nine stages in a row. Each is a filter, so its count leaves out the filter by stage. */
export function pipeline(board: Board, { view, atAnyStage }: Filter): Child {
  if (!hasInitiatives(board)) return undefined;
  const stages = byStage(atAnyStage);
  const tiles = STAGES.map((stage) => {
    const items = stages.get(stage) ?? [];
    const total = items.length;
    const chosen = view.stage === stage;
    const finished = areFinished(stage, items);
    const tile = button(
      `tile ${finished ? 'closed' : toneOf(stage)}${total === 0 ? ' none' : ''}`,
      () => go({ stage: chosen ? '' : stage }),
      [
        h('b', '', count(total)),
        h('span', '', sentence(stage)),
        h('small', '', finished ? 'finished' : whoIsNext(stage, items)),
      ],
    );
    return set(tile, { id: `stage-${stage}`, ariaPressed: String(chosen) });
  });
  return set(h('div', 'pipeline', tiles), { role: 'group', ariaLabel: 'Filter by stage' });
}

export const stages: Section = {
  id: 'stages',
  title: 'Initiatives by stage',
  label: 'Stages',
  shown: hasInitiatives,
  view(board, filter) {
    const own = byStage(board.items.filter(filter.keeps));
    // Proposals of other branches have no stage here.
    const lanes = [...STAGES, undefined].flatMap((stage) => {
      const items = own.get(stage);
      if (!items) return [];
      const title = h(
        'h3',
        stage && !areFinished(stage, items) ? toneOf(stage) : 'closed',
        h('i', 'dot'),
        stage ? sentence(stage) : 'On other branches',
        ' ',
        h('span', 'count', count(items.length)),
      );
      return h('li', '', title, chips(items, isClosed(stage) && !filter.active ? 4 : 40));
    });
    return lanes.length > 0 ? h('ul', 'card lanes', lanes) : empty('No initiative matches.');
  },
};
