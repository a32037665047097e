import type { Board, Item, Trouble } from './model.ts';
import type { Search, Subject } from './search.ts';
import { FILTERS, type View } from './view.ts';

/** What a view's search, menus and stage leave of the board. */
export interface Filter {
  view: View;
  active: boolean;
  finds: Search;
  /** What the search and the menus leave, whichever stage is chosen. */
  atAnyStage: ReadonlySet<Item>;
  keeps: (item: Item | undefined) => item is Item;
  /** Whether to show a row on one matter of an initiative, such as a target. Its other matters do not count. */
  keepsRow: (item: Item | undefined, matter: Subject) => boolean;
}

export function filterOf({ items, searchFor }: Board, view: View): Filter {
  const { q, stage, actor, risk, trouble } = view;
  const finds = searchFor(q);
  const isAtStage = (item: Item): boolean => !stage || item.initiative?.stage === stage;
  const fitsMenus = (item: Item): boolean =>
    (!actor || item.actor === actor) &&
    (!risk || item.proposal?.risk === risk) &&
    (!trouble || item.troubles.has(trouble as Trouble));
  const atAnyStage = new Set(items.filter((item) => fitsMenus(item) && (!q || finds(item.names, item.matters()))));
  return {
    view,
    active: FILTERS.some((key) => view[key] !== ''),
    finds,
    atAnyStage,
    keeps: (item): item is Item => item !== undefined && atAnyStage.has(item) && isAtStage(item),
    keepsRow: (item, matter) =>
      item ? isAtStage(item) && fitsMenus(item) && finds(item.names, matter) : finds(matter),
  };
}
