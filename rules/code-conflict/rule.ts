import { collisionDrafts } from '../../src/check/collision-drafts.ts';
import { defineRule } from '../../src/check/rule.ts';

export default defineRule({
  id: 'code-conflict',
  severity: 'warning',
  summary: 'Git cannot merge both this change and another worktree, branch or pull request.',
  judgesChange: true,
  check: ({ collisions }) => collisionDrafts(collisions, 'conflict'),
});
