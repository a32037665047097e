import { unique } from '../core/collections.ts';
import type { Location } from '../core/report.ts';
import { listOf } from '../core/text.ts';
import { POLICY_PATH } from '../policy/policy.ts';
import type { SharedFiles } from '../policy/shared.ts';
import type { Dependency } from '../proposals/catalog.ts';
import { deletesWhole, isAuthorised, isOpen, riskOf, targetKey, type Proposal } from '../proposals/proposal.ts';
import { reaches } from '../proposals/targets.ts';
import { firstChangedLine, type Coverage, type SharedEdit } from './coverage.ts';
import type { Obstacle } from './landing.ts';

/** A proposal at one commit, with the hash of its Proposed Changes. */
export interface Version {
  proposal: Proposal;
  changesHash: string;
}

/** A proposal that a change touches: on the base, and once the change has landed. */
export interface Transition {
  before?: Version;
  after?: Version;
  /** It lies elsewhere now, and git does not see a rename, so its history ends here. */
  losesHistory: boolean;
  /** Its dependencies have other names only because the initiatives that they mean have moved. */
  followsMove?: boolean;
}

/** Something in a change that somebody must approve. */
export interface Decision extends Location {
  /** `waiver` is a direct edit, which an approval excuses. `gate` is an action in `required_for`. */
  kind: 'authorise' | 'revise' | 'withdraw' | 'edit' | 'waiver' | 'gate';
  /** Completes "This change …". */
  what: string;
  /** The least `approval.agents` under which an agent may decide it. */
  agents: 'additive-only' | 'always' | 'never';
  /** An approval counts while these files are as the reviewer saw them. Undefined means the whole change. */
  files?: string[];
  proposal?: Proposal;
}

const substanceOf = ({ proposal, changesHash }: Version): Record<string, string> => ({
  targets: proposal.targets.map(targetKey).sort().join('\n'),
  risk: proposal.risk ?? 'structural',
  dependencies: proposal.dependencies
    .map(({ name }) => name)
    .sort()
    .join('\n'),
  'Proposed Changes': changesHash,
});

function differences(a: Version, b: Version): string[] {
  const [ours, theirs] = [substanceOf(a), substanceOf(b)];
  return Object.keys(ours).filter((part) => ours[part] !== theirs[part]);
}

export const sameSubstance = (a: Version, b: Version): boolean => differences(a, b).length === 0;

const revisedParts = ({ before, after, followsMove }: Transition): string[] =>
  (before && after ? differences(before, after) : []).filter((part) => !(followsMove && part === 'dependencies'));

export const takesEffect = (proposal?: Proposal): boolean =>
  proposal !== undefined &&
  (isAuthorised(proposal) || (proposal.status === 'integrated' && proposal.errors.length === 0));

/** The version of a touched proposal that covers edits in this change. One that is closed on the base covers nothing. */
export function coveringVersion(transition: Transition): Proposal | undefined {
  const [before, after] = [transition.before?.proposal, transition.after?.proposal];
  if (before && isAuthorised(before)) return takesEffect(after) && revisedParts(transition).length > 0 ? after : before;
  return takesEffect(after) && (!before || (before.status === 'pending' && !before.inArchive)) ? after : undefined;
}

/** Whether a change marks a proposal integrated that the base has not approved, as `submit` does. */
export const isSubmission = ({ before, after }: Transition): boolean =>
  after?.proposal.status === 'integrated' &&
  takesEffect(after.proposal) &&
  (before?.proposal.status ?? 'pending') === 'pending';

/** The authorised proposal that a change marks integrated, and alters in no other way. */
export const closedBy = (transition: Transition): Proposal | undefined =>
  transition.after?.proposal.status === 'integrated' && coveringVersion(transition) === transition.before?.proposal
    ? transition.before?.proposal
    : undefined;

export interface DecisionContext {
  shared: SharedFiles;
  /** What keeps a proposal that is landing from doing so with no second review. */
  obstacles: ReadonlyMap<Proposal, Obstacle>;
  /** The proposals whose exact changes account for an edit. */
  submitted: ReadonlySet<Proposal>;
}

export function proposalDecision(transition: Transition, context: DecisionContext): Decision | undefined {
  const [before, after] = [transition.before?.proposal, transition.after?.proposal];
  const { shared, obstacles } = context;
  const versions = [before, after].filter((version) => version !== undefined);
  const decision = (kind: Decision['kind'], what: string, proposal: Proposal, line?: number): Decision => ({
    kind,
    what,
    path: proposal.file,
    line,
    proposal,
    files: versions.map(({ file }) => file),
    agents: kind === 'withdraw' ? 'always' : agentsFor(kind === 'authorise' ? [proposal] : versions, shared),
  });
  if (!before || !isAuthorised(before)) {
    if (!after || !takesEffect(after) || (before?.status === 'integrated' && after.status === 'integrated'))
      return undefined;
    const what =
      after.status === 'integrated'
        ? context.submitted.has(after)
          ? `submits the proposal ${after.slug} with its changes`
          : `marks the unapproved proposal ${after.slug} integrated`
        : `authorises ${after.slug}`;
    const authorising = decision('authorise', what, after, after.statusLine);
    if (after.status !== 'integrated' || context.submitted.has(after)) return authorising;
    // The reviewer may have approved it with its changes, which have been taken back since.
    const spelt = [...after.exact, ...after.targets.filter(deletesWhole)].map(({ path }) => path);
    return { ...authorising, files: [...(authorising.files ?? []), ...spelt] };
  }
  const subject = `the ${before.status} proposal ${before.slug}`;
  if (!after) return decision('withdraw', `deletes ${subject}`, before);
  if (!takesEffect(after)) {
    const verb =
      after.status === 'declined'
        ? 'declines'
        : after.inArchive || after.status === 'archived'
          ? 'archives'
          : 'takes back the approval of';
    return decision('withdraw', `${verb} ${subject}`, after, after.statusLine);
  }
  const revised = revisedParts(transition);
  if (revised.length > 0)
    return decision('revise', `alters the ${listOf(revised)} of ${subject}`, after, after.statusLine);
  if (transition.losesHistory && isOpen(after)) return decision('revise', `moves and rewrites ${subject}`, after);
  // Marking a rival integrated would close it as surely as declining it.
  const obstacle = obstacles.get(before);
  if (!obstacle || obstacle.credited) return undefined;
  const marking = decision(
    'withdraw',
    `marks ${after.slug} integrated, though ${obstacle.why}`,
    after,
    after.statusLine,
  );
  return { ...marking, files: [...(marking.files ?? []), ...obstacle.files] };
}

/** Moving or deleting initiatives can make a dependency's name mean one that is closed, and so end the wait for it. */
export const swapDecision = (
  proposal: Proposal,
  { name, on }: Required<Dependency>,
  path: string,
  shared: SharedFiles,
): Decision => ({
  kind: 'revise',
  what: `makes the dependency "${name}" of the ${proposal.status} proposal ${proposal.slug} mean ${on.path}, which is closed`,
  path,
  proposal,
  files: unique([path, on.files.proposal?.path ?? path]),
  agents: agentsFor([proposal], shared),
});

function agentsFor(proposals: readonly Proposal[], shared: SharedFiles): Decision['agents'] {
  const gateFiles = [POLICY_PATH, '.github/workflows/governance.yml'];
  const loosens = proposals.some(({ targets }) =>
    targets.some((target) => shared.isGate(target.path) || gateFiles.some((file) => reaches(target, file))),
  );
  return loosens
    ? 'never'
    : proposals.every((proposal) => riskOf(proposal) === 'additive')
      ? 'additive-only'
      : 'always';
}

export function describeEdit({ path, action, other, mode }: SharedEdit): string {
  const verb = {
    edited: mode === undefined ? 'edits' : `sets the mode ${mode} on`,
    created: 'creates',
    deleted: 'deletes',
    renamed: 'renames',
  }[action];
  return `${verb} the shared file ${path}${action === 'renamed' ? ` to ${other ?? ''}` : ''}`;
}

/** An approved exact change lands with no second review, unless it meets an obstacle or is to the gate. */
export function editDecision(
  edit: SharedEdit,
  coverage: Coverage,
  { shared, obstacles }: DecisionContext,
): Decision | undefined {
  const isGate = shared.isGate(edit.path);
  const obstacle =
    coverage.by === 'exact' ? coverage.proposals.map((proposal) => obstacles.get(proposal)).find(Boolean) : undefined;
  if (coverage.by === 'exact' && !isGate && !obstacle) return undefined;
  const place = {
    path: edit.path,
    line: firstChangedLine(edit),
    files: unique([edit.path, edit.other ?? edit.path, ...(obstacle?.files ?? [])]),
  };
  if (coverage.by === 'nothing') {
    return {
      ...place,
      kind: 'waiver',
      what: `${describeEdit(edit)} with no proposal`,
      agents: isGate ? 'never' : 'always',
    };
  }
  const under = listOf(coverage.proposals.map(({ slug }) => slug));
  const additive = coverage.proposals.every((proposal) => riskOf(proposal) === 'additive');
  return {
    ...place,
    kind: 'edit',
    what: `${describeEdit(edit)} ${coverage.by === 'exact' ? 'under' : 'from the prose of'} ${under}${obstacle ? `, though ${obstacle.why}` : ''}`,
    agents: isGate ? 'never' : additive ? 'additive-only' : 'always',
  };
}

export const gateDecision = (action: string): Decision => ({
  kind: 'gate',
  what: `is up for the gated action "${action}"`,
  path: POLICY_PATH,
  agents: 'always',
});
