import type { Item, Trouble } from './model.ts';

export const FILTERS = ['q', 'stage', 'actor', 'risk', 'trouble'] as const;
const DETAILS = ['item', 'group'] as const;

/** What the reader has chosen. It lives in the address, so that a view can be bookmarked and Back closes a detail. */
export type State = Record<(typeof FILTERS | typeof DETAILS)[number], string>;

export function readState(): State {
  const values = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries([...FILTERS, ...DETAILS].map((key) => [key, values.get(key) ?? ''])) as State;
}

export function go(change: Partial<State>): void {
  const values = Object.entries({ ...readState(), item: '', group: '', ...change }).filter(([, value]) => value);
  const address = `#${new URLSearchParams(values).toString()}`;
  if (change.item ?? change.group) history.pushState(null, '', address);
  else history.replaceState(null, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
}

export const clearFilters = (): void => go(Object.fromEntries(FILTERS.map((key) => [key, ''])));

export interface Filter {
  state: State;
  active: boolean;
  keeps: (item: Item | undefined) => item is Item;
  /** Whether a text has every word of the search. */
  mentions: (text: string) => boolean;
}

export function filterOf(state: State): Filter {
  const { q, stage, actor, risk, trouble } = state;
  const words = q.normalize('NFC').toLowerCase().split(/\s+/).filter(Boolean);
  const has = (text: string): boolean => words.every((word) => text.includes(word));
  return {
    state,
    active: FILTERS.some((key) => state[key] !== ''),
    keeps: (item): item is Item =>
      item !== undefined &&
      (!stage || item.initiative?.stage === stage) &&
      (!actor || item.initiative?.actor === actor) &&
      (!risk || item.proposal?.risk === risk) &&
      (!trouble || item.troubles.has(trouble as Trouble)) &&
      (words.length === 0 || has(item.text())),
    mentions: (text) => has(text.normalize('NFC').toLowerCase()),
  };
}
