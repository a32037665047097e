import { defineDocumentRule } from '../../src/check/rule.ts';

export default defineDocumentRule({
  id: 'validation-gap',
  severity: 'error',
  summary: 'SHARPEN, or one metric in it or in the frontmatter, lacks a metric, a threshold or a review cadence.',
  section: 'sharpen',
  *check({ sharpen, metrics }, heading) {
    if (sharpen.tableRows.length === 0) {
      const parts = {
        metric: sharpen.namesMetric,
        threshold: sharpen.metrics.length > 0,
        'review cadence': sharpen.hasCadence,
      };
      for (const [part, present] of Object.entries(parts)) {
        if (!present)
          yield {
            line: heading,
            message: `SHARPEN gives no ${part}.`,
            fix: 'Add a table with the columns Metric, Target and Review cadence.',
          };
      }
    }
    for (const { name, line, thresholds, cadence } of sharpen.tableRows) {
      const metric = name ? `The metric "${name}"` : 'This metric';
      if (!name) yield { line, message: 'This row names no metric.', fix: 'Say what is measured.' };
      if (thresholds.length === 0)
        yield { line, message: `${metric} has no threshold.`, fix: 'Give it a number to meet, such as "> 95%".' };
      if (!cadence)
        yield {
          line,
          message: `${metric} has no review cadence.`,
          fix: 'Say how often it is reviewed, such as "weekly".',
        };
    }
    for (const { name, line, thresholds, cadence } of metrics) {
      const metric = `The frontmatter metric "${name}"`;
      if (thresholds.length === 0)
        yield {
          line,
          message: `${metric} has no threshold.`,
          fix: 'Give it a number as "target_min:" or "target_max:".',
        };
      if (!cadence)
        yield { line, message: `${metric} has no review cadence.`, fix: 'Give it one, such as "review: weekly".' };
    }
  },
});
