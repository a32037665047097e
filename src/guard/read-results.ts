import fs from 'node:fs';
import { once } from '../core/collections.ts';
import { normalize } from '../core/text.ts';
import { readText } from '../git/contents.ts';
import { fromRoot, realLocation } from '../git/location.ts';
import { landingOf } from './read-worktrees.ts';
import type { Text, Write } from './tool-call.ts';

export function textOnDisk(location: string): Text {
  if (!fs.existsSync(location)) return null;
  const { value } = readText(location);
  return value === undefined ? undefined : normalize(value);
}

/** Plays writes through in memory, in order, and answers for any location. Only what is asked about is read. */
export function resultsOf(writes: readonly Write[]): (location: string) => Text {
  const pending = new Map<string, () => Text>();
  const removed: string[] = [];
  const isIn = (tree: string, location: string): boolean => fromRoot(tree, location) !== undefined;
  const now = (location: string): (() => Text) =>
    pending.get(location) ?? (removed.some((tree) => isIn(tree, location)) ? () => null : () => textOnDisk(location));
  for (const write of writes) {
    const location = landingOf(write);
    if (write.tree) {
      removed.push(location);
      for (const file of pending.keys()) if (isIn(location, file)) pending.delete(file);
      continue;
    }
    const before = now(write.from === undefined ? location : realLocation(write.from));
    pending.set(
      location,
      once(() => write.result(before())),
    );
  }
  return (location) => now(location)();
}
