import { fieldsOf } from '../fields.ts';
import { CHECKSUM_LENGTH, checksum } from './checksum.ts';
import type { Rates } from './cost.ts';
import type { Position } from './read-lines.ts';
import {
  UNKNOWN,
  USAGE_KINDS,
  tokensOf,
  type FileContext,
  type Reply,
  type Usage,
  type UsageFormat,
  type UsageRecord,
} from './record.ts';

export interface MeterOptions {
  /** Replies from before this time, in milliseconds since 1970, are history that is not to be charged. */
  since?: number;
  /** Whether to work out the cost. Only then is the price table ever loaded. */
  priced?: boolean;
}

export interface FileBookmark {
  position?: Position;
  context: FileContext;
  /** The last reply that was counted, since the next line may repeat it with higher counts. */
  last?: { id: string; usage: Usage; cost: number };
}

/** How far a source has been read, and its totals up to there. It is plain JSON, and holds no text of a conversation. */
export interface Bookmark {
  /** The version of this shape, and the options that the totals hold for. */
  basis: string;
  files: Record<string, FileBookmark>;
  /** The checksums of the ids of the latest replies, end to end, because one string parses faster than many. */
  counted: string;
  tokens: number;
  /** In billionths of a dollar, so that sums are exact. */
  nanodollars: number;
  /** The client's own figure for the session, in dollars, and whether it covers every reply that was counted. */
  sessionCost?: { dollars: number; current: boolean };
  /** Whether the session holds replies that are not charged to it. The client's own figure includes them. */
  hasHistory: boolean;
  unknownLines: number;
  /** By model. Null stands for a model that the table does not have. */
  rates: Record<string, Rates | null>;
}

/** What a line adds to the totals. */
export interface Increase extends Pick<Reply, 'model' | 'usage' | 'cost'> {
  /** The size of the whole prompt, which picks the price. */
  prompt: number;
}

const MOST_IDS = 20_000;
const FEW_LINES = 100;

/** `saved` if it is a bookmark for these options, and otherwise one that reads everything again. */
export function bookmarkFrom(saved: unknown, { since, priced = false }: MeterOptions): Bookmark {
  const basis = JSON.stringify([1, since, priced]);
  if (fieldsOf(saved).basis === basis) return saved as Bookmark;
  return { basis, files: {}, counted: '', tokens: 0, nanodollars: 0, hasHistory: false, unknownLines: 0, rates: {} };
}

/** Whether the bookmark could still tell every reply that it has counted, were it to meet it again. */
export const remembersAll = (bookmark: Bookmark): boolean => bookmark.counted.length < MOST_IDS * CHECKSUM_LENGTH;

function recordIn(line: string, format: UsageFormat, context: FileContext): UsageRecord | undefined {
  if (!format.marker.test(line)) return undefined;
  try {
    return format.read(fieldsOf(JSON.parse(line)), context);
  } catch {
    return UNKNOWN;
  }
}

/** For the few lines of a usual call, searching the string is faster than making a set of it. */
function lookupIn(counted: string, lines: number): (id: string) => boolean {
  if (lines < FEW_LINES) return (id) => counted.includes(id);
  const ids = new Set<string>();
  for (let at = 0; at < counted.length; at += CHECKSUM_LENGTH) ids.add(counted.slice(at, at + CHECKSUM_LENGTH));
  return (id) => ids.has(id);
}

/** Makes `reply` the file's last one, and gives what it adds to an earlier line with its id. */
function advance(file: FileBookmark, id: string, reply: Reply): Increase {
  const before = file.last?.id === id ? file.last : undefined;
  const [highest, added] = [{ ...reply.usage }, { ...reply.usage }];
  for (const kind of USAGE_KINDS) {
    highest[kind] = Math.max(reply.usage[kind], before?.usage[kind] ?? 0);
    added[kind] = highest[kind] - (before?.usage[kind] ?? 0);
  }
  const paid = before?.cost ?? 0;
  file.last = { id, usage: highest, cost: Math.max(paid, reply.cost ?? 0) };
  const cost = reply.cost === undefined ? undefined : file.last.cost - paid;
  return { model: reply.model, usage: added, cost, prompt: promptOf(highest) };
}

const promptOf = (usage: Usage): number => tokensOf(usage) - usage.output + usage.cacheRead;

/** Counts a file's new lines into the bookmark, each reply once, and gives the increases for pricing. */
export function countLines(
  bookmark: Bookmark,
  file: FileBookmark,
  lines: readonly string[],
  { format, since = 0 }: MeterOptions & { format: UsageFormat },
): Increase[] {
  const increases: Increase[] = [];
  const countedBefore = lookupIn(bookmark.counted, lines.length);
  const countedNow = new Set<string>();
  for (const line of lines) {
    const record = recordIn(line, format, file.context);
    if (!record) continue;
    if (record.kind === 'unknown') bookmark.unknownLines += 1;
    else if (record.kind === 'session-cost')
      bookmark.sessionCost = { dollars: Math.max(record.cost, bookmark.sessionCost?.dollars ?? 0), current: true };
    else if (record.kind === 'copy' || (record.time ?? since) < since) bookmark.hasHistory = true;
    else {
      const id = checksum(record.id);
      if (!countedNow.has(id) && !countedBefore(id)) countedNow.add(id);
      else if (file.last?.id !== id) continue;
      const increase = advance(file, id, record);
      bookmark.tokens += tokensOf(increase.usage);
      if (bookmark.sessionCost) bookmark.sessionCost.current = false;
      increases.push(increase);
    }
  }
  bookmark.counted = (bookmark.counted + [...countedNow].join('')).slice(-MOST_IDS * CHECKSUM_LENGTH);
  return increases;
}
