import { unique } from '../../core/collections.ts';
import { Refusal } from '../../core/errors.ts';
import type { Finding } from '../../core/report.ts';
import { shellWord } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { isAuthorised, isOpen, type Proposal } from '../proposal.ts';
import { editableProposal, respectTasks, verify, withEditSession, type EditSession } from './edit-session.ts';
import { planLanding, type ChangedFile } from './plan-landing.ts';

export interface Applied {
  dryRun: boolean;
  /** In the order in which they were applied. */
  proposals: string[];
  files: ChangedFile[];
  /** The open proposals that this makes stale, and whatever else a check will say. None is an error. */
  findings: Finding[];
}

/** Makes the exact changes of authorised proposals and marks them integrated, all or nothing. */
export const applyProposals = (
  repository: Repository,
  names: readonly string[],
  { dryRun = false } = {},
): Promise<Applied> => withEditSession(repository, { dryRun }, (session) => apply(session, names, dryRun));

async function apply(session: EditSession, names: readonly string[], dryRun: boolean): Promise<Applied> {
  const named = unique(names.map((name) => editableProposal(session, name)));
  const proposals = session.catalog.inDependencyOrder(named);
  for (const proposal of proposals) refuseUnapproved(proposal);
  if (!dryRun) await respectTasks(session, proposals);
  const { edits, files } = planLanding(session, proposals);
  const findings = await verify(session, edits);
  await session.write(edits);
  return { dryRun, proposals: proposals.map(({ slug }) => slug), files, findings };
}

function refuseUnapproved(proposal: Proposal): void {
  if (isAuthorised(proposal)) return;
  const { slug, status, inArchive } = proposal;
  const name = shellWord(slug);
  throw new Refusal(
    `${slug} is ${inArchive ? 'archived' : status}, and only an approved proposal is applied.`,
    isOpen(proposal)
      ? `A person approves it with: governance approve ${name}\nTo have one review land it with its changes, run: governance submit ${name}`
      : 'Write a new proposal instead.',
  );
}
