import fs from 'node:fs';
import path from 'node:path';
import { CannotRun } from '../core/errors.ts';
import { quietly } from './disk.ts';

const MOST_LINKS = 40;

/** Where a write to an absolute path lands, through symbolic links and `..`, whether or not the file exists yet. */
export function realLocation(file: string, links = 0): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    const parent = path.dirname(file);
    if (parent === file) return file;
    const location = path.join(realLocation(parent, links), path.basename(file));
    const link = links < MOST_LINKS ? quietly(() => fs.readlinkSync(location)) : undefined;
    return link === undefined ? location : realLocation(absolute(path.dirname(location), link), links + 1);
  }
}

/** Unlike `path.resolve`, this leaves `..` for the file system, which follows links first. */
export const absolute = (directory: string, file: string): string =>
  path.isAbsolute(file) ? file : `${directory}${path.sep}${file}`;

export const withSlashes = (location: string): string => location.replaceAll(path.sep, '/');

/** A location in git's form, or undefined if it lies outside `root`. */
export function fromRoot(root: string, location: string): string | undefined {
  const relative = withSlashes(path.relative(root, location));
  return /^\.\.(\/|$)/.test(relative) || path.isAbsolute(relative) ? undefined : relative;
}

/** A path as somebody typed it, in git's form. It is absolute or starts at `from`, and need not exist. */
export function pathInRepository(root: string, typed: string, from = root): string {
  const file = fromRoot(root, realLocation(absolute(from, typed.replaceAll('\\', '/'))));
  if (file !== undefined) return file.normalize('NFC');
  throw new CannotRun(`${typed} is outside the repository.`, `Give a path under ${root}.`);
}

/** On Windows a program has one of these endings, and npm installs its commands as `.cmd`. */
const PROGRAM_ENDINGS = ['', '.exe', '.cmd'];

export const isOnPath = (program: string): boolean =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .some((folder) => PROGRAM_ENDINGS.some((ending) => fs.existsSync(path.join(folder, program + ending))));
