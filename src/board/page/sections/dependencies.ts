import { groupBy } from '../../../core/collections.ts';
import { isClosed, type ProposalReport } from '../../../core/report.ts';
import { h, set, some } from '../dom.ts';
import type { Board, Item } from '../model.ts';
import { chips, empty, heading, itemLink, sentence, tag, toneOf } from '../parts.ts';
import type { Section } from './section.ts';

type Requirement = ProposalReport['requires'][number];

/** A prerequisite, and where it stands. */
export function requirementView({ name, path, status }: Requirement, { itemOf }: Board): HTMLElement {
  const item = path === null ? undefined : itemOf({ path });
  const stage = item?.initiative?.stage;
  if (!item || !stage) return h('p', 'row', h('span', 'name', name), tag('error', 'not found'));
  const standing = status === 'declined' ? tag('error', status) : tag(toneOf(stage), sentence(stage).toLowerCase());
  return h('p', 'row', itemLink(item), standing);
}

const isMet = ({ path, status }: Requirement, { itemOf }: Board): boolean =>
  path !== null &&
  status !== 'declined' &&
  (status === 'approved' || status === 'in-progress' || isClosed(itemOf({ path })?.initiative?.stage));

interface Edge {
  on: Requirement;
  item: Item;
}

function lanes(edges: readonly Edge[], board: Board): HTMLElement {
  const holders = [...groupBy(edges, ({ on }) => on.path ?? `? ${on.name}`).values()];
  holders.sort((a, b) => b.length - a.length);
  return some(h('ul', 'lanes needs'), holders, 12, (own) =>
    h(
      'li',
      '',
      own[0] && requirementView(own[0].on, board),
      h('span', 'quiet', 'is needed by'),
      chips([...new Set(own.map(({ item }) => item))], 8),
    ),
  );
}

export const dependencies: Section = {
  id: 'dependencies',
  title: 'Dependencies',
  label: 'Dependencies',
  shown: ({ report }) => report.proposals.some(({ requires }) => requires.length > 0),
  view(board, { keeps }) {
    const edges = board.items
      .flatMap((item) => item.proposal?.requires.map((on) => ({ on, item })) ?? [])
      .filter(({ on: { path }, item }) => [item, path === null ? undefined : board.itemOf({ path })].some(keeps));
    if (edges.length === 0) return empty('No proposal that matches has a dependency.');
    const byMet = groupBy(edges, ({ on }) => isMet(on, board));
    const [unmet, met] = [byMet.get(false), byMet.get(true)];
    const summary = h('summary', '', heading('h3', 'Already approved or closed', met?.length));
    return h(
      'div',
      'card',
      unmet && [h('header', '', heading('h3', 'Holding up work', unmet.length)), lanes(unmet, board)],
      met && set(h('details', '', summary, lanes(met, board)), { open: !unmet }),
    );
  },
};
