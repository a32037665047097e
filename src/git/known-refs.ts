import path from 'node:path';
import { digest } from '../core/hash.ts';
import { Cache } from './cache.ts';
import { changeTimeOf, textOfFile } from './disk.ts';
import { USUAL_BASES, readRefState, stateDirectoryIn } from './ref-state.ts';

/** Whether `readRefState` shows every move of a name. */
export const isWatched = (name: string): boolean =>
  /^(MERGE_)?HEAD$/.test(name) || USUAL_BASES.includes(/^refs\/(?:heads|remotes\/[^/]+)\/(.*)/.exec(name)?.[1] ?? '');

/** When each file of the watched refs last changed. This shows a ref that has moved away and back. */
function changeTimesOf(root: string): string {
  const times: number[] = [];
  readRefState(root, (file) => {
    if (file !== `${root}/.git`) times.push(changeTimeOf(file));
    return textOfFile(file);
  });
  return times.join();
}

/**
 * Git's answer to a question about where a worktree and its watched refs stand. It is kept while they stay as they
 * are, which spares a repeated command half of its git processes. `ask` also gives the git directory that answered.
 */
export async function whileRefsStand<T>(
  root: string,
  question: readonly string[],
  ask: () => Promise<{ answer: T; gitDirectory: string }>,
): Promise<T> {
  const look = (): { stamp: string; gitDirectory: string } => {
    const { gitDirectory, commonDirectory, tips } = readRefState(root);
    const settings = [`${commonDirectory}/config`, `${gitDirectory}/config.worktree`].map(changeTimeOf);
    return { stamp: JSON.stringify([question, root, commonDirectory, tips, settings]), gitDirectory };
  };
  const { stamp, gitDirectory } = look();
  const key = digest(JSON.stringify(question));
  const cache = new Cache(path.join(stateDirectoryIn(gitDirectory), 'cache'));
  const [stamped, known] = JSON.parse(cache.getFile('refs', key)?.toString() ?? '[]') as [string?, T?];
  if (stamped === stamp) return known as T;
  const times = changeTimesOf(root);
  const asked = await ask();
  if (path.resolve(asked.gitDirectory) === gitDirectory && look().stamp === stamp && changeTimesOf(root) === times)
    cache.setFile('refs', key, Buffer.from(JSON.stringify([stamp, asked.answer])));
  return asked.answer;
}
