import { isSubmission } from '../../approvals/decisions.ts';
import { readTransitions } from '../../approvals/read-transitions.ts';
import { findInitiative } from '../../check/commands/views.ts';
import { present } from '../../core/collections.ts';
import { Refusal } from '../../core/errors.ts';
import { shellWord } from '../../core/text.ts';
import { readForEditing } from '../../git/writes.ts';
import { withPartsOf, type Parts } from '../amend.ts';
import { defaultSummary } from '../from-edits.ts';
import { isProposal, type Proposal } from '../proposal.ts';
import { proposalText, type Draft } from '../template.ts';
import type { Branch } from './branch.ts';

/** The proposals that the branch has submitted, and that have not landed. */
export async function readSubmitted({ repository, comparison, policy }: Branch): Promise<Proposal[]> {
  const { transitions } = await readTransitions(repository, comparison, policy.initiatives);
  return transitions
    .filter(isSubmission)
    .map(({ after }) => after?.proposal)
    .filter(present);
}

/** The named proposal, if nobody has approved it and no other is written on top of its changes. */
export function amendable({ catalog, shared }: Branch, name: string, submitted: readonly Proposal[]): Proposal {
  const initiative = findInitiative(catalog, name, { editable: true });
  const slug = shellWord(initiative.slug);
  const proposal = submitted.find(({ path }) => path === initiative.path);
  if (!proposal)
    throw new Refusal(
      `${initiative.slug} is not a proposal that this branch has submitted, and only such a one is amended.`,
      isProposal(initiative) && initiative.status === 'pending' && !initiative.inArchive
        ? `Edit ${initiative.file} by hand, or first run: governance submit ${slug}`
        : 'Run this with a new slug, and without --amend.',
    );
  const byHand = proposal.targets.find(({ path }) => !shared.has(path) && !shared.leadsTo(path));
  if (byHand)
    throw new Refusal(
      `${proposal.slug} targets ${byHand.path}, which is not shared, so writing its changes anew would drop that.`,
      'Run this with a new slug, and without --amend.',
    );
  const later = submitted.find((one) => catalog.dependenciesOf(one).some(({ on }) => on?.path === proposal.path));
  if (later)
    throw new Refusal(
      `${later.slug} builds on ${proposal.slug} as it is.`,
      `Amend that one: governance propose ${shellWord(later.slug)} --amend`,
    );
  return proposal;
}

/** A proposal's text with the changes of a draft, and with the other parts that are `given`. */
export function amendedText(
  { repository }: Branch,
  old: Proposal,
  draft: Draft,
  given: Pick<Draft, 'summary' | 'rationale' | 'risk'>,
): string {
  const saved = readForEditing(repository.root, old.file) ?? '';
  const parts: Parts = { keys: ['targets', 'snapshot'], sections: ['Proposed Changes'] };
  if (given.risk !== undefined || old.risk === 'additive') parts.keys.push('risk');
  if (draft.dependencies.length > old.dependencies.length) {
    parts.keys.push('dependencies');
    parts.sections.push('Dependencies');
  }
  if (given.summary !== undefined || saved.split(/\r?\n/).includes(defaultSummary(old.targets)))
    parts.sections.push('Summary');
  if (given.rationale !== undefined) parts.sections.push('Rationale');
  const pinsOf = ({ targets }: Pick<Draft, 'targets'>): string => targets.map(({ pin }) => pin).join();
  const isGenerated = /^The targets as they were on \S+( at commit \w+\.)?\s+#/m.test(saved);
  if (isGenerated && pinsOf(old) !== pinsOf(draft)) parts.sections.push('State Snapshot');
  return withPartsOf(saved, proposalText(draft), parts);
}
