import type { Problem } from '../core/problem.ts';
import { ACTORS, type Actor, type Stage } from '../core/report.ts';
import { plural, shellWord } from '../core/text.ts';
import type { Outline } from '../markdown/sections.ts';
import { bodySections } from './body.ts';
import { isAuthorised, isProposal, type Initiative, type Proposal } from './proposal.ts';

export interface Activity {
  worktree?: { value: string; line: number };
  completed?: { value: string; line: number };
  seeds: boolean;
}

/** What an initiative's files show. Each part is absent where its file is, or where no stage depends on it. */
export interface InitiativeEvidence {
  initiative: Initiative;
  body?: Outline;
  /** Why the body of its proposal could not be read. */
  bodyProblem?: Problem;
  plan?: Outline;
  activity?: Activity;
  /** Files in research/ that hold something. */
  research?: number;
}

export interface Standing {
  stage: Stage;
  actor: Actor;
  next: string | null;
  evidence: string[];
}

const NEXT: Partial<Record<Stage, (initiative: Initiative) => string>> = {
  'needs-research': ({ path }) => `Research the question, and save what you find in ${path}/research/.`,
  'needs-proposal': ({ slug, path, files, format }) =>
    files.proposal
      ? `Fill in Proposed Changes in ${files.proposal.path}.`
      : format === 'openspec'
        ? `Write ${path}/proposal.md.`
        : `Write the proposal: governance new ${shellWord(slug)} --target <path>`,
  'needs-review': ({ slug, path, format }) =>
    format === 'openspec'
      ? `Review ${path}/proposal.md.`
      : `Review the proposal, then: governance approve ${shellWord(slug)}`,
  'needs-plan': ({ path }) => `Write ${path}/plan.md.`,
  'ready-to-start': ({ path }) => `Start the work, and record "worktree:" in ${path}/activity.md.`,
  'ready-to-integrate': ({ format }) =>
    `Review the finished work, then ${format === 'openspec' ? 'archive the change with OpenSpec' : 'set "status: integrated"'}.`,
};

type Verdict = [Stage, ...evidence: string[]];

/** The stage is computed from the files, and never stored. */
export function stageOf(evidence: InitiativeEvidence): Standing {
  const { initiative } = evidence;
  const [stage, ...reasons] = initiative.inArchive
    ? (['archived', 'it lies in the archive folder'] satisfies Verdict)
    : initiative.format === 'openspec'
      ? changeStage(evidence)
      : initiativeStage(evidence);
  const broken = stage === 'needs-review' && isProposal(initiative) && initiative.errors.length > 0;
  return {
    stage,
    actor: ACTORS[stage],
    next: broken ? `Repair ${initiative.file}.` : (NEXT[stage]?.(initiative) ?? null),
    evidence: reasons,
  };
}

function initiativeStage(evidence: InitiativeEvidence): Verdict {
  const { initiative, body, research = 0 } = evidence;
  if (isProposal(initiative)) {
    const status = `status is ${initiative.status}`;
    if (initiative.status === 'archived' || initiative.status === 'declined') return ['archived', status];
    if (initiative.status === 'integrated') return ['integrated', status];
    if (initiative.errors.length > 0 || (!body && initiative.status === 'pending'))
      return ['needs-review', 'proposal.md cannot be read'];
    if (isAuthorised(initiative)) {
      const [stage, ...reasons] = authorisedStage(initiative, evidence);
      return [stage, status, ...reasons];
    }
    if (body && proposesSomething(body)) return ['needs-review', status, 'Proposed Changes has content'];
  }
  const proposal = isProposal(initiative) ? 'proposal.md has no Proposed Changes' : 'there is no proposal.md';
  return research > 0
    ? ['needs-proposal', `research/ has ${plural(research, 'file')}`, proposal]
    : ['needs-research', 'there is no research', proposal];
}

export const proposesSomething = (body: Outline): boolean =>
  bodySections(body, 'Proposed Changes').some(({ filled }) => filled);

const allTicked = (plan?: Outline): boolean =>
  plan !== undefined && plan.tasks.total > 0 && plan.tasks.done === plan.tasks.total;
const progress = ({ tasks }: Outline, file: string): string =>
  `${file} has ${tasks.done} of ${plural(tasks.total, 'box', 'boxes')} ticked`;

function authorisedStage({ status }: Proposal, { plan, activity }: InitiativeEvidence): Verdict {
  const boxes = plan && plan.tasks.total > 0 ? [progress(plan, 'plan.md')] : [];
  if (activity?.completed) return ['ready-to-integrate', `activity.md has "completed: ${activity.completed.value}"`];
  if (activity?.seeds) return ['ready-to-integrate', 'activity.md has a Seeds heading'];
  if (allTicked(plan)) return ['ready-to-integrate', ...boxes];
  if (activity?.worktree) return ['in-flight', `activity.md has "worktree: ${activity.worktree.value}"`, ...boxes];
  if (status === 'in-progress') return ['in-flight', ...boxes];
  if (plan?.filled) return ['ready-to-start', boxes[0] ?? 'plan.md has content'];
  return ['needs-plan', plan ? 'plan.md is not filled in' : 'there is no plan.md'];
}

/** OpenSpec records no approval, so its tasks are all the evidence there is. */
function changeStage({ initiative, body, plan }: InitiativeEvidence): Verdict {
  if (plan && plan.tasks.done > 0)
    return [allTicked(plan) ? 'ready-to-integrate' : 'in-flight', progress(plan, 'tasks.md')];
  if (body?.filled) return ['needs-review', 'proposal.md has content'];
  if (initiative.files.proposal && !body) return ['needs-review', 'proposal.md cannot be read'];
  return ['needs-proposal', body ? 'proposal.md is not filled in' : 'there is no proposal.md'];
}
