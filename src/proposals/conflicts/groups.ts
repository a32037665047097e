import { ensure, groupBy } from '../../core/collections.ts';
import { GROUP_KINDS, type GroupKind } from '../../core/report.ts';
import { compare } from '../../core/text.ts';
import type { Proposal } from '../proposal.ts';
import { placeTargets, type PlacedTarget, type TargetFile, type Region } from './placed-targets.ts';
import { clashBetween, type Clash } from './relation.ts';
import type { SharedTarget } from './shared-targets.ts';

const NAMED_RIVALS = 4;
const LISTED_PAIRS = 100;

export interface Rival {
  placed: PlacedTarget;
  clash: Clash;
}

export interface Member {
  placed: PlacedTarget;
  kind: GroupKind;
  /** A few of those that give it its kind, best-ranked first. */
  rivals: Rival[];
}

export interface Group {
  path: string;
  section?: string;
  kind: GroupKind;
  /** One for each proposal. */
  members: Member[];
  conflicts: [Proposal, Proposal][];
}

export interface Grouping {
  /** Whether two proposals have an order already, and so are not reported against each other. */
  ordered(a: Proposal, b: Proposal): boolean;
  /** Sorts the one that wins a conflict first. It must be a total order, so that input order never shows. */
  rank(a: Proposal, b: Proposal): number;
  /** If given, only clashes with one of these on either side count. */
  focus?: ReadonlySet<Proposal>;
}

const kindOf = (clash: Clash | undefined): GroupKind =>
  clash ? (clash === 'overlap' ? 'overlap' : 'conflict') : 'compatible';
const worse = (a: { kind: GroupKind }, b: { kind: GroupKind }): number =>
  GROUP_KINDS.indexOf(a.kind) - GROUP_KINDS.indexOf(b.kind);

/** The groups of one shared path: one for the file, or one for each section where only sections clash. */
export function groupsOf({ path, namedBy }: SharedTarget, targetFile: TargetFile, grouping: Grouping): Group[] {
  const { focus } = grouping;
  const sorted = namedBy.toSorted((a, b) => grouping.rank(a.proposal, b.proposal) || a.target.line - b.target.line);
  const placedTargets = placeTargets(sorted, targetFile);
  const focused = focus ? placedTargets.filter(({ proposal }) => focus.has(proposal)) : placedTargets;
  const [amongAll, amongFocused] = [placedTargets, focused].map((pool) => rivalFinder(pool, targetFile, grouping)) as [
    RivalFinder,
    RivalFinder,
  ];
  const rivalsOf: RivalFinder = (placed, most) =>
    (!focus || focus.has(placed.proposal) ? amongAll : amongFocused)(placed, most);

  const members = placedTargets.map((placed): Member => {
    const rivals = rivalsOf(placed, NAMED_RIVALS);
    return { placed, kind: kindOf(rivals[0]?.clash), rivals };
  });
  const clashing = members.filter(({ kind }) => kind !== 'compatible');
  const group = (within: Member[], section?: string): Group => {
    const each = [...groupBy(within, ({ placed }) => placed.proposal).values()].map(
      (own) => own.toSorted(worse)[0] as Member,
    );
    const kind = each.toSorted(worse)[0]?.kind ?? 'compatible';
    const byPath = each.sort((a, b) => compare(a.placed.proposal.path, b.placed.proposal.path));
    return { path, section, kind, members: byPath, conflicts: conflictPairs(within, rivalsOf) };
  };
  if (clashing.length === 0) {
    const unordered = focused.some((a) => placedTargets.some((b) => !grouping.ordered(a.proposal, b.proposal)));
    return unordered && !targetFile.isDirectory ? [group(members)] : [];
  }
  const regions = new Set(clashing.map(({ placed }) => placed.region));
  const outermost = ({ region }: PlacedTarget): Region => region.outer.find((outer) => regions.has(outer)) ?? region;
  const staysInSection = ({ placed, rivals }: Member): boolean =>
    outermost(placed).title !== undefined && rivals.every((rival) => outermost(rival.placed) === outermost(placed));
  if (!clashing.every(staysInSection)) return [group(targetFile.isDirectory ? clashing : members)];
  return [...groupBy(clashing, ({ placed }) => outermost(placed))].map(([region, within]) =>
    group(within, region.title),
  );
}

/** Gives up to `most` conflicts of a target or, if it has none, its overlaps. */
type RivalFinder = (placed: PlacedTarget, most: number) => Rival[];

/** Looks rivals up by key and stops at a few, so that the cost grows with the targets and not with their pairs. */
function rivalFinder(pool: readonly PlacedTarget[], targetFile: TargetFile, grouping: Grouping): RivalFinder {
  let offered: Map<string, PlacedTarget[]> | undefined;
  return (placed, most) => {
    if (!offered) {
      offered = new Map();
      for (const other of pool) for (const key of other.offers) ensure(offered, key, () => []).push(other);
    }
    const tried = new Map<PlacedTarget, Clash | undefined>();
    for (const key of placed.seeks) {
      let found = 0;
      for (const other of offered.get(key) ?? []) {
        if (other.proposal === placed.proposal) continue;
        if (!tried.has(other))
          tried.set(
            other,
            grouping.ordered(placed.proposal, other.proposal) ? undefined : clashBetween(placed, other, targetFile),
          );
        const kind = kindOf(tried.get(other));
        // Only exact changes under one key differ in how they relate, so there an overlap does not end the search.
        if (kind === 'conflict' || (kind === 'overlap' && !(placed.exact && other.exact))) found++;
        if (found === most) break;
      }
    }
    const rivals = [...tried].flatMap(([other, clash]) => (clash ? { placed: other, clash } : []));
    const conflicts = rivals.filter(({ clash }) => clash !== 'overlap');
    const best = (conflicts.length > 0 ? conflicts : rivals).sort((a, b) =>
      grouping.rank(a.placed.proposal, b.placed.proposal),
    );
    return best.filter((rival, index) => rival.placed.proposal !== best[index - 1]?.placed.proposal).slice(0, most);
  };
}

function conflictPairs(members: readonly Member[], rivalsOf: RivalFinder): Group['conflicts'] {
  const pairs: Group['conflicts'] = [];
  for (const { placed, kind, rivals } of members) {
    if (kind !== 'conflict') continue;
    for (const rival of rivals.length < NAMED_RIVALS ? rivals : rivalsOf(placed, LISTED_PAIRS)) {
      const pair = [placed.proposal, rival.placed.proposal].sort((a, b) => compare(a.path, b.path)) as [
        Proposal,
        Proposal,
      ];
      if (pairs.some(([a, b]) => pair.includes(a) && pair.includes(b))) continue;
      if (pairs.push(pair) === LISTED_PAIRS) return pairs;
    }
  }
  return pairs;
}
