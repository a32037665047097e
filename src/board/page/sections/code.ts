import { agendaOf, headlineOf, type Agenda } from '../../../collisions/agenda.ts';
import {
  rangeOf,
  renumberFix,
  rivalsAt,
  takenMessage,
  wholeFileReason,
  type Hotspot,
} from '../../../collisions/describe.ts';
import type { Both, ChangeReport, CollidingFile, Collision, CollisionReport } from '../../../collisions/report.ts';
import { groupBy } from '../../../core/collections.ts';
import { listOf, plural, shellWord } from '../../../core/text.ts';
import { button, h, set, some, type Child } from '../dom.ts';
import { command, empty, heading, pathText, placeOf, tag } from '../parts.ts';
import type { Filter } from '../filter.ts';
import type { Subject } from '../search.ts';
import { go } from '../view.ts';
import type { Section } from './section.ts';

const MOST_OPEN = 3;

const subjectOf = ({ between, paths, files }: Collision): Subject => ({
  texts: between,
  paths: [...paths, ...files.flatMap(({ sides }) => sides.map(({ path }) => path))],
});

const changeChip = ({ name, uncommitted }: ChangeReport): HTMLElement =>
  h(
    'li',
    '',
    button(
      'chip',
      () => go({ q: name }),
      h('span', '', pathText(name)),
      uncommitted > 0 && tag('closed', 'uncommitted'),
    ),
  );

function sidesView(between: Both<string>, file: CollidingFile): Child {
  if (file.places.length === 0) return h('p', 'quiet', wholeFileReason(between, file));
  return file.places.map((place) =>
    h(
      'div',
      'columns',
      place.map((lines, side) => {
        const rest = lines.count - lines.text.length;
        const rows = [
          ...lines.text.map((line) => h('span', '', line || ' ')),
          rest > 0 && h('span', 'quiet', `… ${plural(rest, 'more line')}`),
        ];
        const caption = h('figcaption', '', h('b', '', between[side]), ' ', h('span', 'quiet', rangeOf(lines)));
        return h('figure', 'proof', caption, lines.count > 0 && h('pre', '', rows));
      }),
    ),
  );
}

/** Each file with its lines against the first rival there. The other rivals are only named. */
function hotspotView(hotspot: Hotspot, { finds }: Filter): HTMLElement {
  const { collisions } = hotspot;
  const { between, files, numbers } = collisions.find((one) => finds(subjectOf(one))) ?? collisions[0];
  const sought = files.filter((file) =>
    finds({ texts: between, paths: [file.path, ...file.sides.map(({ path }) => path)] }),
  );
  const fileView = (file: CollidingFile): HTMLElement =>
    h(
      'div',
      '',
      h('p', 'row', placeOf({ path: file.sides[0].path }), file.routine && tag('closed', 'routine')),
      sidesView(between, file),
    );
  return h(
    'li',
    '',
    h('h4', '', `Against ${listOf(rivalsAt(hotspot), { most: 8 })}`),
    numbers.map((taken) => h('p', '', `${takenMessage(taken, between[1])} ${renumberFix(taken)}`)),
    some(h('div'), sought.length > 0 ? sought : files, 2, fileView),
    command(`governance collisions ${between.map(shellWord).join(' ')}`),
  );
}

function laterView({ change, hotspots }: Agenda['later'][number], filter: Filter, open: boolean): HTMLElement {
  const summary = h(
    'summary',
    '',
    h('h3', '', pathText(change.name)),
    ` must be updated after ${listOf(change.updateAfter)} `,
    h(
      'code',
      'path',
      pathText(
        listOf(
          hotspots.map(({ path }) => path),
          { most: 1 },
        ),
      ),
    ),
  );
  const list = some(h('ul', 'rows'), hotspots, 3, (hotspot) => hotspotView(hotspot, filter));
  return set(h('details', '', summary, list), { open });
}

const behindView = ({ name, conflictsWithBase, numbersTakenOnBase }: ChangeReport, base: string): HTMLElement =>
  h(
    'li',
    'row',
    h('b', '', pathText(name)),
    h('code', 'path', pathText(listOf(conflictsWithBase))),
    numbersTakenOnBase.map((taken) => h('span', '', `${takenMessage(taken, base)} ${renumberFix(taken)}`)),
  );

const listCard = <T>(title: string, items: readonly T[], show: (item: T) => HTMLElement): Child =>
  items.length > 0 &&
  h('div', 'card', h('header', '', heading('h3', title, items.length)), some(h('ul', 'rows'), items, 5, show));

function reportView(report: CollisionReport, filter: Filter): Child {
  const agenda = agendaOf(report);
  const own = [0, 1].map((side) => groupBy(report.collisions, ({ between }) => between[side]));
  const isSought = (collision: Collision): boolean => filter.finds(subjectOf(collision));
  const matches = ({ name, conflictsWithBase, numbersTakenOnBase }: ChangeReport): boolean => {
    const paths = [...conflictsWithBase, ...numbersTakenOnBase.map(({ path }) => path)];
    return filter.finds({ texts: [name], paths }) || own.some((byName) => byName.get(name)?.some(isSought));
  };
  const waiting = agenda.later.filter(({ change }) => matches(change));
  const later = waiting
    .map(({ change, hotspots }) => ({ change, hotspots: hotspots.filter((one) => one.collisions.some(isSought)) }))
    .filter(({ hotspots }) => hotspots.length > 0);
  const behind = agenda.behind.filter(matches);
  const steps: [string, ChangeReport[]][] = [
    ['Merge in any order', agenda.free.filter(matches)],
    ['Merge ahead of their rivals, in this order', agenda.first.filter(matches)],
    [
      'Then update and merge, in this order',
      waiting.map(({ change }) => change).filter((one) => !behind.includes(one)),
    ],
  ];
  const lanes = steps
    .filter(([, changes]) => changes.length > 0)
    .map(([title, changes]) =>
      h('li', '', heading('h3', title, changes.length), some(h('ul', 'chips'), changes, 12, changeChip)),
    );
  if (lanes.length + behind.length === 0) return filter.view.q && empty('No worktree or branch matches.');
  const inOneOrder = agenda.inOneOrder.filter(isSought);
  return [
    lanes.length > 0 && h('ol', 'card lanes', lanes),
    later.length > 0 && some(h('div', 'card'), later, 8, (one) => laterView(one, filter, later.length <= MOST_OPEN)),
    listCard('Git merges both in this order only', inOneOrder, ({ between, paths }) =>
      h('li', 'row', h('b', '', between.join(' before ')), h('code', 'path', pathText(listOf(paths)))),
    ),
    listCard(`Update from ${report.base} first`, behind, (change) => behindView(change, report.base)),
  ];
}

export const code: Section = {
  id: 'code',
  title: 'Collisions in code',
  label: 'Code',
  hint: "Worktrees and recent branches, compared by git's own merge.",
  shown: ({ collisions, collisionsIncomplete }) => Boolean(collisions?.changes.length) || collisionsIncomplete === true,
  view: ({ collisions, collisionsIncomplete }, filter) => [
    collisions && h('p', '', headlineOf(collisions, String)),
    collisionsIncomplete && empty(['Not everything could be compared. To see why:', command('governance collisions')]),
    collisions && reportView(collisions, filter),
  ],
};
