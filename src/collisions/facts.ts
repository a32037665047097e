import type { FileChange } from '../core/snapshot.ts';
import type { Footprint } from './footprint.ts';
import type { NewNumber } from './numbers.ts';
import { pathOf } from './plan.ts';
import type { Both, Change, CollidingFile, TakenNumber } from './report.ts';

/** A worktree's files that differ from its newest commit. */
export interface Uncommitted {
  files: FileChange[];
  /** Never the same for two states of the files. */
  stamp: string;
  /** When the oldest of them was saved, in seconds since 1970. */
  started: number;
  /** Text that is not saved yet, by path. Null stands for a deletion. */
  unsaved?: ReadonlyMap<string, string | null>;
}

export interface ListedChange extends Change {
  uncommitted?: Uncommitted;
  /** It was found in the clone and not asked for, so it may be what is left of work that has landed. */
  found?: boolean;
}

/** Why git cannot merge two changes. */
export interface PairConflict {
  /** For each of the two, whether git cannot merge the other once it has landed. */
  blocks: Both<boolean>;
  files: CollidingFile[];
}

/** What is known of a change before it is merged with anything. */
export interface Outline {
  /** Whether it shares a commit with the base. */
  related: boolean;
  /** Its own commits, newest first, by the start of their ids. */
  commits: string[];
  started: number;
  paths: string[];
  /** Those that it adds or removes. */
  folders: string[];
  footprint: Footprint;
}

/** How a change stands with the base. */
export interface BaseMerge {
  /** Undefined if it merges cleanly. */
  conflicts?: string[];
  /** The base has all of it already. */
  landed: boolean;
  /** It merges cleanly, and the base has some of its files already. */
  partlyLanded: boolean;
  /** The files of a worktree's commits, if those have landed and only uncommitted work is left. */
  landedPaths: string[];
  numbers: NewNumber[];
  numbersTakenOnBase: TakenNumber[];
  footprint: Footprint;
}

export interface Examined {
  change: ListedChange;
  outline: Outline;
  baseMerge: BaseMerge;
}

export interface ComparedPair {
  between: Both<Examined>;
  conflict?: PairConflict;
}

export const uncommittedPaths = ({ uncommitted }: ListedChange): string[] => [
  ...(uncommitted?.files.map(pathOf) ?? []),
  ...(uncommitted?.unsaved?.keys() ?? []),
];

export const contains = (outer: Examined, inner: Examined): boolean =>
  outer.outline.commits.includes(inner.outline.commits[0] ?? '');
