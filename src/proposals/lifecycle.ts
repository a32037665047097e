import type { PlacedProblem } from '../core/problem.ts';
import type { InitiativeReport, NextStep, Stage } from '../core/report.ts';
import { plural } from '../core/text.ts';
import type { Outline } from '../markdown/sections.ts';
import type { Advice } from './conflicts/recommend.ts';
import { inOneLine, stepAfterReview, type Step } from './next-step.ts';
import { isProposal, type Initiative } from './proposal.ts';

export interface Activity {
  worktree?: { value: string; line: number };
  completed?: { value: string; line: number };
  seeds: boolean;
}

export interface Progress {
  done: number;
  total: number;
}

/** What an initiative's files show. Each part is absent where its file is, or where no stage depends on it. */
export interface Evidence {
  initiative: Initiative;
  unreadable: PlacedProblem[];
  body?: Outline;
  /** Why the body of its proposal could not be read. */
  bodyProblem?: PlacedProblem;
  plan?: Outline;
  /** Its checkboxes, in a format that reads nothing else of a plan, and their file if that can vary. */
  tasks?: Progress & { file?: string };
  activity?: Activity;
  /** Files in research/ that hold something. */
  research?: number;
}

/** What an initiative's own files say. */
export type Standing = [stage: Stage, step: Step | null, ...evidence: string[]];

/**
 * The stage is computed from the files, and never stored. The next step also depends on the `advice` that the review
 * gives an open proposal. Without that, it is the step of a proposal with nothing in its way.
 */
export function stageOf(facts: Evidence, advice?: Advice): InitiativeReport {
  const { initiative } = facts;
  const { slug, path, format, inArchive } = initiative;
  const [stage, planned, ...evidence]: Standing = inArchive
    ? ['archived', null, 'it lies in the archive folder']
    : format.standingOf(facts);
  const own = planned && { why: asSentence(evidence), ...planned };
  const step = advice && isProposal(initiative) ? stepAfterReview(initiative, stage, own, advice) : own;
  return withStep({ slug, path, format: format.id, stage, evidence }, step);
}

export const withStep = (
  initiative: Omit<InitiativeReport, 'step' | 'actor' | 'next'>,
  step: NextStep | null,
): InitiativeReport => ({
  ...initiative,
  actor: step?.actor ?? null,
  next: step?.actor ? inOneLine(step) : null,
  step,
});

export const asSentence = (evidence: readonly string[]): string =>
  `${evidence
    .join(', and ')
    .replace(/^status/, 'Its status')
    .replace(/^(it|there)\b/, (word) => (word === 'it' ? 'It' : 'There'))}.`;

export const progressOf = ({ done, total }: Progress, file: string): string =>
  `${file} has ${done} of ${plural(total, 'box', 'boxes')} ticked`;
