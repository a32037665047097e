import type { PlacedProblem } from '../core/problem.ts';
import { ACTORS, type InitiativeReport, type Stage } from '../core/report.ts';
import { plural } from '../core/text.ts';
import type { Outline } from '../markdown/sections.ts';
import type { Initiative } from './proposal.ts';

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

/** With no next step, it is nobody's turn. */
export type Standing = [stage: Stage, next: string | null, ...evidence: string[]];

/** The stage is computed from the files, and never stored. */
export function stageOf(facts: Evidence): InitiativeReport {
  const { slug, path, format, inArchive } = facts.initiative;
  const [stage, next, ...evidence]: Standing = inArchive
    ? ['archived', null, 'it lies in the archive folder']
    : format.standingOf(facts);
  return { slug, path, format: format.id, stage, actor: next === null ? null : ACTORS[stage], next, evidence };
}

export const progressOf = ({ done, total }: Progress, file: string): string =>
  `${file} has ${done} of ${plural(total, 'box', 'boxes')} ticked`;
