import path from 'node:path';
import { AGENTS } from '../../agents/index.ts';
import { callsGuard } from '../../agents/launcher.ts';
import { Refusal } from '../../core/errors.ts';
import { linesOf, listOf, shellWord } from '../../core/text.ts';
import { textOfFile } from '../../git/disk.ts';
import { fromRoot, realLocation } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import type { RestrictedCommand } from '../tool-call.ts';

/** Refuses a `git clean` or `git stash` that takes hooks which git ignores, such as husky's. Git's dry run says what it would take. */
export async function judgeClean(
  { git, root }: Repository,
  { verb, directory, args }: RestrictedCommand & { kind: 'clean' },
): Promise<void> {
  const from = realLocation(directory);
  const [hooks, listed = ''] = await Promise.all([
    git.ask(['rev-parse', '--path-format=absolute', '--git-path', 'hooks']),
    git.ask(['-C', from, 'clean', '--dry-run', ...args], { env: { LC_ALL: 'C' } }),
  ]);
  const removed = linesOf(listed).flatMap((line) => /^Would remove (.+)/.exec(line)?.[1] ?? []);
  const isRemoved = (file: string): boolean =>
    removed.some((one) => fromRoot(path.resolve(from, one), path.join(root, file)) !== undefined);
  const settings = Object.values(AGENTS)
    .flatMap(({ fromSubfolder }) => (typeof fromSubfolder === 'object' ? fromSubfolder.local : []))
    .filter((file) => callsGuard(textOfFile(path.join(root, file))));
  const folder = hooks && fromRoot(root, hooks);
  const lost = [...(folder ? [folder] : []), ...settings].filter(isRemoved);
  if (lost.length === 0) return;
  // With -X it removes what the patterns match, and with -x what they do not.
  const patterns = lost.flatMap((file) =>
    args[0] === '-x' ? `/${file}` : file === folder ? [`!/${file}`, `!/${file}/**`] : `!/${file}`,
  );
  throw new Refusal(
    `This git ${verb} removes ${listOf(lost)}, which would switch hooks off.`,
    verb === 'stash'
      ? 'Use --include-untracked in place of --all, or name the paths to stash.'
      : `Name the folders to clean, or add: ${patterns.map((pattern) => `-e ${shellWord(pattern)}`).join(' ')}`,
  );
}
