import { RISKS } from '../../core/report.ts';
import { button, count, h, jumpTo, set } from './dom.ts';
import type { Board } from './model.ts';
import { sentence } from './parts.ts';
import type { Section } from './sections/section.ts';
import { clearFilters, endTyping, go } from './view.ts';
import type { Filter } from './filter.ts';

const CHOICES = [
  { key: 'actor', label: 'Next actor', options: { '': 'Any actor', human: 'A person', agent: 'An agent' } },
  {
    key: 'risk',
    label: 'Risk',
    options: { '': 'Any risk', ...Object.fromEntries(RISKS.map((risk) => [risk, sentence(risk)])) },
  },
  {
    key: 'trouble',
    label: 'Trouble',
    options: {
      '': 'Any state',
      conflict: 'In conflict',
      stale: 'Stale',
      warning: 'With a warning',
      error: 'With an error',
    },
  },
] as const;

/** The bar is built once, so that its controls keep the focus while the page changes under them. */
export function toolbarOf(
  board: Board,
  sections: readonly Section[],
): { element: HTMLElement; show(filter: Filter): void } {
  const search = set(h('input'), {
    type: 'search',
    id: 'search',
    placeholder: 'Search names, titles, files',
    ariaLabel: 'Search',
    ariaKeyShortcuts: '/',
    spellcheck: false,
    autocomplete: 'off',
    oninput: () => go({ q: search.value }, { typing: true }),
    onchange: endTyping,
  });
  addEventListener('keydown', (event) => {
    if (
      event.key !== '/' ||
      event.ctrlKey ||
      event.metaKey ||
      search.matches(':focus') ||
      document.querySelector('dialog[open]')
    )
      return;
    event.preventDefault();
    search.focus();
    search.select();
  });
  const selects = CHOICES.map(({ key, label, options }) => {
    const own = Object.entries(options).map(([value, text]) => set(h('option', '', text), { value }));
    const select = set(h('select', '', own), { id: key, ariaLabel: label });
    select.onchange = () => go({ [key]: select.value });
    return { key, select };
  });
  const total = set(h('span'), { role: 'status' });
  const clear = button('link', clearFilters, 'Clear filters');
  clear.addEventListener('click', () => search.focus());
  const links = sections.map(({ id, label }) => button('', () => jumpTo(id), label));
  const controls = h(
    'div',
    'controls',
    h('label', '', search, h('kbd', '', '/')),
    board.items.length > 0 && selects.map(({ select }) => select),
  );
  const navigation = set(h('nav', '', links), { ariaLabel: 'Sections' });
  return {
    element: h(
      'div',
      'toolbar',
      h(
        'div',
        'page',
        navigation,
        set(h('div', 'filters', controls, h('p', 'row tally', total, clear)), { role: 'search' }),
      ),
    ),
    show({ view, active, keeps }) {
      if (search.value !== view.q) search.value = view.q;
      for (const { key, select } of selects) select.value = view[key];
      const stage = view.stage ? `, in ${sentence(view.stage).toLowerCase()}` : '';
      total.textContent = active
        ? `Showing ${count(board.items.filter(keeps).length)} of ${count(board.items.length)}${stage}`
        : '';
      clear.hidden = !active;
    },
  };
}
