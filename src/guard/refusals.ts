import { posix } from 'node:path';
import type { ChangeFacts } from '../approvals/facts.ts';
import { Refusal } from '../core/errors.ts';
import type { Finding } from '../core/report.ts';
import { listOf, shellWord } from '../core/text.ts';
import type { Comparison } from '../git/comparison.ts';
import { exactFor } from '../proposals/proposal.ts';
import type { Text } from './tool-call.ts';

const MOST_TARGETS = 10;
export const USE_EDIT_TOOL = 'Make the change with your file editing tool, so that the guard can see its result.';

function proposeCommand(edits: ChangeFacts['edits']): string {
  const name = posix.parse(edits[0]?.edit.path ?? '').name.toLowerCase();
  const slug = ['update', ...(name.match(/[a-z0-9]+/g) ?? [])].join('-');
  const targets = edits
    .slice(0, MOST_TARGETS)
    .map(({ edit }) => `${edit.action === 'deleted' ? '--delete' : '--target'} ${shellWord(edit.path)}`);
  return `governance new ${slug} ${targets.join(' ')}`;
}

/** The rule's own words, with the steps that lead on from a write that has not been made. */
export function directEditRefusal(
  findings: readonly Finding[],
  change: ChangeFacts,
  { base, touched, from }: Comparison,
  results: ReadonlyMap<string, Text>,
): Refusal {
  const edits = findings.flatMap(({ path }) => change.edits.find(({ edit }) => edit.path === path) ?? []);
  const [{ path, message }, ...others] = findings as [Finding, ...Finding[]];
  const { coverage, pending = [] } = edits[0] ?? {};
  const near = coverage?.by === 'nothing' ? coverage.near.map(({ proposal }) => proposal) : [];
  const exact = near.find((proposal) => exactFor(proposal, path.normalize('NFC')));
  const undo = `git restore --source="$(git merge-base HEAD ${shellWord(base.name)})" -- ${shellWord(`:/${path}`)}`;
  const steps = [
    exact && `To make the approved change, run: governance apply ${shellWord(exact.slug)}`,
    near.length > 0 && results.get(path) === undefined && USE_EDIT_TOOL,
    pending[0] && `If this is the change that ${pending[0].slug} proposes, wait until a person has approved it.`,
    `Propose the change, from the repository's root: ${proposeCommand(edits)}`,
    touched.has(path) && from.entry(path) && `To take back what this branch has already done to the file: ${undo}`,
  ];
  const more = others.length > 0 ? ` The same goes for ${listOf(others.map((other) => other.path))}.` : '';
  return new Refusal(message + more, steps.filter((step) => typeof step === 'string').join('\n'));
}

export const unseenProposalRefusal = (path: string, slug: string | undefined, authorised: boolean): Refusal =>
  new Refusal(
    `The guard cannot tell what this leaves in ${path}, and it may ${authorised ? 'alter what was approved' : 'approve the proposal'}.`,
    authorised
      ? USE_EDIT_TOOL
      : `${USE_EDIT_TOOL}\nFor an approval, ask a person to review it and run: governance approve ${slug ? shellWord(slug) : '<slug>'}`,
  );
