import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { unique } from '../core/collections.ts';
import { parentsOf } from '../core/paths.ts';
import type { Snapshot } from '../core/snapshot.ts';
import type { Repository } from './repository.ts';

export { isLockFile } from '../core/lock-files.ts';

const ATTRIBUTE = 'linguist-generated';

/** Those of some paths that the base's .gitattributes mark `linguist-generated`. A change's own marks do not count. */
export async function generatedOf(
  { git, contents }: Pick<Repository, 'git' | 'contents'>,
  base: Pick<Snapshot, 'entry'>,
  paths: readonly string[],
): Promise<Set<string>> {
  const folders = ['', ...unique(paths.flatMap(parentsOf)).map((folder) => `${folder}/`)];
  const files = folders.flatMap((folder) => base.entry(`${folder}.gitattributes`) ?? []);
  const regular = paths.length > 0 ? files.filter(({ kind }) => kind === 'file') : [];
  if ((await contents.read(regular)).every(({ value }) => value?.includes(ATTRIBUTE) === false)) return new Set();

  // Before 2.40, git reads attributes only from the working tree or an index, so the base's get an index of their own.
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'governance-attributes-'));
  try {
    const env = { GIT_INDEX_FILE: path.join(scratch, 'index'), GIT_ATTR_NOSYSTEM: '1' };
    const neutral = ['-c', 'core.splitIndex=false', '-c', `core.attributesFile=${path.join(scratch, 'none')}`];
    const input = regular.map((entry) => `100644 ${entry.id}\t${entry.path}\0`).join('');
    await git.text([...neutral, 'update-index', '-z', '--index-info'], { env, input });
    const answers = await git.text([...neutral, 'check-attr', '--cached', '-z', '--stdin', ATTRIBUTE], {
      env,
      input: paths.join('\0'),
    });
    // Each answer is three fields: the path, the attribute and its value.
    const fields = answers.split('\0');
    return new Set(paths.filter((_, index) => ['set', 'true'].includes(fields[index * 3 + 2] ?? '')));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
