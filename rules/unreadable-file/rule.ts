import { defineRule } from '../../src/check/rule.ts';

export default defineRule({
  id: 'unreadable-file',
  severity: 'error',
  summary:
    'GOVERNANCE.md, a plan, a list of tasks, an activity file or an OpenSpec file is past a limit, or cannot be parsed.',
  check: ({ unreadable }) => unreadable,
});
