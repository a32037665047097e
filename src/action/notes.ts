import { listOf } from '../core/text.ts';
import { code, fence } from '../render/escape.ts';
import { totalOf } from '../render/fold.ts';
import { RULESET_PATH } from '../setup/ruleset.ts';
import { isRequired } from './github/branch-rules.ts';
import { targetOf, type Pull } from './github/pulls.ts';
import type { Run } from './run.ts';
import { contextOf } from './status.ts';
import type { Judged } from './verdict.ts';

/** Whether the event brings no new commit or base, so that an earlier run has judged this commit for this branch. */
const isRepeat = ({ event, payload: { action = '', changes, workflow_run: earlier } }: Run): boolean =>
  (earlier?.event ?? event) === 'pull_request_review' ||
  (['edited', 'labeled', 'unlabeled', 'converted_to_draft'].includes(action) && !changes?.base);

/** Says in Markdown that nothing holds a pull request for the status, if that is certain. It takes two requests. */
export async function notRequiredNote(run: Run, pull: Pull): Promise<string | undefined> {
  const { github, action, defaultBranch, siteUrl } = run;
  const branch = targetOf(pull);
  if (action !== 'merge' || isRepeat(run) || (await isRequired(github, branch, contextOf(run))) !== false)
    return undefined;
  const command = `gh api repos/${github.repo.owner}/${github.repo.repo}/rulesets --method POST --input ${RULESET_PATH}`;
  const fix =
    branch === defaultBranch
      ? ['An admin can import the ruleset that `governance init` writes:', ...fence([command], 'sh')]
      : [
          `If this branch is to be governed, add it to a [ruleset](${siteUrl}/settings/rules) that requires the status.`,
        ];
  const warning = `**The status \`governance\` is not required.** No rule of ${code(branch)} requires it, so a pull request that fails can still be merged.`;
  return ['[!WARNING]', warning, ...fix].map((line) => `> ${line}`).join('\n');
}

/** Says in Markdown whose failure it is, where that is not plain from the event. */
export function failureNote({ report, pull, other, failing = [] }: Judged): string | undefined {
  if (failing.length === 0) return undefined;
  if (pull && other)
    return `❌ The status fails, because this commit is also the head of #${pull.number} into ${code(targetOf(pull))}, which has ${totalOf(report)}. Fix or close that pull request, and run this job again.`;
  return pull ? undefined : `❌ The errors are in ${listOf(failing.map((number) => `#${number}`))}.`;
}
