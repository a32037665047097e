import type { Fields } from '../fields.ts';
/** No token is in two of these. */
export interface Usage {
  input: number;
  cacheWrite: number;
  /** Writes to a cache that is kept for an hour, which cost more. */
  longCacheWrite: number;
  cacheRead: number;
  /** Reasoning included. */
  output: number;
}

export const USAGE_KINDS = ['input', 'cacheWrite', 'longCacheWrite', 'cacheRead', 'output'] as const;

/** What one reply of a model used. A client may write it several times, with growing counts. */
export interface Reply {
  kind: 'reply';
  id: string;
  model: string;
  usage: Usage;
  /** In milliseconds since 1970. */
  time?: number;
  /** The client's own figure, in dollars. */
  cost?: number;
}

/** What one line of a client's file says. */
export type UsageRecord =
  | Reply
  /** A reply that a fork has copied from the session that paid for it. */
  | { kind: 'copy' }
  /** The client's own figure for the whole session so far, in dollars. */
  | { kind: 'session-cost'; cost: number }
  | { kind: 'unknown' };

/** What earlier lines of a file said about the later ones. It is kept in the bookmark, so it holds only names. */
export interface FileContext {
  thread?: string;
  model?: string;
  hasReplyRecords?: boolean;
}

export interface UsageFormat {
  /** Matches each line that `read` needs. Most of a transcript is text, which this saves from being parsed. */
  marker: RegExp;
  /** Gives nothing for a line that is not about usage. */
  read: (line: Fields, context: FileContext) => UsageRecord | undefined;
}

export const UNKNOWN: UsageRecord = { kind: 'unknown' };

/** Far above any real reply or session, and low enough that sums stay safe integers. */
const MOST_TOKENS = 1e9;
const MOST_DOLLARS = 1e6;

/** A count that must be there. Anything else gives NaN, which `replyOf` refuses. */
export const count = (value: unknown): number => (typeof value === 'number' && value >= 0 ? value : NaN);

export const optionalCount = (value: unknown): number => count(value ?? 0);

export const dollarsOf = (value: unknown): number | undefined =>
  typeof value === 'number' && value >= 0 && value <= MOST_DOLLARS ? value : undefined;

/** Only what looks like a name is kept or shown, so that no text of a conversation can be. */
export const nameOf = (value: unknown): string | undefined =>
  typeof value === 'string' && /^[a-z\d][\w.:/@[\]-]{0,199}$/i.test(value) ? value : undefined;

export function timeOf(value: unknown): number | undefined {
  const time = typeof value === 'string' ? Date.parse(value) : count(value);
  return Number.isNaN(time) ? undefined : time;
}

/** A reply from a line's values. One that used nothing is a placeholder, or a message of the client's own. */
export function replyOf(
  { id, model, time, cost }: Fields,
  counts: Partial<Usage> & Pick<Usage, 'input' | 'output'>,
): UsageRecord | undefined {
  const usage = { cacheWrite: 0, longCacheWrite: 0, cacheRead: 0, ...counts };
  const values = Object.values(usage);
  if (!values.every((value) => Number.isInteger(value) && value >= 0 && value <= MOST_TOKENS)) return UNKNOWN;
  if (values.every((value) => value === 0)) return undefined;
  if (typeof id !== 'string' || id === '') return UNKNOWN;
  return { kind: 'reply', id, model: nameOf(model) ?? 'unnamed', usage, time: timeOf(time), cost: dollarsOf(cost) };
}

/** The tokens that count toward a budget. Cache reads count only toward cost. */
export const tokensOf = (usage: Usage): number => usage.input + usage.cacheWrite + usage.longCacheWrite + usage.output;
