import fs from 'node:fs';
import path from 'node:path';
import { CannotRun, Refusal, messageOf } from '../core/errors.ts';
import { parentsOf } from '../core/paths.ts';
import { readText } from './contents.ts';
import { quietly } from './marks.ts';

/** New text by path from the repository's root. Null deletes the file. */
export type Writes = ReadonlyMap<string, string | null>;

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

/** As git does it: whoever may read an executable file may run it. */
const withExecutable = (mode: number, executable: boolean | undefined): number =>
  executable === undefined ? mode : executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;

/**
 * Makes all of the writes or, if one fails, none. Each file is replaced whole and keeps its permissions, unless
 * `executable` names it. A file that only `executable` names keeps its content.
 */
export function writeAll(root: string, writes: Writes, executable: ReadonlyMap<string, boolean> = new Map()): void {
  const files = new Set([...writes.keys(), ...executable.keys()]);
  for (const file of files) refuseLinks(root, file);
  const undo: (() => void)[] = [];
  const backups: string[] = [];
  try {
    for (const file of files) {
      const text = writes.get(file);
      const target = path.join(root, file);
      const aside = (role: string): string =>
        path.join(path.dirname(target), `.governance-${process.pid}-${undo.length}.${role}`);
      const stats = statOf(root, file);
      if (stats) {
        const backup = aside('old');
        fs.copyFileSync(target, backup);
        backups.push(backup);
        undo.push(() => fs.renameSync(backup, target));
      }
      if (text === null) {
        fs.rmSync(target, { force: true });
        continue;
      }
      const created = fs.mkdirSync(path.dirname(target), { recursive: true });
      const draft = aside('new');
      undo.push(() =>
        [draft, ...(stats ? [] : [created ?? target])].forEach((made) =>
          fs.rmSync(made, { recursive: true, force: true }),
        ),
      );
      fs.writeFileSync(draft, text ?? fs.readFileSync(target));
      fs.chmodSync(draft, withExecutable((stats ?? fs.statSync(draft)).mode, executable.get(file)));
      fs.renameSync(draft, target);
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw new CannotRun(
      `Nothing was written, because one file could not be: ${messageOf(error)}`,
      'Check that you may write there and that the disk has room.',
    );
  }
  for (const backup of backups) fs.rmSync(backup);
  for (const [file, text] of writes) if (text === null) pruneEmpty(root, file);
}

function pruneEmpty(root: string, file: string): void {
  for (const directory of parentsOf(file).map((parent) => path.join(root, parent))) {
    if (fs.existsSync(directory) && fs.readdirSync(directory).length === 0) fs.rmdirSync(directory);
  }
}
