import { groupBy, unique } from '../core/collections.ts';
import { choiceOf, listOf, plural } from '../core/text.ts';
import { approversOf, isGated, POLICY_PATH, sameName, type Policy } from '../policy/policy.ts';
import { escalate } from './escalation.ts';
import { isPerson } from './names.ts';
import { combine, type Ballot, type Effects, type Vote, type Wait } from './state.ts';
import { spanOf } from './time.ts';

export interface Tally extends Ballot {
  /** Whether the policy makes this action wait at all. */
  gated: boolean;
  open: boolean;
  voters: string[];
  /** What the gate still needs, each as a phrase. */
  missing: string[];
  /** Set if no vote could open it, with what to change. */
  unopenable?: string;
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
  const voters = votes.map(({ agent }) => agent);
  return {
    ...ballot,
    gated,
    open: missing.length === 0,
    voters,
    missing,
    unopenable: unapproved ? whyNobodyCanApprove(policy) : undefined,
  };
}

const peopleOf = (policy: Policy): string[] =>
  unique(Object.values(policy.roles).flatMap((holders = []) => holders)).filter((name) => isPerson(policy, name));

/** Whose vote opens a gate, or undefined if anybody's does. */
export function openersOf(policy: Policy): string[] | undefined {
  if (policy.approval.approvers.length > 0) return approversOf(policy);
  return policy.approval.agents === 'always' ? undefined : peopleOf(policy);
}

const approves = (policy: Policy, { agent }: Vote): boolean =>
  openersOf(policy)?.some((name) => sameName(name, agent)) ?? true;

function approverPhrase(policy: Policy): string {
  const { approvers } = policy.approval;
  const openers = openersOf(policy);
  if (!openers) return 'anybody';
  const who = approvers.length > 0 ? `the role ${choiceOf(approvers)}` : 'a person';
  return openers.length > 0 ? `${who} (${listOf(openers, { joiner: 'or' })})` : who;
}

/** Says so if the policy has gates that no vote could open. */
export function whyNobodyCanApprove(policy: Policy): string | undefined {
  const { required_for, approvers } = policy.approval;
  if (required_for.length === 0 || openersOf(policy)?.length !== 0) return undefined;
  const cause =
    approvers.length > 0 ? `nobody holds the role ${choiceOf(approvers)}` : 'the policy names no person in a role';
  return `Nobody can open the gate for ${listOf(required_for)}: ${cause}. Add "roles: { ${approvers[0] ?? 'lead'}: [<login>] }" to ${POLICY_PATH} on the default branch.`;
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
