import type { Suspect } from '../collisions/read-suspects.ts';
import { inScope } from '../context/convention.ts';
import { placesOf } from '../proposals/discover.ts';
import type { GuardCache } from './read-cache.ts';

/** What there is to say about some paths: the files of conventions and proposals, and the folders of initiatives. */
export const topicsOf = ({ policy, conventions, proposals }: GuardCache, paths: readonly string[]): string[] => [
  ...conventions.filter(({ globs }) => paths.some((path) => inScope(globs, path))).map(({ file }) => file),
  ...proposals.filter(([, named]) => named.some((path) => paths.includes(path))).map(([file]) => file),
  ...paths.flatMap((path) => placesOf(path, policy.initiatives).at(-1)?.path ?? []),
];

export const collisionTopic = ({ worktree, path, sameNumber }: Suspect): string =>
  `${sameNumber ?? path} against ${worktree}`;
