import { parentsOf } from '../../core/paths.ts';
import { compare } from '../../core/text.ts';
import { comparisonOf, type Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import type { Catalog } from '../catalog.ts';
import type { DryRun } from '../formats/format.ts';
import { exactForTarget, type Proposal } from '../proposal.ts';
import { readDryRuns } from '../read-initiatives.ts';
import { freshnessAfter, freshnessOf, type Freshness, type Observation, type Stale } from './freshness.ts';
import { readTimeline, type Timeline } from './read-baselines.ts';
import { observe } from './read-observations.ts';

/** Whether a change touches a target, or removes it as a directory. */
export function reachedBy({ touched, after }: Comparison): (target: { path: string }) => boolean {
  const paths = [...touched].flatMap((path) => [path.normalize('NFC'), ...(after.entry(path) ? [] : parentsOf(path))]);
  const reached = new Set(paths);
  return ({ path }) => reached.has(path);
}

function judged(
  observations: ReadonlyMap<Proposal, Observation[]>,
  catalog: Catalog,
  dryRuns: ReadonlyMap<Proposal, DryRun>,
  refusalsShown: boolean,
): Map<Proposal, Freshness> {
  const buildsOn = (proposal: Proposal): Proposal[] =>
    proposal.exact.length > 0 || proposal.targets.some(({ section }) => section !== undefined)
      ? catalog.inDependencyOrder([...catalog.prerequisitesOf(proposal)].sort((a, b) => compare(a.path, b.path)))
      : [];
  return new Map(
    [...observations].map(([proposal, seen]) => {
      const run = dryRuns.get(proposal);
      return [
        proposal,
        run ? freshnessAfter(run, proposal, seen, refusalsShown) : freshnessOf(proposal, seen, buildsOn(proposal)),
      ];
    }),
  );
}

/** How each proposal's targets stand to what its author saw. */
export async function readFreshness(
  repository: Repository,
  { comparison, catalog }: { comparison: Comparison; catalog: Catalog },
  timeline: Timeline,
  subjects: readonly Proposal[],
  dryRuns: ReadonlyMap<Proposal, DryRun>,
): Promise<Map<Proposal, Freshness>> {
  return judged(await observe(repository, comparison, timeline, { subjects, affected: [] }), catalog, dryRuns, true);
}

/** A proposal in another branch may never land, so an edit that its exact change survives is not worth a word. */
const matters = ({ cause, kind, proposal, target }: Stale): boolean =>
  cause !== undefined && !(proposal.source && kind === 'modified' && exactForTarget(proposal, target));

/** What a change does to the targets of other proposals, for those that were fresh until then. */
export async function readMadeStale(
  repository: Repository,
  { comparison, catalog }: { comparison: Comparison; catalog: Catalog },
  timeline: Timeline,
  others: readonly Proposal[],
): Promise<Stale[]> {
  const isReached = reachedBy(comparison);
  const affected = others.filter(({ targets }) => targets.some(isReached));
  if (affected.length === 0) return [];
  const observations = await observe(repository, comparison, timeline, { subjects: [], affected });
  const now = judged(observations, catalog, await readDryRuns(repository, affected, catalog.open), false);
  const stale = [...now.values()].flatMap((freshness) => freshness.stale.filter(matters));
  const already = await staleBefore(repository, comparison, catalog, [
    ...new Set(stale.map(({ proposal }) => proposal)),
  ]);
  return stale.filter(({ proposal }) => !already.has(proposal));
}

async function staleBefore(
  repository: Repository,
  comparison: Comparison,
  catalog: Catalog,
  proposals: readonly Proposal[],
): Promise<Set<Proposal>> {
  if (proposals.length === 0) return new Set();
  const { from, touched } = comparison;
  // A command's write is made on top of the working tree, whose own edits came before it.
  const offBase = new Set([...comparison.offBase].filter((path) => !touched.has(path)));
  const head = offBase.size > 0 ? comparison.head : comparison.base.commit;
  const earlier = comparisonOf({ ...comparison, head, offBase, before: from }, []);
  const asBefore = proposals.map((proposal) => ({ ...proposal, around: from }));
  const timeline = await readTimeline(repository, earlier, asBefore, new Set());
  const dryRuns = await readDryRuns(repository, asBefore, catalog.open);
  const freshness = await readFreshness(repository, { comparison: earlier, catalog }, timeline, asBefore, dryRuns);
  return new Set(proposals.filter((_, index) => freshness.get(asBefore[index] as Proposal)?.stale[0]));
}
