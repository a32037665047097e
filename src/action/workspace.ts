import fs from 'node:fs';
import { CannotRun, messageOf } from '../core/errors.ts';
import { entriesIn } from '../git/disk.ts';
import { Git, OLDEST_GIT, requireRecentGit } from '../git/git.ts';
import { withSlashes } from '../git/location.ts';
import { NoRepository, Repository } from '../git/repository.ts';
import { Origin } from './github/origin.ts';

/** For how many seconds the server may send nothing. */
const MOST_SILENCE = 60;

const INSTALL_GIT = `Install git ${OLDEST_GIT} or later in the runner or the job's container, before actions/checkout runs. Debian 12 and Ubuntu 24.04 have one.`;

/**
 * Gives settings to every git of this process, through the environment: never in arguments, where other users could
 * read the token, and never in a file. In a sparse checkout, any git command may start a fetch of its own.
 */
function configureGit(settings: readonly [key: string, value: string][]): void {
  const { env } = process;
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of settings) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  env.GIT_CONFIG_COUNT = String(count);
  env.GIT_TERMINAL_PROMPT = '0';
}

function noCheckout(directory: string): CannotRun {
  return entriesIn(directory).length === 0
    ? new CannotRun('The workspace holds no checkout.', 'Run actions/checkout before this step.')
    : new CannotRun(
        'The workspace has files, but is not a git repository. Where actions/checkout finds no git, it downloads only the files.',
        `${INSTALL_GIT} Give actions/checkout no "path".`,
      );
}

/** Opens the job's checkout, and the way from it to GitHub. */
export async function openWorkspace(
  serverUrl: string,
  token: string,
): Promise<{ repository: Repository; origin: Origin }> {
  const directory = fs.realpathSync.native(process.env.GITHUB_WORKSPACE ?? '.');
  const credentials = Buffer.from(`x-access-token:${token}`).toString('base64');
  const header = `http.${serverUrl}/.extraheader`;
  configureGit([
    // In a container, the checkout belongs to the runner's user. actions/checkout trusts it only for its own step.
    ['safe.directory', withSlashes(directory)],
    // The empty value drops the header that the checkout may have kept. GitHub refuses a request with two.
    [header, ''],
    [header, `AUTHORIZATION: basic ${credentials}`],
    ['http.lowSpeedLimit', '1'],
    ['http.lowSpeedTime', String(MOST_SILENCE)],
    ['maintenance.auto', 'false'],
  ]);
  await requireRecentGit(new Git(directory)).catch((error: unknown) => {
    throw new CannotRun(messageOf(error), INSTALL_GIT);
  });
  const repository = await Repository.open(directory).catch((error: unknown) => {
    throw error instanceof NoRepository ? noCheckout(directory) : error;
  });
  const origin = new Origin(repository, [token, credentials]);
  await origin.attach();
  return { repository, origin };
}
