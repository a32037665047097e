import { defineRule, groupDraft, membersOfKind } from '../../src/check/rule.ts';
import { groupId, rivalNames } from '../../src/proposals/conflicts/describe.ts';

export default defineRule({
  id: 'proposal-overlap',
  severity: 'notice',
  summary: 'Two open proposals name the same file, and nothing shows that they are independent.',
  *check(facts) {
    for (const { group, member } of membersOfKind(facts, 'overlap')) {
      yield {
        ...groupDraft(group, member),
        message: `${member.placed.proposal.slug} shares ${groupId(group)} with ${rivalNames(member.rivals)}.`,
        fix: member.placed.proposal.format.fixes.overlap(member.placed.proposal.slug),
      };
    }
  },
});
