import { digestLines } from '../core/hash.ts';
import type { Section } from '../markdown/sections.ts';
import { applied, edited, isInPlace, Lines, place, type Edit } from '../proposals/conflicts/exact.ts';
import { whyNotApplicable } from '../proposals/conflicts/freshness.ts';
import type { Proposal, ExactChange } from '../proposals/proposal.ts';

/** How many other orders of exact changes are tried for one file, and how many lines all of those texts may hold. */
const SEARCH_STEPS = 200;
const SEARCH_LINES = 200_000;

export interface Candidate {
  proposal: Proposal;
  change: ExactChange;
}

export interface Outcomes {
  /** The changes that make just the new text, if some do. */
  match?: Candidate[];
  /** Otherwise, texts that the changes can make of the old one, which comes first. */
  texts: (readonly string[])[];
}

/** Looks for exact changes to one file that, in some order, turn its old lines into its new ones. */
export function outcomesOf(
  before: readonly string[],
  after: readonly string[],
  exact: readonly Candidate[],
  sectionsOf: (lines: readonly string[]) => Section[],
): Outcomes {
  const [start, end, goal] = [new Lines(before), new Lines(after), digestLines(after)];
  const sections = new WeakMap<Lines, Section[]>();
  const fits = (change: ExactChange, file: Lines): boolean => {
    if (change.within && !sections.has(file)) sections.set(file, sectionsOf(file.lines));
    return whyNotApplicable(change, file, sections.get(file)) === undefined;
  };
  const shows = ({ change }: Candidate): boolean =>
    change.hunks
      .flat()
      .some(([mark, text]) =>
        mark === '+' ? end.count(text) > start.count(text) : mark === '-' && end.count(text) < start.count(text),
      );
  // A change with no hunks makes an empty file.
  const unused = exact.filter(({ change }) =>
    change.hunks.length > 0 ? !isInPlace(change, start, false) : after.length === 0,
  );
  const shown = unused.filter(shows);

  const direct = shown.filter(({ change }) => fits(change, start));
  const together = allAtOnce(direct, start, end);
  if (direct.length > 0 && together && digestLines(together) === goal) return { match: direct, texts: [] };

  const candidates = [...shown, ...unused.filter((candidate) => !shows(candidate))];
  const texts = together ? [before, together] : [before];
  const used = new Set<Candidate>();
  let steps = Math.min(SEARCH_STEPS + shown.length, SEARCH_LINES / Math.max(before.length, after.length));
  const reachesGoal = (file: Lines): boolean =>
    candidates.some((candidate) => {
      const next = steps > 0 && !used.has(candidate) && fits(candidate.change, file) && applied(candidate.change, file);
      if (!next) return false;
      steps--;
      used.add(candidate);
      texts.push(next.lines);
      return digestLines(next.lines) === goal || reachesGoal(next) || !used.delete(candidate);
    });
  return reachesGoal(start) ? { match: [...used], texts: [] } : { texts };
}

/** The text with every change made at its place, in time that grows with their number alone. Undefined if two meet. */
function allAtOnce(candidates: readonly Candidate[], start: Lines, end: Lines): string[] | undefined {
  const placeInNewText = ({ add }: Edit): number => end.anchor(add.map((line) => line.trimEnd())).starts[0] ?? 0;
  const edits = candidates
    .flatMap(({ change }) => {
      const placed = place(change, start);
      return placed.misfit === undefined ? placed.edits : [];
    })
    .map((edit) => ({ ...edit, rank: placeInNewText(edit) }))
    .sort((a, b) => a.at - b.at || a.remove - b.remove || a.rank - b.rank);
  const meet = edits.some((edit, index) => edit.at + edit.remove > (edits[index + 1]?.at ?? Infinity));
  return meet ? undefined : edited(start.lines, edits);
}
