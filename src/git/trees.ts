import fs from 'node:fs';
import path from 'node:path';
import { firstWhere } from '../core/collections.ts';
import { snapshotOf, sortedSnapshot, type Entry, type FileChange, type Snapshot } from '../core/snapshot.ts';
import type { Cache } from './cache.ts';
import type { Git } from './git.ts';
import { isNullId } from './objects.ts';

/** The id of a file in the working tree that git has not hashed. */
export const ON_DISK = 'disk:';

const MODES = { file: '100644', link: '120000', submodule: '160000' };

export function entryOf(mode: string, id: string, file: string): Entry {
  if (mode === '100755') return { path: file, id, kind: 'file', executable: true };
  return { path: file, id, kind: mode === MODES.link ? 'link' : mode === MODES.submodule ? 'submodule' : 'file' };
}

export const modeOf = ({ kind, executable }: Entry): string => (executable ? '100755' : MODES[kind]);

/** The files of a commit or tree, which is given by its id. */
export async function listTree(git: Git, commit: string, cache?: Cache): Promise<Snapshot> {
  const known = cache?.getFile('files', commit);
  const listing = known ?? (await git.bytes(['ls-tree', '-r', '-z', '--full-tree', commit]));
  if (!known) cache?.setFile('files', commit, listing);
  const output = listing.toString();
  const starts = [0];
  for (let end = output.indexOf('\0'); end >= 0; end = output.indexOf('\0', end + 1)) starts.push(end + 1);
  // A record is "mode type id", a tab and the path. Searching by halves comes back to the same few paths.
  const paths = new Array<string | undefined>(starts.length);
  const pathAt = (index: number): string =>
    (paths[index] ??= output.slice(output.indexOf('\t', starts[index]) + 1, (starts[index + 1] ?? 0) - 1));
  const idLength = / (\w+)\t/.exec(output)?.[1]?.length ?? 0;
  const at = (index: number): Entry => {
    const start = starts[index] ?? 0;
    const tab = output.indexOf('\t', start);
    return entryOf(output.slice(start, start + 6), output.slice(tab - idLength, tab), pathAt(index));
  };
  const size = starts.length - 1;
  const skipTo = (text: string, from: number): number => {
    const found = output.indexOf(text, starts[from]);
    return found < 0 ? size : firstWhere(size, (index) => (starts[index + 1] ?? 0) > found);
  };
  // Git orders paths by their UTF-8 bytes. That is JavaScript's order too, except beyond U+D7FF.
  return /[\uD800-\uFFFF]/.test(output)
    ? snapshotOf(Array.from({ length: size }, (_, index) => at(index)))
    : sortedSnapshot(size, pathAt, at, skipTo);
}

/** Options that make `diff` and `log` print the same whatever the user has configured. */
export const RAW_DIFF = ['--raw', '-z', '--no-abbrev', '-M', '--no-color', '--no-relative', '--no-ext-diff'];

const DIFF = ['-c', 'diff.autoRefreshIndex=true', 'diff', ...RAW_DIFF, '--ignore-submodules=dirty'];

/** Reads the `--raw -z` records that start at `fields[from]`, and says where they end. */
export function parseRaw(fields: readonly string[], from = 0): { changes: FileChange[]; next: number } {
  const changes: FileChange[] = [];
  let next = from;
  for (let header = fields[next]; header && /^\n?:/.test(header); header = fields[next]) {
    const [oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = header.trim().slice(1).split(' ');
    const oldPath = fields[++next] ?? '';
    const newPath = /^[RC]/.test(status) ? (fields[++next] ?? '') : oldPath;
    next++;
    const side = (mode: string, id: string, file: string): Entry | undefined =>
      mode === '000000' ? undefined : entryOf(mode, isNullId(id) ? ON_DISK + file : id, file);
    changes.push({ before: side(oldMode, oldId, oldPath), after: side(newMode, newId, newPath) });
  }
  return { changes, next };
}

/** What stands on the far side of a diff. */
export type Head = { commit: string } | 'index' | 'worktree';

export const literalPaths = (paths: readonly string[]): string[] => ['--', ...paths.map((file) => `:(literal)${file}`)];

/** The search for untracked files takes longest, so it does not wait until `from` is known. */
export async function diffTrees(
  git: Git,
  from: string | Promise<string>,
  head: Head,
  paths: readonly string[] = [],
): Promise<FileChange[]> {
  const to = head === 'worktree' ? [] : head === 'index' ? ['--cached'] : [head.commit];
  const diffFrom = (start: string): Promise<string> | string =>
    to[0] === start ? '' : git.text([...DIFF, start, ...to, ...literalPaths(paths)]);
  const [untracked, raw] = await Promise.all([
    head === 'worktree' ? listUntracked(git, paths) : [],
    Promise.resolve(from).then(diffFrom),
  ]);
  const { changes } = parseRaw(raw.split('\0'));
  if (untracked.length === 0) return changes;
  // A file that left the index but is still on disk is changed at most, not deleted and added.
  const onDisk = new Map(untracked.map((entry) => [entry.path, entry]));
  for (const change of changes) {
    if (change.after || !change.before) continue;
    change.after = onDisk.get(change.before.path);
    onDisk.delete(change.before.path);
  }
  return [...changes, ...[...onDisk.values()].map((after) => ({ after }))];
}

async function listUntracked(git: Git, paths: readonly string[]): Promise<Entry[]> {
  const files = (await git.text(['ls-files', '-z', '--others', '--exclude-standard', ...literalPaths(paths)])).split(
    '\0',
  );
  // A name that ends in a slash is another repository or a worktree inside this one.
  return files
    .filter((file) => file !== '' && !file.endsWith('/'))
    .map((file) => {
      const stats = fs.lstatSync(path.join(git.directory, file), { throwIfNoEntry: false });
      const mode = stats?.isSymbolicLink() ? MODES.link : (stats?.mode ?? 0) & 0o100 ? '100755' : MODES.file;
      return entryOf(mode, ON_DISK + file, file);
    });
}

/** Those of some paths that git ignores. They need not exist. */
export async function ignoredOf(git: Git, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const listed = await git.ask(['check-ignore', '-z', '--stdin'], { input: paths.join('\0') });
  return listed?.split('\0').filter(Boolean) ?? [];
}
