import os from 'node:os';

const processes = (): number => Math.min(os.availableParallelism(), 8);

/** Like `Promise.all`, but fails only once all have ended, so that no git is left writing to a folder that is removed. */
export async function allEnded<T>(running: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(running);
  return Promise.all(running);
}

/** Deals items out in turn to one batch for each core, or to fewer, so that each gets about `least`. */
export function sharesOf<T>(items: readonly T[], least: number): T[][] {
  const count = Math.min(processes(), Math.ceil(items.length / least));
  return Array.from({ length: count }, (_, share) => items.filter((_item, index) => index % count === share));
}

/** Works on the shares of some items at the same time. The results keep the items' order. */
export async function inShares<T, R>(
  items: readonly T[],
  least: number,
  work: (share: T[]) => Promise<R[]>,
): Promise<R[]> {
  const results = await allEnded(sharesOf(items, least).map(work));
  return items.map((_, index) => results[index % results.length]?.[Math.floor(index / results.length)] as R);
}

/** Does work that starts processes for each item, a few items at a time. The results keep the items' order. */
export async function fewAtATime<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await allEnded(Array.from({ length: processes() * 2 }, worker));
  return results;
}
