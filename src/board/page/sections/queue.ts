import { groupBy } from '../../../core/collections.ts';
import { h, some } from '../dom.ts';
import type { Item } from '../model.ts';
import { aboutOf } from '../description.ts';
import { adviceTag, empty, heading, itemLink, pathText, sentence, whyOf } from '../parts.ts';
import type { Section } from './section.ts';

const HOW: Record<string, string> = {
  additive: 'Review as one batch',
  structural: 'Review each alone',
};

interface Seat {
  item: Item;
  /** Set on the first proposal of a batch that needs a title. */
  title?: string;
}

const seatView = ({ item, title }: Seat): HTMLElement =>
  h(
    'li',
    '',
    title && h('h4', 'batch', pathText(title)),
    h('div', 'advice', adviceTag(item), itemLink(item), h('p', 'gist', aboutOf(item)), h('p', 'quiet', whyOf(item))),
  );

export const queue: Section = {
  id: 'queue',
  title: 'Review queue',
  label: 'Queue',
  shown: ({ report }) => report.queue.length > 0,
  hint: 'Pending proposals by risk, each with a recommendation.',
  view({ report, itemOf }, { keeps }) {
    const batches = report.queue
      .map((batch) => ({ ...batch, items: batch.proposals.map(itemOf).filter(keeps) }))
      .filter(({ items }) => items.length > 0);
    const columns = [...groupBy(batches, ({ risk, formatName }) => risk ?? formatName)].map(([risk, own]) => {
      // A batch of one needs no title of its own.
      const titled = groupBy(own, ({ target, items }) => (items.length > 1 && target ? `On ${target}` : ''));
      const seats = [...titled]
        .sort(([a], [b]) => Number(!a) - Number(!b))
        .flatMap(([title, same]) =>
          same
            .flatMap(({ items }) => items)
            .map((item, at) => ({ item, title: at > 0 ? '' : title || (titled.size > 1 ? 'On other targets' : '') })),
        );
      const title = h(
        'header',
        'row spread',
        heading('h3', sentence(risk), seats.length),
        h('span', 'quiet', HOW[risk] ?? 'Review by target'),
      );
      return h('div', 'card', title, some(h('ul', 'rows'), seats, 8, seatView));
    });
    if (columns.length > 0) return h('div', 'columns', columns);
    return empty('No pending proposal matches.');
  },
};
