import type { Entry } from '../core/snapshot.ts';
import type { Git } from './git.ts';

/** The texts of blobs as a checkout would write them, with the line ends and filters that this clone asks for. */
export async function textsAsCheckedOut(git: Git, entries: readonly Entry[]): Promise<string[]> {
  if (entries.length === 0) return [];
  // Git gives the size from before the filters, so the texts are told apart by a line that none of them holds.
  const boundary = crypto.randomUUID();
  const input = entries.map(({ id, path }) => `${id} ${path}\n`).join('');
  const output = await git.text(['cat-file', `--batch=${boundary}`, '--filters'], { input });
  return output
    .split(`${boundary}\n`)
    .slice(1)
    .map((text) => text.slice(0, -1));
}
