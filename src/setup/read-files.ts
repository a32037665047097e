import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../core/errors.ts';
import { Unreadable } from '../core/problem.ts';
import { linesOf, normalize } from '../core/text.ts';
import { readText } from '../git/contents.ts';
import { textOfFile } from '../git/disk.ts';
import { withSlashes } from '../git/location.ts';
import { packageRoot } from '../git/package-root.ts';
import { readForEditing, statOf } from '../git/writes.ts';
import { lineEndOf } from '../markdown/edit.ts';
import type { SetupStep, Layer } from './layer.ts';

/** The text of a file that comes with this package. */
export const packaged = (file: string): string => fs.readFileSync(path.join(packageRoot(), file), 'utf8');

/** A location as a step names it, whether or not it lies in the worktree. */
export const relativeTo = (root: string, location: string): string => withSlashes(path.relative(root, location));

/** Undefined for what is missing, or is not text. */
export const textAt = (root: string, file: string): string | undefined =>
  statOf(root, file) && readText(path.join(root, file)).value;

/** Writes a file that is not there. */
export const creating = (root: string, file: string, text: () => string): SetupStep[] =>
  statOf(root, file) ? [] : [{ kind: 'write', path: file, text: text(), existed: false }];

/** What is left of a file whichever way git and a formatter have laid it out. A shell script has to be exact. */
const contentOf = (file: string, text: string): string =>
  /\.(yml|c?js|txt)$/.test(file) ? text.replace(/^# yamllint.*|[\s"']/g, '') : text;

/** Keeps a copy of something in the package. It is replaced only on request, as teammates' versions may differ. */
export function copying(root: string, file: string, text: string, update: boolean): SetupStep[] {
  if (!update || !statOf(root, file)) return creating(root, file, () => text);
  return contentOf(file, textOfFile(path.join(root, file)) ?? '') === contentOf(file, text)
    ? []
    : [{ kind: 'write', path: file, text, existed: true }];
}

export const removing = (root: string, file: string): SetupStep[] =>
  statOf(root, file) ? [{ kind: 'remove', path: file }] : [];

/** Adds the lines that a list of patterns lacks, such as an ignore file. */
export const withLinesIn = (root: string, file: string, lines: readonly string[]): Pick<Layer, 'steps' | 'faults'> =>
  editing(root, file, (text = '') => {
    const [present, eol] = [linesOf(normalize(text)), lineEndOf(text)];
    const added = lines.filter((line) => !present.includes(line)).map((line) => line + eol);
    return text + (added.length === 0 || /(^|\n)$/.test(text) ? '' : eol) + added.join('');
  });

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
