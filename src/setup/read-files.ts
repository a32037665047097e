import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../core/errors.ts';
import { Unreadable } from '../core/problem.ts';
import { readText } from '../git/contents.ts';
import { packageRoot } from '../git/package-root.ts';
import { readForEditing, statOf } from '../git/writes.ts';
import type { SetupStep, Layer } from './layer.ts';

/** The text of a file that comes with this package. */
export const packaged = (file: string): string => fs.readFileSync(path.join(packageRoot(), file), 'utf8');

/** A location as a step names it, whether or not it lies in the worktree. */
export const relativeTo = (root: string, location: string): string =>
  path.relative(root, location).replaceAll(path.sep, '/');

/** Undefined for what is missing, or is not text. */
export const textAt = (root: string, file: string): string | undefined =>
  statOf(root, file) && readText(path.join(root, file)).value;

/** Writes a file that is not there. */
export const creating = (root: string, file: string, text: () => string): SetupStep[] =>
  statOf(root, file) ? [] : [{ kind: 'write', path: file, text: text(), existed: false }];

/** Keeps a copy of something in the package. It is replaced only on request, as teammates' versions may differ. */
export function copying(root: string, file: string, text: string, update: boolean): SetupStep[] {
  if (!update || !statOf(root, file)) return creating(root, file, () => text);
  return fs.readFileSync(path.join(root, file), 'utf8') === text
    ? []
    : [{ kind: 'write', path: file, text, existed: true }];
}

/** Edits one of the user's files. One that cannot be read stays as it is, and becomes a fault. */
export function editing(root: string, file: string, edit: (text?: string) => string): Pick<Layer, 'steps' | 'faults'> {
  try {
    const before = readForEditing(root, file);
    const text = edit(before);
    return {
      steps: text === before ? [] : [{ kind: 'write', path: file, text, existed: before !== undefined }],
      faults: [],
    };
  } catch (error) {
    if (error instanceof Refusal) return { steps: [], faults: [{ message: error.message, fix: error.fix }] };
    if (!(error instanceof Unreadable)) throw error;
    const { line, message, fix } = error.problem;
    return {
      steps: [],
      faults: [{ message: `${file}:${line}: ${message}`, fix: `${fix} Then run: governance init` }],
    };
  }
}
