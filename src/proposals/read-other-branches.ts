import fs from 'node:fs';
import path from 'node:path';
import type { Commit } from '../core/history.ts';
import type { Source } from '../core/report.ts';
import { snapshotOf, type Entry } from '../core/snapshot.ts';
import { heldAt, logCommits } from '../git/commits.ts';
import { readText } from '../git/contents.ts';
import { Git } from '../git/git.ts';
import type { Repository } from '../git/repository.ts';
import { diffTrees } from '../git/trees.ts';
import { readWorktrees } from '../git/worktrees.ts';
import { commitsOf } from './begun.ts';
import type { Catalog } from './catalog.ts';
import { foldersIn, initiativesIn, isDeclaring } from './discover.ts';
import { isOpen, isProposal, targetKey, targetName, type Initiative, type Proposal } from './proposal.ts';
import { readProposals } from './read-initiatives.ts';

/** A pull request, a branch, or a worktree with its uncommitted files. */
export interface OtherBranch extends Source {
  commit: string;
  /** Shared by the copies of one branch, here and on remotes. */
  branch?: string;
  worktree?: string;
  /** When its last commit was made, in seconds. Unset for a worktree. */
  time?: number;
  /** It is the default branch, here or on a remote. */
  isDefault?: boolean;
}

/**
 * The open proposals that other branches add or rewrite, from git's objects in a fixed number of processes.
 * `ours` are the commits whose history the catalog already reflects.
 */
export async function readOtherBranches(
  repository: Repository,
  catalog: Catalog,
  root: string,
  branches: readonly OtherBranch[],
  ours: readonly string[],
): Promise<Proposal[]> {
  if (branches.length === 0) return [];
  const revisions = [...branches.map(({ commit }) => commit), ...ours.map((commit) => `^${commit}`)];
  const paths = foldersIn(catalog.snapshot, root);
  const log = await logCommits(repository.git, revisions, { paths });
  const commits = new Map(log.map((commit) => [commit.id, commit]));
  const work = branches.map((other) => ({ other, files: filesTouched(other.commit, commits, root) }));
  const asked = work.flatMap(({ other, files }) =>
    [...files.keys()].map((file): [string, string] => [other.commit, file]),
  );
  const held = await heldAt(repository, asked);
  let next = 0;
  const found = await Promise.all(
    work.map(async ({ other, files }) => {
      const entries = new Map<string, Entry>();
      for (const file of files.keys()) {
        const id = held[next++];
        if (id && id !== 'directory') entries.set(file, { path: file, id, kind: 'file' });
      }
      if (other.worktree !== undefined)
        await addUncommitted(repository, other.worktree, { root, paths }, entries, files);
      const source = { label: other.label, commit: other.commit, pullRequest: other.pullRequest };
      return initiativesIn(snapshotOf([...entries.values()]).list(''), root, catalog.snapshot).map((initiative) => {
        const origin = files.get(initiative.files.proposal?.path ?? '');
        return { other, origin, initiative: { ...initiative, source, startedAt: origin?.authored } };
      });
    }),
  );
  const candidates = found.flat();
  const initiatives = candidates.map(({ initiative }) => initiative);
  const proposals = await readProposals(repository, initiatives);

  // Stacked branches and a branch's copies hold one proposal many times. The first to show it stands for all.
  const seen = new Set<string>();
  return candidates.flatMap(({ other, origin }, index) => {
    const proposal = proposals[index];
    if (!proposal || !isProposal(proposal) || !isOpen(proposal)) return [];
    const marks = [origin?.id, other.branch, contentOf(proposal)].flatMap((mark) =>
      mark ? `${proposal.path} ${mark}` : [],
    );
    const repeated = marks.some((mark) => seen.has(mark));
    for (const mark of marks) seen.add(mark);
    return repeated ? [] : (newIn(proposal, catalog.at(proposal.path)) ?? []);
  });
}

const contentOf = ({ bodyHash, targets }: Proposal): string =>
  JSON.stringify([bodyHash, targets.map((target) => [targetName(target), target.op, target.result])]);

/** What a proposal from another branch says that the version here does not. */
function newIn(proposal: Proposal, local: Initiative | undefined): Proposal | undefined {
  if (!local || !isProposal(local)) return proposal;
  if (contentOf(local) === contentOf(proposal) || !isOpen(local)) return undefined;
  if (proposal.startedAt !== undefined || (proposal.hasDiff && proposal.bodyHash !== local.bodyHash)) return proposal;
  const known = new Set(local.targets.map(targetKey));
  const targets = proposal.targets.filter((target) => !known.has(targetKey(target)));
  return targets.length > 0 ? { ...proposal, targets } : undefined;
}

type Origins = Map<string, Pick<Commit, 'id' | 'authored'> | undefined>;

/** The declaring files that a branch's own commits touch, each with the commit that created it if one did. */
function filesTouched(tip: string, commits: ReadonlyMap<string, Commit>, root: string): Origins {
  const files: Origins = new Map();
  for (const commit of commitsOf(tip, commits)) {
    for (const { before, after } of commit.changes) {
      if (after && isDeclaring(after.path, root)) files.set(after.path, before ? files.get(after.path) : commit);
    }
  }
  return files;
}

async function addUncommitted(
  repository: Repository,
  worktree: string,
  { root, paths }: { root: string; paths: string[] },
  entries: Map<string, Entry>,
  origins: Origins,
): Promise<void> {
  for (const { before, after } of await diffTrees(new Git(worktree), 'HEAD', 'worktree', paths)) {
    if (before) entries.delete(before.path);
    if (!after || !isDeclaring(after.path, root)) continue;
    const file = path.join(worktree, after.path);
    const { value } = readText(file);
    if (value === undefined) continue;
    entries.set(after.path, repository.contents.imagine(after.path, value));
    if (!before) origins.set(after.path, { id: worktree, authored: Math.floor(fs.statSync(file).mtimeMs / 1000) });
  }
}

/** Every other branch and worktree of the clone. Default branches come first, since the others inherit from them. */
export async function listOtherBranches(repository: Repository): Promise<OtherBranch[]> {
  const [refs, worktrees, current] = await Promise.all([
    repository.git.text([
      'for-each-ref',
      '--format=%(objectname) %(committerdate:unix) %(refname) %(symref)',
      'refs/heads',
      'refs/remotes',
    ]),
    readWorktrees(repository.git),
    repository.branch(),
  ]);
  const folders = worktrees.flatMap(({ folder, commit, branch }) =>
    commit !== undefined && folder !== repository.root && fs.existsSync(folder)
      ? { label: branch ?? path.basename(folder), commit, branch, worktree: folder }
      : [],
  );
  const branches = [...refs.matchAll(/^(\w+) (\d+) refs\/(?:heads\/|remotes\/([^/]+\/))(\S+) $/gm)].map(
    ([, commit = '', time, remote = '', branch = '']) => ({
      label: remote + branch,
      commit,
      branch,
      time: Number(time),
    }),
  );
  const remoteDefault = / refs\/remotes\/origin\/HEAD refs\/remotes\/origin\/(\S+)$/m.exec(refs)?.[1];
  const defaults = ['main', 'master', remoteDefault ?? []].flat();
  const checkedOut = new Set(folders.map(({ label }) => label));
  return [...folders, ...branches.filter(({ label }) => !checkedOut.has(label))]
    .map((other) => ({ ...other, isDefault: defaults.includes(other.branch ?? '') }))
    .filter(({ branch, isDefault }) => current === undefined || branch !== current || isDefault)
    .sort((a, b) => Number(b.isDefault) - Number(a.isDefault));
}
