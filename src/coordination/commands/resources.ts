import fs from 'node:fs';
import path from 'node:path';
import { CannotRun } from '../../core/errors.ts';
import { textOfFile } from '../../git/disk.ts';
import { absolute, fromRoot, realLocation } from '../../git/location.ts';
import { initiativeAmong } from '../budget.ts';
import { isTask, parseResource, type Probe, type Resource } from '../resource.ts';
import type { Claim } from '../state.ts';
import type { Worktree } from '../store/presence.ts';

export const probeOf =
  ({ root }: Worktree): Probe =>
  (file) => {
    const place = path.join(root, file);
    if (!fs.existsSync(place)) return undefined;
    return fs.lstatSync(place).isDirectory() ? 'directory' : 'file';
  };

/** Reads resources as typed in `directory`. A claim on a symbolic link is a claim on where writes to it land. */
export function resourcesOf(repository: Worktree, directory: string, typed: readonly string[]): Resource[] {
  const rooted = (word: string): string => {
    if (isTask(word) || word.trim() === '' || /^([a-z]+:\/\/|~\/)/i.test(word)) return word;
    const slashed = word.replaceAll('\\', '/');
    const inside = fromRoot(repository.root, realLocation(absolute(directory, slashed)));
    if (inside === undefined)
      throw new CannotRun(`${word} is outside the repository.`, `Give a path under ${repository.root}.`);
    return `${inside === '' || isTask(inside) ? './' : ''}${inside}${slashed.endsWith('/') ? '/' : ''}`;
  };
  const resources = typed.map((word) => parseResource(rooted(word), probeOf(repository)));
  return [...new Map(resources.map((resource) => [resource.key, resource])).values()];
}

/** The initiative that the holder of some claims works on in a worktree. Of several tasks, that is the newest. */
export function initiativeIn(
  { gitDirectory }: Worktree,
  slugs: readonly string[],
  claims: readonly Claim[],
): string | null {
  const branch = /^ref: refs\/heads\/(.*)/.exec(textOfFile(path.join(gitDirectory, 'HEAD')) ?? '')?.[1] ?? '';
  return initiativeAmong(
    slugs,
    branch,
    claims.toSorted((a, b) => b.since - a.since).map(({ key }) => key),
  );
}
