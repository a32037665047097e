import { defineRule } from '../../src/check/rule.ts';

export default defineRule({
  id: 'cannot-archive',
  severity: 'warning',
  summary: 'A change is one that its own tool, such as `openspec archive`, would refuse.',
  *check({ integration }) {
    for (const [{ slug, format, source }, { refusals }] of integration.dryRuns) {
      for (const { why, kind, related, ...draft } of source ? [] : refusals) {
        if (kind === 'told') continue;
        const verdict = kind === 'unknown' ? `It is not known whether ${format.name} can` : `${format.name} cannot`;
        const message = `${verdict} archive ${slug}${kind === 'waits' ? ' yet' : ''}: ${why}.`;
        yield { ...draft, message, related: related && [related], atMost: kind === 'unknown' ? 'notice' : undefined };
      }
    }
  },
});
