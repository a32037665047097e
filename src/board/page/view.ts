// What the reader has chosen lives in the address. Each view that they have seen is one entry in the browser's history.
export const FILTERS = ['q', 'stage', 'actor', 'risk', 'trouble'] as const;
const DETAILS = ['item', 'group'] as const;

export type View = Record<(typeof FILTERS | typeof DETAILS)[number], string>;

/** What the page keeps with an entry of the history. */
interface Entry {
  /** Its position, counted from where the page was opened. */
  index: number;
  /** The position of the view that its detail lies over. It is unset for a detail that was opened from a bookmark. */
  over?: number;
  /** Set while a search is being typed, so that its letters make one entry. */
  typing?: boolean;
}

const entry = (): Entry => (history.state as Entry | null) ?? { index: 0 };
const hasDetail = (view: View): boolean => DETAILS.some((key) => view[key]);

export function currentView(): View {
  const values = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries([...FILTERS, ...DETAILS].map((key) => [key, values.get(key) ?? ''])) as View;
}

const addressOf = (view: View): string =>
  `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value)).toString()}`;

let listener: (view: View) => void;
let shown = { address: '', index: 0 };
/** Set until the browser has gone back to the view under a detail, which it does not do at once. */
let closing = false;

function show(): void {
  const view = currentView();
  shown = { address: addressOf(view), index: entry().index };
  listener(view);
}

/** Calls `draw` now, and whenever the view changes. */
export function watchView(draw: (view: View) => void): void {
  listener = draw;
  addEventListener('popstate', () => {
    closing = false;
    const step = Math.sign(entry().index - shown.index);
    // A search that was typed and then erased leaves an entry like the one before it, which is passed over.
    const isSame = addressOf(currentView()) === shown.address;
    show();
    if (isSame && step !== 0) history.go(step);
  });
  show();
}

/** Shows another view. A detail closes unless `change` names one. */
export function go(change: Partial<View>, { typing = false } = {}): void {
  const [from, current] = [entry(), currentView()];
  const next = { ...current, item: '', group: '', ...change };
  if (addressOf(next) === addressOf(current)) return;
  const over = !hasDetail(next) ? undefined : hasDetail(current) ? from.over : from.index;
  if (typing && from.typing) history.replaceState(from, '', addressOf(next));
  else history.pushState({ index: from.index + 1, over, typing } satisfies Entry, '', addressOf(next));
  show();
}

/** The next letter that is typed starts a new search. */
export const endTyping = (): void => history.replaceState({ ...entry(), typing: false }, '');

/** Goes back to the view under the detail, so that Back never leads into a detail that was closed. */
export function closeDetail(): void {
  const [{ index, over }, view] = [entry(), currentView()];
  if (closing || !hasDetail(view)) return;
  // A browser keeps only its latest entries.
  closing = over !== undefined && index - over < history.length;
  if (closing) history.go((over ?? 0) - index);
  else {
    history.replaceState({ index } satisfies Entry, '', addressOf({ ...view, item: '', group: '' }));
    show();
  }
}

export const clearFilters = (): void => go(Object.fromEntries(FILTERS.map((key) => [key, ''])));
