import path from 'node:path';
import { repoPath } from '../../core/paths.ts';
import { fromRoot, realLocation } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import { statOf } from '../../git/writes.ts';
import { HOOKS, runsHook } from '../hook-script.ts';
import { layer, type Layer } from '../layer.ts';
import { relativeTo, textAt } from '../read-files.ts';
import { readHooksFolder, type HooksFolder } from './read-hooks-folder.ts';
import { huskyPieces, huskyScripts } from './read-husky.ts';
import { lefthookPieces, lefthookSettings } from './read-lefthook.ts';
import { readManifests, type Manifest } from './read-manifests.ts';
import { leftAlone, plainPieces } from './read-plain-hooks.ts';
import { simpleGitHooksPiece, simpleGitHooksSettings } from './read-simple-git-hooks.ts';

export interface GitHooks {
  /** The folder from which git runs them. */
  location: string;
  manager?: 'husky' | 'lefthook' | 'simple-git-hooks';
  layer: Layer;
}

/** Joins the hook manager that the repository has, and otherwise installs hooks of its own. */
export async function readGitHooks(repository: Repository, update: boolean): Promise<GitHooks> {
  const { root } = repository;
  const [folder, manifests] = await Promise.all([readHooksFolder(repository), readManifests(repository)]);
  const { location = '' } = folder;
  const through = (manager: GitHooks['manager'], pieces: Partial<Layer>[]): GitHooks => {
    const route = manager ? `through ${manager}` : `from ${fromRoot(root, location) ?? location}`;
    const summary = `A trial of pre-commit and pre-push reached this tool, ${route}.`;
    return { location, manager, layer: layer('git hooks', summary, folder, ...pieces) };
  };
  if (location === '') return through(undefined, []);

  const husky = huskyScripts(root, folder, manifests);
  const settings = simpleGitHooksSettings(root, manifests);
  // A folder that husky has left behind does not outweigh the manager that took its place.
  if (husky && folder.configured) return through('husky', huskyPieces(root, husky, folder));
  if (lefthookSettings(root).length > 0)
    return through('lefthook', lefthookPieces(root, relativeTo(root, location), update));
  if (settings)
    return through('simple-git-hooks', [
      simpleGitHooksPiece(root, settings),
      ...inFolder(repository, location, update),
    ]);
  if (husky) return through('husky', huskyPieces(root, husky, folder));
  const pieces = [...inFolder(repository, location, update), ...inComingFolder(root, folder, manifests, update)];
  return through(undefined, [...pieces, { notes: await notesOn(repository, folder, pieces) }]);
}

const isInClone = ({ commonDirectory }: Repository, location: string): boolean =>
  fromRoot(realLocation(commonDirectory), location) !== undefined;

function inFolder(repository: Repository, location: string, update: boolean): Partial<Layer>[] {
  const { root } = repository;
  const [folder, inClone] = [relativeTo(root, location), isInClone(repository, location)];
  if (inClone || fromRoot(root, location) !== undefined) return plainPieces({ root, folder, inClone }, update);
  const faults = HOOKS.filter((hook) => !runsHook(textAt(root, `${folder}/${hook}`) ?? '', hook)).map((hook) =>
    leftAlone(path.join(location, hook), hook, 'other repositories may use that folder too'),
  );
  return [{ faults }];
}

/** The committed folder that the project's install will point git at. */
function inComingFolder(
  root: string,
  { configured }: HooksFolder,
  [manifest]: readonly Manifest[],
  update: boolean,
): Partial<Layer>[] {
  const named = /core\.hooksPath +["']?([\w.][\w./-]*)/i.exec(manifest?.onInstall ?? '')?.[1];
  const folder = named && repoPath(named);
  return configured || !folder || folder.startsWith('.git/')
    ? []
    : plainPieces({ root, folder, inClone: false }, update);
}

async function notesOn(
  repository: Repository,
  { location = '' }: HooksFolder,
  pieces: readonly Partial<Layer>[],
): Promise<string[]> {
  const written = pieces.flatMap(({ steps = [] }) => steps).filter((step) => step.kind === 'write');
  if (written.length === 0) return [];
  if (!isInClone(repository, location)) {
    const hasModes = (await repository.git.ask(['config', '--type=bool', 'core.fileMode'])) !== 'false';
    const files = written.map((step) => step.path).join(' ');
    return hasModes ? [] : [`For the hooks to run on macOS and Linux too, add them with: git add --chmod=+x ${files}`];
  }
  return [
    'These git hooks are not committed, so each clone runs "governance init" once.',
    ...(statOf(repository.root, '.githooks')
      ? ['This clone does not use the hooks in .githooks. If you switch them on, run "governance init" again.']
      : []),
  ];
}
