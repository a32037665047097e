import { defineDocumentRule } from '../../src/check/rule.ts';

export default defineDocumentRule({
  id: 'observability-gap',
  severity: 'warning',
  summary: 'LAYER says nothing of tracing or logging.',
  section: 'layer',
  *check({ layer }, line) {
    if (layer.observable) return;
    yield {
      line,
      message: 'LAYER says nothing of tracing or logging.',
      fix: 'Say what is logged at each handoff, and how one request is traced across them.',
    };
  },
});
