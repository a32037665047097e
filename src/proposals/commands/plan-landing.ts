import { Refusal } from '../../core/errors.ts';
import { attempt } from '../../core/problem.ts';
import { linesOf, listOf, normalize, shellWord } from '../../core/text.ts';
import type { Edits } from '../../git/journal.ts';
import { readForEditing, refuseLinks, statOf } from '../../git/writes.ts';
import { outlineOf } from '../../markdown/outline.ts';
import { Lines, isExecutableMode, isMade } from '../conflicts/exact.ts';
import { whyNotApplicable } from '../conflicts/freshness.ts';
import { withChange } from '../edit-text.ts';
import {
  deletesWhole,
  exactForTarget,
  isAuthorised,
  targetName,
  type Proposal,
  type ExactChange,
  type Target,
} from '../proposal.ts';
import { reaches } from '../targets.ts';
import { refuseOutside, withValues, type EditSession } from './edit-session.ts';

export interface ChangedFile {
  path: string;
  action: 'created' | 'modified' | 'deleted';
}

type Plan = Map<string, string | null>;

/** For a caller that judges the whole branch afterwards, and so can build on what that has done to the files. */
export interface Leeway {
  /** Whether the branch has edited a file, so that it may hold the change already. */
  isEdited: (path: string) => boolean;
}

interface Planning extends EditSession {
  leeway?: Leeway;
}

/** The writes that make the exact changes of proposals, in the order given, and mark them integrated. */
export function planLanding(session: Planning, proposals: readonly Proposal[]): { edits: Edits; files: ChangedFile[] } {
  for (const proposal of proposals) refuseUnready(session, proposal, proposals);

  const plan: Plan = new Map();
  for (const proposal of proposals) {
    for (const change of proposal.exact) planChange(session, plan, proposal, change);
    for (const target of proposal.targets.filter(deletesWhole)) planDeletion(session, plan, target);
  }
  const executable = new Map(
    proposals
      .flatMap(({ exact }) => exact)
      .flatMap(({ path, mode }) => (mode ? [[storedPath(session, path), isExecutableMode(mode)] as const] : []))
      .filter(([path]) => plan.get(path) !== null),
  );
  const files = [...plan].map(([path, text]): ChangedFile => ({
    path,
    action: text === null ? 'deleted' : session.comparison.after.entry(path) ? 'modified' : 'created',
  }));
  for (const proposal of proposals) {
    if (plan.has(proposal.file))
      throw new Refusal(`An exact change edits ${proposal.file}, which is being applied.`, 'Apply them one at a time.');
    plan.set(proposal.file, withValues(session, proposal, [[['status'], 'integrated']]));
  }
  return { edits: { writes: plan, executable }, files };
}

export function refuseUnready(
  { catalog }: Pick<EditSession, 'catalog'>,
  proposal: Proposal,
  together: readonly Proposal[],
): void {
  const { slug, file, badTargets, targets } = proposal;
  if (badTargets[0]) throw new Refusal(`${file}:${badTargets[0].line}: ${badTargets[0].message}`, badTargets[0].fix);
  const inProse = targets
    .filter((target) => !deletesWhole(target) && !exactForTarget(proposal, target))
    .map(targetName);
  if (inProse.length > 0 || targets.length === 0) {
    throw new Refusal(
      `${slug} has no exact change${inProse.length > 0 ? ` for ${listOf(inProse)}` : 's'}.`,
      `${isAuthorised(proposal) ? 'Make' : 'Once a person has approved it, make'} its changes by hand, then run: governance integrate ${shellWord(slug)}\nAn exact change is a "diff" block in Proposed Changes, under a subheading that names the target.`,
    );
  }
  if (proposal.strayDiff !== undefined) {
    throw new Refusal(
      `${file}:${proposal.strayDiff}: This diff stands under no target, and would be left out.`,
      'Add its file to the targets and have that approved, or take the block out.',
    );
  }
  const declined = catalog.declinedDependencyOf(proposal);
  if (declined)
    throw new Refusal(
      `${slug} depends on ${declined.name}, which was declined.`,
      'Take the dependency out, or decline this proposal too.',
    );
  const awaited = [...catalog.prerequisitesOf(proposal)].filter((other) => !together.includes(other));
  if (awaited.length > 0)
    throw new Refusal(
      `${slug} depends on ${listOf(awaited.map((other) => other.slug))}, which must land first.`,
      isAuthorised(proposal)
        ? 'Apply them together, or that one first.'
        : 'Land that one first, or leave this proposal pending until then.',
    );
  if (catalog.cycleOf(proposal))
    throw new Refusal(
      `${slug} depends on itself through a cycle.`,
      'Take out one dependency, so that one of them can land first.',
    );
}

/** Refuses a file that git could not bring back, or that is not this repository's to write. */
function refuseUnsafe(session: Planning, path: string, deletes: boolean): void {
  const { repository, comparison, leeway } = session;
  refuseOutside(session, path);
  const [onDisk, known] = [statOf(repository.root, path) !== undefined, comparison.after.entry(path) !== undefined];
  const isAtRisk = comparison.touched.has(path) && (!leeway || (deletes && leeway.isEdited(path)));
  if (isAtRisk || (onDisk && !known)) {
    throw new Refusal(`${path} has uncommitted edits.`, 'Commit or stash them, then run this again.');
  }
  if (known && !onDisk)
    throw new Refusal(`${path} is not checked out here.`, 'Add its folder with "git sparse-checkout add".');
}

/** A name as git stores it, which may be decomposed. */
const storedPath = ({ comparison }: EditSession, path: string): string => comparison.after.entry(path)?.path ?? path;

function planChange(session: Planning, plan: Plan, proposal: Proposal, change: ExactChange): void {
  const [{ slug, file }, isApproved] = [proposal, isAuthorised(proposal)];
  const path = storedPath(session, change.path);
  const earlier = plan.has(path);
  if (!earlier)
    refuseUnsafe(session, path, change.deletes === true && session.comparison.after.entry(path) !== undefined);
  const stored = earlier ? plan.get(path) : readForEditing(session.repository.root, path);
  const text = stored ?? '';
  const lines = new Lines(linesOf(normalize(text)));
  const sections = change.within && attempt(() => outlineOf(normalize(text))).value?.sections;
  const state = {
    exists: typeof stored === 'string',
    executable: session.comparison.after.entry(path)?.executable ?? false,
    lines,
  };
  if (session.leeway?.isEdited(path) && isMade(change, state, true)) {
    plan.set(path, stored ?? null);
    return;
  }
  const misfit = isMade(change, state, false) ? 'is already in the file' : whyNotApplicable(change, lines, sections);
  if (misfit !== undefined) {
    throw new Refusal(
      `${file}:${change.line}: The exact change of ${slug} to ${path} ${misfit}${earlier ? ', once the proposals before it are applied' : ''}.`,
      misfit.includes('already')
        ? `Close it with: governance ${isApproved ? 'integrate' : 'archive'} ${shellWord(slug)}`
        : `Rewrite the diff against the file as it is${isApproved ? ', and have it approved again' : ''}.`,
    );
  }
  plan.set(path, change.deletes ? null : (withChange(text, change) as string));
}

function planDeletion(session: Planning, plan: Plan, target: Target): void {
  const { after } = session.comparison;
  refuseLinks(session.repository.root, target.path);
  const entries =
    target.wide === 'glob'
      ? after.list('').filter(({ path }) => reaches(target, path))
      : [after.entry(target.path) ?? after.list(target.path)].flat();
  if (entries.length === 0 && session.leeway?.isEdited(target.path)) plan.set(target.path, null);
  else if (entries.length === 0)
    throw new Refusal(
      `There is no ${targetName(target)} to delete.`,
      'Correct the target. If it is gone already, close the proposal with "governance integrate" or "governance archive".',
    );
  for (const { path } of entries) {
    if (typeof plan.get(path) === 'string')
      throw new Refusal(`${path} would be both changed and deleted.`, 'Decline one of the two proposals.');
    refuseUnsafe(session, path, true);
    plan.set(path, null);
  }
}
