import { listOf } from '../core/text.ts';
import type { Policy } from '../policy/policy.ts';
import { clausesOf, isOn, type Key } from '../policy/rules/team-rule.ts';
import type { Fault } from './layer.ts';
import { workflowsIn } from './read-workflows.ts';
import { eventsOf, runsOn } from './workflows.ts';

const EVENTS: [Key, string[]][] = [
  ['label', ['labeled', 'unlabeled']],
  ['draft', ['ready_for_review', 'converted_to_draft']],
];

/** A verdict stays as it is until the workflow runs again, so that must happen on every event that it depends on. */
export function missingTriggers(root: string, { teamRules }: Policy): Fault[] {
  const clauses = teamRules.filter(isOn).flatMap(clausesOf);
  const ofRules = EVENTS.flatMap(([key, events]) => (clauses.some((clause) => key in clause) ? events : []));
  // A change of base arrives as `edited`, as does a new title or body.
  const needed = ['edited', ...ofRules];
  return workflowsIn(root).flatMap((workflow) => {
    const { file } = workflow;
    const missing = needed.filter((event) => !eventsOf(workflow).includes(event));
    if (!runsOn(workflow, 'pull_request') || missing.length === 0) return [];
    return {
      message: `${file} does not run on ${listOf(missing, { most: 5 })}, so its verdict can go out of date.`,
      fix: 'Under "pull_request", write: types: [opened, synchronize, reopened, edited, labeled, unlabeled, ready_for_review, converted_to_draft]',
    };
  });
}
