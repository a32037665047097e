import { listOf } from '../../core/text.ts';
import { sameName } from '../../policy/policy.ts';
import { keysOf, type Clause, type Key, type Roles, type Tests } from '../../policy/rules/team-rule.ts';
import type { Outcome } from './outcome.ts';
import { actorText, approvalText, globsText, needs, quoted } from './words.ts';

type Steps = { [K in Key]?: (value: Tests[K], roles: Roles) => string };

const REWORD = 'reword the commits with "git rebase --interactive"';

const TO_MEET: Steps = {
  paths: (globs) => `change a file that matches ${globsText(globs, quoted)}`,
  added: (globs) => `add a file that matches ${globsText(globs, quoted)}`,
  deleted: (globs) => `delete a file that matches ${globsText(globs, quoted)}`,
  only: (globs) => `move what lies outside ${globsText(globs, quoted)} to another change`,
  by: (names) => `leave the change to ${listOf(names.map(actorText), { joiner: 'or' })}`,
  branch: (globs) => `give the branch a name that matches ${globsText(globs, quoted)}, with "git branch --move NAME"`,
  base: (globs) => `open the pull request against ${globsText(globs, quoted)}`,
  any_commit: () => REWORD,
  every_commit: () => REWORD,
  initiative: (state) =>
    `have an initiative approved${state === 'planned' ? ' and planned' : ''} on the base, then end the branch's name with its slug or give a commit the trailer "Initiative: SLUG"`,
  title: () => 'give the pull request such a title',
  body: () => 'give the pull request such a description',
  label: (labels) => `add the label ${listOf(labels.map(quoted), { joiner: 'or' })}`,
  draft: (draft) => (draft ? 'turn the pull request into a draft' : 'mark the pull request ready for review'),
  approval(approval, roles) {
    const holders = Object.entries(roles).flatMap(([role, names = []]) =>
      approval.from.some((one) => sameName(one, role)) ? names : [],
    );
    const who = holders.length > 0 ? ` (${listOf(holders, { most: 6, joiner: 'or' })})` : ' with write access';
    return `get ${approvalText(approval)}${who} on the pull request`;
  },
};

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It ties a key to its value's type.
const stepFor = <K extends Key>(key: K, clause: Clause, roles: Roles): string =>
  TO_MEET[key]?.(clause[key] as Tests[K], roles) ?? needs([{ [key]: clause[key] }]).replace(/^to /, '');

/** For each map, what to do so that it holds. */
export const stepsToMeet = (missing: readonly Clause[], roles: Roles): string[] =>
  missing.map((clause) => [...new Set(keysOf(clause).map((key) => stepFor(key, clause, roles)))].join(' and '));

/** The first key of a forbidden map that is listed here is the one that is easiest to put right. */
const TO_AVOID: [Key, string | ((files: string) => string)][] = [
  ['content', 'remove the line, or rewrite it so that it no longer matches'],
  ['lines_over', 'split the work into smaller changes'],
  ['files_over', 'split the work into smaller changes'],
  ['title', "edit the pull request's title"],
  ['body', "edit the pull request's description"],
  ['label', 'remove the label'],
  ['draft', "change the pull request's draft state"],
  ['any_commit', REWORD],
  ['every_commit', REWORD],
  ['added', (files) => `leave ${files} out of the change`],
  ['deleted', (files) => `keep ${files}`],
  ['paths', (files) => `leave ${files} as on the base`],
  ['branch', 'move the work to another branch with "git switch --create NAME"'],
  ['base', 'open the pull request against another branch'],
  ['by', 'leave the change to somebody else'],
];

/** What to do so that a forbidden map no longer holds. */
export function stepToAvoid(clause: Clause, { files = [] }: Outcome): string {
  const step = TO_AVOID.find(([key]) => key in clause)?.[1] ?? 'rework the change';
  return typeof step === 'string' ? step : step(files.length > 0 ? listOf(files) : 'those files');
}

/** Steps of which one is enough, as a sentence. */
export const eitherOf = (steps: readonly string[]): string =>
  `${[...new Set(steps)].join(', or ').replace(/^./, (first) => first.toUpperCase())}.`;
