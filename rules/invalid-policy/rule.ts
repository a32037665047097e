import { defineRule } from '../../src/check/rule.ts';
import { POLICY_PATH } from '../../src/policy/policy.ts';

export default defineRule({
  id: 'invalid-policy',
  severity: 'error',
  summary: 'A change leaves the policy unreadable, or with a key or value that is unknown or ambiguous.',
  judgesChange: true,
  // A change that touches only the pinned copy can break the policy too.
  check: ({ policyProblems }) => policyProblems.map((problem) => ({ path: POLICY_PATH, ...problem, always: true })),
});
