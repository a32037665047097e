import { present, unique } from '../../core/collections.ts';
import { within } from '../../core/paths.ts';
import {
  STAGES,
  isClosed,
  type GroupMember,
  type GroupReport,
  type InitiativeReport,
  type Option,
} from '../../core/report.ts';
import { listOf, shellWord } from '../../core/text.ts';
import { keyOf } from '../../render/agenda.ts';
import { changesView, fileView, summaryView, titleOf } from './description.ts';
import { button, h, jumpTo, set, some, type Child } from './dom.ts';
import type { Board, Item } from './model.ts';
import {
  adviceTag,
  block,
  bullets,
  chips,
  command,
  findingList,
  groupLink,
  itemLink,
  pathText,
  placeOf,
  sentence,
  tag,
  toneOf,
  whyOf,
} from './parts.ts';
import { requirementView } from './sections/dependencies.ts';
import { go, type View } from './view.ts';

export interface Detail {
  name: string;
  title?: string;
  body: Child;
}

const FIRST = 8;

const rows = <T>(title: string, items: readonly T[], show: (item: T) => Child, first = FIRST): Child =>
  block(
    title,
    some(h('ul', 'rows'), items, first, (item) => h('li', '', show(item))),
    items.length,
  );

function standingView({ stage, evidence }: InitiativeReport): Child {
  const track = STAGES.map((one) => set(h('i', one === stage ? 'here' : ''), { title: sentence(one) }));
  return block(`Stage: ${sentence(stage).toLowerCase()}`, [
    set(h('div', `track ${toneOf(stage)}`, track), { ariaHidden: 'true' }),
    bullets(evidence),
  ]);
}

const optionView = (option: Option): Child => [h('p', '', option.what), option.command && command(option.command)];

/** The step as the report has it. A proposal of another branch has only a recommendation. */
function nextView(item: Item): Child {
  const { initiative, source, actor } = item;
  const step = initiative?.step;
  if (!step && !source) return undefined;
  const title = actor ? `Next, for ${actor === 'human' ? 'a person' : 'an agent'}` : 'Next';
  return h(
    'section',
    `next ${actor ?? 'closed'}`,
    h('h3', '', title),
    h('p', '', adviceTag(item), ' ', whyOf(item)),
    step ? optionView(step) : h('p', '', `It is on ${source?.label ?? ''}, and is decided there.`),
    step?.alternative && h('div', 'alternative', optionView(step.alternative)),
  );
}

/** Those in a group that give a proposal its kind. A member names only a few, so the pairs add the other conflicts. */
function rivalsIn({ proposals, conflicts }: GroupReport, own: GroupMember): GroupMember[] {
  const named = new Set(own.rivals.map(keyOf));
  const paired = new Set(conflicts.flatMap(([a, b]) => (a === own.path ? b : b === own.path ? a : [])));
  const isRival = (other: GroupMember): boolean =>
    named.has(keyOf(other)) ||
    (other.kind === own.kind && (paired.has(other.path) || other.rivals.some((one) => keyOf(one) === keyOf(own))));
  return proposals.filter((other) => other !== own && (own.kind === 'compatible' || isRival(other)));
}

const sharingView = ({ group, own }: { group: GroupReport; own: GroupMember }, { itemOf }: Board): Child => [
  h('p', 'row', tag(own.kind), groupLink(group)),
  chips(rivalsIn(group, own).map(itemOf).filter(present), 6, ['conflict']),
];

/** The collisions between branches and worktrees that lie in an open initiative's targets. */
function codeView({ targets, initiative }: Item, { collisions }: Board): Child {
  if (isClosed(initiative?.stage)) return undefined;
  const found = collisions?.collisions ?? [];
  const paths = unique(found.flatMap((one) => one.paths)).filter((path) =>
    targets.some((target) => within(path, target.path)),
  );
  return rows('Collisions in code, in its targets', paths, (path) => {
    const names = unique(found.flatMap((one) => (one.paths.includes(path) ? one.between : [])));
    const show = (): void => {
      go({ q: path });
      jumpTo('code');
    };
    return h('p', 'row', button('name', show, pathText(path)), h('span', 'quiet', `between ${listOf(names)}`));
  });
}

function itemDetail(item: Item, board: Board): Detail {
  const { name, initiative, proposal, description, findings, dependents } = item;
  const places = item.groups.flatMap((group) => {
    const own = group.proposals.find((member) => board.itemOf(member) === item);
    return own ? { group, own } : [];
  });
  const sharing = (title: string, ...kinds: string[]): Child =>
    rows(
      title,
      places.filter(({ own }) => kinds.includes(own.kind)),
      (place) => sharingView(place, board),
      3,
    );
  const labels = [proposal?.risk ?? proposal?.formatName, proposal?.status ?? initiative?.stage.replaceAll('-', ' ')];
  const body = [
    description ? fileView(description.file, item, board) : h('p', '', placeOf(item)),
    h(
      'p',
      'row labels',
      labels.map((label) => label && tag('closed', label)),
      item.troubles.has('stale') && tag('stale'),
    ),
    nextView(item),
    summaryView(item),
    sharing('Conflicts', 'conflict'),
    codeView(item, board),
    changesView(item, board),
    sharing('Other shared targets', 'overlap', 'compatible'),
    block('Findings', findingList(findings, FIRST), findings.length),
    rows('Targets', item.targets, ({ path, section, op }) =>
      h(
        'p',
        'row spread',
        h('code', '', pathText(section === null ? path : `${path}#${section}`)),
        h('span', 'quiet', op),
      ),
    ),
    rows('Depends on', proposal?.requires ?? [], (on) => requirementView(on, board)),
    block('Needed by', chips(dependents, 12), dependents.length),
    initiative && [standingView(initiative), block('History', command(`governance log ${shellWord(initiative.slug)}`))],
  ];
  return { name, title: titleOf(item), body };
}

function groupDetail(group: GroupReport, { itemOf, report }: Board): Detail {
  const findings = report.findings.filter((finding) => finding.group === group.id);
  const members = rows('Proposals', group.proposals, (member) => {
    const item = itemOf(member);
    return [
      h('p', 'row', item && itemLink(item), `would ${member.op} it`, tag(member.kind)),
      h('p', '', placeOf({ path: member.file, line: member.line })),
      item && h('p', '', adviceTag(item), ' ', whyOf(item)),
    ];
  });
  return { name: group.id, body: [members, block('Findings', findingList(findings, 1), findings.length)] };
}

/** What a bookmark leads to when its initiative or target is no longer on the board. */
function goneDetail(view: View): Detail {
  const [name, reason] = view.item
    ? [view.item, 'It may have been renamed, archived or deleted, or be on another branch.']
    : [view.group, 'No two open proposals share this target any more.'];
  const q = view.item ? name.replace(/^\S*\/| .*/g, '') : name;
  const search = button('link', () => go({ q }), `Search for ${q}`);
  return { name, title: 'This is not on the board', body: h('section', '', h('p', '', reason), h('p', '', search)) };
}

/** The detail that a view asks for, if any. */
export function detailOf(board: Board, view: View): Detail | undefined {
  if (!view.item && !view.group) return undefined;
  const item = board.items.find(({ key }) => key === view.item);
  const group = board.report.groups.find(({ id }) => id === view.group);
  return item ? itemDetail(item, board) : group ? groupDetail(group, board) : goneDetail(view);
}
