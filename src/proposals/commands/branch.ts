import { judgingPolicy } from '../../check/commands/check.ts';
import type { WriteOptions } from '../../coordination/commands/write-files.ts';
import type { Finding } from '../../core/report.ts';
import type { Entry, FileChange, Snapshot } from '../../core/snapshot.ts';
import { compareUnmerged, comparisonOf, look, type Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import { forkPoint, resolveRevisions } from '../../git/revisions.ts';
import type { Policy } from '../../policy/policy.ts';
import { readSharedFiles } from '../../policy/read-shared.ts';
import type { SharedFiles } from '../../policy/shared.ts';
import type { Catalog } from '../catalog.ts';
import { readCatalog } from '../read-initiatives.ts';
import type { FileVersion } from '../write-diff.ts';
import { verifyChange } from './edit-session.ts';

/** The checked-out branch with its uncommitted work, under the base's policy. */
export interface Branch {
  repository: Repository;
  /** The working tree against the base. */
  comparison: Comparison;
  /** The working tree against the checked-out commit. */
  local: Comparison;
  /** The files where the branch left the base. */
  fork: Snapshot;
  policy: Policy;
  shared: SharedFiles;
  /** The initiatives of the base and of the branch. */
  catalog: Catalog;
}

export async function readBranch(repository: Repository): Promise<Branch> {
  const revisions = await resolveRevisions(repository);
  const [comparison, local] = await Promise.all([compareUnmerged(repository, revisions), look(repository)]);
  const policy = await judgingPolicy(repository, comparison);
  const [fork, shared, catalog] = await Promise.all([
    forkPoint(repository, revisions).then((commit) => repository.snapshot(commit)),
    readSharedFiles(repository, comparison.base, policy),
    readCatalog(repository, comparison.after, policy.initiatives),
  ]);
  return { repository, comparison, local, fork, policy, shared, catalog };
}

export function entryFor({ repository }: Branch, path: string, version: FileVersion | undefined): Entry | undefined {
  const entry = version && repository.contents.imagine(path, version.text);
  return entry && version.executable ? { ...entry, executable: true } : entry;
}

/** The branch's change with some files replaced. One that is null is as it was where the branch left the base. */
export function withEntries(
  { comparison, fork }: Branch,
  entries: ReadonlyMap<string, Entry | undefined | null>,
): Comparison {
  const unlessReplaced = (entry?: Entry): Entry | undefined => (entry && entries.has(entry.path) ? undefined : entry);
  const kept = comparison.own.map(({ before, after }) => ({
    before: unlessReplaced(before),
    after: unlessReplaced(after),
  }));
  const replaced = [...entries].flatMap<FileChange>(([path, after]) =>
    after === null ? [] : { before: fork.entry(path), after },
  );
  const own = [...kept, ...replaced];
  return { ...comparisonOf({ ...comparison, offBase: undefined }, own), own };
}

export const withVersions = (branch: Branch, versions: ReadonlyMap<string, FileVersion | undefined>): Comparison =>
  withEntries(branch, new Map([...versions].map(([path, version]) => [path, entryFor(branch, path, version)])));

/** Judges the branch with some files replaced, as `verify` does a step, and reports on those files alone. */
export const verifyBranch = (
  branch: Branch,
  entries: Parameters<typeof withEntries>[1],
  { identity }: WriteOptions,
): Promise<Finding[]> =>
  verifyChange(branch.repository, withEntries(branch, entries), {
    policy: branch.policy,
    shared: branch.shared,
    only: new Set(entries.keys()),
    identity,
  });
