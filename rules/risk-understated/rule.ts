import { defineRule, openProposals } from '../../src/check/rule.ts';
import { removalBy } from '../../src/proposals/proposal.ts';

export default defineRule({
  id: 'risk-understated',
  severity: 'warning',
  summary: 'An additive proposal deletes a target or removes lines, and so counts as evolutionary.',
  *check(facts) {
    for (const { proposal } of openProposals(facts)) {
      const removal = proposal.risk === 'additive' && facts.integration.advice.has(proposal) && removalBy(proposal);
      if (!removal) continue;
      yield {
        path: proposal.file,
        line: proposal.riskLine,
        key: 'risk',
        message: `${proposal.slug} is marked additive, but it ${removal.what}, so it counts as evolutionary.`,
        fix: 'Set "risk: evolutionary", or make it only add.',
        related: [{ path: proposal.file, line: removal.line }],
      };
    }
  },
});
