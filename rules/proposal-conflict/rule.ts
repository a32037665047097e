import { defineRule, groupDraft, membersOfKind } from '../../src/check/rule.ts';
import { shellWord } from '../../src/core/text.ts';
import { conflictReason, isSlugCollision, proofOf, rivalNames } from '../../src/proposals/conflicts/describe.ts';

export default defineRule({
  id: 'proposal-conflict',
  severity: 'warning',
  summary: 'Two open proposals cannot both land.',
  *check(facts) {
    for (const { group, member, rival } of membersOfKind(facts, 'conflict')) {
      const { slug } = member.placed.proposal;
      yield {
        ...groupDraft(group, member),
        message: `${slug} conflicts with ${rivalNames(member.rivals)}: ${conflictReason(member, rival, group)}.`,
        fix: isSlugCollision(member.placed, rival.placed)
          ? 'Give one of them another slug.'
          : member.placed.proposal.format === 'openspec'
            ? 'Merge the two versions into one change, or archive one first and rewrite the other on top of it.'
            : `Rework one so that both can land, make one depend on the other, or run: governance decline ${shellWord(slug)} --reason <why>`,
        proof: proofOf(member.placed, rival.placed),
      };
    }
  },
});
