import { ensure, once } from '../../core/collections.ts';
import { clip } from '../../core/text.ts';
import type { DiffLine, ExactChange } from '../proposal.ts';
import { RunIndex } from './run-index.ts';

/** Up to this many places of a run's rarest line are simply tried. */
const FEW_PLACES = 32;

/** Takes out `remove` lines at an index, and puts `add` there. */
export interface Edit {
  at: number;
  remove: number;
  add: string[];
}

export interface Placed {
  edits: Edit[];
  /** The lines that each hunk matched, as [first index, end index). */
  spans: [number, number][];
  misfit?: undefined;
}

export interface Misfit {
  /** Completes "The exact change …". */
  misfit: string;
}

const sideOf = (hunk: readonly DiffLine[], without: '+' | '-'): string[] =>
  hunk.filter(([mark]) => mark !== without).map(([, text]) => text.trimEnd());
export const oldSide = (hunk: readonly DiffLine[]): string[] => sideOf(hunk, '+');
const newSide = (hunk: readonly DiffLine[]): string[] => sideOf(hunk, '-');

/** The lines of a file, indexed for finding runs in it. Spaces at the end of a line do not count. */
export class Lines {
  readonly lines: readonly string[];
  readonly #positions = new Map<string, number[]>();
  readonly #runs = once(() => new RunIndex(this.#idsOf(this.lines)));

  constructor(lines: readonly string[]) {
    this.lines = lines;
    lines.forEach((line, index) => ensure(this.#positions, line.trimEnd(), () => []).push(index));
  }

  count(line: string): number {
    return this.#positions.get(line.trimEnd())?.length ?? 0;
  }

  #idsOf(lines: readonly string[]): number[] {
    return lines.map((line) => this.#positions.get(line.trimEnd())?.[0] ?? -1);
  }

  /** The rarest line of a run, and where the run would start at each place that has that line. */
  anchor(run: readonly string[]): { line: string; starts: number[] } {
    const offset = run.reduce(
      (best, line, index) => (this.count(line) < this.count(run[best] ?? '') ? index : best),
      0,
    );
    const line = run[offset] ?? '';
    return { line, starts: (this.#positions.get(line) ?? []).map((position) => position - offset) };
  }

  /** Where a run starts. It stops at the second place, which is enough to know that it is ambiguous. */
  find(run: readonly string[]): number[] {
    const found: number[] = [];
    const isCommon = run.length > 0 && run.every((line) => this.count(line) > FEW_PLACES);
    for (const start of isCommon ? this.#runs().candidates(this.#idsOf(run)) : this.anchor(run).starts) {
      if (run.every((line, offset) => this.lines[start + offset]?.trimEnd() === line) && found.push(start) === 2) break;
    }
    return found;
  }
}

/** Finds the one place of each hunk, by its context and removed lines. */
export function place({ hunks }: Pick<ExactChange, 'hunks'>, file: Lines): Placed | Misfit {
  const edits: Edit[] = [];
  const spans: Placed['spans'] = [];
  for (const hunk of hunks) {
    const run = oldSide(hunk);
    if (run.length === 0 && file.lines.length > 0) return { misfit: 'has no context line to place it by' };
    const [start, second] = run.length === 0 ? [0] : file.find(run);
    if (start === undefined) {
      const absent = run.find((line) => file.count(line) === 0);
      const why =
        absent === undefined
          ? 'its context and removed lines do not stand together'
          : `there is no line "${clip(absent, 80)}"`;
      return { misfit: `matches nowhere: ${why}` };
    }
    if (second !== undefined) return { misfit: `matches more than one place, at lines ${start + 1} and ${second + 1}` };
    spans.push([start, start + run.length]);
    let at = start;
    let edit: Edit | undefined;
    for (const [mark, text] of hunk) {
      if (mark === ' ') edit = undefined;
      else if (!edit) edits.push((edit = { at, remove: 0, add: [] }));
      if (mark === '+') edit?.add.push(text);
      else at++;
      if (mark === '-' && edit) edit.remove++;
    }
  }
  edits.sort((a, b) => a.at - b.at);
  const clash = edits.find((edit, index) => edit.at + edit.remove > (edits[index + 1]?.at ?? Infinity));
  return clash ? { misfit: `has two hunks that both change line ${clash.at + 1}` } : { edits, spans };
}

export function edited(lines: readonly string[], edits: readonly Edit[]): string[] {
  let from = 0;
  const pieces = edits.flatMap(({ at, remove, add }) => {
    const kept = lines.slice(from, at);
    from = at + remove;
    return [kept, add];
  });
  return [...pieces, lines.slice(from)].flat();
}

/** The file after a change, or undefined if the change does not fit it. */
export function applied(change: ExactChange, file: Lines): Lines | undefined {
  const placement = place(change, file);
  return placement.misfit === undefined ? new Lines(edited(file.lines, placement.edits)) : undefined;
}

/** The stretches of a file where any of the changes could match, before or after another. They behave as in all of it. */
export function excerptFor(changes: readonly ExactChange[], file: Lines): Lines {
  const runs = changes.flatMap(({ hunks }) => hunks.map(oldSide));
  const reach = runs.reduce((sum, run) => sum + run.length, 0);
  const stretches: string[][] = [];
  let end = 0;
  for (const start of runs.flatMap((run) => file.anchor(run).starts).sort((a, b) => a - b)) {
    // No text holds a NUL, so no hunk matches across a gap.
    if (start - reach > end) stretches.push(['\0']);
    stretches.push(file.lines.slice(Math.max(end, start - reach), (end = start + 2 * reach)));
  }
  return new Lines(stretches.flat());
}

/**
 * Whether the file already reads as the change would leave it. A removal without context leaves nothing to
 * recognise, so `whenTraceless` answers for one whose lines are gone.
 */
export function isInPlace({ hunks }: Pick<ExactChange, 'hunks'>, file: Lines, whenTraceless: boolean): boolean {
  return hunks.every((hunk) => {
    const [before, after] = [oldSide(hunk), newSide(hunk)];
    const gone = before.length === 0 || file.find(before).length === 0;
    if (after.length === 0) return gone && whenTraceless;
    // It changes only spaces at line ends, which matching cannot see.
    if (before.join('\n') === after.join('\n')) return whenTraceless;
    return file.find(after).length > 0 && (gone || new Lines(after).find(before).length > 0);
  });
}

/** A file as far as an exact change concerns it. */
export interface FileState {
  exists: boolean;
  executable: boolean;
  /** None for a file that is absent, and undefined for one that is not text. */
  lines: Lines | undefined;
}

export const isExecutableMode = (mode: string): boolean => mode === '100755';

/** Whether a file is as the change would leave it, in its text, its mode and its being there. */
export function isMade(change: ExactChange, { exists, executable, lines }: FileState, whenTraceless: boolean): boolean {
  if (change.deletes) return !exists;
  const hasMode = change.mode === undefined || isExecutableMode(change.mode) === executable;
  return exists && hasMode && lines !== undefined && isInPlace(change, lines, whenTraceless);
}
