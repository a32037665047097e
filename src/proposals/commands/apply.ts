import { unique } from '../../core/collections.ts';
import { Refusal } from '../../core/errors.ts';
import { attempt } from '../../core/problem.ts';
import type { Finding } from '../../core/report.ts';
import { linesOf, listOf, normalize, shellWord } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { readForEditing, refuseLinks, statOf } from '../../git/writes.ts';
import { lineEndOf } from '../../markdown/edit.ts';
import { outlineOf } from '../../markdown/outline.ts';
import { Lines, edited, isExecutableMode, isMade, place, type Placed } from '../conflicts/exact.ts';
import { whyNotApplicable } from '../conflicts/freshness.ts';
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
import {
  editableProposal,
  refuseOutside,
  verify,
  withEditSession,
  withValues,
  type EditSession,
} from './edit-session.ts';

export interface Applied {
  dryRun: boolean;
  /** In the order in which they were applied. */
  proposals: string[];
  files: { path: string; action: 'created' | 'modified' | 'deleted' }[];
  /** The open proposals that this makes stale, and whatever else a check will say. None is an error. */
  findings: Finding[];
}

type Plan = Map<string, string | null>;

/** Makes the exact changes of authorised proposals and marks them integrated, all or nothing. */
export const applyProposals = (
  repository: Repository,
  names: readonly string[],
  { dryRun = false } = {},
): Promise<Applied> => withEditSession(repository, { dryRun }, (session) => apply(session, names, dryRun));

async function apply(session: EditSession, names: readonly string[], dryRun: boolean): Promise<Applied> {
  const named = unique(names.map((name) => editableProposal(session, name)));
  const proposals = session.catalog.inDependencyOrder(named);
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
  const files = [...plan].map(([path, text]): Applied['files'][number] => ({
    path,
    action: text === null ? 'deleted' : session.comparison.after.entry(path) ? 'modified' : 'created',
  }));
  for (const proposal of proposals) {
    if (plan.has(proposal.file))
      throw new Refusal(`An exact change edits ${proposal.file}, which is being applied.`, 'Apply them one at a time.');
    plan.set(proposal.file, withValues(session, proposal, [[['status'], 'integrated']]));
  }
  const findings = await verify(session, { writes: plan, executable });
  await session.write({ writes: plan, executable });
  return { dryRun, proposals: proposals.map(({ slug }) => slug), files, findings };
}

function refuseUnready({ catalog }: EditSession, proposal: Proposal, together: readonly Proposal[]): void {
  const { slug, file, status, badTargets, targets } = proposal;
  if (!isAuthorised(proposal)) {
    const approve = `A person approves it with: governance approve ${shellWord(slug)}`;
    const message = `${slug} is ${proposal.inArchive ? 'archived' : status}, and only an approved proposal is applied.`;
    throw new Refusal(message, status === 'pending' ? approve : 'Write a new proposal instead.');
  }
  if (badTargets[0]) throw new Refusal(`${file}:${badTargets[0].line}: ${badTargets[0].message}`, badTargets[0].fix);
  const inProse = targets
    .filter((target) => !deletesWhole(target) && !exactForTarget(proposal, target))
    .map(targetName);
  if (inProse.length > 0 || targets.length === 0) {
    throw new Refusal(
      `${slug} has no exact change${inProse.length > 0 ? ` for ${listOf(inProse)}` : 's'}.`,
      'Make its changes by hand and set "status: integrated". An exact change is a "diff" block in Proposed Changes, under a subheading that names the target.',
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
      'Apply them together, or that one first.',
    );
  if (catalog.cycleOf(proposal))
    throw new Refusal(
      `${slug} depends on itself through a cycle.`,
      'Take out one dependency, so that one of them can land first.',
    );
}

/** Refuses a file that git could not bring back, or that is not this repository's to write. */
function refuseUnsafe(session: EditSession, path: string): void {
  const { repository, comparison } = session;
  refuseOutside(session, path);
  const [onDisk, known] = [statOf(repository.root, path) !== undefined, comparison.after.entry(path) !== undefined];
  if (comparison.touched.has(path) || (onDisk && !known)) {
    throw new Refusal(`${path} has uncommitted edits.`, 'Commit or stash them, then apply again.');
  }
  if (known && !onDisk)
    throw new Refusal(`${path} is not checked out here.`, 'Add its folder with "git sparse-checkout add".');
}

/** A name as git stores it, which may be decomposed. */
const storedPath = ({ comparison }: EditSession, path: string): string => comparison.after.entry(path)?.path ?? path;

function planChange(session: EditSession, plan: Plan, { slug, file }: Proposal, change: ExactChange): void {
  const path = storedPath(session, change.path);
  const earlier = plan.has(path);
  if (!earlier) refuseUnsafe(session, path);
  const stored = earlier ? plan.get(path) : readForEditing(session.repository.root, path);
  const text = stored ?? '';
  const lines = new Lines(linesOf(normalize(text)));
  const sections = change.within && attempt(() => outlineOf(normalize(text))).value?.sections;
  const state = {
    exists: typeof stored === 'string',
    executable: session.comparison.after.entry(path)?.executable ?? false,
    lines,
  };
  const misfit = isMade(change, state, false) ? 'is already in the file' : whyNotApplicable(change, lines, sections);
  if (misfit !== undefined) {
    throw new Refusal(
      `${file}:${change.line}: The exact change of ${slug} to ${path} ${misfit}${earlier ? ', once the proposals before it are applied' : ''}.`,
      misfit.includes('already')
        ? `Set "status: integrated" in ${file}.`
        : 'Rewrite the diff against the file as it is, and have it approved again.',
    );
  }
  plan.set(path, change.deletes ? null : withEdits(text, place(change, lines) as Placed));
}

/** Edits the lines of a text as it was saved, so that the others keep their bytes. */
function withEdits(text: string, { edits }: Placed): string {
  const eol = lineEndOf(text);
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const unended = text.length > mark.length && !/[\r\n]$/.test(text);
  const lines = (text.slice(mark.length) + (unended ? eol : '')).match(/[^\r\n]*(\r\n|\r|\n)/g) ?? [];
  const result = edited(
    lines,
    edits.map((edit) => ({ ...edit, add: edit.add.map((line) => line + eol) })),
  ).join('');
  return mark + (unended ? result.replace(/(\r\n?|\n)$/, '') : result);
}

function planDeletion(session: EditSession, plan: Plan, target: Target): void {
  const { after } = session.comparison;
  refuseLinks(session.repository.root, target.path);
  const entries =
    target.wide === 'glob'
      ? after.list('').filter(({ path }) => reaches(target, path))
      : [after.entry(target.path) ?? after.list(target.path)].flat();
  if (entries.length === 0)
    throw new Refusal(
      `There is no ${targetName(target)} to delete.`,
      'Correct the target. If it is gone already, set "status: integrated".',
    );
  for (const { path } of entries) {
    if (typeof plan.get(path) === 'string')
      throw new Refusal(`${path} would be both changed and deleted.`, 'Decline one of the two proposals.');
    refuseUnsafe(session, path);
    plan.set(path, null);
  }
}
