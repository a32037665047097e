import { defineRule } from '../../src/check/rule.ts';
import { isProposal } from '../../src/proposals/proposal.ts';

export default defineRule({
  id: 'invalid-proposal',
  severity: 'error',
  summary: 'A proposal cannot be read, or has an unknown status, risk or operation.',
  check: ({ evidence }) =>
    evidence.flatMap(({ initiative, bodyProblem }) => {
      if (!isProposal(initiative)) return [];
      const problems = initiative.errors.length > 0 || !bodyProblem ? initiative.errors : [bodyProblem];
      return problems.map((problem) => ({ ...problem, path: initiative.file }));
    }),
});
