import type { Snapshot } from '../core/snapshot.ts';
import { listOf } from '../core/text.ts';
import type { Dependency } from '../proposals/catalog.ts';
import { isExecutableMode, isMade, Lines, place, type FileState } from '../proposals/conflicts/exact.ts';
import {
  deletesWhole,
  exactForTarget,
  isAuthorised,
  isProposal,
  targetName,
  type Proposal,
  type ExactChange,
  type Target,
  type DiffLine,
} from '../proposals/proposal.ts';
import { reaches } from '../proposals/targets.ts';

/** Why a proposal may not land with no second review. */
export interface Obstacle {
  /** Completes "This change …, though …". */
  why: string;
  /** The files that a reviewer must see to judge that. */
  files: string[];
  /** Whether it accounts for an edit of a shared file, so that the approval is asked for there. */
  credited: boolean;
}

/** What the base's history shows of a proposal since it was approved. */
export interface Past {
  /** The commit that marked it integrated, if one did. */
  integratedBy?: string;
  /** The commits that made its exact changes and deletions, by the file. */
  madeBy: ReadonlyMap<string, string>;
  /** A shallow clone ends before its approval. */
  cutOff?: boolean;
}

/** What is known about a proposal that a change lands, or that such a one depends on. */
export interface Landing {
  proposal: Proposal;
  /** The files in which this change makes its exact changes and deletions. */
  madeNow: ReadonlySet<string>;
  past: Past;
}

/** The files once the change has landed. */
export interface Result {
  snapshot: Snapshot;
  stateOf(path: string): FileState;
}

/** Whether a change is made between two versions of its file, whatever other lines arrive beside its own. */
export function isMadeBetween(change: ExactChange, before: FileState, after: FileState): boolean {
  const hasOwnLines = change.hunks.flat().every(([mark, text]) => mark !== '+' || after.lines?.count(text));
  const placed = before.lines && place(change, before.lines);
  if (!hasOwnLines || !placed || placed.misfit !== undefined || isMade(change, before, true)) return false;
  const hunks = change.hunks.map((hunk, index) =>
    hasNoPlace(hunk) ? [...linesAbove(placed.spans[index]?.[0] ?? 0, before, after), ...hunk] : hunk,
  );
  const own = new Set(change.hunks.flat().map(([, text]) => text.trimEnd()));
  const known = after.lines?.lines.filter((line) => own.has(line.trimEnd()) || before.lines?.count(line));
  return [after.lines, known && new Lines(known)].some((lines) =>
    isMade({ ...change, hunks }, { ...after, lines }, true),
  );
}

/** A replacement with no context, whose new lines could stand anywhere once the old ones are gone. */
const hasNoPlace = (hunk: readonly DiffLine[]): boolean =>
  ['-', '+'].every((kind) => hunk.some(([mark]) => mark === kind)) && hunk.every(([mark]) => mark !== ' ');

/** As context, the lines above an index that are in both versions, up to the nearest one that is not blank. */
function linesAbove(index: number, before: FileState, after: FileState): DiffLine[] {
  const kept = before.lines?.lines.slice(0, index).filter((line) => after.lines?.count(line)) ?? [];
  return kept.slice(Math.max(0, kept.findLastIndex(Boolean))).map((line) => [' ', line]);
}

const hasMode = ({ mode }: ExactChange, { executable }: FileState): boolean =>
  mode === undefined || isExecutableMode(mode) === executable;

/** Later edits may have moved the context of a change that was made, so only its added lines are looked for. */
const remains = (change: ExactChange, file: FileState): boolean =>
  change.deletes ?? change.hunks.flat().every(([mark, text]) => mark !== '+' || file.lines?.count(text));

const isLeft = (target: Target, snapshot: Snapshot): boolean =>
  target.wide === 'glob'
    ? snapshot.list('').some(({ path }) => reaches(target, path))
    : snapshot.entry(target.path) !== undefined || snapshot.isDirectory(target.path);

/** The exact changes, modes and deletions of a proposal that are not made, in words. */
export function unmadeParts({ proposal, madeNow, past }: Landing, result: Result): string[] {
  const changes = proposal.exact.flatMap((change) => {
    const { path, mode = '' } = change;
    const file = result.stateOf(path);
    const made =
      madeNow.has(path) ||
      (!change.hunks.some(hasNoPlace) && isMade({ ...change, mode: undefined }, file, true)) ||
      (past.madeBy.has(path) && !change.deletes && remains(change, file));
    if (!made) return change.deletes ? `deletion of ${path}` : `exact change to ${path}`;
    return hasMode(change, file) ? [] : `mode ${mode} for ${path}`;
  });
  const left = proposal.targets.filter((target) => deletesWhole(target) && isLeft(target, result.snapshot));
  return [...changes, ...left.map((target) => `deletion of ${targetName(target)}`)];
}

/** A dependency has landed if it is or was integrated, or if all of it is spelt out exactly and is made. */
export function hasLanded(landing: Landing, result: Result): boolean {
  const { proposal, past } = landing;
  if (proposal.status === 'integrated') return proposal.errors.length === 0;
  if (!isAuthorised(proposal)) return past.integratedBy !== undefined;
  const { targets } = proposal;
  const isExact = targets.length > 0 && targets.every((one) => deletesWhole(one) || exactForTarget(proposal, one));
  return isExact && unmadeParts(landing, result).length === 0;
}

/** Why a proposal does not land whole, once and in order. `awaited` are its dependencies that have not landed. */
export function whyNotFree(landing: Landing, awaited: readonly Dependency[], result: Result): string | undefined {
  const { proposal, madeNow, past } = landing;
  const unmade = unmadeParts(landing, result);
  if (unmade.length > 0) return `its ${listOf(unmade)} ${unmade.length > 1 ? 'are' : 'is'} not made`;
  if (awaited.length > 0) return `${proposal.slug} depends on ${listOf(awaited.map(describeAwaited))}`;
  if (madeNow.size === 0) return undefined;
  const earlier = past.integratedBy ?? [...madeNow].map((path) => past.madeBy.get(path)).find(Boolean);
  if (earlier) return `${proposal.slug} has landed before, in ${earlier.slice(0, 7)}`;
  return past.cutOff ? `this clone is too shallow to show that ${proposal.slug} has not landed before` : undefined;
}

const describeAwaited = ({ name, on }: Dependency): string =>
  `${name} (${!on ? 'not found' : isProposal(on) && on.status === 'declined' ? 'declined' : 'not landed'})`;
