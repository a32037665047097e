import { defineDocumentRule } from '../../src/check/rule.ts';
import { PHASES, SECTIONS } from '../../src/document/document.ts';

export default defineDocumentRule({
  id: 'section-order',
  severity: 'error',
  summary: 'OWN, CONTRACT, LAYER and SHARPEN are out of order.',
  *check({ sections }) {
    const present = PHASES.flatMap((id) => (sections[id] ? { name: SECTIONS[id].name, line: sections[id].line } : []));
    for (const [index, { name, line }] of present.entries()) {
      const previous = present[index - 1];
      if (!previous || previous.line < line) continue;
      const fix = `Move it below ${previous.name} (line ${previous.line}). The order is OWN, CONTRACT, LAYER, SHARPEN.`;
      yield { line, message: `${name} stands before ${previous.name}.`, fix };
    }
  },
});
