import type { ChangeFacts } from '../../approvals/facts.ts';
import { mayAgentDecide } from '../../approvals/reviews.ts';
import { judgeChange, type JudgeOptions } from '../../check/commands/check.ts';
import { findInitiative, openView, type View } from '../../check/commands/views.ts';
import { writing, type Write, type WriteOptions } from '../../coordination/commands/write-files.ts';
import { hasStore } from '../../coordination/store/presence.ts';
import { Refusal } from '../../core/errors.ts';
import { attempt } from '../../core/problem.ts';
import type { Finding } from '../../core/report.ts';
import { barrierAt } from '../../core/snapshot.ts';
import { shellWord } from '../../core/text.ts';
import { nextStep, type Comparison } from '../../git/comparison.ts';
import type { Edits } from '../../git/journal.ts';
import type { Repository } from '../../git/repository.ts';
import { readForEditing, refuseLinks } from '../../git/writes.ts';
import { setValue } from '../../markdown/edit.ts';
import type { Policy } from '../../policy/policy.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import type { Catalog } from '../catalog.ts';
import type { Format } from '../formats/format.ts';
import { isProposal, type Initiative, type Proposal } from '../proposal.ts';
import { readCatalog } from '../read-initiatives.ts';

/** The working tree, opened to change proposals in it. */
export interface EditSession extends View {
  repository: Repository;
  catalog: Catalog;
  write: Write;
  identity?: WriteOptions['identity'];
}

/** Opens the working tree for one command's reads and its write. */
export const withEditSession = <T>(
  repository: Repository,
  options: WriteOptions,
  work: (session: EditSession) => Promise<T>,
): Promise<T> =>
  writing(repository, options, async (write) => {
    const view = await openView(repository);
    const catalog = await readCatalog(repository, view.comparison.after, view.policy.initiatives);
    return work({ ...view, repository, catalog, write, identity: options.identity });
  });

/** Refuses to move on an initiative that another agent has taken, as `next --claim` does. */
export async function respectTasks({ repository, identity }: EditSession, taken: readonly Initiative[]): Promise<void> {
  if (taken.length === 0 || !hasStore(repository.stateDirectory)) return;
  const { coordinatorOf } = await import('../../coordination/commands/coordinator.ts');
  const { refuseClaimedTasks } = await import('../../coordination/commands/writes.ts');
  const slugs = taken.map(({ slug }) => slug);
  await refuseClaimedTasks(coordinatorOf(repository, await readBasePolicy(repository), identity), slugs);
}

export type Transition = keyof NonNullable<Format['instead']>;

/** The named initiative, unless another tool keeps it. The refusal then names that tool's own way. */
export function ownInitiative({ catalog }: EditSession, name: string, transition?: Transition): Initiative {
  const initiative = findInitiative(catalog, name, { editable: true });
  const { slug, format } = initiative;
  if (format.recordsApproval) return initiative;
  const instead = transition && format.instead?.[transition](initiative);
  throw new Refusal(
    `${slug} is kept by ${format.name}, ${instead ? 'so its own files say where it stands' : 'which records no approval, risk or pins'}.`,
    instead ?? `Work on it with ${format.name}.`,
  );
}

/** The named proposal, if it is one that these commands may edit. */
export function editableProposal(session: EditSession, name: string, transition?: Transition): Proposal {
  const initiative = ownInitiative(session, name, transition);
  const { slug } = initiative;
  if (!isProposal(initiative))
    throw new Refusal(`${slug} has no proposal.md yet.`, `Run: governance new ${shellWord(slug)} --target <path>`);
  const [error] = initiative.errors;
  if (error) throw new Refusal(`${initiative.file}:${error.line}: ${error.message}`, error.fix);
  return initiative;
}

/** Refuses a path that lies behind a link or in a submodule, and so is not this repository's to change. */
export function refuseOutside({ repository, comparison }: EditSession, path: string): void {
  refuseLinks(repository.root, path);
  const barrier = barrierAt(comparison.after, path);
  const message = barrier && `${path} is in the ${barrier.kind} ${barrier.path}, which is not part of this repository.`;
  if (message) throw new Refusal(message, 'Change it where that file lives.');
}

export type Assignment = [keys: [string] | [string, string], value: string];

/** A proposal's text on disk, with frontmatter values set. */
export function withValues(session: EditSession, { file }: Proposal, assignments: readonly Assignment[]): string {
  const text = readForEditing(session.repository.root, file);
  if (text === undefined)
    throw new Refusal(`${file} is not checked out here.`, 'Add its folder with "git sparse-checkout add".');
  const { value, problem } = attempt(() =>
    assignments.reduce((edited, [keys, next]) => setValue(edited, keys, next), text),
  );
  if (problem) throw new Refusal(`${file}:${problem.line}: ${problem.message}`, problem.fix);
  return value;
}

export class NeedsPerson extends Refusal {}

/** Refuses an agent each decision that the policy keeps for a person. `forPerson` is a command with which a person makes it. */
export function refuseAgent({ decisions }: ChangeFacts, policy: Policy, forPerson?: string): void {
  const decision = decisions
    .map((judged) => judged.decision)
    .find((one) => one.proposal && !mayAgentDecide(one, policy));
  if (!decision) return;
  const why =
    decision.agents === 'never'
      ? 'it reaches the policy or its workflows'
      : `approval.agents is ${policy.approval.agents}`;
  const slug = shellWord(decision.proposal?.slug ?? '');
  const command = forPerson ?? (decision.kind === 'authorise' ? `governance approve ${slug}` : undefined);
  throw new NeedsPerson(
    `This ${decision.what}. A person must do that, because ${why}.`,
    command
      ? `Leave it as it is, and ask a person to review it and run: ${command}`
      : 'Leave it as it is, and ask a person. To change course, write a new proposal: governance new <slug> --target <path>',
  );
}

/**
 * Judges writes before they are made, and refuses them if they bring a new error. Gives the other findings.
 * `agentPolicy` is the base's policy, where an agent is asking.
 */
export const verify = (
  { repository, comparison, policy, identity }: EditSession,
  edits: Edits,
  agentPolicy?: Policy,
): Promise<Finding[]> =>
  verifyChange(repository, nextStep(repository, comparison, edits), { policy, identity, agentPolicy });

interface VerifyOptions extends JudgeOptions, Pick<WriteOptions, 'identity'> {
  agentPolicy?: Policy;
  /** The command with which a person makes these writes, if an agent may not. */
  forPerson?: string;
  /** By rule, where its own fix takes the writes as made. */
  fixes?: Record<string, string>;
}

/** `verify`, for writes that are given as a comparison. */
export async function verifyChange(
  repository: Repository,
  comparison: Comparison,
  { identity, agentPolicy, forPerson, fixes, ...options }: VerifyOptions,
): Promise<Finding[]> {
  const occasion = { env: process.env, unfinished: true, via: identity?.via === 'mcp' ? identity.via : undefined };
  const { report, facts } = await judgeChange(repository, comparison, { ...options, occasion });
  if (agentPolicy && facts.change) refuseAgent(facts.change, agentPolicy, forPerson);
  const errors = report.findings.filter(({ severity }) => severity === 'error');
  const [first] = errors;
  if (!first) return report.findings;
  const places = errors
    .slice(0, 5)
    .map(({ path, line, rule, message }) => `${path}${line ? `:${line}` : ''}: ${message} (${rule})`);
  throw new Refusal(
    ['Nothing was changed, because the result would fail the check.', ...places].join('\n'),
    fixes?.[first.rule] ?? first.fix,
  );
}
