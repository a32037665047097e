import { defineRule, groupDraft, membersOfKind } from '../../src/check/rule.ts';
import { shellWord } from '../../src/core/text.ts';
import { conflictReason, isSlugCollision, proofOf, rivalNames } from '../../src/proposals/conflicts/describe.ts';

export default defineRule({
  id: 'proposal-conflict',
  severity: 'warning',
  summary: 'Two open proposals cannot both land.',
  *check(facts) {
    for (const { group, member, rival } of membersOfKind(facts, 'conflict')) {
      const { slug, format } = member.placed.proposal;
      yield {
        ...groupDraft(group, member),
        message: `${slug} conflicts with ${rivalNames(member.rivals)}: ${conflictReason(member, rival, group)}.`,
        fix: isSlugCollision(member.placed, rival.placed)
          ? `Give one of them another slug, as with: governance rename ${shellWord(slug)} ${shellWord(`${slug}-2`)}`
          : format.fixes.conflict(slug, rival.placed.proposal.slug),
        proof: proofOf(member.placed, rival.placed),
      };
    }
  },
});
