import { CannotRun } from '../core/errors.ts';
import { Git } from '../git/git.ts';
import { LOCATION_QUERY } from '../git/ref-state.ts';

/** Git's answer in a folder, whichever repository the agent's own variables name. Undefined if it gives none. */
export async function askGit(directory: string, args: readonly string[]): Promise<string | undefined> {
  const env = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_OPTIONAL_LOCKS: '0' };
  return new Git(directory, env).text(args).catch((error: unknown) => {
    if (!(error instanceof CannotRun)) throw error;
    return undefined;
  });
}

/** What it takes to make a worktree's `Repository`. */
export const locationOf = async (root: string): Promise<string[] | undefined> =>
  (await askGit(root, ['rev-parse', ...LOCATION_QUERY]))?.trimEnd().split('\n');

/** The aliases that git has in a folder, by their names in lower case. */
export async function readAliases(directory: string): Promise<Map<string, string>> {
  const listing = (await askGit(directory, ['config', '-z', '--get-regexp', '^alias\\.'])) ?? '';
  return new Map(
    [...listing.matchAll(/alias\.([^\n\0]+)\n([^\0]*)\0/g)].map(([, name = '', text = '']) => [name, text]),
  );
}
