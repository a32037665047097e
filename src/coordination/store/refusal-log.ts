// Refusals are kept in files, so that recording one neither creates a store nor outdates the guard's summary of it.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { digest } from '../../core/hash.ts';
import { linesOf } from '../../core/text.ts';
import { entriesIn, quietly, textOfFile } from '../../git/disk.ts';
import { realLocation } from '../../git/location.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import type { RefusedCall } from '../activity.ts';
import { RECORDS_KEPT, isoOf } from '../time.ts';
import type { Worktree } from './presence.ts';

const folderOf = ({ commonDirectory }: Worktree): string => path.join(stateDirectoryIn(commonDirectory), 'refusals');

/** A sandbox that keeps the git directory read-only still lets a command write to the temporary folder. */
const spareFolderOf = ({ commonDirectory }: Worktree): string =>
  path.join(os.tmpdir(), `governance-refusals-${digest(realLocation(commonDirectory))}`);

/** Other users can make a folder or link of that name too. */
function isOwn(folder: string): boolean {
  const stats = quietly(() => fs.lstatSync(folder));
  return stats !== undefined && stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
}

/** One file a day, so that old records go without a rewrite that could lose a new one. */
const nameFor = (time: number): string => `${isoOf(time).slice(0, 10)}.jsonl`;

function appendIn(folder: string, refusal: RefusedCall): true {
  const now = Date.parse(refusal.at);
  fs.appendFileSync(path.join(folder, nameFor(now)), `${JSON.stringify(refusal)}\n`);
  for (const { name } of entriesIn(folder))
    if (name < nameFor(now - RECORDS_KEPT)) quietly(() => fs.rmSync(path.join(folder, name)));
  return true;
}

/** Says whether there was a place to keep it. */
export function appendRefusal(worktree: Worktree, refusal: RefusedCall): boolean {
  const inClone = (): boolean => {
    fs.mkdirSync(folderOf(worktree), { recursive: true });
    return appendIn(folderOf(worktree), refusal);
  };
  const inSpare = (): boolean => {
    const folder = spareFolderOf(worktree);
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    return isOwn(folder) && appendIn(folder, refusal);
  };
  return quietly(inClone) ?? quietly(inSpare) ?? false;
}

/** A line that a full disk has cut short is skipped. */
export const refusalsSince = (worktree: Worktree, since: number): RefusedCall[] =>
  [folderOf(worktree), ...[spareFolderOf(worktree)].filter(isOwn)]
    .flatMap((folder) =>
      entriesIn(folder).flatMap(({ name }) => (name >= nameFor(since) ? path.join(folder, name) : [])),
    )
    .flatMap((file) => linesOf(textOfFile(file) ?? ''))
    .flatMap((line) => quietly(() => JSON.parse(line) as RefusedCall | null) ?? [])
    .filter(({ at }) => Date.parse(at) >= since);
