import { shellWord } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';

/**
 * Stages files as they are on disk. A sandbox may keep the index read-only, and the write has been made by then, so a
 * failure gives a note and no error.
 */
export async function stageAsOnDisk({ git }: Repository, paths: readonly string[]): Promise<string[]> {
  const input = paths.map((path) => `${path}\0`).join('');
  if ((await git.ask(['update-index', '--add', '--remove', '-z', '--stdin'], { input })) !== undefined) return [];
  const words = paths.map(shellWord).join(' ');
  return [
    `The index could not be written. From the repository's root, run: git update-index --add --remove -- ${words}`,
  ];
}
