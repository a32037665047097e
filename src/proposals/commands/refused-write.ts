import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../../core/hash.ts';
import { changeTimeOf, entriesIn, quietly, readJson, saveJson, textOfFile } from '../../git/disk.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import type { Repository } from '../../git/repository.ts';
import type { Writes } from '../../git/writes.ts';

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;

/** A write that the guard refused. */
export interface RefusedWrite {
  /** The free slug that its refusal printed. */
  name: string;
  at: number;
  branch?: string;
  commit?: string;
  /** Each file's text at the time, and what the write would have left. Null is no file. */
  files: { path: string; before: string | null; after: string | null }[];
}

const folderOf = ({ gitDirectory }: Repository): string => path.join(stateDirectoryIn(gitDirectory), 'refused');
const fileFor = (repository: Repository, name: string): string =>
  path.join(folderOf(repository), `${digest(name)}.json`);
const filesIn = (folder: string): string[] => entriesIn(folder).map(({ name }) => path.join(folder, name));

export const textNow = ({ root }: Repository, file: string): string | null => textOfFile(path.join(root, file)) ?? null;

/** Keeps a write for `propose`, and says whether it could. One with no files still counts as the last. */
export function keepRefusedWrite(
  repository: Repository,
  origin: Pick<RefusedWrite, 'name' | 'branch' | 'commit'>,
  writes: Writes,
): boolean {
  const at = Date.now();
  for (const file of filesIn(folderOf(repository)))
    if (changeTimeOf(file) < at - KEPT_MS) quietly(() => fs.rmSync(file));
  const files = [...writes].map(([file, after]) => ({ path: file, before: textNow(repository, file), after }));
  const write: RefusedWrite = { ...origin, at, files };
  const file = fileFor(repository, write.name);
  saveJson(file, write);
  return textOfFile(file) === JSON.stringify(write);
}

/** The writes that this worktree has on record, oldest first. */
export const refusedWrites = (repository: Repository): RefusedWrite[] =>
  filesIn(folderOf(repository))
    .map((file) => readJson(file) as Partial<RefusedWrite> | undefined)
    .filter((write): write is RefusedWrite => Array.isArray(write?.files) && typeof write.at === 'number')
    .sort((a, b) => a.at - b.at);

/** Its record stays, with no files, so that the write before it does not become the last. */
export function forgetRefusedWrite(repository: Repository, write: RefusedWrite): void {
  saveJson(fileFor(repository, write.name), { ...write, files: [] });
}
