import { shellWord } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { literalPaths } from '../../git/trees.ts';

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

/** Moves what the index has under some folders, as `git mv` does, and says whether it could. */
export async function stageMoves(
  { git }: Repository,
  folders: readonly string[],
  newPath: (path: string) => string,
): Promise<boolean> {
  const listed = await git.text(['ls-files', '--stage', '-z', ...literalPaths(folders)]);
  const records = [...listed.matchAll(/(\d+) (\w+) (\d)\t([^\0]+)\0/g)].map(
    ([, mode = '', id = '', stage = '', path = '']) => `0 ${id}\t${path}\0${mode} ${id} ${stage}\t${newPath(path)}\0`,
  );
  return (await git.ask(['update-index', '-z', '--index-info'], { input: records.join('') })) !== undefined;
}
