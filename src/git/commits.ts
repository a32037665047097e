import { digest } from '../core/hash.ts';
import type { Commit } from '../core/history.ts';
import type { FileChange } from '../core/snapshot.ts';
import type { Git } from './git.ts';
import { withMerger } from './merge.ts';
import { describeObjects } from './objects.ts';
import type { Repository } from './repository.ts';
import { RAW_DIFF, literalPaths, parseRaw } from './trees.ts';

const trailers = (key: string): string => `%(trailers:key=${key},valueonly,unfold,separator=%x1f)`;
export const TRAILER_FIELDS = ['Initiative', 'Governance-Override'].map(trailers);
export const trailersIn = (field: string): string[] => field.split('\x1f').flatMap((value) => value.trim() || []);
const FIELDS = ['%H %P', '%ct %at', '%an', '%s', ...TRAILER_FIELDS];
/** Commits are cached, so they must read the same whatever the user has configured. */
export const NEUTRAL = [
  'log.showRoot=false',
  'log.showSignature=false',
  'log.follow=false',
  'diff.renameLimit=1000',
  'trailer.separators=:',
].flatMap((setting) => ['-c', setting]);

const FORMAT = `--format=${FIELDS.join('%x00')}`;
const LOG = [...NEUTRAL, 'log', ...RAW_DIFF, '--encoding=UTF-8', '--no-notes', FORMAT, '--stdin'];

const onlyChangesMode = ({ before, after }: FileChange): boolean =>
  before?.id === after?.id && before?.path === after?.path && before?.kind === after?.kind;

interface LogOptions {
  most?: number;
  /** Narrows the changes that are listed. */
  paths?: readonly string[];
  /** Reads just the named commits, and gives a root and a merge their changes too, against the first parent. */
  replayable?: boolean;
  /** Follows first parents, gives changes as `replayable` does, and leaves out the commits that have none. */
  mainline?: boolean;
  /** False lists a renamed file as deleted and added, for which git reads no blob. */
  renames?: boolean;
}

/** The blobs that git compares in order to find a commit's renames. */
function renameCandidates({ changes }: Commit): string[] {
  const deleted = changes.flatMap(({ before, after }) => (before && !after ? before : []));
  const added = changes.flatMap(({ before, after }) => (after && !before ? after : []));
  if (deleted.length === 0 || added.length === 0) return [];
  return [...deleted, ...added].flatMap(({ id, kind }) => (kind === 'file' ? id : []));
}

/** The commits that `revisions` select (`abc`, `^def`), newest first, with what each changed. */
export async function logCommits(git: Git, revisions: readonly string[], options: LogOptions = {}): Promise<Commit[]> {
  const { most, paths = [], replayable, mainline, renames = true } = options;
  if (renames && git.prefetch)
    await git.prefetch((await logCommits(git, revisions, { ...options, renames: false })).flatMap(renameCandidates));
  const selection = [
    ...(renames ? [] : ['--no-renames']),
    ...(most === undefined ? [] : [`--max-count=${most}`]),
    ...(replayable ? ['--root', '--diff-merges=first-parent', '--no-walk=unsorted'] : []),
    ...(mainline ? ['--root', '--diff-merges=first-parent', '--first-parent'] : []),
    ...(paths.length > 0 && !mainline ? ['--full-history', '--sparse'] : []),
  ];
  const input = `${[...revisions, ...literalPaths(paths.filter((file) => !file.includes('\n')))].join('\n')}\n`;
  const fields = (await git.text([...LOG, ...selection], { input })).split('\0');
  const commits: Commit[] = [];
  for (let at = 0; at + FIELDS.length < fields.length;) {
    const [ids = '', times = '', author = '', subject = '', ...trailerLists] = fields.slice(at, at + FIELDS.length);
    const [id = '', ...parents] = ids.trim().split(' ');
    const [time = 0, authored = 0] = times.split(' ').map(Number);
    const [initiatives = [], overrides = []] = trailerLists.map(trailersIn);
    const raw = parseRaw(fields, at + FIELDS.length);
    const changes = raw.changes.filter((change) => !onlyChangesMode(change));
    commits.push({ id, parents, time, authored, author, subject, initiatives, overrides, changes });
    at = raw.next;
  }
  return commits;
}

/** The files that some commits change. A merge changes those in which it differs from what git would have made. */
export async function pathsChangedIn(repository: Repository, revisions: readonly string[]): Promise<Set<string>> {
  const input = `${revisions.join('\n')}\n`;
  const names = ['--name-only', '-z', '--no-renames', '--no-relative', '--stdin'];
  const [changed, listing] = await Promise.all([
    repository.git.text([...NEUTRAL, 'log', '--format=', '--no-notes', '--root', '-c', ...names], { input }),
    repository.git.text(['rev-list', '--merges', '--no-commit-header', '--format=%T %P', '--stdin'], { input }),
  ]);
  const merges = [...listing.matchAll(/^(\w+) (\w+) (\w+)$/gm)].map(([, tree = '', ours = '', theirs = '']) => ({
    tree,
    parents: [ours, theirs] as const,
  }));
  // `-c` leaves out a file in which a merge has kept one side and dropped the other.
  const dropped =
    merges[0] &&
    (await withMerger(repository, merges[0].parents[0], async (merger) => {
      const expected = await merger.merge(merges.map(({ parents }) => parents));
      const pairs = merges.map(({ tree }, index) => `${expected[index]?.tree ?? tree} ${tree}\n`);
      return merger.git.text(['diff-tree', '-r', ...names], { input: pairs.join('') });
    }));
  return new Set(`${changed}\0${dropped?.replace(/\w{40,} \w{40,}\n/g, '') ?? ''}`.split('\0').filter(Boolean));
}

/** Every commit of a history, none before its children, with its changes to `paths`. Only new ones are read. */
export async function replayHistory(repository: Repository, head: string, paths: readonly string[]): Promise<Commit[]> {
  const { git, cache } = repository;
  const ids = (await git.text(['rev-list', '--date-order', head])).split('\n').filter(Boolean);
  const scope = digest(JSON.stringify([paths, [...repository.cutOff()]]));
  const commits = new Map(ids.map((id) => [id, cache.get('replays', scope + id) as Commit | undefined]));
  const unread = ids.filter((id) => !commits.get(id));
  repository.progress(`Reading ${unread.length} commits`);
  for (const commit of unread.length > 0 ? await logCommits(git, unread, { paths, replayable: true }) : []) {
    commits.set(commit.id, commit);
    cache.set('replays', scope + commit.id, commit);
  }
  return [...commits.values()] as Commit[];
}

/** A blob's id, 'directory', or null where there is nothing. */
export type Held = string | null;

/** What each commit holds at a path, in one process for all that the cache does not know. */
export async function heldAt(
  repository: Repository,
  places: readonly [commit: string, path: string][],
): Promise<Held[]> {
  const names = places.map(([commit, path]) => `${commit}:${path}`.replace(/[\t\r\n]/g, '?'));
  const known = new Map(names.map((name) => [name, repository.cache.get('paths', name) as Held | undefined]));
  const missing = [...known.keys()].filter((name) => known.get(name) === undefined);
  (await describeObjects(repository.git, missing)).forEach((object, index) => {
    const held = object ? (object.type === 'blob' ? object.id : 'directory') : null;
    known.set(missing[index] ?? '', held);
    repository.cache.set('paths', missing[index] ?? '', held);
  });
  return names.map((name) => known.get(name) ?? null);
}
