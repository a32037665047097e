import { ensure, present } from '../core/collections.ts';
import { attempt } from '../core/problem.ts';
import { compare } from '../core/text.ts';
import type { Repository } from '../git/repository.ts';
import type { Dependency } from '../proposals/catalog.ts';
import { OUTLINE } from '../proposals/parsers.ts';
import { isAuthorised, type Proposal } from '../proposals/proposal.ts';
import { targetsReaching } from '../proposals/targets.ts';
import { coverageOf, type Coverage, type CoverageContext, type SharedEdit } from './coverage.ts';
import { closedBy, coveringVersion } from './decisions.ts';
import type { Obstacle } from './landing.ts';
import type { DecisionsRequest } from './read-decisions.ts';
import { readObstacles } from './read-landings.ts';

export interface Covered {
  covered: { edit: SharedEdit; coverage: Coverage }[];
  obstacles: Map<Proposal, Obstacle>;
}

/** How often an edit is tried again without the proposals that may not land, in case another has the same change. */
const MOST_RETRIES = 3;

/** Finds the proposals that allow each edit, and what keeps any of them from landing with no second review. */
export async function readCoverage(
  repository: Repository,
  request: DecisionsRequest,
  edits: readonly SharedEdit[],
): Promise<Covered> {
  const { comparison, catalog, policy, transitions } = request;
  const closed = transitions.transitions.map(closedBy).filter(present);
  const { proposals, context } = await readCandidates(repository, request, edits, new Set(closed));
  const dependenciesOf = (proposal: Proposal): Dependency[] => transitions.approvedDependencies(proposal, catalog);
  const excluded = new Set<Proposal>();
  let covered = edits.map((edit) => ({ edit, coverage: coverageOf(edit, proposals, context) }));
  for (let retries = 0; ; retries++) {
    const credited = new Map<Proposal, string[]>();
    for (const { edit, coverage } of covered) {
      for (const proposal of coverage.by === 'exact' ? coverage.proposals : [])
        ensure(credited, proposal, () => []).push(edit.path.normalize('NFC'));
    }
    const canFetch = request.reviews !== undefined;
    const landings = { comparison, dependenciesOf, root: policy.initiatives, credited, closed, canFetch };
    const obstacles = await readObstacles(repository, landings);

    for (const proposal of obstacles.keys()) if (!context.isNamed(proposal)) excluded.add(proposal);
    const others = proposals.filter((proposal) => !excluded.has(proposal));
    const retried = covered.map((one) => {
      const blocked = one.coverage.by === 'exact' && one.coverage.proposals.some((proposal) => excluded.has(proposal));
      const coverage = blocked ? coverageOf(one.edit, others, context) : undefined;
      return coverage?.by === 'exact' ? { edit: one.edit, coverage } : one;
    });
    if (retries === MOST_RETRIES || retried.every((one, index) => one === covered[index]))
      return { covered, obstacles };
    covered = retried;
  }
}

/** The authorised proposals that reach an edit: first those that the change names, then those that it closes. */
async function readCandidates(
  repository: Repository,
  { catalog, comparison, transitions: { transitions } }: DecisionsRequest,
  edits: readonly SharedEdit[],
  closed: ReadonlySet<Proposal>,
): Promise<{ proposals: Proposal[]; context: CoverageContext }> {
  const changed = new Set(transitions.map(({ after }) => after?.proposal.path));
  const standing = catalog.open.filter((proposal) => isAuthorised(proposal) && !changed.has(proposal.path));
  const relevant = [...standing, ...transitions.map(coveringVersion).filter(present)].filter((proposal) =>
    edits.some(({ path }) => targetsReaching(proposal, path).length > 0),
  );
  const targets = relevant.flatMap((proposal) => proposal.targets);
  const nameMatters =
    relevant.length > 1 ||
    relevant.some((proposal) =>
      edits.some(({ path }) => targetsReaching(proposal, path).some((one) => one.path !== path)),
    );
  const [intent, outlineOf] = await Promise.all([
    nameMatters ? comparison.intent() : undefined,
    targets.some(({ section }) => section !== undefined) ? OUTLINE.load() : undefined,
  ]);
  const context: CoverageContext = {
    isNamed: (proposal) => intent?.isNamed(proposal) ?? false,
    sectionsOf: (lines) => attempt(() => outlineOf?.(lines.join('\n'))).value?.sections ?? [],
  };
  const rank = (proposal: Proposal): number => (context.isNamed(proposal) ? 0 : closed.has(proposal) ? 1 : 2);
  const ranked = relevant.toSorted((a, b) => rank(a) - rank(b) || compare(a.path, b.path));
  return { proposals: catalog.inDependencyOrder(ranked), context };
}
