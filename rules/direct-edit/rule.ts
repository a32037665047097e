import { firstChangedLine } from '../../src/approvals/coverage.ts';
import { describeEdit } from '../../src/approvals/decisions.ts';
import type { ChangeFacts } from '../../src/approvals/facts.ts';
import { proposeCommand, type Origin } from '../../src/approvals/way-forward.ts';
import { defineRule } from '../../src/check/rule.ts';
import { within } from '../../src/core/paths.ts';
import { plural } from '../../src/core/text.ts';
import { TOOL_FOLDER } from '../../src/policy/gate.ts';

const ORIGINS = {
  revert: (slug: string) => `It takes back ${slug}, and a revert needs an approval of its own.`,
  displaced: (slug: string) =>
    `It has the new lines of ${slug}, but not at the place that its exact change shows, as after a conflict.`,
};

function fixFor({ wayForward, reviewed }: ChangeFacts, isText: boolean, origin?: Origin): string {
  const command = isText && wayForward ? proposeCommand(wayForward) : undefined;
  if (reviewed && isText && !wayForward)
    return 'It was pushed with no pull request, so nobody has reviewed it. Revert it, and make it again in a pull request.';
  if (reviewed)
    return `A reviewer's approval of the pull request waives this.${command ? `\nOr make it a proposal, on its branch: ${command}` : ''}`;
  const override = 'a commit trailer "Governance-Override: <reason>" leaves it to a reviewer.';
  if (!command) return `No exact change can hold it, but ${override}`;
  if (wayForward?.amends !== undefined) return `Bring the proposal up to date with it: ${command}`;
  const step = origin && wayForward?.submit ? 'Keep it, and ask for one review' : 'Turn it into a proposal';
  return `${step}: ${command}\nFor a small fix, ${override}`;
}

export default defineRule({
  id: 'direct-edit',
  severity: 'error',
  summary: 'A shared file is edited, renamed, deleted or created, and no authorised proposal covers that.',
  judgesChange: true,
  *check({ change }) {
    const direct = change?.edits.filter(({ coverage, waived }) => coverage.by === 'nothing' && !waived) ?? [];
    // The files that "governance init" copies change together, so one finding stands for them all.
    const [firstCopy, ...copies] = direct.map(({ edit }) => edit).filter(({ path }) => within(path, TOOL_FOLDER));
    const folded = new Set(copies);
    for (const { edit, coverage, reason, origin, pending } of direct) {
      if (!change || coverage.by !== 'nothing' || folded.has(edit)) continue;
      const others = edit === firstCopy ? copies.map(({ path }) => ({ path })) : [];
      const [near] = coverage.near;
      const [waiting] = pending;
      yield {
        path: edit.path,
        line: firstChangedLine(edit),
        key: 'edit',
        waitsFor: change.override === undefined ? undefined : 'approval',
        atMost: change.committing || change.override !== undefined ? 'warning' : undefined,
        message: [
          `This change ${describeEdit(edit)}, and no approved proposal covers that.`,
          others.length > 0 && `The same holds for ${plural(others.length, 'more file')} in ${TOOL_FOLDER}.`,
          reason,
          origin
            ? ORIGINS[origin.kind](origin.slug)
            : near
              ? `${near.proposal.slug} ${near.why}.`
              : waiting
                ? `${waiting.slug} names it, but is still pending.`
                : '',
        ]
          .filter(Boolean)
          .join(' '),
        fix:
          change.override === undefined
            ? fixFor(change, Boolean(edit.before && edit.after), origin)
            : `It is overridden ("${change.override}"), so a reviewer must approve the pull request.`,
        related: edit.other === undefined ? others : [{ path: edit.other }, ...others],
      };
    }
  },
});
