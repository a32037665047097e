import path from 'node:path';
import own from '../../../package.json' with { type: 'json' };
import { isText } from '../../agents/fields.ts';
import { repoPath } from '../../core/paths.ts';
import { linesOf, shellWord } from '../../core/text.ts';
import { entriesIn } from '../../git/disk.ts';
import { fromRoot, realLocation } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import { HOOKS, runsHook } from '../hook-script.ts';
import { layer, type Layer } from '../layer.ts';
import { relativeTo, textAt } from '../read-files.ts';
import { isHookName, readHooksFolder } from './read-hooks-folder.ts';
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
  const through = async (manager: GitHooks['manager'], pieces: Partial<Layer>[]): Promise<GitHooks> => {
    const route = manager ? `through ${manager}` : `from ${fromRoot(root, location) ?? location}`;
    const found = layer(
      'git hooks',
      `A trial of pre-commit and pre-push reached this tool, ${route}.`,
      folder,
      ...pieces,
    );
    found.notes.push(...(await notesOn(repository, found, manifests)));
    return { location, manager, layer: found };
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
  const coming = folder.configured ? undefined : await comingFolder(repository);
  return through(undefined, [
    ...inFolder(repository, location, update),
    ...(coming ? plainPieces({ root, folder: coming, inClone: false }, update) : []),
  ]);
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

/** A committed folder of hooks that the project's install or its instructions will point git at. */
async function comingFolder({ root, git }: Repository): Promise<string | undefined> {
  const pattern = String.raw`core\.hooksPath +[\"']*[[:alnum:]_./-]+`;
  const mentions = await git.ask(['grep', '-hoiIE', pattern, '--', ':(glob)*', 'scripts']);
  return linesOf(mentions ?? '')
    .flatMap((line) => repoPath(line.replace(/^.*[ "']/, '')) ?? [])
    .find((one) => !one.startsWith('.git/') && entriesIn(path.join(root, one)).some(({ name }) => isHookName(name)));
}

/** What the steps mean for other clones. */
async function notesOn(repository: Repository, { steps }: Layer, [manifest]: readonly Manifest[]): Promise<string[]> {
  const { root, git } = repository;
  const written = steps.filter((step) => step.kind === 'write');
  const committed = written.filter((step) => !isInClone(repository, path.join(root, step.path)));
  if (committed.length === 0)
    return written.length > 0 ? ['These git hooks are not committed, so each clone runs "governance init" once.'] : [];
  const programs = committed.filter((step) => step.executable && !step.existed).map((step) => shellWord(step.path));
  const losesModes = programs.length > 0 && (await git.ask(['config', '--type=bool', 'core.fileMode'])) === 'false';
  const isDependency = JSON.stringify(manifest?.fields ?? {}).includes(`"${own.name}":`);
  return [
    !isDependency &&
      `These git hooks are committed, and stop the commits of anybody who lacks ${own.name}. Make it a development dependency, or have everyone install it.`,
    losesModes &&
      `For the hooks to run on macOS and Linux too, add them with: git add --chmod=+x ${programs.join(' ')}`,
  ].filter(isText);
}
