import { writing, type Write, type WriteOptions } from '../../coordination/commands/write-files.ts';
import { unique } from '../../core/collections.ts';
import { Refusal } from '../../core/errors.ts';
import { MAX_BYTES } from '../../core/limits.ts';
import type { Risk } from '../../core/report.ts';
import type { Entry } from '../../core/snapshot.ts';
import { listOf, normalize, shellWord } from '../../core/text.ts';
import { parseCached } from '../../git/parsed-files.ts';
import type { Repository } from '../../git/repository.ts';
import { readForEditing } from '../../git/writes.ts';
import { initiativesAt } from '../discover.ts';
import { withChange } from '../edit-text.ts';
import { draftOf } from '../from-edits.ts';
import { OUTLINE } from '../parsers.ts';
import { deletesWhole, exactFor, isProposal, type Proposal } from '../proposal.ts';
import { readProposals } from '../read-initiatives.ts';
import { targetsReaching } from '../targets.ts';
import { proposalText, type Draft } from '../template.ts';
import type { FileVersion } from '../write-diff.ts';
import { amendable, amendedText, readSubmitted } from './amend.ts';
import type { Applied } from './apply.ts';
import { LEAVE_TO_REVIEWER, type EditAtHand } from './at-hand.ts';
import { entryFor, readBranch, verifyBranch, withVersions, type Branch } from './branch.ts';
import { gather, type Selection } from './gather.ts';
import { placeFor, today, type Written } from './new.ts';
import { refuseUnready } from './plan-landing.ts';
import { stageAsOnDisk } from './staging.ts';
import { isSubmittable, refuseUnreviewable, refuseUnsubmittable } from './submit.ts';

export interface ProposeRequest extends Selection {
  summary?: string;
  rationale?: string;
  risk?: Risk;
  dependencies?: readonly string[];
  /** Writes the changes of a proposal that the branch has submitted anew, from the edits at hand. */
  amend?: boolean;
}

export interface Proposed extends Written {
  submitted: boolean;
  amended: boolean;
  /** Whether `submit` would take it on this branch. */
  submittable: boolean;
  files: (Applied['files'][number] & { source: EditAtHand['source'] })[];
  notes: string[];
}

const WITHOUT_SUBMIT = 'Run this without --submit, commit the proposal';

/** Turns the edits of shared files at hand into a proposal with exact changes, all or nothing. */
export const proposeEdits = (
  repository: Repository,
  request: ProposeRequest,
  options: WriteOptions = {},
): Promise<Proposed> =>
  writing(repository, options, async (write) => propose(await readBranch(repository), request, write, options));

async function propose(
  branch: Branch,
  request: ProposeRequest,
  write: Write,
  options: WriteOptions,
): Promise<Proposed> {
  const { repository } = branch;
  const old = request.amend ? amendable(branch, request.slug, await readSubmitted(branch)) : undefined;
  const { slug, directory, file } = old ? { ...old, directory: old.path } : await newPlace(branch, request.slug);
  const submit = old !== undefined || request.submit === true;
  const otherwise = old ? 'Run this with a new slug and without --amend, commit the proposal' : WITHOUT_SUBMIT;
  if (submit) await refuseUnreviewable(branch, slug, otherwise);
  const { edits, notes, forget } = await gather(branch, { ...request, slug }, old);

  const dependencies = unique([
    ...(old?.dependencies.map(({ name }) => name) ?? []),
    ...(request.dependencies ?? []),
    ...edits.flatMap(({ buildsOn }) => buildsOn),
  ]);
  const facts = { ...request, slug, dependencies, created: today(), commit: branch.comparison.head };
  const draft: Draft = { ...draftOf(edits, facts), status: submit ? 'integrated' : 'pending' };
  const text = old ? amendedText(branch, old, draft, request) : proposalText(draft);
  const proposal = await readBack(branch, directory, file, text);
  const results = new Map(edits.map((edit) => [edit, resultOf(proposal, edit)]));
  const names = edits.map(({ path }) => path);
  if (submit) refuseUnready(branch, proposal, []);
  if (submit) await refuseUnsubmittable(branch, proposal, names, otherwise);

  // A refused edit has lost the file's own line ends, which the exact change keeps.
  const submitted = (edit: EditAtHand): FileVersion | undefined =>
    edit.source === 'guard' && edit.before ? results.get(edit) : edit.after;
  const versions = new Map(edits.map((edit) => [edit.path, submit ? submitted(edit) : edit.before]));
  const entries = new Map<string, Entry | undefined | null>(
    edits.map(({ path, restoresBase }) => [
      path,
      restoresBase && !submit ? null : entryFor(branch, path, versions.get(path)),
    ]),
  );
  entries.set(file, repository.contents.imagine(file, text));
  const findings = await verifyBranch(branch, entries, options);

  const written = edits.filter((edit) => submit || isChangedOnDisk(branch, edit));
  await write({
    // The proposal comes first, so that each edit is on the disk at every moment.
    writes: new Map([[file, text], ...written.map(({ path }) => [path, versions.get(path)?.text ?? null] as const)]),
    executable: new Map(
      written.flatMap(({ path }) => (versions.get(path) ? [[path, versions.get(path)?.executable ?? false]] : [])),
    ),
  });
  forget();
  const unstaged = edits.some(({ staged }) => staged) ? await stageAsOnDisk(repository, [file, ...names]) : [];
  // The guard's result of an edit has plain line ends, whatever the file has.
  const inexact = edits.filter((edit) =>
    edit.source === 'guard'
      ? /\r|^\uFEFF/.test(edit.after?.text ?? '') &&
        (submit ? submitted(edit) : results.get(edit))?.text !== edit.after?.text
      : !submit && results.get(edit)?.text !== edit.after?.text,
  );
  return {
    slug,
    file,
    submitted: submit,
    amended: old !== undefined,
    submittable: submit || (await isSubmittable(branch, proposal, names)),
    files: edits.map(({ path, before, after, source }) => ({
      path,
      action: !after ? 'deleted' : before ? 'modified' : 'created',
      source,
    })),
    notes: [...notes, ...inexactNotes(inexact), ...unstaged],
    findings,
  };
}

async function newPlace(branch: Branch, slug: string): Promise<ReturnType<typeof placeFor>> {
  if (branch.shared.has(slug) && branch.comparison.after.entry(slug))
    throw new Refusal(
      `${slug} is a file, and the first word names the proposal.`,
      `Put a slug before it: governance propose <slug> ${shellWord(slug)}`,
    );
  const isTaken = branch.catalog.named(slug).length > 0;
  const own = isTaken ? (await readSubmitted(branch)).find((proposal) => proposal.slug === slug) : undefined;
  // "git commit -a" leaves a new proposal out, and pre-push then asks for one again.
  const add =
    own && !branch.local.before.entry(own.file)
      ? `It is not committed yet: git add ${shellWord(`:/${own.file}`)}\n`
      : '';
  if (own)
    throw new Refusal(
      `${slug} already exists, and this branch has submitted it.`,
      `${add}To add your edits to it, run: governance propose ${shellWord(slug)} --amend\nOr choose another slug.`,
    );
  return placeFor(branch, slug);
}

const inexactNotes = (edits: readonly EditAtHand[]): string[] =>
  edits.length > 0
    ? [
        `An exact change holds lines of text, so it leaves out what your edit of ${listOf(edits.map(({ path }) => path))} did to line ends, the byte order mark or the encoding of accents.`,
      ]
    : [];

/** The proposal as every other command will read it. */
async function readBack(branch: Branch, directory: string, file: string, text: string): Promise<Proposal> {
  if (Buffer.byteLength(text) > MAX_BYTES)
    throw new Refusal('These edits make a proposal that is larger than the limit of 1 MiB.', LEAVE_TO_REVIEWER);
  const { after } = withVersions(branch, new Map([[file, { text, executable: false }]]));
  const found = initiativesAt(after, [directory], branch.policy.initiatives);
  const [proposal] = await readProposals(branch.repository, found);
  if (!proposal || !isProposal(proposal))
    throw new Refusal(`${file} would not be read as a proposal.`, 'Choose another slug.');
  const { problem } =
    proposal.exact.length === 0 ? await parseCached(branch.repository.cache, OUTLINE, { value: text }) : {};
  if (problem)
    throw new Refusal(`These edits make a proposal that cannot be read. ${problem.message}`, LEAVE_TO_REVIEWER);
  return proposal;
}

/** What the proposal makes of a file. No file is restored unless that is the edit. */
function resultOf(proposal: Proposal, { path, before, after }: EditAtHand): FileVersion | undefined {
  if (!after && targetsReaching(proposal, path).some(deletesWhole)) return undefined;
  const change = exactFor(proposal, path.normalize('NFC'));
  const text = change && withChange(before?.text ?? '', change);
  if (after && text !== undefined && normalize(text) === normalize(after.text)) return { ...after, text };
  throw new Refusal(
    `No exact change can hold the edit of ${path}: its name cannot be told from another in a heading, or its line ends are mixed.`,
    LEAVE_TO_REVIEWER,
  );
}

function isChangedOnDisk({ repository, local }: Branch, { path, before }: EditAtHand): boolean {
  const executable = local.after.entry(path)?.executable ?? false;
  return readForEditing(repository.root, path) !== before?.text || (before?.executable ?? executable) !== executable;
}
