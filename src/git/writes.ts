import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../core/errors.ts';
import { parentsOf } from '../core/paths.ts';
import { readText } from './contents.ts';
import { quietly } from './disk.ts';

/** New text by path from the repository's root. Null deletes the file. */
export type Writes = ReadonlyMap<string, string | null>;

/** At the top of a worktree while a command writes there, and after one was killed. */
export const WRITE_FOLDER = '.governance-write';

export const statOf = (root: string, file: string): fs.Stats | undefined =>
  quietly(() => fs.lstatSync(path.join(root, file)));

/** Refuses a path that is a symbolic link or lies behind one, since it could lead anywhere. */
export function refuseLinks(root: string, file: string): void {
  const link = [file, ...parentsOf(file)].find((part) => statOf(root, part)?.isSymbolicLink());
  if (link === undefined) return;
  throw new Refusal(
    `${file} is ${link === file ? 'a symbolic link' : `behind the symbolic link ${link}`}, which is never followed.`,
    'Name the file by its real path in the repository.',
  );
}

/** A file's text exactly as it is on disk, to be edited. Undefined if there is no such file. */
export function readForEditing(root: string, file: string): string | undefined {
  refuseLinks(root, file);
  if (!statOf(root, file)) return undefined;
  const { value, problem } = readText(path.join(root, file));
  if (problem) throw new Refusal(`${file}: ${problem.message}`, problem.fix);
  return value;
}
