import path from 'node:path';
import { AGENTS } from '../agents/index.ts';
import { userHome } from '../git/disk.ts';
import { realLocation, withSlashes } from '../git/location.ts';
import { landingOf, type Worktree } from './read-worktrees.ts';
import type { Write } from './tool-call.ts';

const HOOK_FILE =
  /\/(\.git|\.?husky|\.?lefthook[^/]*|pre-(commit|push)|\.(pre-commit-config\.yaml|gitconfig|huskyrc)|git\/config)(\/|$)/;

/** A quick look at a write's name, which spares ordinary ones the cost of `protectLayers`. */
export function mayTouchLayers({ commonDirectory }: Worktree, write: Write): boolean {
  const isAgentFolder = (folder: string): boolean =>
    Object.values(AGENTS).some(
      ({ signs, home }) =>
        signs.some((sign) => folder.endsWith(`/${sign}`)) || folder === realLocation(home(process.env, userHome())),
    );
  return [write.file, landingOf(write)]
    .map(withSlashes)
    .some(
      (file) =>
        write.tree === true ||
        HOOK_FILE.test(file) ||
        file.startsWith(commonDirectory) ||
        (/\.(json|toml)$/.test(file) && isAgentFolder(path.dirname(file))),
    );
}
