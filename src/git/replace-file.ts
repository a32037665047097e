import fs from 'node:fs';
import path from 'node:path';
import { quietly } from './disk.ts';

/** Windows refuses to rename over a file while a reader or a virus scanner has it open, which is not for long. */
const WAITS = process.platform === 'win32' ? [1, 4, 15, 30] : [];

/** Moves a draft into a file's place. Gives false, and removes the draft, if that cannot be done. */
export function moveOver(draft: string, file: string, waits = WAITS): boolean {
  try {
    fs.renameSync(draft, file);
    return true;
  } catch (error) {
    const [wait, ...later] = waits;
    if (wait === undefined || (error as NodeJS.ErrnoException).code === 'ENOENT') {
      quietly(() => fs.unlinkSync(draft));
      return false;
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    return moveOver(draft, file, later);
  }
}

/** Names a file that no other process writes, whatever namespace its id is in. */
export const draftIn = (folder: string): string =>
  path.join(folder, `${process.pid}-${Math.random().toString(36).slice(2)}`);

/** Writes a file that can be made again, so that a reader finds the old one or the new. Gives false if it cannot. */
export function replaceJson(file: string, value: unknown): boolean {
  const draft = draftIn(path.dirname(file));
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(draft, JSON.stringify(value));
  } catch {
    quietly(() => fs.unlinkSync(draft));
    return false;
  }
  return moveOver(draft, file);
}
