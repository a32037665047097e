import { defineRule } from '../../src/check/rule.ts';
import { trespassDraft } from '../../src/check/team-rules/scopes.ts';

export default defineRule({
  id: 'outside-authority',
  severity: 'error',
  summary: 'An agent changes a file outside the paths that GOVERNANCE.md gives it.',
  judgesChange: true,
  *check({ team, policy }) {
    if (team?.unknownLimits) yield team.unknownLimits;
    for (const trespass of team?.trespasses ?? []) yield trespassDraft(trespass, policy);
  },
});
