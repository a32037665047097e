import fs from 'node:fs';
import path from 'node:path';
import { changeTimeOf, changeTimesUnder, quietly, readJson, saveJson } from './disk.ts';

/** The top of the working tree that holds a location, if any does. */
export function worktreeAround(location: string): string | undefined {
  if (path.basename(location) === '.git') return undefined;
  if (fs.existsSync(path.join(location, '.git'))) return location;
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

/** Loading simple-git would take a good part of the time that the guard has for an ordinary write. */
export async function revParse(root: string, args: readonly string[]): Promise<string[] | undefined> {
  const { spawnSync } = await import('node:child_process');
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined };
  const { status, stdout } = spawnSync('git', ['rev-parse', ...args], { cwd: root, env, encoding: 'utf8' });
  return status === 0 ? stdout.trimEnd().split('\n') : undefined;
}

export interface RefState {
  location: string[];
  gitDirectory: string;
  commonDirectory: string;
  /** Changes whenever the head, or a branch that could be the base, moves, comes or goes. */
  tips: string;
}

/** Longer than the coarsest file clock ticks, so that a later change cannot carry the same mark. */
const SETTLED_MS = 2000;

/** Git changes a ref only by renaming or removing a file, which marks the directory that holds it. */
const refChangeTimes = ({ gitDirectory: own, commonDirectory: common }: RefState): number[] => [
  ...[`${own}/HEAD`, `${own}/MERGE_HEAD`, `${own}/reftable`, `${common}/reftable`, `${common}/packed-refs`].map(
    changeTimeOf,
  ),
  ...['heads', 'remotes'].flatMap((kind) => changeTimesUnder(`${common}/refs/${kind}`, { files: false })),
];

/** Where a worktree stands. That takes one git process, or none while no ref has changed since the last. */
export async function readRefState(root: string, now = Date.now()): Promise<RefState | undefined> {
  const link = quietly(() => fs.readFileSync(`${root}/.git`, 'utf8').replace(/^gitdir: |\s+$/g, ''));
  const file = path.join(stateDirectoryIn(path.resolve(root, link ?? '.git')), 'cache', 'glance');
  const known = quietly(() => {
    const [stamp, refState] = readJson(file) as [string, RefState];
    return stamp === [root, ...refChangeTimes(refState)].join() ? refState : undefined;
  });
  if (known) return known;

  const globs = USUAL_BASES.map((name) => `--glob=refs/*/${name}`);
  const lines = await revParse(root, [...LOCATION_QUERY, ...globs, '--revs-only', 'HEAD', 'MERGE_HEAD']);
  if (!lines) return undefined;
  const [, gitDirectory = '', commonDirectory = ''] = lines;
  const refState = { location: lines.slice(0, 4), gitDirectory, commonDirectory, tips: lines.slice(4).join() };
  const marks = refChangeTimes(refState);
  if (marks.every((mark) => mark < now - SETTLED_MS)) saveJson(file, [[root, ...marks].join(), refState]);
  return refState;
}
