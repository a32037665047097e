import { summaryOf } from '../check/team-rules/describe.ts';
import { POLICY_PATH } from '../policy/policy.ts';
import { PULL_KEYS, clausesOf, hasAny, type TeamRule } from '../policy/rules/team-rule.ts';
import { code, text } from './escape.ts';

/** A rule's page in Markdown, for `explain` and SARIF. */
export function pageOf(rule: TeamRule): string {
  const { id, severity, line, forbid, message, fix } = rule;
  const clauses = clausesOf(rule);
  const paragraphs = [
    `# ${id}`,
    `${severity.replace(/^./, (first) => first.toUpperCase())}. ${summaryOf(rule, code)}`,
    message && text(message),
    fix && `To fix it: ${text(fix)}`,
    `It is this team's own rule, from line ${line} of ${code(POLICY_PATH)}. ${
      forbid
        ? `What it forbids is ${rule.severity === 'error' ? 'stopped' : 'reported'} as soon as that is certain: at the write, the commit, the push or the merge.`
        : 'It is checked at the push and the merge.'
    }`,
    clauses.some((clause) => hasAny(clause, PULL_KEYS)) &&
      'Where the outcome hangs on the pull request, it is a notice until there is one.',
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
