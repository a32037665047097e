import { defineRule } from '../../src/check/rule.ts';
import { plural } from '../../src/core/text.ts';

export default defineRule({
  id: 'quorum',
  severity: 'error',
  summary: 'Something in the change needs an approval, and has fewer approvals than quorum.min_agents asks for.',
  judgesChange: true,
  *check({ change, policy }) {
    // One finding, for the decision that is furthest off: the approvals that it needs serve the others too.
    const [worst, ...others] = (change?.decisions ?? [])
      .filter(({ short }) => short > 0)
      .sort((a, b) => b.short - a.short);
    if (!change || !worst) return;
    const { decision, short, report } = worst;
    const needed = plural(policy.quorum.min_agents, 'approval');
    yield {
      path: decision.path,
      line: decision.line,
      key: 'quorum',
      waitsFor: 'approval',
      always: [worst, ...others].some((judged) => judged.decision.kind === 'gate'),
      related: others.slice(0, 10).map((other) => ({ path: other.decision.path, line: other.decision.line })),
      atMost: change.reviewed ? undefined : 'notice',
      message: `This change ${decision.what}, which ${change.reviewed ? `needs ${needed} and has ${report.counted.length}` : `will need ${needed}`}.`,
      fix: `Ask ${plural(short, `${change.reviewed && report.counted.length > 0 ? 'more ' : ''}reviewer`)} with write access to approve the pull request. Agents count.`,
    };
  },
});
