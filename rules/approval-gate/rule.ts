import { defineRule, unapprovedDraft } from '../../src/check/rule.ts';

export default defineRule({
  id: 'approval-gate',
  severity: 'error',
  summary: 'The action is listed in required_for, and no holder of an approver role has approved.',
  judgesChange: true,
  check: (facts) =>
    (facts.change?.decisions ?? [])
      .filter(({ decision: { kind }, decided }) => !decided && kind === 'gate')
      .map((judged) => ({ ...unapprovedDraft(judged, facts), always: true })),
});
