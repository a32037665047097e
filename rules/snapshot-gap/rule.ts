import { defineDocumentRule } from '../../src/check/rule.ts';
import { listOf } from '../../src/core/text.ts';

export default defineDocumentRule({
  id: 'snapshot-gap',
  severity: 'notice',
  summary: 'The Diagnostic Snapshot lacks its date, preset, three priorities, tensions, maturity stage or report file.',
  section: 'snapshot',
  *check({ snapshot }, line, { document }) {
    const parts = {
      'the date of the assessment': snapshot.date,
      'its preset': snapshot.preset,
      'three priorities': snapshot.priorities >= 3,
      'key tensions': snapshot.tensions,
      'a maturity stage': snapshot.maturity,
      'the path of the full report': snapshot.report,
    };
    const missing = Object.entries(parts).flatMap(([part, present]) => (present ? [] : part));
    if (missing.length > 0) {
      const message = `The snapshot lacks ${listOf(missing, { most: Infinity })}.`;
      yield {
        line,
        key: 'parts',
        message,
        fix: 'Add what is missing. "governance explain snapshot-gap" shows a whole snapshot.',
      };
    }
    if (snapshot.report && !document?.hasReport) {
      yield {
        line: snapshot.report.line,
        message: `The report ${snapshot.report.name} does not exist.`,
        fix: 'Commit the report, or correct its path.',
      };
    }
  },
});
