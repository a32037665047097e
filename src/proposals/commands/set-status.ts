import type { WriteOptions } from '../../coordination/commands/write-files.ts';
import { unique } from '../../core/collections.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import type { Finding, Status } from '../../core/report.ts';
import { choiceOf, shellWord } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import { proposesSomething } from '../body.ts';
import { isProposal, type Proposal } from '../proposal.ts';
import { readEvidence } from '../read-initiatives.ts';
import {
  editableProposal,
  respectTasks,
  verify,
  withEditSession,
  withValues,
  type Assignment,
  type EditSession,
  type Transition,
} from './edit-session.ts';

export type NewStatus = Exclude<Status, 'pending'>;

/** The statuses from which each can be reached. */
const SOURCES: Record<NewStatus, Status[]> = {
  approved: ['pending'],
  'in-progress': ['approved'],
  integrated: ['approved', 'in-progress'],
  declined: ['pending', 'approved', 'in-progress'],
  archived: ['pending', 'approved', 'in-progress', 'integrated', 'declined'],
};

const TRANSITIONS: Partial<Record<NewStatus, Transition>> = {
  'in-progress': 'start',
  integrated: 'integrate',
  archived: 'archive',
};

export interface Decided {
  proposals: { slug: string; file: string; from: Status; to: Status }[];
  /** What a check will say about the result. None is an error. */
  findings: Finding[];
}

export interface StatusChange extends WriteOptions {
  slugs: readonly string[];
  status: NewStatus;
  /** Required to decline, and kept in the proposal. */
  reason?: string;
  /** Holds the caller to `approval.agents` in the base's policy. */
  asAgent?: boolean;
}

/** Records a decision in the status of proposals, all or nothing. */
export const setStatus = (repository: Repository, change: StatusChange): Promise<Decided> =>
  withEditSession(repository, change, (session) => decide(session, change));

async function decide(
  session: EditSession,
  { slugs, status, reason, asAgent, dryRun }: StatusChange,
): Promise<Decided> {
  if (status === 'declined' && !reason?.trim())
    throw new CannotRun('A proposal is declined with a reason.', 'Say why, so that its author can learn from it.');
  const named = unique(slugs.map((slug) => editableProposal(session, slug, TRANSITIONS[status])));
  const proposals = named.filter(
    (proposal) => proposal.status !== status && !(status === 'approved' && proposal.status === 'in-progress'),
  );
  for (const { slug, inArchive, status: from } of proposals) {
    if (inArchive) throw new Refusal(`${slug} lies in the archive folder.`, 'Move it out first.');
    if (SOURCES[status].includes(from)) continue;
    throw new Refusal(
      `${slug} is ${from}, and only a proposal that is ${choiceOf(SOURCES[status])} can become ${status}.`,
      from === 'pending'
        ? `A person must approve it first: governance approve ${shellWord(slug)}`
        : 'Write a new proposal instead.',
    );
  }
  const note: Assignment[] = reason?.trim() && status === 'declined' ? [[['decline_reason'], reason.trim()]] : [];
  const writes = new Map(
    proposals.map((proposal) => [proposal.file, withValues(session, proposal, [[['status'], status], ...note])]),
  );
  const findings = await verify(session, { writes }, asAgent ? await readBasePolicy(session.repository) : undefined);
  if (status === 'approved') await refuseEmpty(session, proposals);
  // The guard asks before the command runs, and cannot tell under which name that will hold claims.
  if (!dryRun) {
    // A decision is a person's to make, whoever is at work on the initiative.
    await respectTasks(session, TRANSITIONS[status] ? proposals : []);
    await session.write({ writes });
  }
  return {
    proposals: named.map((one) => ({
      slug: one.slug,
      file: one.file,
      from: one.status,
      to: proposals.includes(one) ? status : one.status,
    })),
    findings,
  };
}

/** An approved proposal opens its targets, so there must be something to have approved. */
async function refuseEmpty({ repository }: EditSession, proposals: readonly Proposal[]): Promise<void> {
  const evidence = await readEvidence(repository, proposals);
  const empty = evidence.find(({ body }) => !body || !proposesSomething(body))?.initiative;
  if (empty && isProposal(empty))
    throw new Refusal(
      `${empty.slug} has no Proposed Changes to approve.`,
      `Fill in that section of ${empty.file} first.`,
    );
}
