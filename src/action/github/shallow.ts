import type { Repository } from '../../git/repository.ts';

/** Those of some heads for which a shallow clone lacks commits between them and the base. */
export async function cutOffFrom(repository: Repository, base: string, heads: readonly string[]): Promise<string[]> {
  const cutOff = repository.cutOff();
  if (cutOff.size === 0 || heads.length === 0) return [];
  const input = `${[base, ...heads].join('\n')}\n`;
  const listing = await repository.git.text(['rev-list', '--topo-order', '--reverse', '--parents', '--stdin'], {
    input,
  });
  // For each commit, the cuts in its history, one bit each.
  const bits = new Map([...cutOff].map((commit, index) => [commit, 1n << BigInt(index)]));
  const cuts = new Map<string, bigint>();
  for (const [commit = '', ...parents] of listing.split('\n').map((line) => line.split(' ')))
    cuts.set(
      commit,
      parents.reduce((all, parent) => all | (cuts.get(parent) ?? 0n), bits.get(commit) ?? 0n),
    );
  return heads.filter((head) => cuts.get(head) !== cuts.get(base));
}
