import fs from 'node:fs';
import path from 'node:path';
import { quietly, readJson } from '../../git/disk.ts';
import { checksum } from './checksum.ts';
import { costOf, nanodollarsOf } from './cost.ts';
import { countLines, cursorFrom, remembersAll, type Cursor, type Increase, type MeterOptions } from './cursor.ts';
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
  cursor: Cursor;
  /** Whether the cursor differs from the one that was given. */
  moved: boolean;
}

/** Each file under the name that the cursor has for it, which stays the same if the session's folder moves. */
function filesOf({ file, subagents }: UsageSource): [name: string, file: string][] {
  const own: [string, string] = [`/${path.basename(file)}`, file];
  if (subagents === undefined || !fs.existsSync(subagents)) return [own];
  const names = quietly(() => fs.readdirSync(subagents, { recursive: true, encoding: 'utf8' })) ?? [];
  const others = names.filter((name) => name.endsWith('.jsonl')).sort();
  return [own, ...others.map((name): [string, string] => [name, path.join(subagents, name)])];
}

/** The cursor keeps each model's rates, so the table is loaded once in a session and not at each call. */
async function addCost(cursor: Cursor, { model, usage, prompt, cost }: Increase): Promise<void> {
  if (cost === undefined && !Object.hasOwn(cursor.rates, model))
    cursor.rates[model] = (await import('./read-prices.ts')).ratesOf(model);
  const rates = cursor.rates[model];
  cursor.nanodollars += nanodollarsOf(cost ?? (rates ? costOf(usage, prompt, rates) : 0));
}

/**
 * Reads what is new in a source, and moves `saved` on. The cursor only saves time: an older one, or none, leads to the
 * same totals. A file that is missing, damaged or of an unknown shape is a problem in the result, and never an error.
 */
export async function readUsage(source: UsageSource, saved: unknown, options: MeterOptions = {}): Promise<Reading> {
  const { format } = source;
  const cursor = cursorFrom(saved, options);
  const problems: MeterProblem[] = [];
  let [mostBytes, behind, moved] = [MAX_READ_BYTES, false, false];
  for (const [name, file] of filesOf(source)) {
    const fileCursor = cursor.files[name] ?? { context: {} };
    let read;
    try {
      read = readNewLines(file, fileCursor.position, { mostBytes, mayRestart: remembersAll(cursor) });
    } catch (error) {
      problems.push(readProblem(file, (error as NodeJS.ErrnoException).code));
    }
    if (!read) continue;
    cursor.files[name] = Object.assign(fileCursor, { position: read.position });
    cursor.unknownLines += read.skipped.filter((piece) => format.marker.test(piece)).length;
    const increases = countLines(cursor, fileCursor, read.lines, { ...options, format });
    if (options.priced) for (const increase of increases) await addCost(cursor, increase);
    mostBytes -= read.bytes;
    behind ||= read.position.stamp === undefined;
    moved = true;
  }
  problems.push(...problemsOf(cursor, source.file));
  if (problems.length === 0 && !behind && cursor.counted === '' && !cursor.hasHistory)
    problems.push(noRecords(source.file));
  return { total: totalsOf(cursor), problems, behind, cursor, moved };
}

/**
 * `readUsage`, with the cursor kept in a file in `folder`. Hooks may run side by side with no lock, because each
 * replaces the file whole. If the folder cannot be written, every call reads from the start.
 */
export async function meter(source: UsageSource, folder: string, options: MeterOptions = {}): Promise<Reading> {
  const file = path.join(folder, `${checksum(source.key)}.json`);
  const reading = await readUsage(source, readJson(file), options).catch(() => readUsage(source, undefined, options));
  if (reading.moved) {
    const draft = `${file}.${process.pid}`;
    quietly(() => {
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(draft, JSON.stringify(reading.cursor));
      fs.renameSync(draft, file);
    });
  }
  return reading;
}
