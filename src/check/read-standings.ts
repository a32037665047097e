// Only what the stages and next steps depend on, for the views that report no groups.
import { digest } from '../core/hash.ts';
import type { Comparison } from '../git/comparison.ts';
import type { Repository } from '../git/repository.ts';
import type { Catalog } from '../proposals/catalog.ts';
import { readConflicts } from '../proposals/conflicts/read-conflicts.ts';
import { reachedBy } from '../proposals/conflicts/read-freshness.ts';
import type { Advice } from '../proposals/conflicts/recommend.ts';
import { isOpen, isProposal, type Initiative, type Proposal } from '../proposals/proposal.ts';
import { readEvidence } from '../proposals/read-initiatives.ts';
import type { Standings } from './report.ts';

/** The standings of some initiatives of a view's catalog, or of all. */
export async function readStandings(
  repository: Repository,
  comparison: Comparison,
  catalog: Catalog,
  some?: readonly Initiative[],
): Promise<Standings> {
  const narrowed = some && { focus: new Set<Proposal>(), advised: some.filter(isProposal).filter(isOpen) };
  const derive = async (): Promise<ReadonlyMap<Proposal, Advice>> =>
    (await readConflicts(repository, { comparison, catalog, otherBranches: [], ...narrowed })).advice;
  const [evidence, advice] = await Promise.all([
    readEvidence(repository, some ?? catalog.initiatives),
    some || !isCacheable(comparison, catalog) ? derive() : cachedAdvice(repository, comparison, catalog, derive),
  ]);
  return { evidence, integration: { advice } };
}

/** An uncommitted file has no id for its content, so advice that may depend on one is not kept. */
function isCacheable(comparison: Comparison, { open }: Catalog): boolean {
  const isReached = reachedBy(comparison);
  const mayBeParsed = (path: string): boolean => /\.(md|ya?ml)$/i.test(path);
  return (
    open.length > 0 &&
    ![...comparison.touched].some(mayBeParsed) &&
    !open.some(({ targets }) => targets.some(isReached))
  );
}

/** Advice follows from the history and the files alone, and can take a walk through all of that history. */
async function cachedAdvice(
  repository: Repository,
  { base, head, changes }: Comparison,
  { open }: Catalog,
  derive: () => Promise<ReadonlyMap<Proposal, Advice>>,
): Promise<ReadonlyMap<Proposal, Advice>> {
  const key = digest(JSON.stringify([base.commit, head, [...repository.cutOff()], changes]));
  const cached = repository.cache.getFile('advice', key);
  if (cached) {
    const byPath = new Map(JSON.parse(cached.toString()) as [string, Advice][]);
    return new Map(open.map((proposal) => [proposal, byPath.get(proposal.path) as Advice]));
  }
  const advice = await derive();
  repository.cache.setFile(
    'advice',
    key,
    Buffer.from(JSON.stringify([...advice].map(([{ path }, own]) => [path, own]))),
  );
  return advice;
}
