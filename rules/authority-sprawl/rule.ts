import { defineDocumentRule } from '../../src/check/rule.ts';

export default defineDocumentRule({
  id: 'authority-sprawl',
  severity: 'warning',
  summary:
    'OWN does not say what the owners may do, or an agent has no authority listed, a wildcard, or one that OWN does not mention.',
  section: 'own',
  *check({ own, agents }, heading) {
    if (!own.declaresAuthority) {
      const fix = 'Say what each owner may do: add an "Authority" column, or a line such as "Authority: refund.draft".';
      yield { line: heading, message: 'OWN declares no authority scope.', fix };
    }
    for (const agent of agents.filter(({ human }) => !human)) {
      if (agent.authorities.length === 0) {
        yield {
          line: agent.line,
          message: `The agent "${agent.name}" has no authority.`,
          fix: 'List what it may do, as in "authority: [refund.draft]".',
        };
      }
      for (const { name, line, shown } of agent.authorities) {
        if (/\*|^(all|any|everything)$/i.test(name)) {
          yield {
            line,
            message: `The agent "${agent.name}" has the wildcard authority "${name}".`,
            fix: 'List each scope that it needs.',
          };
        } else if (!shown && own.declaresAuthority) {
          const message = `The agent "${agent.name}" has the authority "${name}", which OWN does not show.`;
          yield { line, message, fix: `Show it beside its owner in OWN (line ${heading}), or take it away here.` };
        }
      }
    }
  },
});
