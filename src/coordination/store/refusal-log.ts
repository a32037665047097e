// Refusals are kept in files, so that recording one neither creates a store nor outdates the guard's summary of it.
import fs from 'node:fs';
import path from 'node:path';
import { linesOf } from '../../core/text.ts';
import { entriesIn, quietly, textOfFile } from '../../git/disk.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import type { RefusedCall } from '../activity.ts';
import { RECORDS_KEPT, isoOf } from '../time.ts';
import type { Worktree } from './presence.ts';

const folderOf = ({ commonDirectory }: Worktree): string => path.join(stateDirectoryIn(commonDirectory), 'refusals');

/** One file a day, so that old records go without a rewrite that could lose a new one. */
const nameFor = (time: number): string => `${isoOf(time).slice(0, 10)}.jsonl`;

export function appendRefusal(worktree: Worktree, refusal: RefusedCall): void {
  const [folder, now] = [folderOf(worktree), Date.parse(refusal.at)];
  quietly(() => {
    fs.mkdirSync(folder, { recursive: true });
    fs.appendFileSync(path.join(folder, nameFor(now)), `${JSON.stringify(refusal)}\n`);
    for (const { name } of entriesIn(folder))
      if (name < nameFor(now - RECORDS_KEPT)) fs.rmSync(path.join(folder, name), { force: true });
  });
}

/** A line that a full disk has cut short is skipped. */
export function refusalsSince(worktree: Worktree, since: number): RefusedCall[] {
  const folder = folderOf(worktree);
  return entriesIn(folder)
    .filter(({ name }) => name >= nameFor(since))
    .flatMap(({ name }) => linesOf(textOfFile(path.join(folder, name)) ?? ''))
    .flatMap((line) => quietly(() => JSON.parse(line) as RefusedCall | null) ?? [])
    .filter(({ at }) => Date.parse(at) >= since);
}
