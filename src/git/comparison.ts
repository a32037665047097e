import { once } from '../core/collections.ts';
import { lastSegment } from '../core/paths.ts';
import { overlay, sameFile, touchedPaths, type Entry, type FileChange, type Snapshot } from '../core/snapshot.ts';
import { branchInHead } from './head.ts';
import type { Edits } from './journal.ts';
import { mergedChanges, needsMerging } from './merged-changes.ts';
import { commitsBetween, type SignedCommit } from './messages.ts';
import type { Repository } from './repository.ts';
import { mergeBases, resolveCommits, type Base, type Revisions } from './revisions.ts';
import { diffTrees, type Head } from './trees.ts';

/** A change, seen as it would land: what git's merge of the head makes of the base's tip. */
export interface Comparison {
  base: Base;
  /** The commit that the head is, or stands on. */
  head?: string;
  changes: FileChange[];
  /** What the head changed since it left the base, which is what a pull request shows. */
  own: readonly FileChange[];
  /** The files that git cannot merge. Their changes are the head's own, laid over the base's tip. */
  conflicts: readonly string[];
  touched: Set<string>;
  /** The files that may differ from the base's commit: the touched ones, and those of an earlier step. */
  offBase: ReadonlySet<string>;
  /** The base's tip. */
  before: Snapshot;
  /** The base's tip, with the files that are not merged as they were when the head left it. */
  from: Snapshot;
  after: Snapshot;
  /** What messages call the changes. */
  label: 'this change' | 'an uncommitted edit';
  /** What the head's branch name and commit trailers say. */
  intent(): Promise<Intent>;
}

export interface Intent {
  branch?: string;
  /** Newest first. */
  commits: readonly SignedCommit[];
  /** The branch and the `Initiative` trailers. */
  names: string[];
  isNamed(initiative: { slug: string }): boolean;
  override?: string;
}

export function intentOf(branch: string | undefined, commits: readonly SignedCommit[]): Intent {
  const trailers = new Set(commits.flatMap(({ initiatives }) => initiatives));
  return {
    branch,
    commits,
    names: [...(branch === undefined ? [] : [branch]), ...trailers],
    isNamed: ({ slug }) =>
      lastSegment(branch ?? '') === lastSegment(slug) || trailers.has(slug) || trailers.has(lastSegment(slug)),
    override: commits.flatMap(({ overrides }) => overrides)[0],
  };
}

type Setting = Pick<Comparison, 'base' | 'head' | 'before' | 'label' | 'intent'> &
  Partial<Pick<Comparison, 'offBase' | 'own' | 'conflicts'>>;

export function comparisonOf(setting: Setting, all: readonly FileChange[]): Comparison {
  const { before } = setting;
  // What the base already has, through a squash or a cherry-pick, is not this change's doing.
  const landed = ({ before: old, after: now }: FileChange): boolean =>
    (!now || sameFile(before.entry(now.path), now)) && (!old || old.path === now?.path || !before.entry(old.path));
  const changes = all.filter((change) => !landed(change));
  const undone = changes.map(({ before: old, after: now }) => ({ before: now, after: old }));
  const touched = touchedPaths(changes);
  const offBase = setting.offBase ? new Set([...setting.offBase, ...touched]) : touched;
  const [from, after] = [overlay(before, undone), overlay(before, changes)];
  return { own: all, conflicts: [], ...setting, changes, touched, offBase, from, after };
}

type Side = 'commit' | 'index' | 'worktree';

/** Compares a head with its base. `branch` is the head's name, where it is not the one checked out. */
export async function compare(
  repository: Repository,
  revisions: Revisions | Promise<Revisions>,
  side: Side,
  branch?: string,
): Promise<Comparison> {
  const { unmerged, forks } = await readOwn(repository, revisions, side, branch);
  const { own, before } = unmerged;
  // Before a branch's first commit, as after `git switch --orphan`, git has nothing to merge.
  if (unmerged.head === undefined) return unmerged;
  if (forks.length === 1 && !own.some((change) => needsMerging(change, before))) return unmerged;
  const uncommittedFrom = side === 'commit' ? undefined : forks[0];
  const { changes, conflicts } = await mergedChanges(repository, await revisions, own, uncommittedFrom);
  return comparisonOf({ ...unmerged, conflicts, offBase: undefined }, changes);
}

/** The working tree's own changes, laid over the base's tip, so that each changed file is as it lies on disk. */
export const compareUnmerged = async (repository: Repository, revisions: Revisions): Promise<Comparison> =>
  (await readOwn(repository, revisions, 'worktree')).unmerged;

async function readOwn(
  repository: Repository,
  given: Revisions | Promise<Revisions>,
  side: Side,
  branch?: string,
): Promise<{ unmerged: Comparison; forks: string[] }> {
  const resolving = Promise.resolve(given);
  const far: Head = side === 'commit' ? { commit: (await given).head ?? repository.emptyTree } : side;
  const finding = resolving.then((revisions) => mergeBases(repository, revisions));
  const forking = finding.then(([fork]) => fork);
  const listing = resolving.then(async ({ base }) => {
    // Git is set to work on the diff first, since a listing from the cache holds this thread.
    await new Promise(setImmediate);
    return repository.snapshot(base.commit, { keep: true });
  });
  const [revisions, forks, changes, before] = await Promise.all([
    resolving,
    finding,
    diffTrees(repository.git, forking, far),
    listing,
  ]);
  const { base, head } = revisions;
  const intent = once(async (): Promise<Intent> => {
    const heads = [head, revisions.merging].filter((commit) => commit !== undefined);
    const commits = commitsBetween(repository, base.commit, head === base.commit ? [] : heads);
    return intentOf(
      ...(await Promise.all([branch ?? branchInHead(repository.gitDirectory) ?? repository.branch(), commits])),
    );
  });
  return { unmerged: comparisonOf({ base, head, before, label: 'this change', intent }, changes), forks };
}

/** A commit, or else the working tree, on its own. Views look at this, and need no base. */
export async function look(repository: Repository, commit?: string): Promise<Comparison> {
  const head = commit ?? repository.checkedOut ?? (await resolveCommits(repository, ['HEAD']))[0];
  const revisions = { base: { name: 'HEAD', commit: head ?? repository.emptyTree }, head };
  return { ...(await compare(repository, revisions, commit ? 'commit' : 'worktree')), label: 'an uncommitted edit' };
}

/** The comparison as it would be after some writes. */
export function withWrites(repository: Repository, comparison: Comparison, { writes, executable }: Edits): Comparison {
  const written = (path: string): Entry | undefined => {
    const text = writes.get(path);
    if (typeof text !== 'string') return undefined;
    const entry = repository.contents.imagine(path, text);
    return (executable?.get(path) ?? comparison.after.entry(path)?.executable) ? { ...entry, executable: true } : entry;
  };
  const rewritten = new Set<string>();
  const earlier = comparison.changes.map((change) => {
    const path = (change.after ?? change.before)?.path ?? '';
    if (!writes.has(path)) return change;
    rewritten.add(path);
    return { before: change.before, after: written(path) };
  });
  const added = [...writes.keys()]
    .filter((path) => !rewritten.has(path))
    .map((path) => ({ before: comparison.from.entry(path), after: written(path) }));
  return comparisonOf(comparison, [...earlier, ...added]);
}

/** Some writes as a change of their own, made on top of a comparison's result. */
export const nextStep = (repository: Repository, comparison: Comparison, edits: Edits): Comparison =>
  withWrites(repository, comparisonOf({ ...comparison, before: comparison.after, label: 'this change' }, []), edits);
