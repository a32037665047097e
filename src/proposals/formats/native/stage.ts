import { plural, shellWord } from '../../../core/text.ts';
import { proposesSomething } from '../../body.ts';
import { progressOf, type Evidence, type Standing } from '../../lifecycle.ts';
import { isAuthorised, isProposal, type Proposal } from '../../proposal.ts';

export function standingOf(evidence: Evidence): Standing {
  const { initiative, body, research = 0 } = evidence;
  const { slug, path, files } = initiative;
  if (isProposal(initiative)) {
    const status = `status is ${initiative.status}`;
    const review = `Review the proposal, then: governance approve ${shellWord(slug)}`;
    if (initiative.status === 'archived' || initiative.status === 'declined') return ['archived', null, status];
    if (initiative.status === 'integrated') return ['integrated', null, status];
    if (initiative.errors.length > 0)
      return ['needs-review', `Repair ${initiative.file}.`, 'proposal.md cannot be read'];
    if (isAuthorised(initiative)) {
      const [stage, next, ...reasons] = authorisedStanding(initiative, evidence);
      return [stage, next, status, ...reasons];
    }
    if (!body) return ['needs-review', review, 'proposal.md cannot be read'];
    if (proposesSomething(body)) return ['needs-review', review, status, 'Proposed Changes has content'];
  }
  const [lack, propose] = files.proposal
    ? ['proposal.md has no Proposed Changes', `Fill in Proposed Changes in ${files.proposal.path}.`]
    : ['there is no proposal.md', `Write the proposal: governance new ${shellWord(slug)} --target <path>`];
  return research > 0
    ? ['needs-proposal', propose, `research/ has ${plural(research, 'file')}`, lack]
    : [
        'needs-research',
        `Research the question, and save what you find in ${path}/research/.`,
        'there is no research',
        lack,
      ];
}

function authorisedStanding({ status, path }: Proposal, { plan, activity }: Evidence): Standing {
  const boxes = plan?.tasks.total ? [progressOf(plan.tasks, 'plan.md')] : [];
  const finished = ['ready-to-integrate', 'Review the finished work, then set "status: integrated".'] as const;
  const start = `Start the work, and record "worktree:" in ${path}/activity.md.`;
  if (activity?.completed) return [...finished, `activity.md has "completed: ${activity.completed.value}"`];
  if (activity?.seeds) return [...finished, 'activity.md has a Seeds heading'];
  if (plan?.tasks.total && plan.tasks.done === plan.tasks.total) return [...finished, ...boxes];
  if (activity?.worktree)
    return ['in-flight', null, `activity.md has "worktree: ${activity.worktree.value}"`, ...boxes];
  if (status === 'in-progress') return ['in-flight', null, ...boxes];
  if (plan?.filled) return ['ready-to-start', start, boxes[0] ?? 'plan.md has content'];
  return ['needs-plan', `Write ${path}/plan.md.`, plan ? 'plan.md is not filled in' : 'there is no plan.md'];
}
