import { ensure } from '../core/collections.ts';

/** Once the first has landed, the second needs a rebase. Both are places in a list that has the most deserving first. */
export type Block = readonly [landed: number, blocked: number];

/** Steps of the exact search for one group of rivals, after which the best set so far stands. */
const MOST_STEPS = 20_000;
/** A larger group of rivals is not searched. */
const MOST_SEARCHED = 120;

type Links = ReadonlyMap<number, ReadonlySet<number>>;

function linksOf(blocks: readonly Block[]): Links {
  const links = new Map<number, Set<number>>();
  for (const [from, to] of blocks) ensure(links, from, () => new Set()).add(to);
  return links;
}

interface Rivalry {
  /** Those that cannot both land, in either order. */
  mutual: Links;
  /** For each change, those that must land before it if both are to land. */
  after: Links;
}

/** Whether a change can join a set that has no mutual rival of it, so that some order still lands them all. */
function fits(change: number, chosen: readonly number[], { after }: Rivalry): boolean {
  if (!after.has(change)) return true;
  const reached = new Set([change]);
  for (const one of reached) {
    for (const earlier of after.get(one) ?? []) {
      if (earlier === change) return false;
      if (chosen.includes(earlier)) reached.add(earlier);
    }
  }
  return true;
}

/** Takes the change with the fewest rivals left, again and again. */
function chooseGreedily(group: readonly number[], rivalry: Rivalry): number[] {
  const rivalsLeft = new Map(group.map((change) => [change, rivalry.mutual.get(change)?.size ?? 0]));
  const drop = (change: number): void => {
    if (!rivalsLeft.delete(change)) return;
    for (const rival of rivalry.mutual.get(change) ?? []) {
      const count = rivalsLeft.get(rival);
      if (count !== undefined) rivalsLeft.set(rival, count - 1);
    }
  };
  const chosen: number[] = [];
  while (rivalsLeft.size > 0) {
    const [next] = [...rivalsLeft].reduce((best, one) => (one[1] < best[1] ? one : best));
    drop(next);
    if (!fits(next, chosen, rivalry)) continue;
    chosen.push(next);
    for (const rival of rivalry.mutual.get(next) ?? []) drop(rival);
  }
  return chosen;
}

/** At most one of a set of mutual rivals can land, so the number of such sets bounds how many can. */
function mostThatCanLand(changes: readonly number[], { mutual }: Rivalry): number {
  const sets: number[][] = [];
  for (const change of changes) {
    const set = sets.find((members) => members.every((member) => mutual.get(change)?.has(member)));
    if (set) set.push(change);
    else sets.push([change]);
  }
  return sets.length;
}

/** The largest set that can all land. It tries the more deserving first, so they win among sets of one size. */
function choose(group: readonly number[], rivalry: Rivalry): number[] {
  let best = chooseGreedily(group, rivalry);
  let toBeat = best.length - 1;
  let steps = 0;
  const search = (chosen: number[], open: readonly number[]): void => {
    if (++steps > MOST_STEPS || chosen.length + mostThatCanLand(open, rivalry) <= toBeat) return;
    const [next, ...rest] = open;
    if (next === undefined) {
      [best, toBeat] = [chosen, chosen.length];
      return;
    }
    const compatible = rest.filter((change) => !rivalry.mutual.get(next)?.has(change));
    if (fits(next, chosen, rivalry)) search([...chosen, next], compatible);
    if (compatible.length < rest.length || rivalry.after.size > 0) search(chosen, rest);
  };
  if (group.length <= MOST_SEARCHED) search([], group);
  return best;
}

/**
 * The order in which to land `count` changes: as many as possible with no rebase, and then the rest. A change comes
 * after those that it contains, where nothing speaks against that.
 */
export function mergeOrder(
  count: number,
  blocks: readonly Block[],
  contained: (change: number) => readonly number[] = () => [],
): { clean: number[]; rest: number[] } {
  const blocked = linksOf(blocks);
  const isMutual = ([a, b]: Block): boolean => blocked.get(b)?.has(a) ?? false;
  const rivalry = { mutual: linksOf(blocks.filter(isMutual)), after: linksOf(blocks.filter((one) => !isMutual(one))) };
  const neighbours = linksOf([...blocks, ...blocks.map(([a, b]): Block => [b, a])]);
  const all = Array.from({ length: count }, (_, change) => change);
  const [seen, chosen] = [new Set<number>(), new Set<number>()];
  for (const start of all) {
    if (seen.has(start)) continue;
    const group = new Set([start]);
    for (const change of group) for (const next of neighbours.get(change) ?? []) group.add(next);
    for (const change of group) seen.add(change);
    const members = [...group].sort((a, b) => a - b);
    for (const change of group.size > 1 ? choose(members, rivalry) : members) chosen.add(change);
  }

  const inOrder = (changes: number[], earlier: (change: number) => Iterable<number>): number[] => {
    const [waiting, order] = [new Set(changes), [] as number[]];
    const place = (change: number): void => {
      if (!waiting.delete(change)) return;
      for (const one of earlier(change)) place(one);
      order.push(change);
    };
    changes.forEach(place);
    return order;
  };
  const stacked = inOrder(all, contained);
  return {
    clean: inOrder(
      stacked.filter((change) => chosen.has(change)),
      (change) => rivalry.after.get(change) ?? [],
    ),
    rest: stacked.filter((change) => !chosen.has(change)),
  };
}
