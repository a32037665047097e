import { unique } from '../../core/collections.ts';
import { Refusal } from '../../core/errors.ts';
import { listOf, shellWord } from '../../core/text.ts';
import { pathInRepository } from '../../git/location.ts';
import type { Proposal } from '../proposal.ts';
import { readEditsAtHand, type EditAtHand } from './at-hand.ts';
import { withEntries, type Branch } from './branch.ts';
import { chooseRefused } from './choose-refused.ts';
import { forgetRefusedWrite, type RefusedWrite } from './refused-write.ts';

export interface Selection {
  slug: string;
  /** Only the edits in these files and folders. The default is all. */
  paths?: readonly string[];
  /** Where relative paths start, if not at the repository's root. */
  from?: string;
  /** The refused writes to take, by the names that the guard printed. */
  kept?: readonly string[];
  /** Keeps the edits, and marks the proposal integrated. */
  submit?: boolean;
}

interface Gathered {
  edits: EditAtHand[];
  /** What is left out, and why. */
  notes: string[];
  /** Takes the refused writes among the edits off the record. */
  forget: () => void;
}

/** The edits that a request means. For a proposal that is `amended`, those that it holds already are among them. */
export async function gather(branch: Branch, selection: Selection, amended?: Proposal): Promise<Gathered> {
  const { repository } = branch;
  const { slug, paths = [], from, kept = [] } = selection;
  const only = paths.map((path) => pathInRepository(repository.root, path, from));
  if (only.length > 0) only.push(...(amended?.targets.map(({ path }) => path) ?? []));
  const refused = await chooseRefused(branch, slug, kept);
  const comparison = amended ? withEntries(branch, new Map([[amended.file, null]])) : branch.comparison;
  const edits = await readEditsAtHand({ ...branch, comparison }, refused.writes, only);

  const spared = edits
    .filter(({ path, source }) => refused.writes.has(path) && source !== 'guard')
    .map(({ path }) => path);
  const leftOut = spared.length > 0 ? `it would undo uncommitted edits of ${listOf(spared)}` : refused.leftOut;
  const notes = leftOut === undefined ? [] : [`The write that the guard refused is left out, because ${leftOut}.`];
  if (edits.length === 0) throw amended ? nothingLeft(amended) : nothingToPropose(branch, slug, only, notes);
  const isTaken = ({ path }: { path: string }): boolean =>
    edits.some((edit) => edit.path === path && edit.source === 'guard');
  const taken = refused.taken.filter(({ files }) => files.every(isTaken));
  return {
    edits,
    notes: [...notes, ...othersNote(refused.others, slug, amended !== undefined || selection.submit === true)],
    forget: () => {
      for (const write of taken) forgetRefusedWrite(repository, write);
    },
  };
}

function othersNote(others: readonly RefusedWrite[], slug: string, submitted: boolean): string[] {
  const names = others.map(({ name }) => name);
  const [first] = names;
  if (first === undefined) return [];
  const files = listOf(unique(others.flatMap((write) => write.files.map(({ path }) => path))));
  const [what, them] = names.length > 1 ? [`${names.length} other edits`, 'them'] : ['another edit', 'it'];
  const kept = submitted || names.length > 1 ? ` --kept ${names.join(' ')}` : '';
  const command = `governance propose ${submitted ? `${shellWord(slug)} --amend` : first}${kept}`;
  return [
    `The guard also kept ${what} of ${files}, which this proposal does not hold. If you still want ${them}, run: ${command}`,
  ];
}

const nothingLeft = ({ slug, file }: Proposal): Refusal =>
  new Refusal(
    `This branch no longer edits any file that ${slug} could propose.`,
    `To give it up, delete ${file}. If the base has that file, restore it from there.`,
  );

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
