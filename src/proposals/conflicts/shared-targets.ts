import { ensure, groupBy } from '../../core/collections.ts';
import { starMatcher } from '../../core/glob.ts';
import { parentsOf } from '../../core/paths.ts';
import type { Proposal, Target } from '../proposal.ts';

export interface ProposalTarget {
  proposal: Proposal;
  target: Target;
}

/** A path that several proposals name. This much is known from frontmatter alone. */
export interface SharedTarget {
  path: string;
  namedBy: ProposalTarget[];
}

/**
 * One for each path that two proposals name, counting one that deletes a directory or glob above it.
 * Any other directory or glob target counts for no file, so groups never chain through directories.
 */
export function findSharedTargets(proposals: readonly Proposal[]): SharedTarget[] {
  const byPath = new Map<string, ProposalTarget[]>();
  const deletedPaths = new Map<string, ProposalTarget[]>();
  const deletedGlobs: { named: ProposalTarget; matches: (path: string) => boolean }[] = [];
  const add = (named: ProposalTarget): void => {
    const { path, op, section, wide } = named.target;
    ensure(byPath, path, () => []).push(named);
    if (op !== 'delete' || section !== undefined) return;
    if (wide === 'glob') deletedGlobs.push({ named, matches: starMatcher(path) });
    else ensure(deletedPaths, path, () => []).push(named);
  };
  for (const proposal of proposals) for (const target of proposal.targets) add({ proposal, target });
  slugCollisions(proposals).forEach(add);

  const sharedTargets: SharedTarget[] = [];
  const anyDeleted = deletedPaths.size + deletedGlobs.length > 0;
  for (const [path, own] of byPath) {
    const parents = anyDeleted ? parentsOf(path) : [];
    const above = [
      ...parents.flatMap((parent) => deletedPaths.get(parent) ?? []),
      ...deletedGlobs
        .filter(({ named, matches }) => named.target.path !== path && [path, ...parents].some((part) => matches(part)))
        .map(({ named }) => named),
    ];
    const namedBy = above.length > 0 ? [...own, ...above] : own;
    if (namedBy.some(({ proposal }) => proposal !== namedBy[0]?.proposal)) sharedTargets.push({ path, namedBy });
  }
  return sharedTargets;
}

/** Proposals that were started apart under one slug both create its file. */
function slugCollisions(proposals: readonly Proposal[]): ProposalTarget[] {
  const started = new Set(proposals.filter(({ startedAt }) => startedAt !== undefined).map(({ path }) => path));
  if (started.size === 0) return [];
  const sharing = proposals.filter(
    ({ path, source, startedAt }) => started.has(path) && (!source || startedAt !== undefined),
  );
  return [...groupBy(sharing, ({ path }) => path)].flatMap(([path, twins]) =>
    twins.map((proposal) => ({ proposal, target: { path: `${path}/proposal.md`, op: 'create' as const, line: 1 } })),
  );
}
