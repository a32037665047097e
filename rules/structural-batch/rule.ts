import { defineRule } from '../../src/check/rule.ts';
import { listOf } from '../../src/core/text.ts';
import { riskOf } from '../../src/proposals/proposal.ts';

export default defineRule({
  id: 'structural-batch',
  severity: 'error',
  summary: 'One change approves a structural proposal together with another.',
  judgesChange: true,
  *check({ change }) {
    const approved = (change?.decisions ?? []).flatMap(
      ({ decision: { kind, proposal } }) => (kind === 'authorise' && proposal) || [],
    );
    for (const proposal of approved.filter((one) => riskOf(one) === 'structural' && approved.length > 1)) {
      const others = approved
        .slice(0, 5)
        .filter((other) => other !== proposal)
        .slice(0, 3);
      const rest = approved.length - 1 - others.length;
      yield {
        path: proposal.file,
        line: proposal.statusLine,
        key: 'batch',
        message: `${proposal.slug} ${proposal.risk ? 'is' : 'has no risk and so is'} structural, and this change approves it together with ${listOf([...others.map(({ slug }) => slug), ...(rest > 0 ? [`${rest} more`] : [])])}.`,
        fix: 'Approve it in a pull request of its own.',
        related: others.map(({ file, statusLine }) => ({ path: file, line: statusLine })),
      };
    }
  },
});
