import { unique } from '../../core/collections.ts';
import type { Recommendation } from '../../core/report.ts';
import { compare, listOf } from '../../core/text.ts';
import type { Catalog } from '../catalog.ts';
import type { DryRun } from '../formats/format.ts';
import { isReadyToApply } from '../next-step.ts';
import { isAuthorised, isOpen, isProposal, nameOf, targetName, type Proposal } from '../proposal.ts';
import { groupId, rivalNames } from './describe.ts';
import { describeLanding, type Freshness, type Stale } from './freshness.ts';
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

/** What keeps a proposal from going on. */
export type Obstacle =
  | { kind: 'done' | 'declined-dependency' | 'reverted' | 'landing' | 'unreadable' | 'cycle' }
  | { kind: 'stale'; file: string; edit?: string }
  | { kind: 'refused'; place: string; fix: string }
  | { kind: 'conflict'; winner: string }
  | { kind: 'waits' | 'unknown-dependency'; names: string[] };

export interface Advice extends Pick<Freshness, 'made' | 'landing'> {
  recommendation: Recommendation;
  reason: string;
  /** Set unless the recommendation is `approve`. */
  obstacle?: Obstacle;
  /** The slugs of its dependencies that are approved and have not landed. */
  landsAfter?: string[];
}

const because = (recommendation: Recommendation, obstacle: Obstacle, reason: string): Advice => ({
  recommendation,
  reason,
  obstacle,
});

export interface Situation {
  catalog: Catalog;
  rank(a: Proposal, b: Proposal): number;
  freshness?: Freshness;
  dryRun?: DryRun;
  /** The commit in which it has landed before. */
  landedIn?: string;
  /** Its place in each of its groups. */
  memberships: readonly { group: Group; member: Member }[];
}

export const STALE_WORDS: Record<Stale['kind'], string> = {
  deleted: 'was deleted',
  renamed: 'was renamed',
  created: 'now exists',
  modified: 'has changed',
  misfit: 'does not fit its exact change',
  'no-requirement': 'is not in the spec',
  'in-place': 'already has its change',
  landing: 'is deleted already',
};

export function advise(proposal: Proposal, situation: Situation): Advice {
  const { catalog, freshness, dryRun, landedIn } = situation;
  const declined = catalog.declinedDependencyOf(proposal);
  if (freshness?.made === 'all' && !isAuthorised(proposal))
    return because('decline', { kind: 'done' }, 'Its change is already there.');
  if (declined && freshness?.made !== 'all')
    return because('decline', { kind: 'declined-dependency' }, `It depends on ${declined.name}, which was declined.`);
  const held =
    ifStale(proposal, freshness) ??
    (dryRun && ifRefused(proposal, dryRun)) ??
    (proposal.errors[0] && because('defer', { kind: 'unreadable' }, 'It cannot be read until its error is fixed.')) ??
    ifLosing(proposal, situation) ??
    ifBlocked(proposal, catalog);
  if (held) return held;
  // Or the next agent that asks for work would undo the revert.
  if (landedIn && isReadyToApply(proposal) && !freshness?.made)
    return because('decline', { kind: 'reverted' }, `It landed in ${landedIn.slice(0, 7)}, and was reverted.`);
  const landsAfter = catalog
    .dependenciesOf(proposal)
    .flatMap(({ on }) => (on && isProposal(on) && isOpen(on) ? on.slug : []));
  const reason = isAuthorised(proposal) ? authorisedReason(proposal, situation, landsAfter) : approvalReason(situation);
  return { recommendation: 'approve', reason, landsAfter, made: freshness?.made, landing: freshness?.landing };
}

function ifStale({ file }: Proposal, freshness?: Freshness): Advice | undefined {
  const [stale, ...others] = freshness?.stale ?? [];
  if (!stale) return undefined;
  if (stale.kind === 'landing')
    return because('refresh', { kind: 'landing' }, `It has started to land: ${describeLanding(stale)}.`);
  const more =
    others.length > 0 ? `, and ${others.length} more of its targets ${others.length > 1 ? 'are' : 'is'} stale` : '';
  const edit = [stale, ...others].map(editFor).find(Boolean);
  const reason = `${targetName(stale.target)} ${STALE_WORDS[stale.kind]}${more}.`;
  return because('refresh', { kind: 'stale', file: stale.target.file ?? file, edit }, reason);
}

/** The edit without which `refresh` would refuse a proposal. */
function editFor(stale: Stale): string | undefined {
  const { path } = stale.target;
  if (stale.kind === 'renamed') return `name ${stale.to} in place of ${path}`;
  if (stale.kind === 'misfit') return `rewrite the exact change to ${path}`;
  return stale.kind === 'deleted' ? `take ${targetName(stale.target)} out of the targets` : undefined;
}

function ifRefused({ format }: Proposal, { refusals, waitsOn }: DryRun): Advice | undefined {
  const refused = ({ path, line, fix }: DryRun['refusals'][number]): Obstacle => ({
    kind: 'refused',
    place: `${path}:${line}`,
    fix,
  });
  const fault = refusals.find(({ kind }) => kind !== 'waits' && kind !== 'unknown');
  if (fault) return because('refresh', refused(fault), `${format.name} cannot archive it: ${fault.why}.`);
  const names = unique(waitsOn.map(nameOf));
  if (names.length > 0)
    return because(
      'defer',
      { kind: 'waits', names },
      `It waits on ${listOf(names)}, whose new requirements it changes.`,
    );
  return refusals[0] && because('defer', refused(refusals[0]), `It could not be checked: ${refusals[0].why}.`);
}

function ifLosing(proposal: Proposal, situation: Situation): Advice | undefined {
  for (const { group, member } of situation.memberships) {
    // Nothing is lost to one that is itself to be declined.
    const winner = member.rivals
      .map(({ placed }) => placed.proposal)
      .find((one) => !situation.catalog.declinedDependencyOf(one));
    if (member.kind !== 'conflict' || !winner || situation.rank(winner, proposal) > 0) continue;
    const why = isAuthorised(winner) && !isAuthorised(proposal) ? `is ${winner.status}` : 'came first';
    const reason = `It conflicts on ${groupId(group)} with ${nameOf(winner)}, which ${why}.`;
    return because('defer', { kind: 'conflict', winner: nameOf(winner) }, reason);
  }
  return undefined;
}

function ifBlocked(proposal: Proposal, catalog: Catalog): Advice | undefined {
  if (catalog.cycleOf(proposal)) return because('defer', { kind: 'cycle' }, 'It depends on itself through a cycle.');
  const awaited = catalog
    .dependenciesOf(proposal)
    .filter(({ on }) => !on || (isProposal(on) ? isOpen(on) && !isAuthorised(on) : !on.inArchive));
  if (awaited.length === 0) return undefined;
  const states = awaited.map(
    ({ name, on }) => `${name} (${on ? (isProposal(on) ? 'pending' : 'no proposal yet') : 'not found'})`,
  );
  const unknown = awaited.filter(({ on }) => !on);
  const names = (unknown.length > 0 ? unknown : awaited).map(({ name }) => name);
  const kind = unknown.length > 0 ? 'unknown-dependency' : 'waits';
  return because('defer', { kind, names }, `It waits on ${listOf(states)}.`);
}

function authorisedReason(proposal: Proposal, { freshness }: Situation, landsAfter: readonly string[]): string {
  const { status } = proposal;
  if (freshness?.made === 'all') return `It is ${status}, and its change is in place: mark it integrated.`;
  if (freshness?.made && (freshness.landing === true || proposal.exact.length > 0))
    return `It is ${status}, and has started to land: a part of its change is in place.`;
  return `It is ${status}, and ${landsAfter.length > 0 ? `lands after ${listOf(landsAfter)}` : 'nothing stands in its way'}.`;
}

function approvalReason({ catalog, dryRun, memberships }: Situation): string {
  const [won, shared] = (['conflict', 'overlap'] as const).map((kind) =>
    memberships.find(({ member }) => member.kind === kind),
  );
  if (won?.member.rivals.every(({ placed }) => catalog.declinedDependencyOf(placed.proposal)))
    return `It conflicts on ${groupId(won.group)} only with ${rivalNames(won.member.rivals)}, which should be declined.`;
  if (won) return `It came before ${rivalNames(won.member.rivals)}, with which it conflicts on ${groupId(won.group)}.`;
  if (dryRun?.done) return 'The specs already have its changes: archive it once its work is finished.';
  if (shared)
    return `No conflict is proven. Read it beside ${rivalNames(shared.member.rivals)}, on ${groupId(shared.group)}.`;
  return 'Nothing stands in its way.';
}

export interface Integration {
  groups: Group[];
  freshness: ReadonlyMap<Proposal, Freshness>;
  /** What is stale in the proposals that are reported on. */
  stale: Stale[];
  /** In a check: what the change does to other proposals, which were fresh before it. */
  madeStale: Stale[];
  dryRuns: ReadonlyMap<Proposal, DryRun>;
  advice: ReadonlyMap<Proposal, Advice>;
}
