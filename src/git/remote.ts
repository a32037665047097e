import { simpleGit } from 'simple-git';
import { messageOf } from '../core/errors.ts';
import { GitFailure, type Git, type GitOptions } from './git.ts';

/** Runs a command that talks to a remote, such as `fetch`, and ends it after `timeout` milliseconds or at git's deadline. */
export async function askRemote(
  git: Git,
  args: readonly string[],
  { input, env, timeout }: GitOptions & { timeout: number },
): Promise<string> {
  // simple-git refuses an environment that could start a program, and these have no part in a fetch.
  const variables = Object.entries({ ...git.env, ...env }).filter(
    ([name, value]) => value !== undefined && !/^(EDITOR|VISUAL|PAGER|PREFIX|SSH_ASKPASS)$/i.test(name),
  );
  const abort = AbortSignal.timeout(Math.ceil(Math.max(0, Math.min(timeout, git.deadline - Date.now() + 1))));
  try {
    return await simpleGit({
      baseDir: git.directory,
      allowEnvironment: variables.map(([name]) => name),
      allowConfig: ['*'],
      input: () => input,
      abort,
      // By itself, simple-git takes a git that was killed, or that fails in silence, for one that has succeeded.
      errors: (error, { exitCode }) => error ?? (exitCode === 0 ? undefined : new Error(`exit code ${exitCode}`)),
    })
      .env(Object.fromEntries(variables))
      .raw([...args]);
  } catch (error) {
    throw new GitFailure(args, abort.aborted ? 'it did not end in time' : messageOf(error));
  } finally {
    // The process that reads objects remembers where the history was cut.
    git.close();
  }
}
