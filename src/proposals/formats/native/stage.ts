import { plural } from '../../../core/text.ts';
import { proposesSomething } from '../../body.ts';
import { progressOf, type Evidence, type Standing } from '../../lifecycle.ts';
import { commandFor, forAgent, forNobody, forPerson, isAllExact, type Step } from '../../next-step.ts';
import { isAuthorised, isProposal, type Proposal } from '../../proposal.ts';

export function standingOf(evidence: Evidence): Standing {
  const { initiative, body, research = 0 } = evidence;
  const { path, files } = initiative;
  if (isProposal(initiative)) {
    const status = `status is ${initiative.status}`;
    const repair = forPerson('repair', `Repair ${initiative.file}.`);
    if (initiative.status === 'archived' || initiative.status === 'declined') return ['archived', null, status];
    if (initiative.status === 'integrated') return ['integrated', archiving(initiative), status];
    if (initiative.errors.length > 0) return ['needs-review', repair, 'proposal.md cannot be read'];
    if (isAuthorised(initiative)) {
      const [stage, next, ...reasons] = authorisedStanding(initiative, evidence);
      return [stage, next, status, ...reasons];
    }
    if (!body) return ['needs-review', repair, 'proposal.md cannot be read'];
    if (proposesSomething(body)) return ['needs-review', approval(initiative), status, 'Proposed Changes has content'];
  }
  const [lack, propose] = files.proposal
    ? ['proposal.md has no Proposed Changes', `Fill in Proposed Changes in ${files.proposal.path}.`]
    : [
        'there is no proposal.md',
        `Write the proposal, naming each file that it changes: ${commandFor('new', initiative)} --target <path>`,
      ];
  return research > 0
    ? ['needs-proposal', forAgent('propose', propose), `research/ has ${plural(research, 'file')}`, lack]
    : [
        'needs-research',
        forAgent('research', `Research the question, and save what you find in ${path}/research/.`),
        'there is no research',
        lack,
      ];
}

function archiving(proposal: Proposal): Step {
  const when = proposal.around.isDirectory(`${proposal.path}/sub-initiatives`)
    ? ' once its sub-initiatives are closed'
    : '';
  return forNobody('archive', `It may be archived${when}.`, commandFor('archive', proposal));
}

function approval(proposal: Proposal): Step {
  const step = forPerson('approve', 'Review the proposal, then approve it.', commandFor('approve', proposal));
  if (!isAllExact(proposal) || proposal.dependencies.length > 0) return step;
  const what = 'To let one review of a pull request approve and land it, submit it on a branch.';
  return { ...step, alternative: { what, command: commandFor('submit', proposal) } };
}

function authorisedStanding(proposal: Proposal, { plan, activity }: Evidence): Standing {
  const { status, path } = proposal;
  const boxes = plan?.tasks.total ? [progressOf(plan.tasks, 'plan.md')] : [];
  const integrate = forPerson(
    'integrate',
    'Review the finished work, then mark it integrated.',
    commandFor('integrate', proposal),
  );
  const finished = ['ready-to-integrate', integrate] as const;
  const start = forAgent(
    'start',
    `Work through ${path}/plan.md, and tick each box that is done. Before you begin, mark it in progress.`,
    commandFor('start', proposal),
  );
  const finish = forNobody(
    'continue',
    `Whoever began it finishes it, and records "completed:" in ${path}/activity.md.`,
  );
  if (activity?.completed) return [...finished, `activity.md has "completed: ${activity.completed.value}"`];
  if (activity?.seeds) return [...finished, 'activity.md has a Seeds heading'];
  if (plan?.tasks.total && plan.tasks.done === plan.tasks.total) return [...finished, ...boxes];
  if (activity?.worktree)
    return ['in-flight', finish, `activity.md has "worktree: ${activity.worktree.value}"`, ...boxes];
  if (status === 'in-progress') return ['in-flight', finish, ...boxes];
  if (plan?.filled) return ['ready-to-start', start, boxes[0] ?? 'plan.md has content'];
  return [
    'needs-plan',
    forAgent('plan', `Write ${path}/plan.md.`),
    plan ? 'plan.md is not filled in' : 'there is no plan.md',
  ];
}
