import { groupBy } from '../core/collections.ts';
import { choiceOf, listOf, plural } from '../core/text.ts';
import { approversOf, isGated, isListedAgent, sameName, type Policy } from '../policy/policy.ts';
import { escalate } from './escalation.ts';
import { combine, type Ballot, type Effects, type Vote, type Wait } from './state.ts';
import { spanOf } from './time.ts';

export interface Tally extends Ballot {
  /** Whether the policy makes this action wait at all. */
  gated: boolean;
  open: boolean;
  voters: string[];
  /** What the gate still needs, each as a phrase. */
  missing: string[];
}

export const describeBallot = ({ action, commit }: Ballot): string => `${action} on ${commit.slice(0, 7)}`;

/** A policy that has a quorum and lists no actions means the quorum for all of them. */
export function tally(policy: Policy, ballot: Ballot, votes: readonly Vote[]): Tally {
  const { approval, quorum } = policy;
  const listed = isGated(policy, ballot.action);
  const gated = listed || (approval.required_for.length === 0 && quorum.min_agents > 1);
  const unapproved = listed && !votes.some((vote) => approves(policy, vote));
  const missing = unapproved ? [`a vote from ${approverPhrase(policy)}`] : [];
  const short = quorum.min_agents - votes.length;
  if (gated && short > missing.length)
    missing.push(`${plural(quorum.min_agents, 'vote')} in all (it has ${votes.length})`);
  return { ...ballot, gated, open: missing.length === 0, voters: votes.map(({ agent }) => agent), missing };
}

/** Where the policy names no approvers, a vote at the command line is taken for a person's, unless the name is an agent's. */
export const standsForPerson = (policy: Policy, { action, agent, via }: Omit<Vote, 'at'>): boolean =>
  policy.approval.approvers.length === 0 && isGated(policy, action) && via === 'cli' && !isListedAgent(policy, agent);

function approves(policy: Policy, vote: Vote): boolean {
  const { approvers, agents } = policy.approval;
  if (approvers.length > 0) return approversOf(policy).some((holder) => sameName(holder, vote.agent));
  return agents === 'always' || standsForPerson(policy, vote);
}

function approverPhrase(policy: Policy): string {
  const { approvers, agents } = policy.approval;
  if (approvers.length === 0) return agents === 'always' ? 'anybody' : 'a person';
  const holders = listOf(approversOf(policy), { joiner: 'or' });
  return `the role ${choiceOf(approvers)} (${holders || 'which "roles" in the policy gives to nobody'})`;
}

/** Marks the waits that have passed `timeout_ms`. A gate times out once, however many agents stand at it. */
export function timeOut(policy: Policy, all: readonly Wait[], now: number): Effects & { waits: Wait[] } {
  const { timeout_ms = Infinity } = policy.approval;
  const late = all.filter(({ since }) => since + timeout_ms <= now);
  const effects = [...groupBy(late, ({ action, commit }) => `${commit} ${action}`).values()].flatMap((waits) => {
    const [first] = waits;
    if (!first || waits.some(({ status }) => status === 'overdue')) return [];
    return escalate(policy.escalation, 'on_timeout', {
      type: 'gate.timeout',
      agent: first.agent,
      message: `The gate for ${describeBallot(first)} has waited for over ${spanOf(timeout_ms)}.`,
      data: { action: first.action, commit: first.commit },
    });
  });
  const waits = late.filter(({ status }) => status === 'waiting').map((wait): Wait => ({ ...wait, status: 'overdue' }));
  return { ...combine(effects), waits };
}
