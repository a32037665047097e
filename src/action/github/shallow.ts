import type { Repository } from '../../git/repository.ts';

/** The commits that a clone has of some histories, each with its date and those of its parents that are not cut off. */
type Graph = ReadonlyMap<string, { time: number; parents: string[] }>;

async function readGraph(repository: Repository, tips: readonly string[]): Promise<Graph> {
  const input = `${tips.join('\n')}\n`;
  const listing = await repository.git.text(['rev-list', '--timestamp', '--parents', '--stdin'], { input });
  const lines = listing.split('\n').map((line) => line.split(' '));
  return new Map(lines.map(([time, commit = '', ...parents]) => [commit, { time: Number(time), parents }]));
}

/** A commit and its ancestors, as far as those in `ends`. */
function historyOf(graph: Graph, tip: string, ends?: ReadonlySet<string>): string[] {
  const reached = new Set([tip]);
  for (const commit of reached)
    if (!ends?.has(commit)) for (const parent of graph.get(commit)?.parents ?? []) reached.add(parent);
  return [...reached];
}

/**
 * Those of some heads whose merge base with the base a shallow clone may not have. It trusts that no commit is dated
 * before its parents, which is good enough for advice. Without that, a history with many merges is needed nearly whole.
 */
export async function cutOffFrom(repository: Repository, base: string, heads: readonly string[]): Promise<string[]> {
  const cutOff = repository.cutOff();
  if (cutOff.size === 0 || heads.length === 0) return [];
  const graph = await readGraph(repository, [base, ...heads]);
  const timeOf = (commit: string): number => graph.get(commit)?.time ?? 0;
  const ofBase = new Set(historyOf(graph, base));
  const baseCuts = [...cutOff].filter((commit) => ofBase.has(commit));
  return heads.filter((head) => {
    const reached = historyOf(graph, head, ofBase);
    const [own, meetings] = [reached.filter((one) => !ofBase.has(one)), reached.filter((one) => ofBase.has(one))];
    if (own.some((commit) => cutOff.has(commit))) return true;
    // Behind a cut, the base may hold some of the head's commits, or one meeting may be the ancestor of another.
    const oldest = (meetings.length === 1 ? own : reached).reduce((time, one) => Math.min(time, timeOf(one)), Infinity);
    const doubtful = baseCuts.filter((commit) => timeOf(commit) >= oldest);
    if (doubtful.length === 0) return false;
    const shared = new Set(historyOf(graph, head));
    return doubtful.some((commit) => !shared.has(commit));
  });
}

/**
 * How much more history a shallow clone needs to be sure of a head's merge bases with the base, and of which commits are
 * the head's own. It trusts no date.
 */
export async function historyLacking(
  repository: Repository,
  base: string,
  head: string,
): Promise<'some' | 'all' | undefined> {
  const [graph, bases = ''] = await Promise.all([
    readGraph(repository, [base, head]),
    repository.git.ask(['merge-base', '--all', base, head]),
  ]);
  const cuts = [...repository.cutOff()].filter((commit) => graph.has(commit));
  const ofBase = new Set(historyOf(graph, base));
  const own = new Set(historyOf(graph, head).filter((commit) => !ofBase.has(commit)));
  const oldest = [...own].filter((commit) => !graph.get(commit)?.parents.some((parent) => own.has(parent)));
  // Behind a cut, the base may hold any commit that does not descend from that cut.
  const isPastCuts = (commit: string): boolean => {
    const ancestors = new Set(historyOf(graph, commit));
    return cuts.every((cut) => ancestors.has(cut));
  };
  if (![base, head, ...oldest].every(isPastCuts)) return 'some';
  // Behind a cut, one of several may be the ancestor of another. Git also merges them, from their own merge base.
  return bases.includes('\n') ? 'all' : undefined;
}
