import fs from 'node:fs';
import path from 'node:path';
import { quietly, readJson } from '../../git/disk.ts';
import { replaceJson } from '../../git/replace-file.ts';
import { countLines, bookmarkFrom, remembersAll, type Bookmark, type Increase, type MeterOptions } from './bookmark.ts';
import { checksum } from './checksum.ts';
import { costOf, nanodollarsOf } from './cost.ts';
import { MAX_LINE_BYTES, readNewLines } from './read-lines.ts';
import type { UsageSource } from './sources.ts';
import { noRecords, problemsOf, readProblem, totalsOf, type MeterProblem, type Totals } from './totals.ts';

/** What one call reads at most. It is more than a line, so that each call gets further. */
export const MAX_READ_BYTES = 2 * MAX_LINE_BYTES;

export interface Reading {
  /** All that the source has used so far, and not only what is new: see `uncharged`. */
  total: Totals;
  problems: MeterProblem[];
  /** There is more than one call reads. The next one goes on from here. */
  behind: boolean;
  bookmark: Bookmark;
  /** Whether the bookmark differs from the one that was given. */
  moved: boolean;
}

/** Each file under the name that the bookmark has for it, which stays the same if the session's folder moves. */
function filesOf({ file, subagents }: UsageSource): [name: string, file: string][] {
  const own: [string, string] = [`/${path.basename(file)}`, file];
  if (subagents === undefined || !fs.existsSync(subagents)) return [own];
  const names = quietly(() => fs.readdirSync(subagents, { recursive: true, encoding: 'utf8' })) ?? [];
  const others = names.filter((name) => name.endsWith('.jsonl')).sort();
  return [own, ...others.map((name): [string, string] => [name, path.join(subagents, name)])];
}

/** The bookmark keeps each model's rates, so the table is loaded once in a session and not at each call. */
async function addCost(bookmark: Bookmark, { model, usage, prompt, cost }: Increase): Promise<void> {
  if (cost === undefined && !Object.hasOwn(bookmark.rates, model))
    bookmark.rates[model] = (await import('./read-prices.ts')).ratesOf(model);
  const rates = bookmark.rates[model];
  bookmark.nanodollars += nanodollarsOf(cost ?? (rates ? costOf(usage, prompt, rates) : 0));
}

/**
 * Reads what is new in a source, and moves `saved` on. The bookmark only saves time: an older one, or none, leads to the
 * same totals. A file that is missing, damaged or of an unknown shape is a problem in the result, and never an error.
 */
export async function readUsage(source: UsageSource, saved: unknown, options: MeterOptions = {}): Promise<Reading> {
  const { format } = source;
  const bookmark = bookmarkFrom(saved, options);
  const problems: MeterProblem[] = [];
  let [mostBytes, behind, moved] = [MAX_READ_BYTES, false, false];
  for (const [name, file] of filesOf(source)) {
    const fileBookmark = bookmark.files[name] ?? { context: {} };
    let read;
    try {
      read = readNewLines(file, fileBookmark.position, { mostBytes, mayRestart: remembersAll(bookmark) });
    } catch (error) {
      problems.push(readProblem(file, (error as NodeJS.ErrnoException).code));
    }
    if (!read) continue;
    bookmark.files[name] = Object.assign(fileBookmark, { position: read.position });
    bookmark.unknownLines += read.skipped.filter((piece) => format.marker.test(piece)).length;
    const increases = countLines(bookmark, fileBookmark, read.lines, { ...options, format });
    if (options.priced) for (const increase of increases) await addCost(bookmark, increase);
    mostBytes -= read.bytes;
    behind ||= read.position.stamp === undefined;
    moved = true;
  }
  problems.push(...problemsOf(bookmark, source.file));
  if (problems.length === 0 && !behind && bookmark.counted === '' && !bookmark.hasHistory)
    problems.push(noRecords(source.file));
  return { total: totalsOf(bookmark), problems, behind, bookmark, moved };
}

/**
 * `readUsage`, with the bookmark kept in a file in `folder`. Hooks may run side by side with no lock, because each
 * replaces the file whole. If the folder cannot be written, every call reads from the start.
 */
export async function meter(source: UsageSource, folder: string, options: MeterOptions = {}): Promise<Reading> {
  const file = path.join(folder, `${checksum(source.key)}.json`);
  const reading = await readUsage(source, readJson(file), options).catch(() => readUsage(source, undefined, options));
  if (reading.moved) replaceJson(file, reading.bookmark);
  return reading;
}
