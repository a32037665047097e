import { getOctokit } from '@actions/github';
import { defaults } from '@actions/github/lib/utils';
import { retry } from '@octokit/plugin-retry';
import * as z from 'zod/mini';
import { CannotRun, messageOf } from '../../core/errors.ts';
import { SYSTEM_CLOCK, Waiter, isRateLimit, statusOf, wholeReplies, type Clock } from './transport.ts';

export type Octokit = ReturnType<typeof getOctokit>;

/** GitHub's API for one repository. */
export interface GitHub {
  api: Octokit;
  repo: { owner: string; repo: string };
  clock: Clock;
  waiter: Waiter;
}

export const PAGE = { per_page: 100 };

/** For a request that must not be repeated blindly: its answer may be lost after it has taken effect. */
export const ONCE = { request: { retries: 0 } };

/** For a request that is right only now. It is not sent again, even after a rate limit. */
export const NOW = { request: { retries: 0, waits: false } };

/** GitHub itself gives up on a request after ten seconds. */
const TIME_LIMIT = 12_000;
/** Later versions have no `merge_commit_sha`. */
const API_VERSION = '2022-11-28';

/** The API's address comes from GITHUB_API_URL, which is how Enterprise Server sets it, unless `baseUrl` is given. */
export function connect(
  token: string,
  repo: GitHub['repo'],
  { clock = SYSTEM_CLOCK, timeLimit = TIME_LIMIT, baseUrl = defaults.baseUrl } = {},
): GitHub {
  const waiter = new Waiter(clock);
  const request = {
    fetch: wholeReplies(defaults.request?.fetch as typeof fetch, () => Math.min(timeLimit, waiter.timeLeft)),
  };
  const retries = { retries: 2, retryAfterBaseValue: 300, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] };
  const api = getOctokit(token, { baseUrl, request, retry: retries }, retry);
  api.hook.wrap('request', async (send, options) => {
    options.headers['x-github-api-version'] = API_VERSION;
    for (;;) {
      try {
        return await send(options);
      } catch (error) {
        // Octokit's paging would take a 409 for the end of the list.
        if (statusOf(error) === 409) throw new Error(`409 ${messageOf(error)}`, { cause: error });
        if (options.request.waits === false || !(await waiter.waitOut(error))) throw error;
      }
    }
  });
  return { api, repo, clock, waiter };
}

/** The data of a reply, which must have the fields that are read from it. */
export function checked<T>(shape: z.ZodMiniType<T>, data: unknown): T {
  const { success, data: value, error } = z.safeParse(shape, data);
  if (success) return value;
  const field = error.issues[0]?.path.findLast((key) => typeof key === 'string');
  throw new Error(`the reply is not the expected JSON${field ? ` (at "${field}")` : ''}`);
}

/** Every item of a list, page by page, or those of the pages up to the one after which `enough` holds. */
export async function listAll<T>(
  { api, repo }: GitHub,
  route: `GET /repos/{owner}/{repo}/${string}`,
  parameters: Record<string, unknown>,
  shape: z.ZodMiniType<T>,
  enough: (items: readonly T[]) => boolean = () => false,
): Promise<T[]> {
  const items: T[] = [];
  for await (const { data } of api.paginate.iterator(route as string, { ...repo, ...PAGE, ...parameters })) {
    items.push(...checked(z.array(shape), data));
    if (enough(items)) break;
  }
  return items;
}

/** Whether the token may not do this, as against a fault that may pass. */
export const isDenied = (error: unknown): boolean => [403, 404].includes(statusOf(error) ?? 0) && !isRateLimit(error);

/** The answer to a request, or undefined where it is 404 or the token may not ask. */
export const unlessDenied = <T>(request: Promise<T>): Promise<T | undefined> =>
  request.catch((error: unknown) => {
    if (!isDenied(error)) throw error;
    return undefined;
  });

/** A failed request in a few words. One that got no whole reply has no status of GitHub's. */
export const describeFailure = (error: unknown): string =>
  `${(error as { response?: unknown }).response ? `${statusOf(error) ?? ''} ` : ''}${messageOf(error).slice(0, 300)}`;

export const rerunAdvice = (error: unknown): string =>
  `Run the job again${isRateLimit(error) ? ' when the rate limit has reset' : ''}.`;

/** Reads something that the verdict depends on. Without it there is no verdict. */
export async function need<T>(what: string, permission: string, request: Promise<T>): Promise<T> {
  try {
    return await request;
  } catch (error) {
    throw new CannotRun(
      `GitHub did not give ${what}: ${describeFailure(error)}`,
      isDenied(error) || statusOf(error) === 401
        ? `Give the job the permission "${permission}", and check the github-token input.`
        : rerunAdvice(error),
    );
  }
}
