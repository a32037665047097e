import fs from 'node:fs';
import path from 'node:path';
import { quietly } from '../../git/disk.ts';
import { Git } from '../../git/git.ts';
import type { Repository } from '../../git/repository.ts';
import { statOf } from '../../git/writes.ts';

/** A hook finds its manager and this tool through files that lie near the top, or are named after one of them. */
const MOST_FILES = 2000;
const HOOK_RELATED = /hook|husky|governance|pre-(commit|push)/i;

const depthOf = (file: string): number => file.split('/').length;

/** The files that a new worktree would have once this one's are committed. */
async function filesOf({ git }: Repository, whole: boolean): Promise<string[]> {
  const listed = await git.text(['ls-files', '-z', '--deduplicate', '--cached', '--others', '--exclude-standard']);
  const files = listed.split('\0').sort((a, b) => depthOf(a) - depthOf(b));
  return files.filter((file, index) => whole || index < MOST_FILES || HOOK_RELATED.test(file));
}

/**
 * Makes the empty folder `root` what git takes for a new linked worktree, for as long as `work` lasts. It is not listed
 * among the clone's worktrees, and no hook runs for it. Undefined if the git directory cannot be written.
 */
export async function withTrialWorktree<T>(
  repository: Repository,
  { root, whole, head }: { root: string; whole: boolean; head?: string },
  work: () => T,
): Promise<T | undefined> {
  const { stateDirectory, gitDirectory } = repository;
  // It lies two levels below the clone's git directory, as that of any worktree does.
  const own = quietly(() => {
    fs.mkdirSync(stateDirectory, { recursive: true });
    return fs.mkdtempSync(path.join(stateDirectory, 'trial-'));
  });
  if (own === undefined) return undefined;
  try {
    fs.writeFileSync(path.join(own, 'commondir'), '../..\n');
    fs.writeFileSync(path.join(own, 'HEAD'), `${head ?? 'ref: refs/heads/governance-doctor'}\n`);
    fs.writeFileSync(path.join(root, '.git'), `gitdir: ${own.replaceAll(path.sep, '/')}\n`);
    // Git hands a worktree's own settings on to those that are made from it.
    if (statOf(gitDirectory, 'config.worktree'))
      fs.copyFileSync(path.join(gitDirectory, 'config.worktree'), path.join(own, 'config.worktree'));
    for (const file of await filesOf(repository, whole)) {
      // A submodule is a folder, and a deleted file is still listed.
      if (statOf(repository.root, file)?.isDirectory() === false)
        fs.cpSync(path.join(repository.root, file), path.join(root, file), { verbatimSymlinks: true });
    }
    const index = { GIT_DIR: own, GIT_WORK_TREE: root, GIT_INDEX_FILE: path.join(own, 'index') };
    if (head) await new Git(root, index, ['core.hooksPath=']).text(['read-tree', head]);
    return work();
  } finally {
    fs.rmSync(own, { recursive: true, force: true });
  }
}
