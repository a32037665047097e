import path from 'node:path';
import type { Git } from './git.ts';
import { isNullId } from './objects.ts';

export interface ListedWorktree {
  folder: string;
  /** Absent in a bare repository, and on a branch that has no commit yet. */
  commit?: string;
  /** Absent where the head is detached. */
  branch?: string;
}

/** The clone's worktrees as git lists them, with those whose folder is gone. */
export async function readWorktrees(git: Git): Promise<ListedWorktree[]> {
  const records = (await git.text(['worktree', 'list', '--porcelain', '-z'])).split('\0\0').slice(0, -1);
  return records.map((record) => {
    const fields = record.split('\0');
    const after = (start: string): string | undefined =>
      fields.find((field) => field.startsWith(start))?.slice(start.length);
    const head = after('HEAD ');
    return {
      folder: path.resolve(after('worktree ') ?? ''),
      commit: head === undefined || isNullId(head) ? undefined : head,
      branch: after('branch refs/heads/'),
    };
  });
}
