import fs from 'node:fs';
import path from 'node:path';
import { groupBy, present, unique } from '../core/collections.ts';
import { CannotRun } from '../core/errors.ts';
import { shellWord } from '../core/text.ts';
import { GitFailure } from '../git/git.ts';
import { quietly } from '../git/disk.ts';
import { fewAtATime } from '../git/parallel.ts';
import type { Repository } from '../git/repository.ts';
import { resolveCommits } from '../git/revisions.ts';
import { readWorktrees, type ListedWorktree } from '../git/worktrees.ts';
import type { ListedChange } from './facts.ts';
import { worktreeFolders } from './read-suspects.ts';
import { readUncommitted } from './read-uncommitted.ts';
import type { Notice } from './report.ts';

const RECENT_DAYS = 30;

/** The worktrees that some names stand for. It starts no git unless one is checked out. */
async function namedWorktrees(
  repository: Repository,
  names: readonly string[],
  notices: Notice[],
): Promise<ListedChange[]> {
  const all = worktreeFolders(repository.commonDirectory);
  const folders = all.map(({ folder }) => folder);
  const named = all.filter(({ folder, gitDirectory }) => {
    const head = quietly(() => fs.readFileSync(`${gitDirectory}/HEAD`, 'utf8')) ?? '';
    return names.includes(/^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? folderName(folder, folders));
  });
  return named.length > 0
    ? listWorktrees(
        repository,
        notices,
        named.map(({ folder }) => folder),
      )
    : [];
}

/** The changes that refs stand for, each under its name as typed. A branch comes with its worktree's uncommitted files. */
export async function namedChanges(
  repository: Repository,
  refs: readonly string[],
  notices: Notice[],
): Promise<ListedChange[]> {
  const names = unique(refs);
  const [commits, worktrees] = await Promise.all([
    resolveCommits(repository, names),
    namedWorktrees(repository, names, notices),
  ]);
  return names.map((name, index) => {
    const commit = commits[index];
    // A branch wins over the folder of a detached worktree.
    const worktree = worktrees.find(
      (one) => one.name === name && (commit === undefined || one.branches?.includes(name)),
    );
    if (worktree) return { ...worktree, found: false };
    if (commit !== undefined) return { name, commit };
    throw new CannotRun(
      `"${name}" is not a commit in this repository.`,
      'Fetch it, or give a branch that "git branch --all" lists.',
    );
  });
}

/** The files in a worktree's git directory that show a command to be under way. */
const UNDER_WAY = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

/** As much of a folder's path as tells it from the others. Some agents give each of their worktrees the same last name. */
function folderName(folder: string, all: readonly string[]): string {
  const parts = folder.split(path.sep);
  const endings = parts.map((_, index) => parts.slice(-index - 1));
  const isShared = (ending: string[]): boolean =>
    all.some((other) => other !== folder && other.endsWith(path.sep + ending.join(path.sep)));
  return (endings.find((ending) => !isShared(ending)) ?? parts).join('/');
}

async function readChangeIn(
  repository: Repository,
  listed: ListedWorktree,
  gitDirectories: ReadonlyMap<string, string>,
  notices: Notice[],
  unread: readonly string[],
): Promise<ListedChange | undefined> {
  const worktree = listed.folder;
  const gitDirectory = gitDirectories.get(worktree) ?? repository.commonDirectory;
  const [marker, command] = Object.entries(UNDER_WAY).find(([file]) => fs.existsSync(`${gitDirectory}/${file}`)) ?? [];
  const noted = (file: string): string | undefined =>
    marker && quietly(() => fs.readFileSync(path.join(gitDirectory, marker, file), 'utf8').trim());
  const branch = listed.branch ?? /^refs\/heads\/(.+)/.exec(noted('head-name') ?? '')?.[1];
  const [name, commit] = [
    branch ?? folderName(worktree, [...gitDirectories.keys()]),
    noted('orig-head') ?? listed.commit,
  ];
  if (commit === undefined) return undefined;
  const change = { name, commit, worktree, branches: branch ? [branch] : [], found: true };
  if (branch !== undefined && unread.includes(branch)) return change;
  const commitsOnly = (state: string, fix: string): ListedChange => {
    notices.push({ message: `The worktree of ${name} ${state}, so only its commits were compared.`, fix });
    return change;
  };

  const isMissing = (): boolean => !fs.existsSync(path.join(worktree, '.git'));
  const withoutFolder = (): ListedChange => ({
    ...commitsOnly(`is missing from ${worktree}`, 'If it is gone for good, run: git worktree prune'),
    worktree: undefined,
  });
  if (isMissing()) return withoutFolder();
  const seeStatus = `To see where it stands, run: git -C ${shellWord(worktree)} status`;
  if (command) return commitsOnly(`is in the middle of a ${command}`, seeStatus);
  try {
    const { commit: newest = commit, uncommitted } = await readUncommitted(worktree, name, notices);
    return { ...change, commit: newest, uncommitted };
  } catch (error) {
    if (isMissing()) return withoutFolder();
    if (!(error instanceof GitFailure)) throw error;
    return commitsOnly(`could not be read (${error.message})`, seeStatus);
  }
}

/** The clone's worktrees with their uncommitted files, or only those in `folders`. `unread` branches get only their commits. */
export async function listWorktrees(
  repository: Repository,
  notices: Notice[],
  folders?: readonly string[],
  unread: readonly string[] = [],
): Promise<ListedChange[]> {
  const worktrees = (await readWorktrees(repository.git)).filter(({ folder }) => folders?.includes(folder) ?? true);
  const gitDirectories = new Map(
    worktreeFolders(repository.commonDirectory).map((one) => [one.folder, one.gitDirectory]),
  );
  let read = 0;
  const results = await fewAtATime(worktrees, async (worktree) => {
    repository.progress(`Reading worktree ${++read} of ${worktrees.length}`);
    const own: Notice[] = [];
    return { change: await readChangeIn(repository, worktree, gitDirectories, own, unread), own };
  });
  notices.push(...results.flatMap(({ own }) => own));
  return results.map(({ change }) => change).filter(present);
}

interface Branch {
  /** "search" or "origin/search". */
  name: string;
  /** Without the remote. */
  shortName: string;
  commit: string;
  time: number;
  upstream?: string;
}

async function listBranches({ git }: Repository): Promise<Branch[]> {
  const format = '--format=%(objectname) %(committerdate:unix) %(refname) %(upstream) %(symref)';
  const listing = await git.text(['for-each-ref', format, 'refs/heads', 'refs/remotes']);
  // A symbolic ref, such as origin/HEAD, has a fifth field.
  const records = listing.matchAll(/^(\w+) (\d+) refs\/(?:heads\/|remotes\/([^/ ]+\/))([^ ]+) ([^ ]*) $/gm);
  return [...records].map(([, commit = '', time, remote = '', shortName = '', upstream = '']) => ({
    name: remote + shortName,
    shortName,
    commit,
    time: Number(time),
    upstream: /^refs\/remotes\/(.+)/.exec(upstream)?.[1],
  }));
}

async function isAncestor({ git, cache, shallow }: Repository, older: string, newer: string): Promise<boolean> {
  const known = cache.get('ancestors', older + newer) as boolean | undefined;
  const answer = known ?? (await git.ask(['merge-base', '--is-ancestor', older, newer])) !== undefined;
  if (known === undefined && !shallow) cache.set('ancestors', older + newer, answer);
  return answer;
}

/**
 * Every worktree, and every branch with a recent commit. A branch's copies on remotes, its upstream and those of its own
 * name, are the same change. That is at the local commit, unless a copy has only gone further.
 */
export async function listChanges(
  repository: Repository,
  notices: Notice[],
  unread?: readonly string[],
): Promise<ListedChange[]> {
  const [worktrees, branches] = await Promise.all([
    listWorktrees(repository, notices, undefined, unread),
    listBranches(repository),
  ]);
  const checkedOut = groupBy(worktrees, (worktree) => worktree.branches?.[0]);
  const locals = branches.filter(({ name, shortName }) => name === shortName);
  const remotes = branches.filter(({ name, shortName }) => name !== shortName);
  const [byName, byShortName] = [groupBy(remotes, ({ name }) => name), groupBy(remotes, ({ shortName }) => shortName)];
  const copiesOf = ({ name, upstream = '' }: Branch): Branch[] =>
    unique([...(byName.get(upstream) ?? []), ...(byShortName.get(name) ?? [])]);
  const isRecent = ({ time }: Branch): boolean => time > Date.now() / 1000 - RECENT_DAYS * 24 * 60 * 60;

  const fromLocals = await fewAtATime(locals, async (branch): Promise<ListedChange[]> => {
    const copies = copiesOf(branch);
    const [own, ...twins] = checkedOut.get(branch.name) ?? [];
    if (!own && ![branch, ...copies].some(isRecent)) return [];
    let { commit } = own ?? branch;
    for (const copy of own?.uncommitted ? [] : copies) {
      const isLater = copy.commit !== commit && copy.time >= branch.time;
      if (isLater && (await isAncestor(repository, commit, copy.commit))) commit = copy.commit;
    }
    const names = [branch, ...copies].map(({ name }) => name);
    return [{ ...own, name: branch.name, commit, branches: names, found: true }, ...twins];
  });
  const followed = new Set(locals.flatMap(copiesOf));
  const unfollowed = remotes.filter((branch) => !followed.has(branch) && isRecent(branch));
  const fromRemotes = [...groupBy(unfollowed, ({ shortName, commit }) => `${shortName} ${commit}`).values()].map(
    (copies) => {
      const { name, shortName, commit } = copies[0] as Branch;
      return { name, commit, branches: [shortName, ...copies.map((copy) => copy.name)], found: true };
    },
  );

  const names = new Set<string>();
  return [...fromLocals.flat(), ...fromRemotes, ...(checkedOut.get(undefined) ?? [])].map((change: ListedChange) => {
    const name = names.has(change.name)
      ? change.worktree
        ? `${change.name} (${names.size})`
        : `remotes/${change.name}`
      : change.name;
    names.add(name);
    return { ...change, name };
  });
}
