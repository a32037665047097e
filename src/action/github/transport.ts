import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../core/errors.ts';

type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** All times are in milliseconds. */
export interface Clock {
  now(): number;
  sleep(duration: number): Promise<unknown>;
}

export const SYSTEM_CLOCK: Clock = { now: Date.now, sleep };

/** Until when a run may wait. The shipped workflows end a job after ten minutes. */
const MOST_WAITING = 8 * 60_000;
/** GitHub asks for this wait when a rate limit names none. */
const DEFAULT_WAIT = 60_000;
/** A limit that keeps naming no wait at all must not be asked without end. */
const MOST_WAITS = 20;

/**
 * A `fetch` that ends in time, and gives a whole reply or fails. Octokit itself takes a body that was cut short for an
 * empty one, and an empty body for an empty list.
 */
export const wholeReplies =
  (fetch: Fetch, timeLimit: () => number): Fetch =>
  async (url, init) => {
    const limit = timeLimit();
    const signal = AbortSignal.timeout(limit);
    try {
      const response = await fetch(url, { ...init, signal });
      const { status, ok } = response;
      const body = await response.text();
      if (ok && init.method === 'GET' && !isJsonData(body)) throw new Error('the reply is not the expected JSON');
      return new Response(body || null, { status, headers: [...response.headers] });
    } catch (error) {
      throw signal.aborted ? new Error(`no answer within ${limit / 1000} s`) : error;
    }
  };

function isJsonData(body: string): boolean {
  try {
    return JSON.parse(body) instanceof Object;
  } catch {
    return false;
  }
}

export const statusOf = (error: unknown): number | undefined => (error as { status?: number } | undefined)?.status;

const headersOf = (error: unknown): Record<string, string | undefined> =>
  (error as { response?: { headers: Record<string, string> } }).response?.headers ?? {};

export function isRateLimit(error: unknown): boolean {
  if (statusOf(error) !== 403) return statusOf(error) === 429;
  const headers = headersOf(error);
  return 'retry-after' in headers || headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(messageOf(error));
}

/** Waits out rate limits, for as long as the job has time. */
export class Waiter {
  /** How often it has waited. What was read before a wait may no longer hold. */
  count = 0;
  readonly #clock: Clock;
  readonly #deadline: number;
  #cutOff = Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#deadline = clock.now() + MOST_WAITING;
  }

  /** How long a request may take before the deadline of `until`. */
  get timeLeft(): number {
    return Math.ceil(Math.max(0, this.#cutOff - this.#clock.now() + 1));
  }

  /** Holds the requests and the waits of `work` to a deadline. */
  async until<T>(deadline: number, work: () => Promise<T>): Promise<T> {
    this.#cutOff = deadline;
    try {
      return await work();
    } finally {
      this.#cutOff = Infinity;
    }
  }

  /** Resolves to false at once if the error is no rate limit, or one that ends too late. */
  async waitOut(error: unknown): Promise<boolean> {
    const duration = isRateLimit(error) ? this.#durationOf(error) : Infinity;
    if (this.#clock.now() + duration > Math.min(this.#deadline, this.#cutOff) || this.count >= MOST_WAITS) return false;
    this.count++;
    await this.#clock.sleep(duration);
    return true;
  }

  #durationOf(error: unknown): number {
    const { 'retry-after': after, 'x-ratelimit-remaining': left, 'x-ratelimit-reset': reset } = headersOf(error);
    const named = [Number(after) * 1000, left === '0' ? Number(reset) * 1000 - this.#clock.now() : NaN];
    return Math.max(0, named.find(Number.isFinite) ?? DEFAULT_WAIT);
  }
}
