import { ensure, groupBy } from '../../core/collections.ts';
import { starMatcher } from '../../core/glob.ts';
import { parentsOf } from '../../core/paths.ts';
import type { Proposal, Target } from '../proposal.ts';

export interface Stake<P extends Proposal = Proposal> {
  proposal: P;
  target: Target;
}

/** The proposals that have a stake in one path. This much is known from frontmatter alone. */
export interface Contest<P extends Proposal = Proposal> {
  path: string;
  stakes: Stake<P>[];
}

/**
 * One contest for each path that two proposals name, counting one that deletes a directory or glob above it.
 * Any other directory or glob target has a stake in no file, so groups never chain through directories.
 */
export function findContests(proposals: readonly Proposal[]): Contest[] {
  const byPath = new Map<string, Stake[]>();
  const deletedPaths = new Map<string, Stake[]>();
  const deletedGlobs: { stake: Stake; matches: (path: string) => boolean }[] = [];
  const add = (stake: Stake): void => {
    const { path, op, section, wide } = stake.target;
    ensure(byPath, path, () => []).push(stake);
    if (op !== 'delete' || section !== undefined) return;
    if (wide === 'glob') deletedGlobs.push({ stake, matches: starMatcher(path) });
    else ensure(deletedPaths, path, () => []).push(stake);
  };
  for (const proposal of proposals) for (const target of proposal.targets) add({ proposal, target });
  slugCollisions(proposals).forEach(add);

  const contests: Contest[] = [];
  const anyDeleted = deletedPaths.size + deletedGlobs.length > 0;
  for (const [path, own] of byPath) {
    const parents = anyDeleted ? parentsOf(path) : [];
    const above = [
      ...parents.flatMap((parent) => deletedPaths.get(parent) ?? []),
      ...deletedGlobs
        .filter(({ stake, matches }) => stake.target.path !== path && [path, ...parents].some((part) => matches(part)))
        .map(({ stake }) => stake),
    ];
    const stakes = above.length > 0 ? [...own, ...above] : own;
    if (stakes.some(({ proposal }) => proposal !== stakes[0]?.proposal)) contests.push({ path, stakes });
  }
  return contests;
}

/** Proposals that were started apart under one slug both create its file. */
function slugCollisions(proposals: readonly Proposal[]): Stake[] {
  const started = new Set(proposals.filter(({ startedAt }) => startedAt !== undefined).map(({ path }) => path));
  if (started.size === 0) return [];
  const sharing = proposals.filter(
    ({ path, source, startedAt }) => started.has(path) && (!source || startedAt !== undefined),
  );
  return [...groupBy(sharing, ({ path }) => path)].flatMap(([path, twins]) =>
    twins.map((proposal) => ({ proposal, target: { path: `${path}/proposal.md`, op: 'create' as const, line: 1 } })),
  );
}
