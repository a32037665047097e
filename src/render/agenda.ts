import { ensure, groupBy } from '../core/collections.ts';
import type { GroupReport, ProposalReference, ProposalReport, Recommendation, Report } from '../core/report.ts';
import { listOf, plural, shellWord } from '../core/text.ts';
import { nameOf } from '../proposals/proposal.ts';

/** One thing for a reviewer to do. */
export interface Step {
  title: string;
  detail: string;
  command?: string;
  /** The proposals that it is about. */
  about: ProposalReference[];
}

const MOST_NAMED = 6;

export const keyOf = ({ path, source }: ProposalReference): string => `${path} ${source?.label ?? ''}`;

/** The proposals at the centre of the conflicts. Deciding each of them settles every conflict that it is in. */
function knots(
  groups: readonly GroupReport[],
): { centre: ProposalReference; rivals: ProposalReference[]; targets: string[] }[] {
  let open = groups.filter(({ kind }) => kind === 'conflict');
  const found = [];
  while (open.length > 0 && found.length < 3) {
    const seats = new Map<string, { centre: ProposalReference; groups: GroupReport[] }>();
    for (const group of open) {
      for (const member of group.proposals)
        if (member.kind === 'conflict')
          ensure(seats, keyOf(member), () => ({ centre: member, groups: [] })).groups.push(group);
    }
    const { centre, groups: own } = [...seats.values()].reduce((best, seat) =>
      seat.groups.length > best.groups.length ? seat : best,
    );
    const rivals = own.flatMap(({ proposals, conflicts }) => {
      const paired = new Set(conflicts.filter((pair) => pair.includes(centre.path)).flat());
      return proposals.filter(
        (member) =>
          member.kind === 'conflict' &&
          keyOf(member) !== keyOf(centre) &&
          (paired.size === 0 || paired.has(member.path)),
      );
    });
    const distinct = new Map(rivals.map((rival) => [keyOf(rival), rival]));
    found.push({ centre, rivals: [...distinct.values()], targets: own.map(({ id }) => id) });
    open = open.filter((group) => !own.includes(group));
  }
  return found;
}

/** What to do, in order: what blocks others, what is quickly cleared, and then what needs reading. */
export function agendaOf(report: Report): Step[] {
  const pending = report.proposals.filter(({ undecided }) => undecided);
  const contested = new Set(
    report.groups.flatMap(({ proposals }) => proposals.filter(({ kind }) => kind === 'conflict').map(keyOf)),
  );
  const advised = (recommendation: Recommendation, from = pending): ProposalReport[] =>
    from.filter((proposal) => proposal.recommendation === recommendation);
  const names = (proposals: readonly ProposalReference[]): string =>
    listOf(proposals.map(nameOf), { most: MOST_NAMED });
  const clear = advised('approve').filter((proposal) => !contested.has(keyOf(proposal)));
  const withRisk = (risk: ProposalReport['risk']): ProposalReport[] =>
    clear.filter((proposal) => proposal.risk === risk);
  const step = (proposals: readonly ProposalReport[], title: (count: string) => string, kind = ''): Step[] =>
    proposals.length > 0
      ? [{ title: title(plural(proposals.length, `${kind}proposal`)), detail: names(proposals), about: [...proposals] }]
      : [];
  const batch = withRisk('additive');
  const local = report.proposals.filter(({ source }) => !source);
  return [
    ...knots(report.groups).map(({ centre, rivals, targets }) => ({
      title: `Decide on ${nameOf(centre)}, which conflicts on ${targets.length > 1 ? plural(targets.length, 'target') : targets.join()}`,
      detail: `with ${names(rivals)}`,
      about: [centre, ...rivals],
    })),
    ...step(advised('decline', local), (count) => `Decline ${count}: already done, or built on a declined one`),
    ...step(advised('refresh', local), (count) => `Send back ${count} to be refreshed`, 'stale '),
    ...step(batch, (count) => `Approve ${count}${batch.length > 1 ? ' as one batch' : ''}`, 'additive ').map((one) =>
      batch.length > 12
        ? one
        : { ...one, detail: '', command: `governance approve ${batch.map(({ slug }) => shellWord(slug)).join(' ')}` },
    ),
    ...step(withRisk('evolutionary'), (count) => `Read ${count}, by target`, 'evolutionary '),
    ...step(withRisk('structural'), (count) => `Read ${count}, each alone`, 'structural '),
    ...[...groupBy(withRisk(null), ({ formatName }) => formatName)].flatMap(([name, own]) =>
      step(own, (count) => `Review ${count} with no conflict`, `${name} `),
    ),
  ];
}

export function headlineOf({ proposals, groups }: Report): string {
  if (proposals.length === 0) return 'There are no open proposals.';
  const count = (kind: GroupReport['kind']): number => groups.filter((group) => group.kind === kind).length;
  const otherBranches = proposals.filter(({ source }) => source).length;
  const waiting = proposals.filter(({ undecided }) => undecided).length;
  return `${plural(proposals.length, 'open proposal')}${otherBranches > 0 ? ` (${otherBranches} from elsewhere)` : ''}, ${waiting} to decide. Conflicts on ${plural(count('conflict'), 'target')}, overlaps on ${count('overlap')}.`;
}

export const batchTitle = ({ risk, formatName, target }: Report['queue'][number]): string =>
  risk === 'additive'
    ? 'Additive, as one batch'
    : risk === 'structural'
      ? 'Structural, each alone'
      : `${risk ? 'Evolutionary' : formatName}${target ? `, on ${target}` : ''}`;
