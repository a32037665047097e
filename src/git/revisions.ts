import { present } from '../core/collections.ts';
import { CannotRun } from '../core/errors.ts';
import { textOfFile } from './disk.ts';
import { isWatched, whileRefsStand } from './known-refs.ts';
import { describeObjects } from './objects.ts';
import type { Repository } from './repository.ts';

export interface Base {
  /** As a person would name it: "origin/main". */
  name: string;
  /** The empty tree in a repository without commits. */
  commit: string;
}

export interface Revisions {
  base: Base;
  /** The named head, or what is checked out. Undefined before the first commit. */
  head?: string;
  /** The other side of a merge that is being made. */
  merging?: string;
  /** The head was forced into the base's place, so everything that differs is its doing. */
  forced?: boolean;
}

/** There is nothing to compare a change with. */
export class NoBase extends CannotRun {}

/** The head has a history of its own, as a branch for pages has. */
export class Unrelated extends NoBase {}

/** The commits that names stand for, in one process. A tag gives its commit. */
export async function resolveCommits(
  repository: Repository,
  names: readonly string[],
): Promise<(string | undefined)[]> {
  const { root, git, gitDirectory } = repository;
  const ask = async (): Promise<{ answer: string[]; gitDirectory: string }> => {
    const commits = names.map((name) => `${name}^{commit}`);
    return { answer: (await describeObjects(git, commits)).map((object) => object?.id ?? ''), gitDirectory };
  };
  const isKept = names.every(isWatched) && !git.env.GIT_WORK_TREE;
  return (isKept ? await whileRefsStand(root, names, ask) : (await ask()).answer).map((id) => id || undefined);
}

const shortName = (ref: string): string => ref.replace(/^refs\/(heads|remotes)\//, '');

/** The base is the named one, else the remote's default branch, else local `main` or `master`. */
export async function resolveRevisions(
  repository: Repository,
  { base, head, remote = 'origin' }: { base?: string; head?: string; remote?: string } = {},
): Promise<Revisions> {
  const remoteRefs = ['HEAD', 'main', 'master'].map((name) => `refs/remotes/${remote}/${name}`);
  const candidates = base === undefined ? [...remoteRefs, 'refs/heads/main', 'refs/heads/master'] : [base];
  const [headCommit, merging, ...found] = await resolveCommits(repository, [
    head ?? 'HEAD',
    'MERGE_HEAD',
    ...candidates,
  ]);
  if (head !== undefined && !headCommit) throw unknown('head', head);
  const heads = { head: headCommit, merging: head === undefined ? merging : undefined };
  if (base === repository.emptyTree) return { ...heads, base: { name: 'an empty repository', commit: base } };
  const commit = found.find(present);
  if (commit === undefined) {
    if (base !== undefined) throw unknown('base', base);
    return { ...heads, base: await unusualDefault(repository, headCommit) };
  }
  // "origin/main" reads better than "origin/HEAD", and a rule about the base needs the branch's own name.
  const link = base === undefined && found[0] && textOfFile(`${repository.commonDirectory}/${remoteRefs[0] ?? ''}`);
  const linked = link && /^ref: (.+)/.exec(link)?.[1];
  if (linked) return { ...heads, base: { name: shortName(linked), commit } };
  const name = candidates.find(
    (ref, index) => found[index] === commit && ref !== remoteRefs[0] && !ref.includes('heads/'),
  );
  return { ...heads, base: { name: shortName(name ?? candidates[found.indexOf(commit)] ?? ''), commit } };
}

const unknown = (role: string, name: string): CannotRun =>
  new CannotRun(
    `The ${role} "${name}" is not a commit in this repository.`,
    `Fetch it, or give --${role} a branch that "git branch --all" lists.`,
  );

/** Finds the default branch where it has another name, or the remote does. */
async function unusualDefault(repository: Repository, head: string | undefined): Promise<Base> {
  const [listing, configured] = await Promise.all([
    repository.git.text(['for-each-ref', '--format=%(objectname) %(refname)', 'refs/remotes', 'refs/heads']),
    repository.git.ask(['config', 'init.defaultBranch']),
  ]);
  const refs = [...listing.matchAll(/^(\w+) (.+)$/gm)].map(([, commit = '', ref = '']) => ({ commit, ref })).reverse();
  if (refs.length === 0 && head === undefined) return { name: 'an empty repository', commit: repository.emptyTree };
  const branchOf = (ref: string): string => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '');
  const branches = new Set(refs.map(({ ref }) => branchOf(ref)));
  // The only branch of a clone that has a remote may be a feature branch, which must not be its own base.
  const only = branches.size === 1 && !(await repository.git.ask(['remote'])) ? [...branches] : [];
  const name = ['HEAD', 'main', 'master', configured, 'trunk', 'develop', ...only].find((n) => n && branches.has(n));
  const found = refs.find(({ ref }) => branchOf(ref) === name);
  if (found) return { name: shortName(found.ref), commit: found.commit };
  throw new NoBase(
    'There is no default branch to compare with.',
    [
      'If this clone lacks it, run: git remote set-branches --add origin <branch> && git fetch',
      'If it has an unusual name, run: git config init.defaultBranch <branch>',
      'A check also takes --base <branch>.',
    ].join('\n'),
  );
}

/** Where the head left the base. */
export const forkPoint = async (repository: Repository, revisions: Revisions): Promise<string> =>
  (await mergeBases(repository, revisions))[0];

/**
 * The newest commits that the head and the base share: one, unless each has merged the other. While a merge is being
 * made, what it brings from the base is not the head's own.
 */
export async function mergeBases(
  repository: Repository,
  { base, head, merging, forced }: Revisions,
): Promise<[string, ...string[]]> {
  if (head === undefined || base.commit === repository.emptyTree) return [repository.emptyTree];
  if (head === base.commit || forced) return [base.commit];
  const tips = [base.commit, head, ...(merging ? [merging] : [])];
  const known = repository.shallow ? undefined : (repository.cache.get('forks', tips.join()) as string | undefined);
  const commits = known ?? (await repository.git.ask(['merge-base', '--all', ...tips]));
  // A later fetch can give a shallow clone a better answer.
  if (commits && !known && !repository.shallow) repository.cache.set('forks', tips.join(), commits);
  if (commits) return commits.split('\n') as [string, ...string[]];
  throw new (repository.shallow ? NoBase : Unrelated)(
    `${base.name} and the head have no commit in common${repository.shallow ? ' in this shallow clone' : ''}.`,
    repository.shallow ? 'Run "git fetch --unshallow".' : 'Give --base the branch that this one started from.',
  );
}
