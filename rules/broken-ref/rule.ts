import { defineDocumentRule } from '../../src/check/rule.ts';
import { SECTIONS, type Metric } from '../../src/document/document.ts';

const KINDS = [
  ['agents', 'agent', 'own'],
  ['contracts', 'contract', 'contract'],
  ['metrics', 'metric', 'sharpen'],
] as const;

const said = ({ thresholds, cadence }: Metric, part: 'threshold' | 'cadence', withBound = false): string =>
  part === 'cadence'
    ? (cadence?.text ?? '')
    : thresholds
        .map(({ text, bound }) => (withBound && bound ? `${bound === 'min' ? 'at least' : 'at most'} ${text}` : text))
        .join(', ');

export default defineDocumentRule({
  id: 'broken-ref',
  severity: 'error',
  summary: 'The frontmatter and the body of GOVERNANCE.md disagree, or a ref(…) names nothing.',
  *check(document, _, facts) {
    for (const { name, line } of document.brokenRefs) {
      yield {
        line,
        message: `ref(${name}) names nothing in the frontmatter.`,
        fix: 'Point it at a key that exists, as in ref(contracts.intake.output).',
      };
    }
    for (const [key, kind, id] of KINDS) {
      const section = document.sections[id];
      if (!section?.filled) continue;
      for (const { name, line } of document[key].filter(({ defined }) => !defined)) {
        const fix = `Describe it under that heading (line ${section.line}). If the body calls it something else, give that name as "label:".`;
        yield { line, message: `The ${kind} "${name}" is not defined in ${SECTIONS[id].name}.`, fix };
      }
    }
    for (const { differs, ...metric } of document.metrics) {
      if (!differs) continue;
      yield {
        line: differs.line,
        key: `${metric.name} ${differs.in}`,
        message: `The ${differs.in} of "${metric.name}" is "${said(metric, differs.in, true)}" here, and "${said(differs.row, differs.in)}" in SHARPEN.`,
        fix: `Make this line and line ${differs.row.line} agree.`,
        related: [{ path: facts.document?.path ?? '', line: differs.row.line }],
      };
    }
  },
});
