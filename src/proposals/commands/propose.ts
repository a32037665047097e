import { writing, type Write, type WriteOptions } from '../../coordination/commands/write-files.ts';
import { unique } from '../../core/collections.ts';
import { Refusal } from '../../core/errors.ts';
import { MAX_BYTES } from '../../core/limits.ts';
import type { Risk } from '../../core/report.ts';
import type { Entry } from '../../core/snapshot.ts';
import { listOf, normalize, shellWord } from '../../core/text.ts';
import { pathInRepository } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import { readForEditing } from '../../git/writes.ts';
import { initiativesAt } from '../discover.ts';
import { withChange } from '../edit-text.ts';
import { draftOf } from '../from-edits.ts';
import { deletesWhole, exactFor, isProposal, type Proposal } from '../proposal.ts';
import { readProposals } from '../read-initiatives.ts';
import { parseCached } from '../../git/parsed-files.ts';
import { OUTLINE } from '../parsers.ts';
import { targetsReaching } from '../targets.ts';
import { proposalText } from '../template.ts';
import type { FileVersion } from '../write-diff.ts';
import type { Applied } from './apply.ts';
import { LEAVE_TO_REVIEWER, readEditsAtHand, type EditAtHand } from './at-hand.ts';
import { entryFor, readBranch, verifyBranch, withVersions, type Branch } from './branch.ts';
import { placeFor, today, type Written } from './new.ts';
import { refuseUnready } from './plan-landing.ts';
import { findRefusedWrite, type RefusedWrite } from './refused-write.ts';
import { stageAsOnDisk } from './staging.ts';
import { refuseUnreviewable, refuseUnsubmittable } from './submit.ts';

export interface ProposeRequest {
  slug: string;
  /** Only the edits in these files and folders. The default is all. */
  paths?: readonly string[];
  /** Where relative paths start, if not at the repository's root. */
  from?: string;
  summary?: string;
  rationale?: string;
  risk?: Risk;
  dependencies?: readonly string[];
  /** Keeps the edits, and marks the proposal integrated. */
  submit?: boolean;
}

export interface Proposed extends Written {
  submitted: boolean;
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
  const { submit = false, paths = [] } = request;
  const { slug, directory, file } = placeFor(branch, request.slug);
  if (submit) await refuseUnreviewable(branch, slug, WITHOUT_SUBMIT);
  const only = paths.map((path) => pathInRepository(repository.root, path, request.from));
  const refused = unlessProposed(branch, findRefusedWrite(repository, slug));
  const edits = await readEditsAtHand(branch, refused?.writes ?? new Map(), only);
  const spared = edits
    .filter(({ path, source }) => refused?.writes.has(path) && source !== 'guard')
    .map(({ path }) => path);
  const leftOut = spared.length > 0 ? `it would undo uncommitted edits of ${listOf(spared)}` : refused?.leftOut;
  const notes = leftOut === undefined ? [] : [`The write that the guard refused is left out, because ${leftOut}.`];
  if (edits.length === 0) throw nothingToPropose(branch, slug, only, notes);

  const dependencies = unique([...(request.dependencies ?? []), ...edits.flatMap(({ buildsOn }) => buildsOn)]);
  const facts = { ...request, slug, dependencies, created: today(), commit: branch.comparison.head };
  const text = proposalText({ ...draftOf(edits, facts), status: submit ? 'integrated' : 'pending' });
  const proposal = await readBack(branch, directory, file, text);
  const results = new Map(edits.map((edit) => [edit, resultOf(proposal, edit)]));
  const names = edits.map(({ path }) => path);
  if (submit) refuseUnready(branch, proposal, []);
  if (submit) await refuseUnsubmittable(branch, proposal, names, WITHOUT_SUBMIT);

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
  const taken = edits.filter(({ source }) => source === 'guard').length;
  if (refused && (only.length === 0 || taken === refused.writes.size)) refused.forget();
  const unstaged = edits.some(({ staged }) => staged) ? await stageAsOnDisk(repository, [file, ...names]) : [];
  const inexact = edits.filter(
    (edit) => !submit && edit.source !== 'guard' && results.get(edit)?.text !== edit.after?.text,
  );
  return {
    slug,
    file,
    submitted: submit,
    files: edits.map(({ path, before, after, source }) => ({
      path,
      action: !after ? 'deleted' : before ? 'modified' : 'created',
      source,
    })),
    notes: [...notes, ...inexactNotes(inexact), ...unstaged],
    findings,
  };
}

/** Where the git directory is read-only, a write stays on record after it has been proposed. */
function unlessProposed({ repository, catalog }: Branch, refused: RefusedWrite | undefined): RefusedWrite | undefined {
  const holds = (proposal: Proposal, [path, text]: [string, string | null]): boolean => {
    if (text === null) return targetsReaching(proposal, path).some(deletesWhole);
    const change = exactFor(proposal, path);
    const result = change && withChange(readForEditing(repository.root, path) ?? '', change);
    return result !== undefined && normalize(result) === normalize(text);
  };
  const writes = [...(refused?.writes ?? [])];
  const holder = catalog.open.find((proposal) => writes.length > 0 && writes.every((one) => holds(proposal, one)));
  return refused && holder ? { ...refused, writes: new Map(), leftOut: `${holder.slug} proposes it already` } : refused;
}

const inexactNotes = (edits: readonly EditAtHand[]): string[] =>
  edits.length > 0
    ? [
        `An exact change holds lines of text, so it leaves out what your edit of ${listOf(edits.map(({ path }) => path))} did to line ends, the byte order mark or the encoding of accents.`,
      ]
    : [];

function nothingToPropose(
  { comparison: { base, before, touched }, fork, shared }: Branch,
  slug: string,
  only: readonly string[],
  notes: readonly string[],
): Refusal {
  const where = only.length > 0 ? ` in ${listOf(only, { joiner: 'or' })}` : '';
  // A check judges the merge with the base, in which an approved change may no longer stand at its place.
  const behind = [...touched].find((path) => shared.has(path) && before.entry(path)?.id !== fork.entry(path)?.id);
  return new Refusal(
    [`There is nothing to propose: no shared file${where} has an edit that still needs a proposal.`, ...notes].join(
      ' ',
    ),
    behind === undefined
      ? `Edit the shared file, then run this again. Other files need no proposal.\nTo describe a change in prose, run: governance new ${shellWord(slug)} --target <path>`
      : `${base.name} has changed ${behind} too. Bring the branch up to date, then try again: git rebase --autostash ${shellWord(base.name)}`,
  );
}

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
