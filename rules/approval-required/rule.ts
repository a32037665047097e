import { defineRule, unapprovedDraft } from '../../src/check/rule.ts';

export default defineRule({
  id: 'approval-required',
  severity: 'error',
  summary:
    'A change approves, rewrites or closes an authorised proposal, or edits a shared file from prose, without a valid approval.',
  judgesChange: true,
  check: (facts) =>
    (facts.change?.decisions ?? [])
      .filter(({ decision: { kind }, decided }) => !decided && kind !== 'waiver' && kind !== 'gate')
      .map((judged) => unapprovedDraft(judged, facts)),
});
