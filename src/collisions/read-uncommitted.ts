import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../core/hash.ts';
import type { FileChange } from '../core/snapshot.ts';
import { listOf, shellWord } from '../core/text.ts';
import { quietly } from '../git/disk.ts';
import { Git } from '../git/git.ts';
import { ON_DISK, entryOf, literalPaths } from '../git/trees.ts';
import type { Uncommitted } from './facts.ts';
import { isSettled } from './read-suspects.ts';
import type { Notice } from './report.ts';

const MOST_MEBIBYTES = 10;
const MOST_UNTRACKED = 5000;

const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
const TRACKED = /^1 .(.) \S+ (\d+) \d+ (\d+) (\w+) (\w+) (.*)$/s;
const UNMERGED = /^u (?:\S+ ){5}(\d+) (?:\w+ ){3}(.*)$/s;

/** Reads a worktree without refreshing its index, which would take the lock that its own agent's git needs. */
export async function readUncommitted(
  folder: string,
  name: string,
  notices: Notice[],
  paths: readonly string[] = [],
): Promise<{ commit?: string; uncommitted?: Uncommitted }> {
  const env = { GIT_OPTIONAL_LOCKS: '0', GIT_INDEX_FILE: undefined, GIT_DIR: undefined, GIT_WORK_TREE: undefined };
  const git = new Git(folder, env, ['core.fsmonitor=false']);
  const now = Date.now();
  const records = (
    await git.text([...STATUS, '--untracked-files=all', '--ignore-submodules=dirty', ...literalPaths(paths)])
  ).split('\0');
  const commit = /^# branch\.oid (\w+)$/.exec(records[0] ?? '')?.[1];
  // A name that ends in a slash is another repository or a worktree inside this one.
  const untracked = records.filter((record) => /^\? .*[^/]$/s.test(record)).map((record) => record.slice(2));
  if (untracked.length > MOST_UNTRACKED) {
    notices.push({
      message: `${name} has more than ${MOST_UNTRACKED} untracked files, so none of them was compared.`,
      fix: `Commit them or add them to .gitignore. To see them, run: git -C ${shellWord(folder)} status`,
    });
    untracked.length = 0;
  }

  const changes = new Map(records.flatMap(parseTracked));
  const statsOf = (file: string): fs.Stats | undefined => quietly(() => fs.lstatSync(path.join(folder, file)));
  const stats = new Map([...changes.keys(), ...untracked].map((file) => [file, statsOf(file)]));
  for (const file of untracked) {
    const found = stats.get(file);
    const mode = found?.isSymbolicLink() ? '120000' : (found?.mode ?? 0) & 0o100 ? '100755' : '100644';
    if (found) changes.set(file, { after: entryOf(mode, ON_DISK + file, file) });
  }
  const huge = [...changes.keys()].filter((file) => (stats.get(file)?.size ?? 0) > MOST_MEBIBYTES * 2 ** 20);
  for (const file of huge) changes.delete(file);
  if (huge.length > 0) {
    notices.push({
      message: `${name} has uncommitted files of more than ${MOST_MEBIBYTES} MiB, which were left out: ${listOf(huge)}.`,
      fix: 'Commit them or add them to .gitignore.',
    });
  }
  if (changes.size === 0) return { commit };

  const saved = [...changes.keys()].flatMap((file) => stats.get(file) ?? []);
  // A file that has only just changed could change again within the same tick of the file system's clock.
  const times = saved.map(({ ctimeMs, size }) => [size, ctimeMs, isSettled(ctimeMs, now) || now]);
  const files = [...changes.values()];
  const started = Math.floor(saved.reduce((oldest, { mtimeMs }) => Math.min(oldest, mtimeMs), now) / 1000);
  return { commit, uncommitted: { files, stamp: digest(JSON.stringify([folder, files, times])), started } };
}

function parseTracked(record: string): [path: string, change: FileChange][] {
  const [, unmergedMode, unmerged] = UNMERGED.exec(record) ?? [];
  const [, state, oldMode = '', mode = unmergedMode, oldId = '', staged = '', file = unmerged] =
    TRACKED.exec(record) ?? [];
  if (file === undefined || mode === undefined) return [];
  const after = mode === '000000' ? undefined : entryOf(mode, state === '.' ? staged : ON_DISK + file, file);
  const before = after && /^0*$/.test(oldId) ? undefined : entryOf(oldMode, oldId, file);
  return [[file, { before, after }]];
}
