import os from 'node:os';

const processes = (): number => Math.min(os.availableParallelism(), 8);

/** Like `Promise.all`, but fails only once all have ended, so that no git is left writing to a folder that is removed. */
async function allEnded<T>(running: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(running);
  return Promise.all(running);
}

/** Deals items out to one batch for each core, where each gets about `least`. The results keep the items' order. */
export async function inShares<T, R>(
  items: readonly T[],
  least: number,
  work: (share: T[]) => Promise<R[]>,
): Promise<R[]> {
  const count = Math.min(processes(), Math.ceil(items.length / least));
  const shares = Array.from({ length: count }, (_, share) => items.filter((_item, index) => index % count === share));
  const results = await allEnded(shares.map(work));
  return items.map((_, index) => results[index % count]?.[Math.floor(index / count)] as R);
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
