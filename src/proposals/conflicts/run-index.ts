import { ensure } from '../../core/collections.ts';

function mix(first: number, second: number): number {
  const sum = Math.imul(first, 0x9e3779b1) + second;
  const stirred = Math.imul(sum ^ (sum >>> 15), 0x85ebca6b);
  return stirred ^ (stirred >>> 13);
}

/** The hash of a run whose length is a power of two. */
const hashOf = (ids: readonly number[], from: number, size: number): number =>
  size === 1 ? (ids[from] ?? 0) : mix(hashOf(ids, from, size / 2), hashOf(ids, from + size / 2, size / 2));

/** Finds runs in a list of numbers in which every single one is common, without trying each of its places. */
export class RunIndex {
  /** By a power of two: the hash of the run of that length that starts at each index. */
  readonly #hashes = new Map<number, Int32Array>();
  readonly #starts = new Map<number, Map<number, number[]>>();
  readonly #ids: Int32Array;

  constructor(ids: readonly number[]) {
    this.#ids = Int32Array.from(ids);
  }

  #hashesOf(size: number): Int32Array {
    if (size === 1) return this.#ids;
    return ensure(this.#hashes, size, () => {
      const halves = this.#hashesOf(size / 2);
      return halves.subarray(size / 2).map((second, index) => mix(halves[index] ?? 0, second));
    });
  }

  /** Every place at which a run starts, and rarely one more. */
  *candidates(run: readonly number[]): Generator<number> {
    const size = 2 ** Math.floor(Math.log2(run.length));
    const hashes = this.#hashesOf(size);
    const starts = ensure(this.#starts, size, () => {
      const byHash = new Map<number, number[]>();
      hashes.forEach((hash, index) => ensure(byHash, hash, () => []).push(index));
      return byHash;
    });
    const last = hashOf(run, run.length - size, size);
    for (const start of starts.get(hashOf(run, 0, size)) ?? [])
      if (hashes[start + run.length - size] === last) yield start;
  }
}
