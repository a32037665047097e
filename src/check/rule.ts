import { deciderOf, type Judged } from '../approvals/reviews.ts';
import type { Finding, GroupKind, Location, Proof, Severity } from '../core/report.ts';
import type { GovernanceDocument, SectionId } from '../document/document.ts';
import { groupId, locationOf } from '../proposals/conflicts/describe.ts';
import type { Group, Member, Rival } from '../proposals/conflicts/groups.ts';
import type { Evidence } from '../proposals/lifecycle.ts';
import { isOpen, isProposal, type Proposal } from '../proposals/proposal.ts';
import type { Facts } from './facts.ts';

/** A finding as a rule gives it. The engine adds the rule, the severity and the fingerprint. */
export interface Draft extends Location {
  /** What is wrong. */
  message: string;
  /** What to do about it. */
  fix: string;
  /** Tells this fault from the rule's others in the file, and holds no line number. The default is the message. */
  key?: string;
  related?: Location[];
  /** The most that it may weigh, whatever the policy says. */
  atMost?: Severity;
  /** It concerns the change as a whole, so it is reported whichever files that touches. */
  always?: boolean;
  waitsFor?: Finding['waitsFor'];
  /** The engine sets this by itself on a finding in an initiative that the change does not touch. */
  aboutOthers?: true;
  group?: string;
  proof?: Proof[];
}

export interface Rule {
  /** Also the name of its folder under rules/. */
  id: string;
  severity: Severity;
  /** When it fires, in one sentence. */
  summary: string;
  /** It judges what a change does, not what the files hold, so the base can never have its error too. */
  judgesChange?: boolean;
  check(facts: Facts): Iterable<Draft>;
}

export const defineRule = (rule: Rule): Rule => rule;

/**
 * A rule about an adopted GOVERNANCE.md. One that names a section is silent while that section is missing or empty,
 * and gets the line of its heading.
 */
export function defineDocumentRule({
  section,
  check,
  ...rule
}: Omit<Rule, 'check'> & {
  section?: SectionId;
  check: (document: GovernanceDocument, line: number, facts: Facts) => Iterable<Omit<Draft, 'path'>>;
}): Rule {
  return {
    ...rule,
    *check(facts) {
      const { path = '', adopted, content } = facts.document ?? {};
      const heading = section && content?.sections[section];
      if (!adopted || !content || (section && !heading?.filled)) return;
      for (const draft of check(content, heading?.line ?? 1, facts)) yield { path, ...draft };
    },
  };
}

/** The open proposals in view that have a frontmatter which can be read, each with its evidence. */
export const openProposals = ({ evidence }: Facts): (Evidence & { proposal: Proposal })[] =>
  evidence.flatMap((one) => {
    const { initiative: proposal } = one;
    const counts = proposal.format.recordsApproval && isProposal(proposal) && isOpen(proposal);
    return counts && proposal.errors.length === 0 ? { ...one, proposal } : [];
  });

/** Each proposal that has a given standing in a group, with its best-ranked rival. */
export const membersOfKind = (
  { integration }: Facts,
  kind: GroupKind,
): { group: Group; member: Member; rival: Rival }[] =>
  integration.groups.flatMap((group) =>
    group.members.flatMap((member) =>
      member.kind === kind && member.rivals[0] ? { group, member, rival: member.rivals[0] } : [],
    ),
  );

/** Where a group's finding about one member stands. A proposal from another branch never causes an error. */
export function groupDraft(group: Group, { placed, rivals }: Member): Omit<Draft, 'message' | 'fix'> {
  const foreign = placed.proposal.source ?? rivals.every((rival) => rival.placed.proposal.source);
  return {
    ...locationOf(placed),
    key: groupId(group),
    group: groupId(group),
    related: rivals.map((rival) => locationOf(rival.placed)),
    atMost: foreign ? 'warning' : undefined,
  };
}

/** The finding for a decision that nobody entitled to has approved. Without reviews it is a notice of what is to come. */
export function unapprovedDraft({ decision, report }: Judged, { change, policy }: Facts): Draft {
  const { path, line, what, kind, files = [] } = decision;
  const ignored = report.ignored.slice(0, 3).map(({ login, reason }) => ` Not counted: ${login} (${reason}).`);
  return {
    path,
    line,
    key: kind,
    waitsFor: 'approval',
    related: files.filter((file) => file !== path).map((file) => ({ path: file })),
    atMost: change?.reviewed ? undefined : 'notice',
    message: `This change ${what}, which ${change?.reviewed ? 'needs' : 'will need'} an approval.${ignored.join('')}`,
    fix: `Have the pull request approved by ${deciderOf(decision, policy)}.${policy.approval.allow_author ? ' Its author approves with a review whose body is /approve.' : ''}`,
  };
}
