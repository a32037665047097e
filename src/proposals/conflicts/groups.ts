import { ensure, groupBy } from '../../core/collections.ts';
import { GROUP_KINDS, type GroupKind } from '../../core/report.ts';
import { compare } from '../../core/text.ts';
import type { Detailed, Proposal } from '../proposal.ts';
import { placeClaims, type Claim, type Ground, type Region } from './placed-targets.ts';
import { clashBetween, type Clash } from './relation.ts';
import type { Contest } from './shared-targets.ts';

const NAMED_RIVALS = 4;
const LISTED_PAIRS = 100;

export interface Rival {
  claim: Claim;
  clash: Clash;
}

export interface Member {
  claim: Claim;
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
  conflicts: [Detailed, Detailed][];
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

/** The groups of one contested path: one for the file, or one for each section where only sections are contested. */
export function groupsOf({ path, stakes }: Contest<Detailed>, ground: Ground, grouping: Grouping): Group[] {
  const { focus } = grouping;
  const sorted = stakes.toSorted((a, b) => grouping.rank(a.proposal, b.proposal) || a.target.line - b.target.line);
  const claims = placeClaims(sorted, ground);
  const focused = focus ? claims.filter(({ proposal }) => focus.has(proposal)) : claims;
  const [amongAll, amongFocused] = [claims, focused].map((pool) => rivalFinder(pool, ground, grouping)) as [
    RivalFinder,
    RivalFinder,
  ];
  const rivalsOf: RivalFinder = (claim, most) =>
    (!focus || focus.has(claim.proposal) ? amongAll : amongFocused)(claim, most);

  const members = claims.map((claim): Member => {
    const rivals = rivalsOf(claim, NAMED_RIVALS);
    return { claim, kind: kindOf(rivals[0]?.clash), rivals };
  });
  const contested = members.filter(({ kind }) => kind !== 'compatible');
  const group = (within: Member[], section?: string): Group => {
    const each = [...groupBy(within, ({ claim }) => claim.proposal).values()].map(
      (own) => own.toSorted(worse)[0] as Member,
    );
    const kind = each.toSorted(worse)[0]?.kind ?? 'compatible';
    const byPath = each.sort((a, b) => compare(a.claim.proposal.path, b.claim.proposal.path));
    return { path, section, kind, members: byPath, conflicts: conflictPairs(within, rivalsOf) };
  };
  if (contested.length === 0) {
    const unordered = focused.some((a) => claims.some((b) => !grouping.ordered(a.proposal, b.proposal)));
    return unordered && !ground.isDirectory ? [group(members)] : [];
  }
  const regions = new Set(contested.map(({ claim }) => claim.region));
  const outermost = ({ region }: Claim): Region => region.outer.find((outer) => regions.has(outer)) ?? region;
  const staysInSection = ({ claim, rivals }: Member): boolean =>
    outermost(claim).title !== undefined && rivals.every((rival) => outermost(rival.claim) === outermost(claim));
  if (!contested.every(staysInSection)) return [group(ground.isDirectory ? contested : members)];
  return [...groupBy(contested, ({ claim }) => outermost(claim))].map(([region, within]) =>
    group(within, region.title),
  );
}

/** Gives up to `most` conflicts of a claim or, if it has none, its overlaps. */
type RivalFinder = (claim: Claim, most: number) => Rival[];

/** Looks rivals up by key and stops at a few, so that the cost grows with the claims and not with their pairs. */
function rivalFinder(pool: readonly Claim[], ground: Ground, grouping: Grouping): RivalFinder {
  let offered: Map<string, Claim[]> | undefined;
  return (claim, most) => {
    if (!offered) {
      offered = new Map();
      for (const other of pool) for (const key of other.offers) ensure(offered, key, () => []).push(other);
    }
    const tried = new Map<Claim, Clash | undefined>();
    for (const key of claim.seeks) {
      let found = 0;
      for (const other of offered.get(key) ?? []) {
        if (other.proposal === claim.proposal) continue;
        if (!tried.has(other))
          tried.set(
            other,
            grouping.ordered(claim.proposal, other.proposal) ? undefined : clashBetween(claim, other, ground),
          );
        const kind = kindOf(tried.get(other));
        // Only exact changes under one key differ in how they relate, so there an overlap does not end the search.
        if (kind === 'conflict' || (kind === 'overlap' && !(claim.exact && other.exact))) found++;
        if (found === most) break;
      }
    }
    const rivals = [...tried].flatMap(([other, clash]) => (clash ? { claim: other, clash } : []));
    const conflicts = rivals.filter(({ clash }) => clash !== 'overlap');
    const best = (conflicts.length > 0 ? conflicts : rivals).sort((a, b) =>
      grouping.rank(a.claim.proposal, b.claim.proposal),
    );
    return best.filter((rival, index) => rival.claim.proposal !== best[index - 1]?.claim.proposal).slice(0, most);
  };
}

function conflictPairs(members: readonly Member[], rivalsOf: RivalFinder): Group['conflicts'] {
  const pairs: Group['conflicts'] = [];
  for (const { claim, kind, rivals } of members) {
    if (kind !== 'conflict') continue;
    for (const rival of rivals.length < NAMED_RIVALS ? rivals : rivalsOf(claim, LISTED_PAIRS)) {
      const pair = [claim.proposal, rival.claim.proposal].sort((a, b) => compare(a.path, b.path)) as [
        Detailed,
        Detailed,
      ];
      if (pairs.some(([a, b]) => pair.includes(a) && pair.includes(b))) continue;
      if (pairs.push(pair) === LISTED_PAIRS) return pairs;
    }
  }
  return pairs;
}
