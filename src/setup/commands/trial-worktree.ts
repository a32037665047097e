import fs from 'node:fs';
import path from 'node:path';
import { parentsOf } from '../../core/paths.ts';
import { quietly } from '../../git/disk.ts';
import { Git } from '../../git/git.ts';
import { withSlashes } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import { statOf } from '../../git/writes.ts';
import { withScratch } from './scratch.ts';

/** A hook finds its manager and this tool through files that lie near the top, or are named after one of them. */
const MOST_FILES = 2000;
const HOOK_RELATED = /hook|husky|governance|pre-(commit|push)/i;
/** A larger file is data, which no hook needs on its way to this tool. */
const MOST_BYTES = 32 * 1024 * 1024;

const SETTINGS = 'config.worktree';

const depthOf = (file: string): number => file.split('/').length;

/** The files that a new worktree would have once this one's are committed. */
async function filesOf({ git }: Repository, whole: boolean): Promise<string[]> {
  const listed = await git.text(['ls-files', '-z', '--deduplicate', '--cached', '--others', '--exclude-standard']);
  const files = listed.split('\0').sort((a, b) => depthOf(a) - depthOf(b));
  return files.filter((file, index) => whole || index < MOST_FILES || HOOK_RELATED.test(file));
}

/** Nothing is copied through a link, which could lead out of the trial. */
function copy(from: string, to: string, file: string, whole: boolean): void {
  const stats = statOf(from, file);
  // A submodule is a folder, and a deleted file is still listed.
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return;
  if ((!whole && stats.size > MOST_BYTES) || parentsOf(file).some((one) => statOf(to, one)?.isSymbolicLink())) return;
  try {
    fs.cpSync(path.join(from, file), path.join(to, file), {
      verbatimSymlinks: true,
      mode: fs.constants.COPYFILE_FICLONE,
    });
  } catch (error) {
    // It has gone since, or is another user's, such as a container's, and so could not be committed either.
    if (!['ENOENT', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/**
 * Makes the empty folder `root` what git takes for a new linked worktree, for as long as `work` lasts. It is not listed
 * among the clone's worktrees, and no hook runs for it. Undefined if the git directory cannot be written.
 */
export function withTrialWorktree<T>(
  repository: Repository,
  { root, whole, head }: { root: string; whole: boolean; head?: string },
  work: () => Promise<T>,
): Promise<T | undefined> {
  const { stateDirectory, gitDirectory, git } = repository;
  quietly(() => fs.mkdirSync(stateDirectory, { recursive: true }));
  // It lies two levels below the clone's git directory, as that of any worktree does.
  return withScratch(stateDirectory, async (own) => {
    fs.writeFileSync(path.join(own, 'commondir'), '../..\n');
    fs.writeFileSync(path.join(own, 'HEAD'), `${head ?? 'ref: refs/heads/governance-doctor'}\n`);
    fs.writeFileSync(path.join(root, '.git'), `gitdir: ${withSlashes(own)}\n`);
    // Git hands a worktree's own settings on to those that are made from it, but for its place.
    if (statOf(gitDirectory, SETTINGS)) {
      fs.copyFileSync(path.join(gitDirectory, SETTINGS), path.join(own, SETTINGS));
      await git.ask(['config', '--file', path.join(own, SETTINGS), '--unset-all', 'core.worktree']);
    }
    for (const file of await filesOf(repository, whole)) copy(repository.root, root, file, whole);
    const index = { GIT_DIR: own, GIT_WORK_TREE: root, GIT_INDEX_FILE: path.join(own, 'index') };
    if (head) await new Git(root, index, ['core.hooksPath=']).text(['read-tree', head]);
    return work();
  });
}
