import { digest } from '../core/hash.ts';
import { attempt, type Parsed } from '../core/problem.ts';
import type { Entry } from '../core/snapshot.ts';
import { normalize } from '../core/text.ts';
import type { Cache } from './cache.ts';
import type { Repository } from './repository.ts';
import { ON_DISK } from './trees.ts';

const MIN_SLICE = 1000;
const MOST_SLICES = 10;

/** One way to parse a file. Its result must be plain JSON and depend on the text alone. */
export interface Parser<T> {
  kind: string;
  /** Puts a saved text into the form that it reads. The default is `normalize`. */
  prepare?: (text: string) => string;
  /** Loads the parser, which a run that finds everything in the cache never does. */
  load(): Promise<(text: string) => T>;
}

/** As much of a repository as it takes to parse files. */
export type Reader = Pick<Repository, 'cache' | 'contents'> & Partial<Pick<Repository, 'progress'>>;

/** Answers for each entry that was read. */
export type Lookup<T> = (entry: Entry) => Parsed<T>;

const keyOf = (entry: Entry): string => (entry.kind === 'file' ? entry.id : entry.kind);

function lookup<T>(found: ReadonlyMap<string, Parsed<T>>): Lookup<T> {
  return (entry) => {
    const parsed = found.get(keyOf(entry));
    if (!parsed) throw new Error(`${entry.path} was used before it was read`);
    return parsed;
  };
}

/** The normalized text of each entry. */
export async function readTexts(
  repository: Reader,
  entries: readonly Entry[],
  prepare = normalize,
): Promise<Lookup<string>> {
  const texts = await repository.contents.read(entries);
  const normalized = texts.map((text) => (text.problem ? text : { value: prepare(text.value) }));
  return lookup(new Map(entries.map((entry, index) => [keyOf(entry), normalized[index] as Parsed<string>])));
}

/** Parses normalized text, through the cache. Text with no blob id is known by its own hash. */
export async function parseCached<T>(
  cache: Cache,
  parser: Parser<T>,
  text: Parsed<string>,
  key = `parsed:${digest(JSON.stringify(text))}`,
): Promise<Parsed<T>> {
  const cached = cache.get(parser.kind, key) as Parsed<T> | undefined;
  if (cached) return cached;
  if (!loaded.has(parser)) loaded.set(parser, await parser.load());
  const parse = loaded.get(parser) as (text: string) => T;
  const parsed = text.problem ? text : attempt(() => parse(text.value));
  cache.set(parser.kind, key, parsed);
  return parsed;
}

const loaded = new Map<Parser<unknown>, unknown>();

/** Parses many files at once. */
export async function readParsed<T>(
  repository: Reader,
  parser: Parser<T>,
  entries: readonly Entry[],
): Promise<Lookup<T>> {
  const { cache } = repository;
  const found = new Map<string, Parsed<T>>();
  const missing = new Map<string, Entry>();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (found.has(key)) continue;
    const cached = key.startsWith(ON_DISK) ? undefined : (cache.get(parser.kind, key) as Parsed<T> | undefined);
    if (cached) found.set(key, cached);
    else missing.set(key, entry);
  }
  // In slices, so that the texts of a large repository are never all in memory.
  const unread = [...missing.values()];
  const slice = Math.max(MIN_SLICE, Math.ceil(unread.length / MOST_SLICES));
  for (let start = 0; start < unread.length; start += slice) {
    repository.progress?.(`Reading ${parser.kind}: ${start} of ${unread.length}`);
    // A git process that is meant to work meanwhile, such as a fetch, gets its input only when the event loop turns.
    if (unread.length > slice) await new Promise(setImmediate);
    const some = unread.slice(start, start + slice);
    const textOf = await readTexts(repository, some, parser.prepare);
    for (const entry of some) {
      const key = keyOf(entry);
      found.set(key, await parseCached(cache, parser, textOf(entry), key.startsWith(ON_DISK) ? undefined : key));
    }
  }
  return lookup(found);
}

export async function readOneParsed<T>(repository: Reader, parser: Parser<T>, entry: Entry): Promise<Parsed<T>> {
  return (await readParsed(repository, parser, [entry]))(entry);
}
