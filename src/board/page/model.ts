import { once } from '../../core/collections.ts';
import type {
  Actor,
  Finding,
  GroupReport,
  InitiativeReport,
  Location,
  ProposalReference,
  ProposalReport,
  Source,
} from '../../core/report.ts';
import { nameOf } from '../../proposals/proposal.ts';
import { agendaOf, keyOf, type Step } from '../../render/agenda.ts';
import type { BoardData, Description } from '../../render/board-data.ts';
import { searcher, type Search, type Subject } from './search.ts';

export type Trouble = 'conflict' | 'stale' | 'warning' | 'error';

/** All that the page knows about one initiative, or one proposal from another branch. */
export interface Item {
  key: string;
  name: string;
  path: string;
  source?: Source;
  initiative?: InitiativeReport;
  proposal?: ProposalReport;
  description?: Description;
  /** Whose turn it is. */
  actor: Actor;
  targets: ProposalReport['targets'];
  groups: GroupReport[];
  findings: Finding[];
  dependents: Item[];
  troubles: Set<Trouble>;
  /** For the search: what it is called, and what it has to do with. */
  names: Subject;
  matters: () => Subject;
}

export interface Board extends BoardData {
  items: Item[];
  agenda: Step[];
  itemOf: (reference: Pick<ProposalReference, 'path' | 'source'>) => Item | undefined;
  /** The initiative that a finding is in, if any. */
  ownerOf: (finding: Location) => Item | undefined;
  searchFor: (query: string) => Search;
}

const mattersOf = ({ targets, findings }: Item): Subject => ({
  texts: [
    ...findings.flatMap(({ rule, path }) => [rule, path]),
    ...targets.map(({ path, section }) => section && `${path}#${section}`),
  ],
  paths: targets.map(({ path }) => path),
});

export function boardOf(data: BoardData): Board {
  const { initiatives, proposals, groups, findings } = data.report;
  const items = new Map<string, Item>();
  const itemOf: Board['itemOf'] = (reference) => items.get(keyOf({ slug: '', ...reference }));
  const add = (reference: ProposalReference): Item => {
    const [key, name, { path, source }] = [keyOf(reference), nameOf(reference), reference];
    const description = data.descriptions[key];
    const item: Item = {
      key: key.trimEnd(),
      name,
      path,
      source,
      description,
      actor: null,
      targets: data.closedTargets[key] ?? [],
      troubles: new Set(),
      groups: [],
      findings: [],
      dependents: [],
      names: { texts: [name, description?.title], paths: [path] },
      matters: once(() => mattersOf(item)),
    };
    items.set(key, item);
    return item;
  };
  const ownerOf: Board['ownerOf'] = ({ path, source }) =>
    itemOf({ path, source }) ??
    (path.includes('/') ? ownerOf({ path: path.slice(0, path.lastIndexOf('/')), source }) : undefined);

  for (const initiative of initiatives) Object.assign(add(initiative), { initiative, actor: initiative.actor });
  for (const proposal of proposals) {
    const item = Object.assign(itemOf(proposal) ?? add(proposal), { proposal, targets: proposal.targets });
    if (proposal.stale) item.troubles.add('stale');
    for (const { path } of proposal.requires) if (path !== null) itemOf({ path })?.dependents.push(item);
  }
  for (const group of groups) {
    for (const member of group.proposals) {
      const item = itemOf(member) ?? add(member);
      item.groups.push(group);
      if (member.kind === 'conflict') item.troubles.add('conflict');
    }
  }
  for (const finding of findings) {
    const owner = ownerOf(finding);
    owner?.findings.push(finding);
    if (finding.severity !== 'notice') owner?.troubles.add(finding.severity);
  }
  const agenda = agendaOf(data.report);
  // A proposal of another branch has no step of its own here, so only the agenda says that it waits.
  for (const item of agenda.flatMap(({ about }) => about.map(itemOf))) if (item?.source) item.actor = 'human';
  const all = [...items.values()];
  const knownPaths = (): string[] => [
    ...all.flatMap(({ targets }) => targets.map(({ path }) => path)),
    ...(data.collisions?.collisions.flatMap(({ paths }) => paths) ?? []),
  ];
  return { ...data, items: all, agenda, itemOf, ownerOf, searchFor: searcher(knownPaths) };
}
