import { defineRule, unapprovedDraft } from '../../src/check/rule.ts';

export default defineRule({
  id: 'approval-gate',
  severity: 'error',
  summary: 'A merge, deploy or other action is listed in required_for, and none of the approvers has approved.',
  judgesChange: true,
  check: (facts) =>
    (facts.change?.decisions ?? [])
      .filter(({ decision: { kind }, decided }) => !decided && kind === 'gate')
      .map((judged) => ({ ...unapprovedDraft(judged, facts), always: true })),
});
