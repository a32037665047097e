import { Refusal } from '../../core/errors.ts';
import { listOf, normalize } from '../../core/text.ts';
import { isBaseBranch } from '../../git/default-branch.ts';
import type { Writes } from '../../git/writes.ts';
import { withChange, withSameEdit } from '../edit-text.ts';
import { deletesWhole, exactFor, type Proposal } from '../proposal.ts';
import { targetsReaching } from '../targets.ts';
import type { Branch } from './branch.ts';
import { refusedWrites, textNow, type RefusedWrite } from './refused-write.ts';

/** Which of the writes that the guard refused go into a proposal. */
export interface Chosen {
  taken: RefusedWrite[];
  /** What they make of the files as those are now. */
  writes: Writes;
  /** Why the last one is not taken. Completes "It is left out, because …". */
  leftOut?: string;
  /** The others of this branch that could be taken with them. */
  others: RefusedWrite[];
}

/** After this, a write is taken only by its name. */
const AT_HAND_MS = 24 * 60 * 60 * 1000;

const pathsOf = ({ files }: RefusedWrite): string[] => files.map(({ path }) => path);

/** Takes the writes that are named, else the one whose refusal printed the slug, else the last one if it is at hand. */
export async function chooseRefused(branch: Branch, slug: string, names: readonly string[]): Promise<Chosen> {
  const all = refusedWrites(branch.repository);
  const named = (name: string): RefusedWrite | undefined =>
    all.find((write) => write.name === name && write.files.length > 0);
  const unknown = names.find((name) => !named(name));
  if (unknown !== undefined)
    throw new Refusal(
      `The guard keeps no write called ${unknown} in this worktree. It may be in a proposal already.`,
      'Make the edit again, and run the command that the guard prints.',
    );
  const asked = (names.length > 0 ? names : [slug]).flatMap((name) => named(name) ?? []);
  const reasons = new Map<RefusedWrite, string | undefined>();
  const recent = all.filter(({ at }) => at > Date.now() - AT_HAND_MS);
  for (const write of recent.filter(({ files }) => files.length > 0))
    reasons.set(write, await whyNotAtHand(branch, write));

  const last = asked.length > 0 ? undefined : recent.at(-1);
  const leftOut = last && (reasons.get(last) ?? whyOutdated(branch, last));
  const taken = last?.files.length && leftOut === undefined ? [last] : asked;
  let writes: Writes = new Map();
  for (const write of taken) {
    const next = onTopOf(branch, writes, write);
    if (!next)
      throw new Refusal(
        `The write ${write.name} that the guard refused no longer fits ${listOf(pathsOf(write))}: those lines have changed since.`,
        'Make the edit again, and run the command that the guard prints.',
      );
    writes = next;
  }
  const others: RefusedWrite[] = [];
  let together = writes;
  for (const [write, reason] of reasons) {
    const next = reason === undefined && !taken.includes(write) && onTopOf(branch, together, write);
    if (!next || pathsOf(write).every((path) => next.get(path) === textIn(branch, together, path))) continue;
    others.push(write);
    together = next;
  }
  return { taken, writes, leftOut, others };
}

const textIn = ({ repository }: Branch, writes: Writes, path: string): string | null =>
  writes.has(path) ? (writes.get(path) ?? null) : textNow(repository, path);

function onTopOf(branch: Branch, writes: Writes, { files }: RefusedWrite): Writes | undefined {
  const next = new Map(writes);
  for (const { path, before, after } of files) {
    const text = withSameEdit(textIn(branch, writes, path), before, after);
    if (text === undefined) return undefined;
    next.set(path, text);
  }
  return next;
}

/** A write that somebody gave up must not be swept into the proposal of another task. */
async function whyNotAtHand(branch: Branch, write: RefusedWrite): Promise<string | undefined> {
  const { repository, comparison, catalog } = branch;
  const isHere =
    write.branch === undefined ||
    write.branch === (await repository.branch()) ||
    (write.commit === comparison.head && (await isBaseBranch(repository, comparison.base, write.branch)));
  if (!isHere) return `it was made on the branch ${write.branch ?? ''}`;
  // Where the git directory is read-only, a write stays on record after it has been proposed.
  const holder = catalog.open.find((proposal) => write.files.every((file) => holds(proposal, file)));
  return holder && `${holder.slug} proposes it already`;
}

function holds(proposal: Proposal, { path, before, after }: RefusedWrite['files'][number]): boolean {
  if (after === null) return targetsReaching(proposal, path).some(deletesWhole);
  const change = exactFor(proposal, path);
  const result = change && withChange(before ?? '', change);
  return result !== undefined && normalize(result) === normalize(after);
}

function whyOutdated({ repository }: Branch, { files }: RefusedWrite): string | undefined {
  const changed = files.filter(({ path, before }) => before !== textNow(repository, path)).map(({ path }) => path);
  return changed.length > 0 ? `${listOf(changed)} changed after it` : undefined;
}
