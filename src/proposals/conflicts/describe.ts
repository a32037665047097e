import type { Location, Proof } from '../../core/report.ts';
import { linesOf, listOf } from '../../core/text.ts';
import { isAuthorised, nameOf, targetName } from '../proposal.ts';
import type { Group, Member, Rival } from './groups.ts';
import type { Claim } from './placed-targets.ts';

const PROOF_LINES = 8;

export const groupId = (group: Group): string => targetName(group);

export const locationOf = ({ proposal, target }: Claim): Location => ({
  path: target.file ?? proposal.file,
  line: target.line,
  source: proposal.source,
});

export function rivalNames(rivals: readonly Rival[]): string {
  const names = rivals.map(({ claim: { proposal } }) =>
    isAuthorised(proposal) ? `${proposal.slug} (${proposal.status})` : nameOf(proposal),
  );
  return listOf(names.length > 3 ? [...names.slice(0, 3), 'others'] : names);
}

/** Says why a member conflicts with a rival. */
export function conflictReason({ claim }: Member, { claim: other, clash }: Rival, group: Group): string {
  const [own, theirs] = [claim.proposal.slug, nameOf(other.proposal)];
  const deletion = (remover: Claim, removerName: string, victim: Claim, victimName: string): string =>
    `${removerName} deletes ${targetName(remover.target)}${remover.fromAbove ? ` and with it ${group.path}` : ''}, which ${victimName} ${victim.op === 'create' ? 'creates' : 'changes'}`;
  if (clash === 'deletes') return deletion(claim, own, other, theirs);
  if (clash === 'deleted') return deletion(other, theirs, claim, own);
  if (clash === 'both-replace') return `each replaces ${targetName(claim.target)} with a different text`;
  if (clash === 'exact') return `their exact changes to ${group.path} cannot both apply, in either order`;
  return isSlugCollision(claim, other)
    ? `both were started under the slug "${own}"`
    : `both create ${targetName(claim.target)}`;
}

export const isSlugCollision = (a: Claim, b: Claim): boolean =>
  a.proposal.path === b.proposal.path && a.target.path === `${a.proposal.path}/proposal.md`;

/** Both sides of a conflict in their own lines. */
export function proofOf(own: Claim, other: Claim): Proof[] {
  return [side(own, other), side(other, own)];
}

function side(claim: Claim, other: Claim): Proof {
  const { proposal, target, exact } = claim;
  const theirs = new Set(linesOf(other.target.replacement ?? ''));
  const touches = ([start, end]: [number, number]): boolean =>
    other.exact?.spans.some(([from, to]) => start < to && from < end) ?? false;
  const facing = exact?.change.hunks.filter((_, index) => touches(exact.spans[index] ?? [0, 0])) ?? [];
  const hunks = facing.length > 0 ? facing : exact?.change.hunks;
  const distinct = linesOf(target.replacement ?? '').flatMap((line) => (theirs.has(line) ? [] : `+${line}`));
  const lines =
    hunks?.flat().map(([mark, text]) => mark + text) ??
    (distinct.length > 0 ? distinct : [`${claim.op} ${targetName(target)}`]);
  // A long hunk is shown from just above its first change.
  const start = lines.length > PROOF_LINES ? Math.max(0, lines.findIndex((line) => !line.startsWith(' ')) - 1) : 0;
  const shown = lines.slice(start, start + PROOF_LINES);
  const rest = lines.length - start - shown.length;
  return {
    ...locationOf(claim),
    line: exact?.change.line ?? target.line,
    slug: proposal.slug,
    lines: rest > 0 ? [...shown, `… ${rest} more`] : shown,
  };
}
