import type { FileChange } from '../core/snapshot.ts';
import { NEUTRAL } from './commits.ts';
import type { Git } from './git.ts';
import { readMessages, type SignedCommit } from './messages.ts';
import { RAW_DIFF, parseRaw } from './trees.ts';

/** One step of a branch's first-parent line: a squash, a merge or a commit that was pushed. */
export interface LandedChange {
  commit: SignedCommit;
  parent: string;
  changes: FileChange[];
  /** The commit itself, and those that it merged. */
  commits: SignedCommit[];
}

/** The last changes up to a commit, oldest first. A commit with no parent has no base, and is none. */
export async function readMainline(git: Git, tip: string, most: number): Promise<LandedChange[]> {
  const line = ['--first-parent', '--min-parents=1', `--max-count=${most}`, tip];
  const oldest = (await git.text(['rev-list', ...line, '--'])).trim().split('\n').at(-1);
  if (!oldest) return [];
  const [log, messages] = await Promise.all([
    git.text([
      ...NEUTRAL,
      'log',
      ...RAW_DIFF,
      '--no-notes',
      '--diff-merges=first-parent',
      '--format=%H',
      ...line,
      '--',
    ]),
    readMessages(git, [tip, `^${oldest}^`]),
  ]);
  const fields = log.split('\0');
  const steps: { id: string; changes: FileChange[] }[] = [];
  for (let at = 0; at + 1 < fields.length;) {
    const { changes, next } = parseRaw(fields, at + 1);
    steps.push({ id: fields[at]?.trim() ?? '', changes });
    at = next;
  }
  // A commit belongs to the first change that reaches it.
  const unclaimed = new Map(messages.map((commit) => [commit.id, commit]));
  return steps.reverse().map(({ id, changes }) => {
    const commits: SignedCommit[] = [];
    const reached = new Set([id]);
    for (const next of reached) {
      const commit = unclaimed.get(next);
      if (!commit) continue;
      unclaimed.delete(next);
      commits.push(commit);
      for (const parent of commit.parents) reached.add(parent);
    }
    const commit = commits[0] as SignedCommit;
    return { commit, parent: commit.parents[0] ?? '', changes, commits };
  });
}
