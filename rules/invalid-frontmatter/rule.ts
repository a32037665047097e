import { defineDocumentRule } from '../../src/check/rule.ts';

export default defineDocumentRule({
  id: 'invalid-frontmatter',
  severity: 'error',
  summary: 'The frontmatter of GOVERNANCE.md does not parse, or breaks its schema.',
  check: ({ frontmatterProblems }) => frontmatterProblems,
});
