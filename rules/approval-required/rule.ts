import { defineRule, unapprovedDraft } from '../../src/check/rule.ts';

export default defineRule({
  id: 'approval-required',
  severity: 'error',
  summary:
    'A change approves a proposal, alters or closes an approved one, or makes an edit that one describes only in words, and has no valid approval.',
  judgesChange: true,
  check: (facts) =>
    (facts.change?.decisions ?? [])
      .filter(({ decision: { kind }, decided }) => !decided && kind !== 'waiver' && kind !== 'gate')
      .map((judged) => unapprovedDraft(judged, facts)),
});
