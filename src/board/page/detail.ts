import { STAGES, type GroupReport, type InitiativeReport, type ProposalReport } from '../../core/report.ts';
import { shellWord } from '../../core/text.ts';
import { h, set, some, type Child } from './dom.ts';
import type { Board, Item } from './model.ts';
import {
  bullets,
  chips,
  command,
  findingList,
  groupLink,
  heading,
  itemLink,
  pathText,
  placeOf,
  sentence,
  tag,
  toneOf,
} from './parts.ts';
import { requirementView } from './sections/dependencies.ts';
import type { State } from './state.ts';

export interface Detail {
  title: string;
  body: Child;
}

const FIRST = 8;

const block = (title: string, content: Child, total?: number): Child =>
  total !== 0 && h('section', '', heading('h3', title, total), content);

const rows = <T>(title: string, items: readonly T[], show: (item: T) => Child): Child =>
  block(
    title,
    some(h('ul', 'rows'), items, FIRST, (item) => h('li', '', show(item))),
    items.length,
  );

function standingView({ stage, evidence }: InitiativeReport): Child {
  const track = STAGES.map((one) => set(h('i', one === stage ? 'here' : ''), { title: sentence(one) }));
  return block(sentence(stage), [
    set(h('div', `track ${toneOf(stage)}`, track), { ariaHidden: 'true' }),
    bullets(evidence),
  ]);
}

function nextView({ actor, next }: InitiativeReport): Child {
  if (!next) return undefined;
  const [, advice = next, typed] = /^(.*?:) (governance .*)$/.exec(next) ?? [];
  return block(`Next, for ${actor === 'human' ? 'a person' : 'an agent'}`, [
    h('p', '', advice),
    typed && command(typed),
  ]);
}

const adviceView = ({ recommendation, reason }: Pick<ProposalReport, 'recommendation' | 'reason'>): Child =>
  h('p', '', tag(recommendation), ' ', reason);

function itemDetail(item: Item, board: Board): Detail {
  const { name, initiative, proposal, groups, findings, dependents } = item;
  const rivals = (group: GroupReport): Child => {
    const own = group.proposals.find((member) => board.itemOf(member) === item);
    const others = group.proposals.flatMap((member) => (member === own ? [] : (board.itemOf(member) ?? [])));
    return [h('p', 'row', tag(own?.kind ?? group.kind), groupLink(group)), chips(others, 6, [group.kind])];
  };
  const settled = proposal?.recommendation === 'approve' && !proposal.undecided;
  const labels = [proposal?.risk ?? proposal?.formatName, proposal?.status];
  const body = [
    h(
      'p',
      'row',
      placeOf({ path: item.path }),
      labels.map((label) => label && tag('closed', label)),
    ),
    initiative && standingView(initiative),
    proposal && !settled && block('Recommendation', adviceView(proposal)),
    initiative && nextView(initiative),
    rows('Shared targets', groups, rivals),
    block('Findings', findingList(findings, FIRST), findings.length),
    rows('Targets', proposal?.targets ?? [], ({ path, section, op }) =>
      h(
        'p',
        'row spread',
        h('code', '', pathText(section === null ? path : `${path}#${section}`)),
        h('span', 'quiet', op),
      ),
    ),
    rows('Depends on', proposal?.requires ?? [], (on) => requirementView(on, board)),
    block('Needed by', chips(dependents, 12), dependents.length),
    initiative && block('History', command(`governance log ${shellWord(initiative.slug)}`)),
  ];
  return { title: name, body };
}

function groupDetail(group: GroupReport, { itemOf, report }: Board): Detail {
  const findings = report.findings.filter((finding) => finding.group === group.id);
  const members = rows('Proposals', group.proposals, (member) => {
    const item = itemOf(member);
    return [
      h('p', 'row', item && itemLink(item), `would ${member.op} it`, tag(member.kind)),
      h('p', '', placeOf({ path: member.file, line: member.line })),
      adviceView(member),
    ];
  });
  const body = [members, block('Findings', findingList(findings, 1), findings.length)];
  return { title: group.id, body };
}

/** The detail that the address asks for, if the board has it. */
export function detailOf(board: Board, state: State): Detail | undefined {
  const item = board.items.find(({ key }) => key === state.item);
  const group = board.report.groups.find(({ id }) => id === state.group);
  return item ? itemDetail(item, board) : group && groupDetail(group, board);
}
