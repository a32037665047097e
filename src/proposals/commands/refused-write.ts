import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../../core/hash.ts';
import { listOf } from '../../core/text.ts';
import { changeTimeOf, entriesIn, quietly, readJson, saveJson } from '../../git/disk.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import type { Repository } from '../../git/repository.ts';
import type { Writes } from '../../git/writes.ts';

/** After this, a forgotten write is no longer swept into somebody's proposal. */
const KEPT_MS = 24 * 60 * 60 * 1000;

/** A write that the guard refused, kept under the slug that the refusal printed. */
interface Kept {
  slug: string;
  /** `before` is the digest of the file at the time. A null text deletes it. */
  files: { path: string; before: string | null; text: string | null }[];
}

export interface RefusedWrite {
  writes: Writes;
  /** Why `writes` is empty. Completes "It is left out, because …". */
  leftOut?: string;
  forget(): void;
}

const folderOf = ({ gitDirectory }: Repository): string => path.join(stateDirectoryIn(gitDirectory), 'refused');
const fileFor = (repository: Repository, slug: string): string =>
  path.join(folderOf(repository), `${digest(slug)}.json`);
const lastFile = (repository: Repository): string => path.join(folderOf(repository), 'last.json');

const versionOf = ({ root }: Repository, file: string): string | null =>
  quietly(() => digest(fs.readFileSync(path.join(root, file)))) ?? null;

const isOld = (file: string): boolean => changeTimeOf(file) < Date.now() - KEPT_MS;

/** Keeps a write for `propose`, and says whether it could. One with no files still takes the place of the last. */
export function keepRefusedWrite(repository: Repository, slug: string, writes: Writes): boolean {
  const folder = folderOf(repository);
  for (const file of entriesIn(folder).map(({ name }) => path.join(folder, name)))
    if (isOld(file)) quietly(() => fs.rmSync(file));
  const files = [...writes].map(([file, text]) => ({ path: file, before: versionOf(repository, file), text }));
  const kept: Kept = { slug, files };
  saveJson(fileFor(repository, slug), kept);
  saveJson(lastFile(repository), slug);
  return JSON.stringify(readJson(fileFor(repository, slug))) === JSON.stringify(kept);
}

/** The write whose refusal printed this slug, since several may be refused at once. Otherwise the last one. */
export function findRefusedWrite(repository: Repository, slug: string): RefusedWrite | undefined {
  const last = readJson(lastFile(repository));
  const file = [slug, ...(typeof last === 'string' ? [last] : [])]
    .map((name) => fileFor(repository, name))
    .find((one) => !isOld(one));
  const { files } = (file === undefined ? undefined : (readJson(file) as Partial<Kept> | undefined)) ?? {};
  if (file === undefined || !Array.isArray(files)) return undefined;
  const outdated = files.filter((one) => one.before !== versionOf(repository, one.path)).map((one) => one.path);
  return {
    writes: new Map(outdated.length > 0 ? [] : files.map((one) => [one.path, one.text])),
    leftOut: outdated.length > 0 ? `${listOf(outdated)} changed after it` : undefined,
    forget: () => quietly(() => fs.rmSync(file)),
  };
}
