import { defineRule } from '../../src/check/rule.ts';

export default defineRule({
  id: 'incomplete-review',
  severity: 'notice',
  summary: 'Something that affects only advice could not be found out, such as history in a shallow clone.',
  check: ({ gaps }) => gaps.map((gap) => ({ ...gap, always: true })),
});
