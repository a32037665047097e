import { defineRule } from '../../src/check/rule.ts';
import { strayingDraft } from '../../src/check/team-rules/straying.ts';

export default defineRule({
  id: 'outside-initiative',
  severity: 'notice',
  summary: 'A change names an initiative, and touches files that are not among its targets.',
  judgesChange: true,
  check: ({ team }) => (team?.straying ? [strayingDraft(team.straying)] : []),
});
