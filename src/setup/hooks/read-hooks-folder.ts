import path from 'node:path';
import { entriesIn } from '../../git/disk.ts';
import { realLocation, withSlashes } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import { statOf } from '../../git/writes.ts';
import type { Layer } from '../layer.ts';
import { firstRootOf } from '../read-machine.ts';

/** Where git looks for hooks, once `steps` are done. There is no `location` while it runs none. */
export interface HooksFolder extends Partial<Layer> {
  location?: string;
  /** `core.hooksPath`, unless it names the user's folder for all repositories, which a hook manager will override. */
  configured?: string;
}

const KEY = 'core.hooksPath';

/** The names that git gives its hooks, and those that the pre-commit framework gives the ones it displaces. */
export const isHookName = (name: string): boolean =>
  /^(pre|post|prepare|applypatch|commit|push-to|reference|sendemail)-[a-z-]+(\.legacy)?$/.test(name);

/** Where git looks for hooks by default. */
export const cloneHooksOf = ({ commonDirectory }: Repository): string =>
  realLocation(path.join(commonDirectory, 'hooks'));

export async function readHooksFolder(repository: Repository): Promise<HooksFolder> {
  const { root, git } = repository;
  const listed = await git.ask(['config', '--show-scope', '--type=path', KEY]);
  const [scope = '', configured = ''] = listed?.split('\t') ?? [];
  const isOff = configured === '' || /^(\/dev\/null|nul)$/i.test(configured);
  // Gemini CLI empties it only for its own shell, where the guard stands in for the hooks.
  if (listed === undefined || (isOff && scope === 'command')) return { location: cloneHooksOf(repository) };
  if (!isOff && (!path.isAbsolute(configured) || statOf('', configured))) {
    const isForAll = /^(global|system)$/.test(scope) && path.isAbsolute(configured);
    return { configured: isForAll ? undefined : configured, location: realLocation(path.resolve(root, configured)) };
  }
  const moved = !isOff && scope === 'local' ? afterMove(repository, configured) : undefined;
  if (moved) return moved;
  const value = isOff ? configured || 'empty' : `${configured}, which does not exist`;
  const fix = `Run: git config --${scope} --unset ${KEY} && governance init`;
  return { faults: [{ message: `${KEY} is ${value}, so git runs no hooks.`, fix }] };
}

/** An absolute path does not move with its clone. It is known by its end, which names a folder of hooks here. */
function afterMove(repository: Repository, configured: string): HooksFolder | undefined {
  const names = configured.split(/[/\\]/).filter(Boolean);
  const location = names
    .map((_, index) => path.join(firstRootOf(repository), ...names.slice(index)))
    .find(
      (folder) =>
        folder === path.join(repository.commonDirectory, 'hooks') ||
        entriesIn(folder).some(({ name }) => isHookName(name)),
    );
  if (location === undefined) return undefined;
  const value = withSlashes(location);
  const lack = `This clone was moved. ${KEY} still names ${configured}, so git runs no hooks.`;
  return {
    configured: value,
    location: realLocation(location),
    steps: [{ kind: 'config', key: KEY, value, lack }],
    notes: statOf(repository.commonDirectory, 'worktrees')
      ? ['To tell its other worktrees that this clone has moved, run: git worktree repair']
      : [],
  };
}
