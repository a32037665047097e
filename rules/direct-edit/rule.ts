import { firstChangedLine } from '../../src/approvals/coverage.ts';
import { describeEdit } from '../../src/approvals/decisions.ts';
import { defineRule } from '../../src/check/rule.ts';
import { shellWord } from '../../src/core/text.ts';

export default defineRule({
  id: 'direct-edit',
  severity: 'error',
  summary: 'A shared file is edited, renamed, deleted or created, and no authorised proposal covers that.',
  judgesChange: true,
  *check({ change }) {
    for (const { edit, coverage, reason, pending, waived } of change?.edits ?? []) {
      if (!change || coverage.by !== 'nothing' || waived) continue;
      const [near] = coverage.near;
      const [waiting] = pending;
      const flag = edit.action === 'deleted' || edit.action === 'renamed' ? '--delete' : '--target';
      const propose = `Undo it, and propose it instead: governance new <slug> ${flag} ${shellWord(edit.path)}`;
      const excuse = change.reviewed
        ? "A reviewer's approval waives this."
        : 'For a small fix, a commit trailer "Governance-Override: <reason>" leaves it to a reviewer.';
      yield {
        path: edit.path,
        line: firstChangedLine(edit),
        key: 'edit',
        waitsFor: change.override === undefined ? undefined : 'approval',
        atMost: change.committing || change.override !== undefined ? 'warning' : undefined,
        message: [
          `This change ${describeEdit(edit)}, and no approved proposal covers that.`,
          reason,
          near
            ? `${near.proposal.slug} ${near.why}.`
            : waiting
              ? `${waiting.slug} names it, but is still pending.`
              : '',
        ]
          .filter(Boolean)
          .join(' '),
        fix:
          change.override === undefined
            ? `${propose}\n${excuse}`
            : `It is overridden ("${change.override}"), so a reviewer must approve the pull request.`,
        related: edit.other === undefined ? [] : [{ path: edit.other }],
      };
    }
  },
});
