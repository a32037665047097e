import type { Board, Item, Trouble } from './model.ts';
import type { Search, Subject } from './search.ts';
import { FILTERS, type View } from './view.ts';

/** What a view's search, menus and stage leave of the board. */
export interface Filter {
  view: View;
  active: boolean;
  finds: Search;
  keeps: (item: Item | undefined) => item is Item;
  /** Whether to show a row on one matter of an initiative, such as a target. Its other matters do not count. */
  keepsRow: (item: Item | undefined, matter: Subject) => boolean;
}

export function filterOf({ searchFor }: Board, view: View): Filter {
  const { q, stage, actor, risk, trouble } = view;
  const finds = searchFor(q);
  const isChosen = (item: Item): boolean =>
    (!stage || item.initiative?.stage === stage) &&
    (!actor || item.actor === actor) &&
    (!risk || item.proposal?.risk === risk) &&
    (!trouble || item.troubles.has(trouble as Trouble));
  return {
    view,
    active: FILTERS.some((key) => view[key] !== ''),
    finds,
    keeps: (item): item is Item => item !== undefined && isChosen(item) && finds(item.names, item.matters()),
    keepsRow: (item, matter) => (item ? isChosen(item) && finds(item.names, matter) : finds(matter)),
  };
}
