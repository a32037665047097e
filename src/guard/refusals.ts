import type { ChangeFacts } from '../approvals/facts.ts';
import { proposeCommand } from '../approvals/way-forward.ts';
import { Refusal } from '../core/errors.ts';
import type { Finding } from '../core/report.ts';
import { listOf, shellWord } from '../core/text.ts';
import type { Comparison } from '../git/comparison.ts';
import { isAllExact } from '../proposals/next-step.ts';
import { exactFor, isAuthorised } from '../proposals/proposal.ts';

const MOST_TARGETS = 10;
export const USE_EDIT_TOOL = 'Make the change with your file editing tool, so that the guard can see its result.';

/** What became of a write that was refused. */
interface Fate {
  /** The guard could tell what it would leave in the files. */
  isKnown: boolean;
  /** It is on record for `propose`. */
  isKept: boolean;
  /** The call had other writes too. */
  others: boolean;
}

function proposeSteps({ wayForward, edits }: ChangeFacts, { isKnown, isKept, others }: Fate): string[] {
  const targets = edits.map(
    ({ edit }) => `${edit.action === 'deleted' ? '--delete' : '--target'} ${shellWord(edit.path)}`,
  );
  const inProse = `governance new ${wayForward?.slug ?? '<slug>'} ${targets.slice(0, MOST_TARGETS).join(' ')}`;
  if (!isKnown && wayForward)
    return [
      `${USE_EDIT_TOOL} It then keeps the edit for "governance propose".`,
      `Or describe it, from the repository's root: ${inProse}`,
    ];
  if (!isKept || !wayForward) return [`Propose the change, from the repository's root: ${inProse}`];
  return [
    `Your edit is kept. To propose it, run: ${proposeCommand(wayForward, true)}`,
    wayForward.amends === undefined
      ? `Add --summary 'why' for the reviewer. Then commit, push and open a pull request, which a person approves.`
      : 'That adds it to the proposal that this branch has submitted. Then commit and push, for a person to review.',
    ...(others ? ['Only what it does to shared files is kept, and no part of it was done.'] : []),
  ];
}

/** The rule's own words, with the steps that lead on from a write that has not been made. */
export function directEditRefusal(
  findings: readonly Finding[],
  change: ChangeFacts,
  { base, touched, from }: Comparison,
  fate: Fate,
): Refusal {
  const edits = findings.flatMap(({ path }) => change.edits.find(({ edit }) => edit.path === path) ?? []);
  const [{ path, message }, ...others] = findings as [Finding, ...Finding[]];
  const { coverage, pending = [] } = edits[0] ?? {};
  const near = coverage?.by === 'nothing' ? coverage.near.map(({ proposal }) => proposal) : [];
  const exact = near.find(
    (proposal) => isAuthorised(proposal) && !touched.has(proposal.file) && exactFor(proposal, path.normalize('NFC')),
  );
  const [waiting] = pending;
  const canSubmit = waiting && isAllExact(waiting) && change.wayForward?.submit;
  const undo = `git restore --source="$(git merge-base HEAD ${shellWord(base.name)})" -- ${shellWord(`:/${path}`)}`;
  const steps = [
    exact && `To make the approved change, run: governance apply ${shellWord(exact.slug)}`,
    waiting &&
      `If this is the change that ${waiting.slug} proposes, ${canSubmit ? `run: governance submit ${shellWord(waiting.slug)}` : 'wait until a person has approved it.'}`,
    ...proposeSteps({ ...change, edits }, fate),
    touched.has(path) && from.entry(path) && `To take back what this branch has already done to the file: ${undo}`,
  ];
  const more = others.length > 0 ? ` The same goes for ${listOf(others.map((other) => other.path))}.` : '';
  return new Refusal(message + more, steps.filter((step) => typeof step === 'string').join('\n'));
}

export const submittedProposalRefusal = (slug: string): Refusal =>
  new Refusal(
    `${slug} is marked integrated on this branch, so what it proposes is settled until it is amended.`,
    `To change it, edit the shared file itself, and then run: governance propose ${shellWord(slug)} --amend`,
  );

export const unseenProposalRefusal = (path: string, slug: string | undefined, authorised: boolean): Refusal =>
  new Refusal(
    `The guard cannot tell what this leaves in ${path}, and it may ${authorised ? 'alter what was approved' : 'approve the proposal'}.`,
    authorised
      ? USE_EDIT_TOOL
      : `${USE_EDIT_TOOL}\nFor an approval, ask a person to review it and run: governance approve ${slug ? shellWord(slug) : '<slug>'}`,
  );
