import path from 'node:path';
import own from '../../../package.json' with { type: 'json' };
import { isText } from '../../agents/fields.ts';
import { repoPath } from '../../core/paths.ts';
import { linesOf, shellWord } from '../../core/text.ts';
import { entriesIn } from '../../git/disk.ts';
import { fromRoot, realLocation } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import { layer, type Fault, type Layer } from '../layer.ts';
import { relativeTo } from '../read-files.ts';
import { cloneHooksOf, isHookName, readHooksFolder, type HooksFolder } from './read-hooks-folder.ts';
import { huskyPieces, huskyScripts, isHusky8, shimCopyPiece } from './read-husky.ts';
import { markingInstaller, overwriteRisks } from './read-installers.ts';
import { lefthookPieces, lefthookSettings } from './read-lefthook.ts';
import { readManifests, type Manifest } from './read-manifests.ts';
import { overcommitPiece, usesOvercommit } from './read-overcommit.ts';
import { outsidePieces, plainPieces, type Place } from './read-plain-hooks.ts';
import { simpleGitHooksPiece, simpleGitHooksSettings } from './read-simple-git-hooks.ts';

export interface GitHooks {
  /** The folder from which git runs them. */
  location: string;
  /** `core.hooksPath`, if each worktree takes it from its own top. */
  relative?: string;
  manager?: 'husky' | 'lefthook' | 'simple-git-hooks' | 'Overcommit';
  /** husky's folder that git ignores, if each worktree needs its own. */
  shims?: string;
  /** Why hooks that work today may not go on working. */
  doubts: Fault[];
  layer: Layer;
}

interface Route extends Pick<GitHooks, 'manager' | 'shims'> {
  pieces: Partial<Layer>[];
}

export const ignoresModes = async (git: Repository['git']): Promise<boolean> =>
  (await git.ask(['config', '--type=bool', 'core.fileMode'])) === 'false';

/** Joins the hook manager that the repository has, and otherwise installs hooks of its own. */
export async function readGitHooks(repository: Repository, update: boolean): Promise<GitHooks> {
  const [folder, manifests] = await Promise.all([readHooksFolder(repository), readManifests(repository)]);
  const { location = '', configured } = folder;
  const { manager, shims, pieces } =
    location === '' ? { pieces: [] } : await routeOf(repository, folder, manifests, update);
  const route = manager ? `through ${manager}` : `from ${fromRoot(repository.root, location) ?? location}`;
  const found = layer(
    'git hooks',
    `A trial of pre-commit and pre-push reached this tool ${route}, here and in a new worktree.`,
    folder,
    ...pieces,
  );
  found.notes.push(...(await notesOn(repository, found, manifests, manager)));
  const isPlain = !manager && location !== '' && isInClone(repository, location);
  const doubts = isPlain ? overwriteRisks(repository.root, relativeTo(repository.root, location), manifests) : [];
  if (found.steps.length > 0) found.notes.push(...doubts.map(({ message, fix }) => `${message} ${fix}`));
  const relative = configured === undefined || path.isAbsolute(configured) ? undefined : configured;
  return { location, relative, manager, shims: relative && shims, doubts, layer: found };
}

async function routeOf(
  repository: Repository,
  folder: HooksFolder,
  manifests: readonly Manifest[],
  update: boolean,
): Promise<Route> {
  const { root } = repository;
  const husky = huskyScripts(root, folder, manifests);
  const settings = simpleGitHooksSettings(root, manifests);
  const other = lefthookSettings(root).length > 0 ? 'lefthook' : settings && 'simple-git-hooks';
  // What husky has left behind does not outweigh the manager that took its place.
  if (husky && (!other || manifests.some(({ onInstall }) => onInstall.includes('husky'))))
    return { manager: 'husky', shims: `${husky}/_`, pieces: huskyPieces(root, husky, folder) };

  const isLeftOver = husky !== undefined && folder.configured !== undefined;
  const location = (!isLeftOver && folder.location) || cloneHooksOf(repository);
  const leftOver = {
    message: `core.hooksPath still names husky's folder ${folder.configured ?? ''}, though the project uses ${other ?? ''}.`,
    fix: 'Run: git config --unset core.hooksPath',
  };
  const faults = isLeftOver ? [leftOver] : [];
  if (other === 'lefthook')
    return { manager: other, pieces: [{ faults }, ...lefthookPieces(root, relativeTo(root, location), update)] };
  if (settings) {
    const pieces = [{ faults }, simpleGitHooksPiece(root, settings), ...inFolder(repository, location, update)];
    return { manager: 'simple-git-hooks', pieces };
  }
  const hooks = relativeTo(root, location);
  if (usesOvercommit(root)) return { manager: 'Overcommit', pieces: [overcommitPiece(root, hooks)] };
  if (folder.configured && !path.isAbsolute(folder.configured) && isHusky8(root, hooks))
    return { shims: `${hooks}/_`, pieces: [...inFolder(repository, location, update), shimCopyPiece(root, hooks)] };
  const installer = markingInstaller(manifests);
  const coming = folder.configured ? undefined : await comingFolder(repository);
  // `.git/hooks` may be a link to that very folder.
  if (coming === undefined || coming === hooks)
    return { pieces: inFolder(repository, location, update, { installer }) };
  const committed = plainPieces({ root, folder: coming, inClone: false }, update);
  return { pieces: [...inFolder(repository, location, update, { committed: coming, installer }), ...committed] };
}

const isInClone = ({ commonDirectory }: Repository, location: string): boolean =>
  fromRoot(realLocation(commonDirectory), location) !== undefined;

function inFolder(
  repository: Repository,
  location: string,
  update: boolean,
  more: Pick<Place, 'committed' | 'installer'> = {},
): Partial<Layer>[] {
  const { root } = repository;
  const [folder, inClone] = [relativeTo(root, location), isInClone(repository, location)];
  if (inClone || fromRoot(root, location) !== undefined)
    return plainPieces({ root, folder, inClone, ...(inClone ? more : {}) }, update);
  return outsidePieces({ root, folder }, relativeTo(root, cloneHooksOf(repository)), update);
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
async function notesOn(
  repository: Repository,
  { steps }: Layer,
  manifests: readonly Manifest[],
  manager: GitHooks['manager'],
): Promise<string[]> {
  const { root, git } = repository;
  const written = steps.filter((step) => step.kind === 'write');
  const committed = written.filter((step) => !isInClone(repository, path.join(root, step.path)));
  if (committed.length === 0)
    return written.length > 0 && !manager
      ? ['These git hooks are not committed, so each clone runs "governance init" once.']
      : [];
  const programs = committed.filter((step) => step.executable && !step.existed).map((step) => shellWord(step.path));
  const losesModes = programs.length > 0 && (await ignoresModes(git));
  const isDependency = JSON.stringify(manifests).includes(`"${own.name}":`);
  return [
    !isDependency &&
      `These git hooks are committed, and stop the commits of anybody who lacks ${own.name}. Make it a development dependency, or have everyone install it.`,
    losesModes &&
      `For the hooks to run on macOS and Linux too, add them with: git add --chmod=+x ${programs.join(' ')}`,
  ].filter(isText);
}
