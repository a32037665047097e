import type { BoardData } from '../../render/board-data.ts';
import { once } from '../../core/collections.ts';
import type {
  Finding,
  GroupReport,
  InitiativeReport,
  Location,
  ProposalReference,
  ProposalReport,
} from '../../core/report.ts';
import { nameOf } from '../../proposals/proposal.ts';
import { keyOf } from '../../render/agenda.ts';

export type Trouble = 'conflict' | 'stale' | 'warning' | 'error';

/** All that the report says about one initiative, or one proposal from another branch. */
export interface Item {
  key: string;
  name: string;
  path: string;
  initiative?: InitiativeReport;
  proposal?: ProposalReport;
  groups: GroupReport[];
  findings: Finding[];
  dependents: Item[];
  troubles: Set<Trouble>;
  /** What a search looks through, in lower case. */
  text(): string;
}

export interface Board extends BoardData {
  items: Item[];
  itemOf: (reference: Pick<ProposalReference, 'path' | 'source'>) => Item | undefined;
  /** The initiative that a finding is in, if any. */
  ownerOf: (finding: Location) => Item | undefined;
}

const searchText = ({ name, path, proposal, findings }: Item): string =>
  [
    name,
    path,
    ...findings.map(({ rule }) => rule),
    ...(proposal?.targets.map((target) => `${target.path}#${target.section ?? ''}`) ?? []),
  ]
    .join('\n')
    .normalize('NFC')
    .toLowerCase();

export function boardOf(data: BoardData): Board {
  const { initiatives, proposals, groups, findings } = data.report;
  const items = new Map<string, Item>();
  const itemOf: Board['itemOf'] = (reference) => items.get(keyOf({ slug: '', ...reference }));
  const add = (reference: ProposalReference): Item => {
    const item: Item = {
      key: keyOf(reference).trimEnd(),
      name: nameOf(reference),
      path: reference.path,
      troubles: new Set(),
      groups: [],
      findings: [],
      dependents: [],
      text: once(() => searchText(item)),
    };
    items.set(keyOf(reference), item);
    return item;
  };
  const ownerOf: Board['ownerOf'] = ({ path, source }) =>
    itemOf({ path, source }) ??
    (path.includes('/') ? ownerOf({ path: path.slice(0, path.lastIndexOf('/')), source }) : undefined);

  for (const initiative of initiatives) add(initiative).initiative = initiative;
  for (const proposal of proposals) {
    const item = itemOf(proposal) ?? add(proposal);
    item.proposal = proposal;
    if (proposal.recommendation === 'refresh') item.troubles.add('stale');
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
  return { ...data, items: [...items.values()], itemOf, ownerOf };
}
