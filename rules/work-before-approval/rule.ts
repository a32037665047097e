import { defineRule, openProposals } from '../../src/check/rule.ts';
import { shellWord } from '../../src/core/text.ts';

export default defineRule({
  id: 'work-before-approval',
  severity: 'warning',
  summary: 'A pending proposal has a worktree, or is marked completed.',
  *check(facts) {
    for (const { proposal, activity } of openProposals(facts)) {
      const sign = activity?.completed ?? activity?.worktree;
      if (proposal.status !== 'pending' || !sign || !proposal.files.activity) continue;
      yield {
        path: proposal.files.activity.path,
        line: sign.line,
        key: 'work',
        message: `${proposal.slug} is still pending, and ${activity?.completed ? 'is marked completed' : 'has a worktree'}.`,
        fix: `Stop the work until a person has run "governance approve ${shellWord(proposal.slug)}".`,
        related: [{ path: proposal.file, line: proposal.statusLine }],
      };
    }
  },
});
