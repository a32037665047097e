import type { Location, Proof } from '../../core/report.ts';
import { linesOf, listOf } from '../../core/text.ts';
import { isAuthorised, nameOf, targetName } from '../proposal.ts';
import type { Group, Member, Rival } from './groups.ts';
import type { PlacedTarget } from './placed-targets.ts';

const PROOF_LINES = 8;

export const groupId = (group: Group): string => targetName(group);

export const locationOf = ({ proposal, target }: PlacedTarget): Location => ({
  path: target.file ?? proposal.file,
  line: target.line,
  source: proposal.source,
});

export function rivalNames(rivals: readonly Rival[]): string {
  const names = rivals.map(({ placed: { proposal } }) =>
    isAuthorised(proposal) ? `${proposal.slug} (${proposal.status})` : nameOf(proposal),
  );
  return listOf(names.length > 3 ? [...names.slice(0, 3), 'others'] : names);
}

/** Says why a member conflicts with a rival. */
export function conflictReason({ placed }: Member, { placed: other, clash }: Rival, group: Group): string {
  const [own, theirs] = [placed.proposal.slug, nameOf(other.proposal)];
  const deletion = (remover: PlacedTarget, removerName: string, victim: PlacedTarget, victimName: string): string =>
    `${removerName} deletes ${targetName(remover.target)}${remover.fromAbove ? ` and with it ${group.path}` : ''}, which ${victimName} ${victim.op === 'create' ? 'creates' : 'changes'}`;
  if (clash === 'deletes') return deletion(placed, own, other, theirs);
  if (clash === 'deleted') return deletion(other, theirs, placed, own);
  if (clash === 'both-replace') return `each replaces ${targetName(placed.target)} with a different text`;
  if (clash === 'exact') return `their exact changes to ${group.path} cannot both apply, in either order`;
  return isSlugCollision(placed, other)
    ? `both were started under the slug "${own}"`
    : `both create ${targetName(placed.target)}`;
}

export const isSlugCollision = (a: PlacedTarget, b: PlacedTarget): boolean =>
  a.proposal.path === b.proposal.path && a.target.path === `${a.proposal.path}/proposal.md`;

/** Both sides of a conflict in their own lines. */
export const proofOf = (own: PlacedTarget, other: PlacedTarget): Proof[] => [side(own, other), side(other, own)];

function side(placed: PlacedTarget, other: PlacedTarget): Proof {
  const { proposal, target, exact } = placed;
  const theirs = new Set(linesOf(other.target.replacement ?? ''));
  const touches = ([start, end]: [number, number]): boolean =>
    other.exact?.spans.some(([from, to]) => start < to && from < end) ?? false;
  const facing = exact?.change.hunks.filter((_, index) => touches(exact.spans[index] ?? [0, 0])) ?? [];
  const hunks = facing.length > 0 ? facing : exact?.change.hunks;
  const distinct = linesOf(target.replacement ?? '').flatMap((line) => (theirs.has(line) ? [] : `+${line}`));
  const lines =
    hunks?.flat().map(([mark, text]) => mark + text) ??
    (distinct.length > 0 ? distinct : [`${placed.op} ${targetName(target)}`]);
  // A long hunk is shown from just above its first change.
  const start = lines.length > PROOF_LINES ? Math.max(0, lines.findIndex((line) => !line.startsWith(' ')) - 1) : 0;
  const shown = lines.slice(start, start + PROOF_LINES);
  const rest = lines.length - start - shown.length;
  return {
    ...locationOf(placed),
    line: exact?.change.line ?? target.line,
    slug: proposal.slug,
    lines: rest > 0 ? [...shown, `… ${rest} more`] : shown,
  };
}
