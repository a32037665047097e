import path from 'node:path';
import { fieldsOf, isText } from '../../agents/fields.ts';
import { attempt } from '../../core/problem.ts';
import type { Repository } from '../../git/repository.ts';
import { textAt } from '../read-files.ts';
import { settingAt } from '../settings.ts';

/** A package.json that may set up git hooks when the project is installed. */
export interface Manifest {
  file: string;
  /** `.` for the repository's root. */
  folder: string;
  fields: Record<string, unknown>;
  /** Its scripts that run on an install, one a line. */
  onInstall: string;
}

/** The root's comes first. */
export async function readManifests({ root, git }: Repository): Promise<Manifest[]> {
  const pattern = [
    '-E',
    String.raw`husky|git-hooks|ghooks|\.git/hooks|governance-reviewer`,
    '--',
    ':(glob)**/package.json',
  ];
  const found = (await git.ask(['grep', '-z', '--files-with-matches', ...pattern])) ?? '';
  return [...new Set(['package.json', ...found.split('\0').filter(Boolean)])].map((file) => {
    const fields = fieldsOf(attempt(() => settingAt(textAt(root, file) ?? '', [])).value);
    const { prepare, postinstall, preinstall, install } = fieldsOf(fields.scripts);
    const onInstall = [prepare, postinstall, preinstall, install].filter(isText).join('\n');
    return { file, folder: path.posix.dirname(file), fields, onInstall };
  });
}
