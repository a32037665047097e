import { ensure, groupBy } from '../core/collections.ts';
import type { GroupReport, InitiativeReport, ProposalReference, Report, StepAction } from '../core/report.ts';
import { listOf, plural, shellWord } from '../core/text.ts';
import { nameOf } from '../proposals/proposal.ts';

/** One thing for a reviewer to do. */
export interface Step {
  title: string;
  detail: string;
  command?: string;
  /** The proposals that it is about. */
  about: ProposalReference[];
  /** Set on the decision of a conflict. These come first. */
  conflict?: true;
}

const MOST_NAMED = 6;
const MOST_CONFLICTS = 6;
const MOST_IN_A_COMMAND = 12;

export const keyOf = ({ path, source }: ProposalReference): string => `${path} ${source?.label ?? ''}`;

const names = (proposals: readonly ProposalReference[]): string => listOf(proposals.map(nameOf), { most: MOST_NAMED });

/** One step for each proposal at the centre of some conflicts. Those with the most come first. */
function conflictSteps(groups: readonly GroupReport[]): Step[] {
  const seats = new Map<string, { centre: ProposalReference; clashes: { rival: ProposalReference; id: string }[] }>();
  const seat = (centre: ProposalReference, rival: ProposalReference, id: string): void =>
    void ensure(seats, keyOf(centre), () => ({ centre, clashes: [] })).clashes.push({ rival, id });
  for (const { id, proposals } of groups) {
    for (const member of proposals.filter(({ kind }) => kind === 'conflict')) {
      for (const rival of member.rivals) {
        seat(member, rival, id);
        seat(rival, member, id);
      }
    }
  }
  const named = new Set<string>();
  const mark = (proposal: ProposalReference, id: string): string => `${keyOf(proposal)}\0${id}`;
  return [...seats.values()]
    .sort((a, b) => b.clashes.length - a.clashes.length)
    .flatMap(({ centre, clashes }) => {
      const open = clashes.filter(({ rival, id }) => !named.has(mark(centre, id)) || !named.has(mark(rival, id)));
      if (open.length === 0) return [];
      for (const { rival, id } of open) named.add(mark(centre, id)).add(mark(rival, id));
      const rivals = [...new Map(open.map(({ rival }) => [keyOf(rival), rival])).values()];
      const targets = [...new Set(open.map(({ id }) => id))];
      return {
        title: `Decide on ${nameOf(centre)}, which conflicts on ${targets.length > 1 ? plural(targets.length, 'target') : targets.join()}`,
        detail: `with ${names(rivals)}`,
        about: [centre, ...rivals],
        conflict: true as const,
      };
    });
}

/** A step about some initiatives. It has their command if there is just one, or if `verb` takes them all. */
function stepFor(own: readonly InitiativeReport[], title: (count: number) => string, verb?: string): Step[] {
  const [first, second] = own;
  if (!first) return [];
  const together = verb !== undefined && own.length <= MOST_IN_A_COMMAND;
  const alone =
    second || first.step?.action === 'approve' || first.step?.action === 'refresh' ? undefined : first.step?.command;
  const command = together
    ? `governance ${verb} ${own.map(({ slug }) => shellWord(slug)).join(' ')}`
    : (alone ?? undefined);
  const about = own.map(({ slug, path }) => ({ slug, path }));
  return [{ title: title(own.length), detail: names(about), command, about }];
}

/**
 * What to do, in order: what blocks others, what is quickly cleared, and then what needs reading.
 * It sorts the initiatives by their own next steps, so every one that is a person's turn is in it.
 */
export function agendaOf({ initiatives, proposals, groups }: Report): Step[] {
  const conflicts = conflictSteps(groups);
  const contested = new Set(conflicts.flatMap(({ about }) => about.map(keyOf)));
  const local = new Map(proposals.filter(({ source }) => !source).map((proposal) => [proposal.path, proposal]));
  const turns = groupBy(
    initiatives.filter(({ actor, step }) => actor === 'human' || (actor && step?.action === 'apply')),
    ({ step }) => step?.action,
  );
  const to = (action: StepAction): InitiativeReport[] => turns.get(action) ?? [];
  const clear = (action: StepAction): InitiativeReport[] => to(action).filter((one) => !contested.has(keyOf(one)));
  const byRisk = groupBy(clear('approve'), ({ path }) => local.get(path)?.risk);
  const count = (number: number, kind = ''): string => plural(number, `${kind} proposal`.trim());
  const foreign = proposals.filter((one) => one.source && one.status === 'pending' && !contested.has(keyOf(one)));
  return [
    ...conflicts,
    ...stepFor(to('decline'), (n) => `Decline ${count(n)}: already done, reverted, or built on a declined one`),
    ...stepFor(to('close'), (n) => `Close ${count(n)} whose deletions have landed`),
    ...stepFor(to('repair'), (n) => `Have ${count(n)} repaired`),
    ...stepFor(clear('resolve'), (n) => `Correct the dependencies of ${count(n)}`),
    ...stepFor(to('refresh'), (n) => `Send back ${count(n, 'stale')} to be refreshed`),
    ...stepFor(to('integrate'), (n) => `Check and integrate ${plural(n, 'finished initiative')}`),
    ...stepFor(to('archive'), (n) => `Check and archive ${plural(n, 'finished change')}`),
    ...stepFor(to('apply'), (n) => `Apply ${count(n, 'approved')}, or leave that to an agent`),
    ...stepFor(
      byRisk.get('additive') ?? [],
      (n) => `Approve ${count(n, 'additive')}${n > 1 ? ' as one batch' : ''}`,
      'approve',
    ),
    ...stepFor(byRisk.get('evolutionary') ?? [], (n) => `Read ${count(n, 'evolutionary')}, by target`),
    ...stepFor(byRisk.get('structural') ?? [], (n) => `Read ${count(n, 'structural')}, each alone`),
    ...[...groupBy(clear('review'), ({ path }) => local.get(path)?.formatName)].flatMap(([name, own]) =>
      stepFor(own, (n) => `Review ${count(n, name)} with no conflict`),
    ),
    ...(foreign.length > 0
      ? [{ title: `Read ${count(foreign.length)} not merged yet`, detail: names(foreign), about: foreign }]
      : []),
  ];
}

/** The same for a page that is read from the top, where a flood of conflicts must not hide the rest. */
export function shortAgendaOf(report: Report): Step[] {
  const agenda = agendaOf(report);
  const hidden = agenda.filter(({ conflict }) => conflict).length - MOST_CONFLICTS;
  const rest = { title: `Decide on ${hidden} more conflicts`, detail: '"governance board" lists them all', about: [] };
  return hidden > 1 ? agenda.toSpliced(MOST_CONFLICTS, hidden, rest) : agenda;
}

export function headlineOf({ proposals, groups }: Report): string {
  if (proposals.length === 0) return 'There are no open proposals.';
  const count = (kind: GroupReport['kind']): number => groups.filter((group) => group.kind === kind).length;
  const otherBranches = proposals.filter(({ source }) => source).length;
  const clashes =
    count('conflict') + count('overlap') > 0
      ? `Conflicts on ${plural(count('conflict'), 'target')}, overlaps on ${count('overlap')}.`
      : 'No conflicts or overlaps.';
  return `${plural(proposals.length, 'open proposal')}${otherBranches > 0 ? ` (${otherBranches} from elsewhere)` : ''}. ${clashes}`;
}

/** The headline with the count that `status`, `log` and the board's heading give. */
export function summaryOf(report: Report): string {
  const foreign = agendaOf(report).flatMap(({ about }) => about.filter(({ source }) => source));
  const waiting = report.initiatives.filter(({ actor }) => actor === 'human').length + new Set(foreign.map(keyOf)).size;
  return waiting > 0 ? `${initiativesWait(waiting)} for a person. ${headlineOf(report)}` : headlineOf(report);
}

export const initiativesWait = (count: number): string =>
  `${plural(count, 'initiative')} ${count === 1 ? 'waits' : 'wait'}`;

export const batchTitle = ({ risk, formatName, target }: Report['queue'][number]): string =>
  risk === 'additive'
    ? 'Additive'
    : risk === 'structural'
      ? 'Structural, each alone'
      : `${risk ? 'Evolutionary' : formatName}${target ? `, on ${target}` : ''}`;
