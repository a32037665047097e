import { isPerson } from '../../coordination/names.ts';
import { forcedByAgent } from '../../coordination/refusals.ts';
import { Refusal } from '../../core/errors.ts';
import { shellWord } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { isListedAgent, type Policy } from '../../policy/policy.ts';
import { NeedsPerson } from '../../proposals/commands/edit-session.ts';
import { archiveInitiatives, renameInitiative } from '../../proposals/commands/move.ts';
import { setStatus, type StatusChange } from '../../proposals/commands/set-status.ts';
import type { RestrictedCommand } from '../tool-call.ts';
import { judgeClean } from './clean.ts';

/** Refuses a command by which an agent would act as a person, or get round the hooks. */
export async function judgeCommand(repository: Repository, policy: Policy, command: RestrictedCommand): Promise<void> {
  const { agents } = policy.approval;
  if (command.kind === 'resume') {
    throw new Refusal(
      'Only a person lifts a pause or a halt, or starts a new budget.',
      'Say what stopped you, and ask a person to run: governance resume',
    );
  }
  if (command.kind === 'skip-hooks') {
    throw new Refusal(
      `${command.how} gets round the git hooks, which check each commit and push.`,
      'Leave that out, and mend what the hooks report. If a hook itself is broken, say so and ask a person.',
    );
  }
  if (command.kind === 'force-release') throw forcedByAgent();
  if (command.kind === 'clean') await judgeClean(repository, command);
  if (command.kind === 'vote') judgeVote(policy, command);
  // An agent that the policy lists has a login of its own, and the Action gives its review the right weight.
  if (command.kind === 'review' && agents !== 'always' && !isListedAgent(policy, process.env.GOVERNANCE_AGENT ?? '')) {
    throw new Refusal(
      `This approves a pull request under a login that may be a person's, and approval.agents is ${agents}.`,
      "Ask a person to approve it. To give your findings, run: gh pr review --comment --body '<findings>'",
    );
  }
  if (command.kind === 'rename') await judgeRename(repository, command);
  if (command.kind === 'decide') await judgeDecision(repository, policy, command);
}

/** A rename is a decision only if it changes what an approved proposal waits for. */
async function judgeRename(
  repository: Repository,
  { from, to }: RestrictedCommand & { kind: 'rename' },
): Promise<void> {
  await renameInitiative(repository, from, to, { asAgent: true, dryRun: true }).catch((error: unknown) => {
    // The command reports any other fault itself, and an earlier command on its line may yet remove it.
    if (error instanceof NeedsPerson) throw error;
  });
}

async function judgeDecision(
  repository: Repository,
  { approval: { agents } }: Policy,
  { slugs, status }: Pick<StatusChange, 'slugs' | 'status'>,
): Promise<void> {
  if (status === 'approved' && agents === 'never') {
    throw new Refusal(
      'A person must approve a proposal, because approval.agents is never.',
      `Ask a person to review it and run: governance approve ${slugs.map(shellWord).join(' ') || '<slug>'}`,
    );
  }
  const trial = { asAgent: true, dryRun: true };
  if (slugs.length > 0 && status === 'archived') await archiveInitiatives(repository, slugs, trial);
  else if (slugs.length > 0) await setStatus(repository, { slugs, status, reason: status, ...trial });
  else if (agents !== 'always')
    throw new Refusal('The guard cannot tell which proposals this decides.', 'Write their slugs out in the command.');
}

function judgeVote(policy: Policy, { action, voter }: RestrictedCommand & { kind: 'vote' }): void {
  const vote = `governance vote ${shellWord(action)}`;
  if (voter === undefined)
    throw new Refusal(
      'The guard cannot tell whose name this vote is under.',
      'Write your own name out in the command.',
    );
  if (isPerson(policy, voter)) {
    throw new Refusal(
      `${voter} is a person's name in the policy, and an agent votes only under its own.`,
      `Ask ${voter} to run: ${vote} --agent ${shellWord(voter)}`,
    );
  }
}
