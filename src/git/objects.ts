import { ensure } from '../core/collections.ts';
import type { Git } from './git.ts';

export interface GitObject {
  id: string;
  type: string;
  size: number;
}

/** Git prints an id of all zeros where there is no object. */
export const isNullId = (id: string): boolean => /^0+$/.test(id);

type Lookup<T> = (git: Git, names: readonly string[]) => Promise<T[]>;

/** Has one batch answer all who ask in the same turn of the event loop, as many changes that are judged at once do. */
function pooled<T>(lookup: Lookup<T>): Lookup<T> {
  const pools = new Map<Git, { positions: Map<string, number>; answers: Promise<T[]> }>();
  return async (git, names) => {
    if (names.length === 0) return [];
    const { positions, answers } = ensure(pools, git, () => {
      const asked = new Map<string, number>();
      const start = async (): Promise<T[]> => {
        pools.delete(git);
        await git.prefetch?.([...asked.keys()]);
        return lookup(git, [...asked.keys()]);
      };
      return { positions: asked, answers: new Promise(setImmediate).then(start) };
    });
    const own = names.map((name) => ensure(positions, name, () => positions.size));
    const all = await answers;
    return own.map((position) => all[position] as T);
  };
}

/** Looks up any number of names (`main`, `abc123:docs/a.md`) in one process. */
export const describeObjects = pooled<GitObject | undefined>(async (git, names) => {
  // A line break would shift every later answer, and no name that we look up can hold one.
  const safe = names.map((name) => name.replace(/[\r\n]/g, '?'));
  const lines = (await git.catFile('info', safe)).toString().split('\n');
  return names.map((_, index) => {
    const [, id, type = '', size] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(lines[index] ?? '') ?? [];
    return id === undefined ? undefined : { id, type, size: Number(size) };
  });
});

/** Reads any number of objects that are known to exist, in one process. */
export const readObjects = pooled<Buffer>(async (git, ids) => {
  const output = await git.catFile('contents', ids);
  let offset = 0;
  return ids.map(() => {
    const start = output.indexOf('\n', offset) + 1;
    const size = Number(output.toString('latin1', offset, start).split(' ')[2]);
    offset = start + size + 1;
    return output.subarray(start, start + size);
  });
});
