import { CannotRun } from '../core/errors.ts';
import { lastSegment, parentsOf, repoPath } from '../core/paths.ts';
import { clip } from '../core/text.ts';

/** Something to claim. */
export interface Resource {
  /** As shown. */
  name: string;
  /** Its identity: `src`, `SRC/` and `src/**` have one key. A path's starts with a slash. */
  key: string;
  /** A `path` does not exist yet, and may become a file or a directory. */
  kind: 'task' | 'file' | 'directory' | 'path' | 'glob';
}

/** What a working tree has at a path. */
export type Probe = (path: string) => 'file' | 'directory' | undefined;

/** Keeps every key within what PostgreSQL can index. */
const MOST_BYTES = 1000;

export const isTask = (typed: string): boolean => /^task:/i.test(typed.trim());

/** Letter case is ignored, since the holder or the rival may be on macOS or Windows. */
const keyOf = (path: string): string => (path === '' ? '' : `/${path.normalize('NFC').toLowerCase()}`);

/** Reads a task, or a path or glob that is given from the repository's root. */
export function parseResource(typed: string, probe: Probe): Resource {
  const invalid = (reason: string, fix: string): CannotRun => new CannotRun(`"${clip(typed, 100)}" ${reason}.`, fix);
  if (new TextEncoder().encode(typed).length > MOST_BYTES) {
    throw invalid(`is longer than ${MOST_BYTES} bytes`, 'Use a shorter name, or a directory above it.');
  }
  if (isTask(typed)) {
    const id = typed.trim().slice('task:'.length).trim().normalize('NFC');
    if (!/^\P{C}+$/u.test(id)) throw invalid('names no task', 'Put a printable id after the colon, as in task:42.');
    return { name: `task:${id}`, key: `task:${id.toLowerCase()}`, kind: 'task' };
  }
  const path = repoPath(typed);
  if (path === undefined || typed.trim() === '') {
    throw invalid('is not a path inside the repository', 'Name a file, a directory, a glob or task:<id>.');
  }
  if (/\{[^{}]*,[^{}]*\}/.test(path) && !probe(path)) {
    throw invalid('has braces, and only * and ** make a glob', 'List each alternative by itself.');
  }
  const file = path.replace(/#.*/s, '');
  if (file !== path && probe(file) === 'file' && !probe(path)) {
    throw invalid('names a section, and a claim is for whole files', `Claim ${file}.`);
  }
  const whole = /[\\/]\s*$/.test(typed) || path === '' ? `${path}/**`.replace(/^\//, '') : path;
  const directory = whole.replace(/((^|\/)\*\*)+(\/\*)?$/, '');
  if (directory.includes('*')) return { name: whole, key: keyOf(whole), kind: 'glob' };
  if (directory !== whole) return { name: whole, key: keyOf(directory), kind: 'directory' };
  return literal(path, probe);
}

/** The task of an initiative. A folder's name may hold characters that a task's may not. */
export const taskOf = (slug: string): Resource =>
  parseResource(`task:${slug.replace(/\p{C}|^\s+$/gu, '?')}`, () => undefined);

/** A path in which no character is special. A new one with an extension is taken for a file. */
export function literal(path: string, probe: Probe): Resource {
  const kind = probe(path) ?? (/.\.[^.]+$/.test(lastSegment(path)) ? 'file' : 'path');
  return { name: path || '**', key: keyOf(path), kind };
}

/** The part of a key that holds no wildcard. Two resources can overlap only if one's anchor starts the other's. */
export const anchorOf = ({ key, kind }: Resource): string =>
  kind === 'glob' ? key.slice(0, key.lastIndexOf('/', key.indexOf('*')) + 1) : `${key}/`;

/** The anchors that start this one, without itself. */
export function anchorsAbove(anchor: string): string[] {
  const above = parentsOf(anchor.slice(0, -1)).map((parent) => `${parent}/`);
  return anchor.startsWith('/') && anchor !== '/' ? [...above, '/'] : above;
}
