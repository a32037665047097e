import fs from 'node:fs';
import path from 'node:path';
import { entriesIn, quietly } from '../../git/disk.ts';
import { realLocation } from '../../git/location.ts';
import { processSpace } from '../../git/lock.ts';
import { isRunning } from '../../git/running.ts';
import { statOf } from '../../git/writes.ts';

/** What cannot be removed now, as while a hook still writes there, is left to the next run. */
const remove = (folder: string): void => quietly(() => fs.rmSync(folder, { recursive: true, force: true }));

/** Removes this user's folders whose process was killed. */
function sweep(parent: string, prefix: string): void {
  for (const { name } of entriesIn(parent).filter((entry) => entry.name.startsWith(prefix))) {
    const isOwn = statOf(parent, name)?.uid === (process.getuid?.() ?? 0);
    if (isOwn && !isRunning(parseInt(name.slice(prefix.length), 10))) remove(path.join(parent, name));
  }
}

/** Lends a new folder in `parent`, until `work` or the process ends. Undefined if none can be made there. */
export async function withScratch<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T | undefined> {
  const prefix = `governance-trial-${processSpace()}-`;
  sweep(parent, prefix);
  const folder = quietly(() => realLocation(fs.mkdtempSync(path.join(parent, `${prefix}${process.pid}-`))));
  if (folder === undefined) return undefined;
  const close = (): void => remove(folder);
  process.on('exit', close);
  try {
    return await work(folder);
  } finally {
    process.off('exit', close);
    close();
  }
}
