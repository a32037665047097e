import fs from 'node:fs';
import path from 'node:path';
import { changeTimeOf, entriesIn, textOfFile } from './disk.ts';

/** The top of the working tree that holds a location, if any does. */
export function worktreeAround(location: string): string | undefined {
  if (path.basename(location) === '.git') return undefined;
  if (fs.existsSync(`${location}/.git`)) return location;
  const parent = path.dirname(location);
  return parent === location ? undefined : worktreeAround(parent);
}

/** What `Repository` asks of `git rev-parse`, one answer a line. */
export const LOCATION_QUERY = [
  '--path-format=absolute',
  '--show-toplevel',
  '--git-dir',
  '--git-common-dir',
  '--show-object-format',
];

export const stateDirectoryIn = (gitDirectory: string): string => path.resolve(gitDirectory, 'governance');

/** The names under which a base is found without configuration. */
export const USUAL_BASES = ['HEAD', 'main', 'master', 'trunk', 'develop'];

export interface RefState {
  gitDirectory: string;
  commonDirectory: string;
  /** Changes whenever the head, or a branch that could be the base, moves, comes or goes. */
  tips: string;
}

/** Where a worktree stands, from git's files alone: starting git would add a fifth to an ordinary guard call. */
export function readRefState(root: string, read = textOfFile): RefState {
  const line = (file: string): string | undefined => read(file)?.trimEnd();
  const gitDirectory = path.resolve(root, line(`${root}/.git`)?.replace(/^gitdir: /, '') ?? '.git');
  const commonDirectory = path.resolve(gitDirectory, line(`${gitDirectory}/commondir`) ?? '.');
  const follow = (ref?: string): string =>
    ref?.startsWith('ref: ') ? `${ref} ${line(`${commonDirectory}/${ref.slice(5)}`) ?? ''}` : (ref ?? '');
  const remotes = entriesIn(`${commonDirectory}/refs/remotes`).map(({ name }) => `remotes/${name}`);
  const bases = ['heads', ...remotes].flatMap((owner) =>
    USUAL_BASES.map((name) => `${commonDirectory}/refs/${owner}/${name}`),
  );
  const loose = [`${gitDirectory}/HEAD`, `${gitDirectory}/MERGE_HEAD`, ...bases].map((file) => follow(line(file)));
  const packed = [`${commonDirectory}/packed-refs`, `${commonDirectory}/reftable`, `${gitDirectory}/reftable`];
  return { gitDirectory, commonDirectory, tips: [...loose, ...packed.map(changeTimeOf)].join() };
}
