import { collisionDrafts } from '../../src/check/collision-drafts.ts';
import { defineRule } from '../../src/check/rule.ts';
import { renumberFix, takenMessage } from '../../src/collisions/describe.ts';

export default defineRule({
  id: 'number-collision',
  severity: 'warning',
  summary: 'A new file or folder takes a number that the base or another change has given to a different one.',
  judgesChange: true,
  check: ({ collisions, numbersTaken = [] }) => [
    ...numbersTaken.map(({ base, file, ...taken }) => ({
      path: taken.path,
      key: 'base',
      message: takenMessage(taken, base),
      fix: renumberFix(taken),
      related: file === taken.path ? [] : [{ path: file }],
    })),
    ...collisionDrafts(collisions, 'number'),
  ],
});
