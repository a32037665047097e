import type { Commit } from '../../core/history.ts';
import { within } from '../../core/paths.ts';
import { choiceOf, clip, fold } from '../../core/text.ts';
import { sectionNamed, sectionsNamed, type Section } from '../../markdown/sections.ts';
import type { DryRun } from '../formats/format.ts';
import {
  deletesWhole,
  targetName,
  exactFor,
  exactForTarget,
  isAuthorised,
  type Proposal,
  type ExactChange,
  type Target,
} from '../proposal.ts';
import { applied, edited, isMade, Lines, place, type Edit } from './exact.ts';

/** The versions of a target that have no hash. Pins store these words. */
export const ABSENT = 'absent';
export const DIRECTORY = 'directory';

/** A section's version: its hash, or those of all the sections with its name. */
export const sectionVersion = (sections: readonly Section[], name: string): string =>
  sectionsNamed(sections, name)
    .map(({ hash }) => hash)
    .join('+') || ABSENT;

/** What changed a target: a commit, the change being checked, or an edit that is not committed. */
export type Cause = Commit | 'this change' | 'an uncommitted edit';

/** A target as it is now and, if somebody else has changed it since the proposal's baseline, as it was. */
export interface Observation {
  target: Target;
  now: string;
  drift?: { from: string; cause?: Cause; movedTo?: string };
  /** Set on a deletion that is done. A target that has never been there has none. */
  removed?: { cause?: Cause };
  /** The file's lines, read where the proposal has an exact change for it. */
  lines?: Lines;
  executable: boolean;
  /** The file's sections, read where the target is one. */
  sections?: Section[];
}

export type Fault =
  | { kind: 'deleted' | 'created' | 'modified' | 'no-requirement' | 'in-place' }
  | { kind: 'renamed'; to: string }
  | { kind: 'misfit'; why: string }
  /** A pending proposal has `done` of its `deletions` made. It stands for `others` stale targets too. */
  | { kind: 'landing'; done: number; deletions: number; others: number };

export type Stale = Fault & { proposal: Proposal; target: Target; line: number; cause?: Cause };

export interface Freshness {
  stale: Stale[];
  /** Sections that a target names, and that its file has never had or has twice. */
  unclear: { target: Target; sections: Section[] }[];
  /** How much of what it proposes is already so. */
  made?: 'some' | 'all';
  /** Whether history shows that a deletion of its own is done. */
  landing?: boolean;
}

/** "3 of the 4 paths that it deletes are gone". */
export const describeLanding = ({ target, done, deletions }: Stale & { kind: 'landing' }): string =>
  done === 1
    ? `${targetName(target)}, which it deletes, is gone`
    : `${done === deletions ? 'all' : `${done} of the`} ${deletions} paths that it deletes are gone`;

/** `prerequisites` are the open proposals that it depends on, in order. Its exact changes may build on theirs. */
export function freshnessOf(
  proposal: Proposal,
  observations: readonly Observation[],
  prerequisites: readonly Proposal[],
): Freshness {
  const stale: Stale[] = [];
  const unclear: Freshness['unclear'] = [];
  let made = 0;
  for (const observation of observations) {
    const { target, now, drift, sections } = observation;
    const change = exactForTarget(proposal, target);
    const finished = isFinished(proposal, observation, change);
    if (finished) made++;
    const fault = faultOf(proposal, observation, finished, change && misfitOf(change, observation, prerequisites));
    const isMisfit = fault?.kind === 'misfit';
    const told = isMisfit && stale.some((other) => other.kind === 'misfit' && other.target.path === target.path);
    const line = isMisfit && change ? change.line : target.line;
    if (fault && !told) stale.push({ ...fault, proposal, target, line, cause: drift?.cause });
    const promised = prerequisites.some(({ targets }) => targets.some(({ path }) => path === target.path));
    const unnamed = now === ABSENT && target.op === 'modify' && !drift && !promised;
    if (!fault && sections && (unnamed || now.includes('+'))) unclear.push({ target, sections });
  }
  const removed = observations.filter((one) => one.removed && one.drift?.movedTo === undefined);
  const [first] = removed;
  const done = new Set(removed.map(({ target }) => target));
  const landing: Stale[] | undefined =
    first && !isAuthorised(proposal)
      ? [
          {
            kind: 'landing',
            proposal,
            target: first.target,
            line: first.target.line,
            cause: first.removed?.cause,
            done: done.size,
            deletions: proposal.targets.filter(deletesWhole).length,
            others: stale.filter(({ target }) => !done.has(target)).length,
          },
        ]
      : undefined;
  return {
    stale: landing ?? stale,
    unclear,
    landing: first !== undefined,
    made: made === 0 ? undefined : made === proposal.targets.length ? 'all' : 'some',
  };
}

/**
 * The freshness of a proposal that has had a dry run. Beyond that run, it asks only whether a text that the proposal
 * would replace or remove has changed. `refusalsShown` says that the run's refusals get findings of their own.
 */
export function freshnessAfter(
  run: DryRun,
  proposal: Proposal,
  observations: readonly Observation[],
  refusalsShown: boolean,
): Freshness {
  const stale = observations.flatMap(({ target, now, drift }): Stale[] => {
    const step = run.steps.get(target);
    const found = { proposal, target, line: target.line, cause: drift?.cause };
    if (step === 'missing') return [{ ...found, kind: 'no-requirement' }];
    if (!drift || now === ABSENT || step === 'done') return [];
    if (step === 'refused')
      return refusalsShown ? [] : [{ ...found, kind: drift.from === ABSENT ? 'created' : 'modified' }];
    // What has only come since is what the proposal was waiting for.
    return drift.from === ABSENT ? [] : [{ ...found, kind: 'modified' }];
  });
  return { stale, unclear: [] };
}

function isFinished(proposal: Proposal, seen: Observation, change: ExactChange | undefined): boolean {
  const { target, now, lines, executable } = seen;
  if (change) return isMade(change, { exists: now !== ABSENT, executable, lines }, isAuthorised(proposal));
  return target.op === 'delete' && now === ABSENT;
}

/** The worst thing that has happened to a target: deleted, renamed, no longer fitting the exact change, modified. */
function faultOf(proposal: Proposal, seen: Observation, finished: boolean, misfit?: string): Fault | undefined {
  const { target, now, drift } = seen;
  const authorised = isAuthorised(proposal);
  if (drift?.movedTo !== undefined && !(authorised && target.op === 'delete'))
    return { kind: 'renamed', to: drift.movedTo };
  if (finished)
    return drift && !authorised
      ? { kind: target.op === 'delete' && now === ABSENT ? 'deleted' : 'in-place' }
      : undefined;
  if (drift && now === ABSENT) return { kind: 'deleted' };
  if (misfit !== undefined) return { kind: 'misfit', why: misfit };
  return drift && !authorised ? { kind: drift.from === ABSENT ? 'created' : 'modified' } : undefined;
}

function misfitOf(change: ExactChange, seen: Observation, prerequisites: readonly Proposal[]): string | undefined {
  const { lines, sections } = seen;
  const misfit = whyNotApplicable(change, lines, sections);
  if (misfit === undefined || !lines) return misfit;
  const earlier = prerequisites.flatMap((proposal) => exactFor(proposal, change.path) ?? []);
  const prepared = earlier.reduce((file, first) => applied(first, file) ?? file, lines);
  return prepared !== lines && place(change, prepared).misfit === undefined ? undefined : misfit;
}

/** Completes "The exact change …", or is undefined where the change applies. */
export function whyNotApplicable(
  change: ExactChange,
  lines: Lines | undefined,
  sections: readonly Section[] = [],
): string | undefined {
  if (!lines) return 'is for a file that is not plain text within the size limit';
  const placement = place(change, lines);
  if (placement.misfit !== undefined) return placement.misfit;
  if (!/^100(644|755)$/.test(change.mode ?? '100644'))
    return `has the mode ${change.mode ?? ''}, which is no plain file's`;
  const left =
    change.deletes && change.hunks.length > 0 ? edited(lines.lines, placement.edits).find(Boolean) : undefined;
  if (left !== undefined) return `deletes the file, but does not show its line "${clip(left, 80)}"`;
  const { within: names } = change;
  if (!names) return undefined;
  if (change.deletes) return 'deletes the file, though only sections of it are targets';
  const fits = ({ at, remove, add }: Edit, name: string): boolean => {
    const section = sectionNamed(sections, name);
    if (!section) return add.some((line) => fold(line) === fold(name));
    return at >= section.line - (remove > 0 ? 1 : 0) && at + remove <= section.end;
  };
  if (placement.edits.every((edit) => names.some((name) => fits(edit, name)))) return undefined;
  const unknown = names.find((name) => !sectionNamed(sections, name));
  return unknown === undefined
    ? `lands outside the section ${choiceOf(names.map((name) => `"${name}"`))}`
    : `is for the section "${unknown}", which the file lacks or has twice`;
}

/** Whether a commit is the initiative's own work: it changes the initiative's files, or names it in a trailer. */
export const isOwnCommit = ({ changes, initiatives }: Commit, { slug, path }: Proposal): boolean =>
  initiatives.includes(slug) || changes.some(({ before, after }) => within((after ?? before)?.path ?? '', path));
