import { defineDocumentRule } from '../../src/check/rule.ts';
import { listOf } from '../../src/core/text.ts';
import type { ContractPart } from '../../src/document/document.ts';

const PARTS: Record<ContractPart, { name: string; label: string; key: string }> = {
  input: { name: 'input', label: 'Input', key: 'input' },
  output: { name: 'output', label: 'Output', key: 'output' },
  refusal: { name: 'refusal conditions', label: 'Reject when', key: 'reject_when' },
};

export default defineDocumentRule({
  id: 'contract-gap',
  severity: 'error',
  summary: 'CONTRACT, or one unit in it or in the frontmatter, lacks its input, output or refusal conditions.',
  section: 'contract',
  *check({ contract, contracts }, heading) {
    const lacking = contract.missing.filter((part) => !contract.units.some(({ missing }) => missing.includes(part)));
    for (const part of lacking) {
      const fix = `Give each unit a subsection with ${listOf(Object.values(PARTS).map(({ label }) => `"${label}:"`))} lines.`;
      yield { line: heading, message: `CONTRACT declares no ${PARTS[part].name}.`, fix };
    }
    for (const { name, line, missing } of contract.units) {
      for (const part of missing) {
        yield {
          line,
          message: `"${name}" declares no ${PARTS[part].name}.`,
          fix: `Give it "${PARTS[part].label}: …", as a line or a table cell.`,
        };
      }
    }
    for (const { name, line, missing } of contracts) {
      for (const part of missing) {
        yield {
          line,
          message: `The frontmatter contract "${name}" has no ${PARTS[part].name}.`,
          fix: `Give it "${PARTS[part].key}:".`,
        };
      }
    }
  },
});
