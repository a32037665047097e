import { ensure, groupBy } from '../../../core/collections.ts';
import type { GroupMember, GroupReport, Operation } from '../../../core/report.ts';
import { button, count, fitting, h, set, type Child } from '../dom.ts';
import type { Board, Item } from '../model.ts';
import { empty, groupLink, tag } from '../parts.ts';
import { go } from '../view.ts';
import { hasInitiatives, type Section } from './section.ts';

const MOST_ROWS = 24;
const MOST_COLUMNS = 28;
/** With no more columns than this, their names can stand upright. */
const FEW_COLUMNS = 6;
const SIGNS: Record<Operation, string> = { create: '+', modify: '', delete: '×' };

interface Sheet {
  groups: GroupReport[];
  columns: Set<Item>;
}

/** Splits the groups so that each table fits a screen. A crowded group shows only its first members. */
function sheetsOf(groups: readonly GroupReport[], membersOf: (group: GroupReport) => Item[]): Sheet[] {
  const sheets: Sheet[] = [];
  for (const group of groups) {
    const members = membersOf(group).slice(0, fitting(MOST_COLUMNS / 2));
    const last = sheets.at(-1);
    const columns = new Set([...(last?.columns ?? []), ...members]);
    if (last && last.groups.length < fitting(MOST_ROWS) && columns.size <= MOST_COLUMNS) {
      last.groups.push(group);
      last.columns = columns;
    } else sheets.push({ groups: [group], columns: new Set(members) });
  }
  return sheets;
}

const mark = ({ op, kind }: Pick<GroupMember, 'op' | 'kind'>): HTMLElement =>
  set(h('i', `mark ${kind}`, SIGNS[op]), { ariaHidden: 'true' });

function rowView(group: GroupReport, columns: readonly Item[], { itemOf }: Board): HTMLElement {
  const seats = new Map<Item | undefined, GroupMember>();
  for (const member of group.proposals) ensure(seats, itemOf(member), () => member);
  const taken = columns.flatMap((item, at) => (seats.has(item) ? at : []));
  const [start = 0, end = 0] = [taken[0], taken.at(-1)];
  const cells = columns.map((item, at) => {
    const member = seats.get(item);
    const line = `${at > start && at <= end ? 'from' : ''} ${at >= start && at < end ? 'to' : ''}`.trim();
    if (!member) return h('td', line);
    const title = `${item.name} would ${member.op} it: ${member.kind}`;
    return set(h('td', `seat ${line}`, mark(member), h('span', 'aside', `${item.name} (${member.op})`)), { title });
  });
  const hidden = seats.size - taken.length;
  return h(
    'tr',
    group.kind,
    set(h('th', '', h('div', 'row', tag(group.kind), groupLink(group))), { scope: 'row' }),
    cells,
    h('td', 'rest', hidden > 0 && button('link', () => go({ group: group.id }), `${count(hidden)} more`)),
  );
}

function sheetView({ groups, columns }: Sheet, board: Board): HTMLElement {
  const items = [...columns];
  const names = items.map(({ key, name }) => {
    const link = button('name', () => go({ item: key }), name.replace(/^[^(]*\//, ''));
    return set(h('th', '', set(link, { title: name, ariaLabel: name })), { scope: 'col' });
  });
  const head = h('thead', '', h('tr', '', h('td'), names, h('td', 'rest')));
  return h(
    'table',
    items.length > FEW_COLUMNS ? 'matrix slanted' : 'matrix',
    head,
    h(
      'tbody',
      '',
      groups.map((group) => rowView(group, items, board)),
    ),
  );
}

function pagedView(sheets: readonly Sheet[], board: Board): HTMLElement {
  const table = h('div', 'scroll');
  const place = set(h('span', 'quiet'), { role: 'status' });
  let page = 0;
  const turn = (by: number): void => {
    page = (page + by + sheets.length) % sheets.length;
    table.replaceChildren(sheetView(sheets[page] as Sheet, board));
    place.textContent = `Page ${count(page + 1)} of ${count(sheets.length)}`;
  };
  turn(0);
  const pager = h(
    'p',
    'row',
    button('link', () => turn(-1), 'Previous'),
    place,
    button('link', () => turn(1), 'Next'),
  );
  const solid = h('span', 'key', mark({ op: 'modify', kind: 'conflict' }), 'in conflict');
  const legend: Child = (['modify', 'create', 'delete'] as const).map((op) =>
    h('span', 'key', mark({ op, kind: 'compatible' }), op),
  );
  return h(
    'div',
    'card',
    h('header', 'row legend', h('p', 'row quiet', legend, solid), sheets.length > 1 && pager),
    table,
  );
}

export const collisions: Section = {
  id: 'collisions',
  title: 'Collisions between proposals',
  label: 'Targets',
  shown: hasInitiatives,
  hint: 'A conflict is proven. An overlap is the same target, with nothing to show that the changes are independent.',
  view(board, { keepsRow, active }) {
    const { report, itemOf } = board;
    const rules = groupBy(report.findings, ({ group }) => group);
    const sought = new Map(
      report.groups.map((group) => {
        const matter = {
          texts: [group.id, ...(rules.get(group.id) ?? []).map(({ rule }) => rule)],
          paths: [group.target],
        };
        return [group, new Set(group.proposals.map(itemOf).filter((item) => keepsRow(item, matter)))];
      }),
    );
    const groups = report.groups.filter((group) => sought.get(group)?.size);
    if (groups.length === 0)
      return empty(active ? 'No shared target matches.' : 'No two open proposals share a target.');
    const membersOf = (group: GroupReport): Item[] => {
      const weight = (item: Item): number =>
        Number(sought.get(group)?.has(item)) * 2 + Number(item.troubles.has('conflict'));
      return group.proposals
        .flatMap((member) => itemOf(member) ?? [])
        .sort((a, b) => weight(b) - weight(a) || b.groups.length - a.groups.length);
    };
    return pagedView(sheetsOf(groups, membersOf), board);
  },
};
