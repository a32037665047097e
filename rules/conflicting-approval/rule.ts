import { defineRule, groupDraft, membersOfKind } from '../../src/check/rule.ts';
import { conflictReason, proofOf, rivalNames } from '../../src/proposals/conflicts/describe.ts';
import { isAuthorised } from '../../src/proposals/proposal.ts';

export default defineRule({
  id: 'conflicting-approval',
  severity: 'error',
  summary: 'A change authorises a proposal that conflicts with an authorised one.',
  judgesChange: true,
  *check(facts) {
    const decided = facts.change?.decisions.filter(
      ({ decision }) => decision.kind === 'authorise' || decision.kind === 'revise',
    );
    const authorised = new Set(decided?.map(({ decision }) => decision.proposal));
    for (const { group, member, rival } of membersOfKind(facts, 'conflict')) {
      const { proposal } = member.placed;
      // Authorised rivals rank first, so if there is one it is the first.
      const rivals = member.rivals.filter(({ placed }) => isAuthorised(placed.proposal));
      if (!authorised.has(proposal) || rivals.length === 0) continue;
      yield {
        ...groupDraft(group, { ...member, rivals }),
        message: `${proposal.slug} cannot be authorised beside ${rivalNames(rivals)}: ${conflictReason(member, rival, group)}.`,
        fix: `Leave ${proposal.slug} pending until ${rival.placed.proposal.slug} has landed or is declined, or rework it so that both can land.`,
        proof: proofOf(member.placed, rival.placed),
      };
    }
  },
});
