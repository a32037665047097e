import { readChange } from '../../approvals/read-change.ts';
import { runsChecks } from '../../approvals/way-forward.ts';
import type { WriteOptions } from '../../coordination/commands/write-files.ts';
import { Refusal } from '../../core/errors.ts';
import { linesOf, normalize, shellWord } from '../../core/text.ts';
import { isBaseBranch } from '../../git/default-branch.ts';
import { readTexts } from '../../git/parsed-files.ts';
import type { Repository } from '../../git/repository.ts';
import { WORKFLOWS, runsAction } from '../../policy/gate.ts';
import { Lines, place } from '../conflicts/exact.ts';
import { isAuthorised, isOpen, type Proposal } from '../proposal.ts';
import type { Applied } from './apply.ts';
import { entryFor, readBranch, verifyBranch, type Branch } from './branch.ts';
import { editableProposal, respectTasks, withEditSession } from './edit-session.ts';
import { planLanding, refuseUnready } from './plan-landing.ts';

/** Makes a pending proposal's exact changes and marks it integrated, so that one review of the pull request lands both. */
export const submitProposal = (repository: Repository, name: string, options: WriteOptions = {}): Promise<Applied> =>
  withEditSession(repository, options, async (session) => {
    const proposal = editableProposal(session, name);
    const { slug, status, inArchive } = proposal;
    if (isAuthorised(proposal))
      throw new Refusal(
        `${slug} is ${status} already.`,
        `To make its changes, run: governance apply ${shellWord(slug)}`,
      );
    if (!isOpen(proposal))
      throw new Refusal(
        `${slug} is ${inArchive ? 'archived' : status}, and only a pending proposal is submitted.`,
        `If this branch has submitted it, commit and push. To change it, edit the file and run: governance propose ${shellWord(slug)} --amend`,
      );
    const branch = await readBranch(repository);
    await refuseUnreviewable(branch, slug, 'Commit the proposal as it is');
    const { edits: sharedEdits } = await readChange(repository, branch.comparison, branch);
    const edited = new Set(sharedEdits.map(({ edit }) => edit.path));
    // A shared file that "propose" has put back may differ from the base in nothing but git's view of it.
    const isEdited = (path: string): boolean =>
      branch.shared.has(path) ? edited.has(path) : branch.comparison.touched.has(path);
    const { edits, files } = planLanding({ ...session, leeway: { isEdited } }, [proposal]);
    const paths = files.map(({ path }) => path);
    await refuseUnsubmittable(branch, proposal, paths, 'Commit the proposal as it is');
    const versions = [...edits.writes].map(([path, text]) => {
      const executable = edits.executable?.get(path) ?? branch.local.after.entry(path)?.executable ?? false;
      return [path, entryFor(branch, path, text === null ? undefined : { text, executable })] as const;
    });
    const findings = await verifyBranch(branch, new Map(versions), options);
    await respectTasks(session, [proposal]);
    await session.write(edits);
    return { dryRun: false, proposals: [slug], files, findings };
  });

const approveInstead = (step: string, slug: string): string =>
  `${step}, and ask a person to run: governance approve ${shellWord(slug)}`;

/** Refuses where no review would stand between a submitted proposal and the base. */
export async function refuseUnreviewable(
  { repository, comparison: { base, before }, shared }: Branch,
  slug: string,
  otherwise: string,
): Promise<void> {
  const branch = await repository.branch();
  if (await isBaseBranch(repository, base, branch))
    throw new Refusal(
      `A proposal is submitted by pull request, and ${branch ?? ''} is the default branch.`,
      `Start a branch, then run this again: git switch -c ${shellWord(slug)}`,
    );
  if (shared.onBase.workflows.length > 0) return;
  const workflows = before.list(WORKFLOWS).filter(({ path }) => /\.ya?ml$/.test(path));
  const textOf = await readTexts(repository, workflows);
  if (workflows.some((entry) => runsAction(entry.path, textOf(entry).value ?? ''))) return;
  throw new Refusal(
    `${base.name} has no workflow of this tool, so nothing would ask for a review of ${slug}.`,
    `${approveInstead(otherwise, slug)}\nTo add the workflow, run: governance init`,
  );
}

/** Refuses changes that would take effect before their review, or that would not fit the base. */
export async function refuseUnsubmittable(
  { repository, comparison: { base, before }, fork, shared }: Branch,
  { slug, exact }: Proposal,
  paths: readonly string[],
  otherwise: string,
): Promise<void> {
  const early = paths.find((path) => runsChecks(path, shared));
  if (early !== undefined)
    throw new Refusal(
      `${early} runs this tool's checks, so a change to it would take effect before its review.`,
      approveInstead(otherwise, slug),
    );
  const moved = exact.filter(({ path }) => before.entry(path)?.id !== fork.entry(path)?.id);
  const texts = await repository.contents.read(moved.flatMap(({ path }) => before.entry(path) ?? []));
  const misfit = moved.find((change) => {
    const text = before.entry(change.path) ? texts.shift()?.value : undefined;
    return text === undefined || place(change, new Lines(linesOf(normalize(text)))).misfit !== undefined;
  });
  if (misfit)
    throw new Refusal(
      `${base.name} has changed ${misfit.path} since this branch left it, and ${slug} does not fit it there.`,
      `Bring the branch up to date, then try again: git rebase --autostash ${shellWord(base.name)}`,
    );
}

/** Whether a proposal that has just been written could be submitted here. */
export async function isSubmittable(branch: Branch, proposal: Proposal, paths: readonly string[]): Promise<boolean> {
  try {
    refuseUnready(branch, proposal, []);
    await refuseUnreviewable(branch, proposal.slug, '');
    await refuseUnsubmittable(branch, proposal, paths, '');
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
