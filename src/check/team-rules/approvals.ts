import type { Decision } from '../../approvals/decisions.ts';
import { deciderOf, judge, type Reviews } from '../../approvals/reviews.ts';
import { unique } from '../../core/collections.ts';
import { plural } from '../../core/text.ts';
import { POLICY_PATH, type Policy } from '../../policy/policy.ts';
import { clausesOf, holdersOf, isOn, isTeam, type Roles, type TeamRule } from '../../policy/rules/team-rule.ts';
import type { ApprovalAnswer, ApprovalRequest } from './facts.ts';

/** Has the gate judge an approval, with the rule's roles as the approvers and its count in place of the quorum. */
export function judgeApproval(
  { from, count, files }: ApprovalRequest,
  reviews: Reviews,
  policy: Policy,
): ApprovalAnswer {
  const agents = from.length > 0 ? 'always' : 'never';
  const decision: Decision = { kind: 'waiver', what: '', path: POLICY_PATH, agents, files };
  const asked = { ...policy, approval: { ...policy.approval, approvers: from }, quorum: { min_agents: 1 } };
  const { counted, ignored } = judge(decision, reviews, asked).report;
  // In a stack, each pull request that changes one of the files needs the full count.
  const layers = reviews.layers?.filter((layer) => files?.some((file) => layer.files.has(file)) ?? true) ?? [];
  const counts = layers.map((layer) => judge(decision, layer.reviews, asked).report.counted.length);
  const short = count - Math.min(counted.length, ...counts);
  const number = count > 1 ? `${plural(short, short < count ? 'more approval' : 'approval')}, each from ` : '';
  return { approved: short <= 0, counted, ignored, needed: short > 0 ? number + deciderOf(decision, asked) : null };
}

/** The teams, as org/team, whose members the rules ask about. GitHub must be asked about each. */
export function teamsNamedBy(rules: readonly TeamRule[], roles: Roles, key: 'approval' | 'by'): string[] {
  const names = rules
    .filter(isOn)
    .flatMap(clausesOf)
    .flatMap((clause) => (key === 'by' ? clause.by : clause.approval?.from) ?? []);
  return unique(names.flatMap((name) => holdersOf(name, roles) ?? name).filter(isTeam));
}
