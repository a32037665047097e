import { groupBy, unique } from '../../core/collections.ts';
import { RISKS, type ProposalReport, type QueueBatch, type Recommendation } from '../../core/report.ts';
import { compare, listOf } from '../../core/text.ts';
import type { Catalog } from '../catalog.ts';
import type { DryRun } from '../formats/format.ts';
import { isAuthorised, isOpen, isProposal, nameOf, referenceTo, targetName, type Proposal } from '../proposal.ts';
import { groupId, rivalNames } from './describe.ts';
import type { Freshness, Stale } from './freshness.ts';
import type { Group, Member } from './groups.ts';

/** When a proposal was first committed. `order` tells apart commits of one second, and is larger for the older. */
export interface Birth {
  time: number;
  order: number;
}

/** A conflict goes to the authorised proposal, then to the older. */
export function ranking(births: ReadonlyMap<Proposal, Birth>): (a: Proposal, b: Proposal) => number {
  const time = (proposal: Proposal): number =>
    births.get(proposal)?.time ?? proposal.startedAt ?? Number.MAX_SAFE_INTEGER;
  const order = (proposal: Proposal): number => births.get(proposal)?.order ?? -1;
  return (a, b) =>
    Number(isAuthorised(b)) - Number(isAuthorised(a)) ||
    time(a) - time(b) ||
    order(b) - order(a) ||
    compare(a.created ?? '~', b.created ?? '~') ||
    compare(a.path, b.path) ||
    compare(a.source?.label ?? '', b.source?.label ?? '');
}

export interface Advice {
  recommendation: Recommendation;
  reason: string;
}

export interface Situation {
  catalog: Catalog;
  rank(a: Proposal, b: Proposal): number;
  freshness?: Freshness;
  dryRun?: DryRun;
  /** Its place in each of its groups. */
  memberships: readonly { group: Group; member: Member }[];
}

const STALE_WORDS: Record<Stale['kind'], string> = {
  deleted: 'was deleted',
  renamed: 'was renamed',
  created: 'now exists',
  modified: 'has changed',
  misfit: 'does not fit its exact change',
  'no-requirement': 'is not in the spec',
  'in-place': 'already has its change',
};

export function advise(proposal: Proposal, situation: Situation): Advice {
  const { catalog, freshness, memberships } = situation;
  const dependencies = catalog.dependenciesOf(proposal);
  const declined = catalog.declinedDependencyOf(proposal);
  if (freshness?.done && !isAuthorised(proposal))
    return { recommendation: 'decline', reason: 'Its change is already there.' };
  if (declined) return { recommendation: 'decline', reason: `It depends on ${declined.name}, which was declined.` };

  const [stale, ...otherStale] = freshness?.stale ?? [];
  if (stale) {
    const more =
      otherStale.length > 0
        ? `, and ${otherStale.length} more of its targets ${otherStale.length > 1 ? 'are' : 'is'} stale`
        : '';
    return { recommendation: 'refresh', reason: `${targetName(stale.target)} ${STALE_WORDS[stale.kind]}${more}.` };
  }
  const refused = situation.dryRun && adviceAfter(situation.dryRun, proposal);
  if (refused) return refused;
  if (proposal.errors.length > 0)
    return { recommendation: 'defer', reason: 'It cannot be read until its error is fixed.' };

  const conflicts = memberships.filter(({ member }) => member.kind === 'conflict');
  for (const { group, member } of conflicts) {
    const winner = member.rivals[0]?.placed.proposal;
    if (!winner || situation.rank(winner, proposal) > 0) continue;
    const why = isAuthorised(winner) && !isAuthorised(proposal) ? `is ${winner.status}` : 'came first';
    return {
      recommendation: 'defer',
      reason: `It conflicts on ${groupId(group)} with ${nameOf(winner)}, which ${why}.`,
    };
  }
  if (catalog.cycleOf(proposal)) return { recommendation: 'defer', reason: 'It depends on itself through a cycle.' };
  const awaited = dependencies.filter(
    ({ on }) => !on || (isProposal(on) ? isOpen(on) && !isAuthorised(on) : !on.inArchive),
  );
  if (awaited.length > 0) {
    const names = awaited.map(
      ({ name, on }) => `${name} (${on ? (isProposal(on) ? 'pending' : 'no proposal yet') : 'not found'})`,
    );
    return { recommendation: 'defer', reason: `It waits on ${listOf(names)}.` };
  }
  return { recommendation: 'approve', reason: approvalReason(proposal, situation) };
}

function adviceAfter({ refusals, waitsOn }: DryRun, { format }: Proposal): Advice | undefined {
  const fault = refusals.find(({ kind }) => kind !== 'waits' && kind !== 'unknown');
  if (fault) return { recommendation: 'refresh', reason: `${format.name} cannot archive it: ${fault.why}.` };
  const awaited = listOf(unique(waitsOn.map(nameOf)));
  if (awaited) return { recommendation: 'defer', reason: `It waits on ${awaited}, whose new requirements it changes.` };
  return refusals[0] && { recommendation: 'defer', reason: `It could not be checked: ${refusals[0].why}.` };
}

function approvalReason(proposal: Proposal, { freshness, dryRun, memberships }: Situation): string {
  if (isAuthorised(proposal))
    return `It is ${proposal.status}, and ${freshness?.done ? 'its change is in place: mark it integrated' : 'nothing stands in its way'}.`;
  const [won, shared] = (['conflict', 'overlap'] as const).map((kind) =>
    memberships.find(({ member }) => member.kind === kind),
  );
  if (won) return `It came before ${rivalNames(won.member.rivals)}, with which it conflicts on ${groupId(won.group)}.`;
  if (dryRun?.done) return 'The specs already have its changes: archive it once its work is finished.';
  if (shared)
    return `No conflict is proven. Read it beside ${rivalNames(shared.member.rivals)}, on ${groupId(shared.group)}.`;
  return 'Nothing stands in its way.';
}

/** Additive proposals make one batch, evolutionary ones a batch for each shared file, and structural ones stand alone. */
export function queueOf(proposals: readonly ProposalReport[]): QueueBatch[] {
  const pending = proposals.filter(({ undecided }) => undecided);
  const byKind = groupBy(pending, ({ risk, formatName }) => risk ?? formatName);
  return unique([...RISKS, ...byKind.keys()]).flatMap((kind) => {
    const all = byKind.get(kind) ?? [];
    const [first] = all;
    if (!first) return [];
    const { risk, formatName } = first;
    const untargeted = risk === 'additive' ? [all] : risk === 'structural' ? all.map((one) => [one]) : undefined;
    const batches = untargeted?.map((own) => ({ target: null, own })) ?? byTarget(all);
    return batches.map(({ target, own }) => ({ risk, formatName, target, proposals: own.map(referenceTo) }));
  });
}

/** Puts each proposal with the target that it shares with most others, so that it is listed once. */
function byTarget(proposals: readonly ProposalReport[]): { target: string | null; own: ProposalReport[] }[] {
  const users = groupBy(
    proposals.flatMap(({ targets }) => [...new Set(targets.map(({ path }) => path))]),
    (path) => path,
  );
  const busiest = ({ targets }: ProposalReport): string | null =>
    targets
      .map(({ path }) => path)
      .sort((a, b) => (users.get(b)?.length ?? 0) - (users.get(a)?.length ?? 0) || compare(a, b))[0] ?? null;
  return [...groupBy(proposals, busiest)]
    .map(([target, own]) => ({ target, own }))
    .sort((a, b) => b.own.length - a.own.length);
}

export interface Integration {
  groups: Group[];
  freshness: ReadonlyMap<Proposal, Freshness>;
  dryRuns: ReadonlyMap<Proposal, DryRun>;
  advice: ReadonlyMap<Proposal, Advice>;
}
