import type { ChangeFacts } from '../../approvals/facts.ts';
import { readChange } from '../../approvals/read-change.ts';
import { present, unique } from '../../core/collections.ts';
import { Refusal } from '../../core/errors.ts';
import { within } from '../../core/paths.ts';
import { touchedPaths, type Entry } from '../../core/snapshot.ts';
import { linesOf, listOf, normalize, shellWord } from '../../core/text.ts';
import { textsAsCheckedOut } from '../../git/checkout.ts';
import { diffTrees } from '../../git/trees.ts';
import { readForEditing, type Writes } from '../../git/writes.ts';
import { withChange } from '../edit-text.ts';
import type { FileEdit } from '../from-edits.ts';
import { exactFor, isProposal, type Proposal } from '../proposal.ts';
import { parseTarget } from '../targets.ts';
import type { FileVersion } from '../write-diff.ts';
import { entryFor, withEntries, withVersions, type Branch } from './branch.ts';

export const LEAVE_TO_REVIEWER =
  'Leave it to a reviewer: commit it with the trailer "Governance-Override: <reason>".\nTo propose only some files, name them after the slug.';

/** What a proposal is to do to one file. */
export interface EditAtHand extends FileEdit {
  /** Where `after` comes from. The working tree holds what the branch has committed too. */
  source: 'worktree' | 'index' | 'guard';
  staged: boolean;
  /** `before` is the file as it was where the branch left the base. */
  restoresBase: boolean;
  /** The proposals whose changes `before` has, and the base has not. */
  buildsOn: string[];
}

/** The edits of shared files that no proposal covers: on the branch, staged, on disk, or refused by the guard. */
export async function readEditsAtHand(branch: Branch, refused: Writes, only: readonly string[]): Promise<EditAtHand[]> {
  const { repository, local, fork } = branch;
  const [stagedChanges, unmerged] = await Promise.all([
    diffTrees(repository.git, local.base.commit, 'index'),
    repository.git.text(['ls-files', '-z', '--unmerged', '--format=%(path)']),
  ]);
  const staged = new Map<string, Entry | undefined>([...touchedPaths(stagedChanges)].map((path) => [path, undefined]));
  for (const { after } of stagedChanges) if (after) staged.set(after.path, after);
  // An edit that was staged and then undone on disk is still what the next commit would hold.
  const wanted = new Map([...staged].filter(([path]) => !local.touched.has(path)));
  for (const [path, text] of refused) {
    const executable = local.after.entry(path)?.executable ?? false;
    wanted.set(path, entryFor(branch, path, text === null ? undefined : { text, executable }));
  }

  const { edits } = await readChange(repository, withEntries(branch, wanted), branch);
  const direct = edits.filter(
    ({ edit, coverage }) =>
      coverage.by === 'nothing' && (only.length === 0 || only.some((path) => within(edit.path.normalize('NFC'), path))),
  );
  // A move is proposed whole, though only one of its names may be shared.
  const named = new Set(direct.map(({ edit }) => edit.path));
  const moves = branch.comparison.changes.filter((one) => [...touchedPaths([one])].some((path) => named.has(path)));
  const paths = unique([...named, ...touchedPaths(moves)]).sort();
  const conflicted = new Set(unmerged.split('\0').filter((path) => named.has(path)));
  for (const path of conflicted) refuseUnresolved(path, refused.get(path));

  const entryNow = (path: string): Entry | undefined => (wanted.has(path) ? wanted.get(path) : local.after.entry(path));
  const sides = paths.flatMap((path) => [fork.entry(path), local.before.entry(path), staged.get(path)]).filter(present);
  await refuseUnfit(branch, paths, [...paths.map((path) => fork.entry(path)), ...paths.map(entryNow)].filter(present));
  const texts = await textsAsCheckedOut(
    repository.git,
    sides.filter(({ kind }) => kind === 'file'),
  );
  const textOf = new Map(sides.filter(({ kind }) => kind === 'file').map((entry, at) => [keyOf(entry), texts[at]]));
  const stored = (entry?: Entry): FileVersion | undefined =>
    entry && { text: textOf.get(keyOf(entry)) ?? '', executable: entry.executable ?? false };

  const files = paths.map((path) => {
    const [entry, written] = [local.after.entry(path), refused.get(path)];
    const text = entry && readForEditing(repository.root, path);
    if (entry && text === undefined)
      throw new Refusal(`${path} is not checked out here.`, 'Add its folder with "git sparse-checkout add".');
    const executable = entry?.executable ?? false;
    const onDisk = text === undefined ? undefined : { text, executable };
    const source = written !== undefined ? 'guard' : wanted.has(path) ? 'index' : 'worktree';
    const byGuard = typeof written === 'string' ? { text: written, executable } : undefined;
    const after = { guard: byGuard, index: stored(staged.get(path)), worktree: onDisk }[source];
    const [forked, committed] = [stored(fork.entry(path)), stored(local.before.entry(path))];
    if (source !== 'index') refuseLossOf(path, stored(staged.get(path)), [committed, onDisk]);
    const edit: EditAtHand = {
      path,
      before: forked,
      after,
      source,
      staged: staged.has(path) || conflicted.has(path),
      restoresBase: true,
      buildsOn: [],
    };
    return { edit, onDisk, committed };
  });
  await keepCoveredParts(branch, files, direct);
  // The uncommitted lines that a refused write would have replaced may be somebody else's, and are nowhere else.
  for (const { edit, onDisk, committed } of files) {
    if (edit.source !== 'guard' || conflicted.has(edit.path)) continue;
    if (linesOnlyIn(onDisk, [committed, edit.before, edit.after]).length > 0)
      [edit.source, edit.after] = ['worktree', onDisk];
  }
  return files.map(({ edit }) => edit).filter(({ before, after }) => before ?? after);
}

/** An agent's resolution is a write that the guard refuses, so that write must do in place of "git add". */
function refuseUnresolved(path: string, written: string | null | undefined): void {
  if (written !== undefined && !/^(<{7}|>{7})( |$)/m.test(written ?? '')) return;
  throw new Refusal(
    `${path} has a conflict that is not resolved.`,
    written === undefined
      ? `Resolve it, then run: git add ${shellWord(`:/${path}`)}`
      : 'Resolve all of its conflicts in one write, and run the command that the guard then prints.',
  );
}

const keyOf = ({ id, path }: Entry): string => `${id} ${path}`;

/** Refuses a file whose change no diff block can hold, or whose name no target can. */
async function refuseUnfit({ repository }: Branch, paths: readonly string[], entries: readonly Entry[]): Promise<void> {
  for (const path of paths) {
    const target = parseTarget(path);
    if (typeof target === 'string' || target.wide || target.path !== path.normalize('NFC'))
      throw new Refusal(`No target can name ${path}, because of a character in its name.`, LEAVE_TO_REVIEWER);
  }
  const texts = await repository.contents.read(entries);
  for (const [index, { path, kind }] of entries.entries()) {
    const why = {
      file: texts[index]?.problem?.message,
      link: 'It is a symbolic link.',
      submodule: 'It is a submodule.',
    };
    const binary = why[kind]?.includes('UTF-8') ? 'It is a binary file, or text that is not UTF-8.' : undefined;
    if (why[kind] !== undefined)
      throw new Refusal(`No exact change can hold the edit of ${path}. ${binary ?? why[kind]}`, LEAVE_TO_REVIEWER);
  }
}

function linesOnlyIn(version: FileVersion | undefined, others: (FileVersion | undefined)[]): string[] {
  const linesIn = (one?: FileVersion): string[] => linesOf(normalize(one?.text ?? ''));
  const known = new Set(version ? others.flatMap(linesIn) : []);
  return unique(linesIn(version).filter((line) => !known.has(line)));
}

/** The index is about to get another version, so it must hold no line of its own. */
function refuseLossOf(path: string, staged: FileVersion | undefined, others: (FileVersion | undefined)[]): void {
  const lost = linesOnlyIn(staged, others);
  if (lost.length === 0) return;
  throw new Refusal(
    `${path} is staged with ${listOf(lost.map((line) => JSON.stringify(line.slice(0, 60))))}, which the file on disk does not have.`,
    `To propose it as it is on disk, first run: git add ${shellWord(`:/${path}`)}`,
  );
}

/** Where earlier proposals account for a part of an edit, the new one starts from what they leave. */
async function keepCoveredParts(
  branch: Branch,
  files: readonly { edit: EditAtHand; onDisk?: FileVersion; committed?: FileVersion }[],
  direct: ChangeFacts['edits'],
): Promise<void> {
  const near = new Map(
    direct.map(({ edit, coverage }) => [
      edit.path,
      coverage.by === 'nothing' ? coverage.near.map(({ proposal }) => proposal) : [],
    ]),
  );
  const isLanding = ({ path }: Proposal): boolean => {
    const now = branch.catalog.at(path);
    return now !== undefined && isProposal(now) && now.status === 'integrated';
  };
  const landed = ({ path, before }: EditAtHand): FileVersion | undefined =>
    near
      .get(path)
      ?.filter(isLanding)
      .reduce((version, proposal) => {
        const change = exactFor(proposal, path.normalize('NFC'));
        const text = change && !change.deletes ? withChange(version?.text ?? '', change) : undefined;
        const executable = change?.mode === undefined ? (version?.executable ?? false) : change.mode === '100755';
        return text === undefined ? version : { text, executable };
      }, before);

  let open = files.filter(({ edit }) => near.get(edit.path)?.length);
  const candidates: ((file: (typeof files)[number]) => FileVersion | undefined)[] = [
    ({ onDisk }) => onDisk,
    ({ edit }) => landed(edit),
    ({ committed }) => committed,
  ];
  for (const candidate of candidates) {
    if (open.length === 0) return;
    const versions = new Map(open.map((file) => [file.edit.path, candidate(file)]));
    const { edits } = await readChange(branch.repository, withVersions(branch, versions), branch);
    const coverages = new Map(edits.map(({ edit, coverage }) => [edit.path, coverage]));
    open = open.filter(({ edit }) => {
      const coverage = coverages.get(edit.path);
      if (!coverage || coverage.by === 'nothing') return true;
      edit.before = versions.get(edit.path);
      edit.restoresBase = false;
      edit.buildsOn = coverage.proposals.filter(isLanding).map(({ slug }) => slug);
      return false;
    });
  }
}
