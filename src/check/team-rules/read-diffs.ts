import fs from 'node:fs';
import path from 'node:path';
import binaryExtensions from 'binary-extensions';
import { once, present } from '../../core/collections.ts';
import type { Entry, FileChange } from '../../core/snapshot.ts';
import { linesOf, normalize } from '../../core/text.ts';
import { describeObjects, readObjects } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { ON_DISK } from '../../git/trees.ts';
import { diffKey, type LineDiff } from './facts.ts';
import { lineDiff } from './line-diff.ts';

const MOST_MIB = 32;
const MOST_BYTES = MOST_MIB * 1024 * 1024;
/** Files that are read at once, so that the texts of a large change are never all in memory. */
const SLICE = 500;
const MOST_REMEMBERED = 1000;

type Text = string | { unreadable: string };

const hasBinaryName = ({ path: file }: Entry): boolean =>
  binaryExtensions.includes(path.extname(file).slice(1).toLowerCase());

/**
 * A NUL byte alone must not hide source code, so only a file that is also named like a picture or an archive has no
 * lines. Without its NULs, the ASCII in UTF-16 reads as it should.
 */
const textOf = (entry: Entry, bytes: Buffer): string =>
  bytes.includes(0) && hasBinaryName(entry)
    ? ''
    : bytes
        .toString()
        .replace(/^\uFFFD+/, '')
        .replaceAll('\0', '');

const tooLarge = (entry: Entry): Text =>
  hasBinaryName(entry) ? '' : { unreadable: `is larger than the limit of ${MOST_MIB} MiB` };

/** The files that are large or not UTF-8, in batches of a bounded size. */
async function readUnusual(
  { git, root }: Repository,
  entries: readonly Entry[],
  take: (entry: Entry, text: Text) => void,
): Promise<void> {
  const stored = entries.filter(({ id }) => !id.startsWith(ON_DISK));
  for (const entry of entries.filter(({ id }) => id.startsWith(ON_DISK))) {
    const file = path.join(root, entry.path);
    take(entry, fs.statSync(file).size > MOST_BYTES ? tooLarge(entry) : textOf(entry, fs.readFileSync(file)));
  }
  const objects = await describeObjects(
    git,
    stored.map(({ id }) => id),
  );
  const batches: Entry[][] = [];
  let room = 0;
  for (const [index, entry] of stored.entries()) {
    const size = objects[index]?.size;
    if (size === undefined) take(entry, { unreadable: 'is large or not text, and the base has changed it too' });
    else if (size > MOST_BYTES) take(entry, tooLarge(entry));
    else if ((room -= size + 1) >= 0) batches.at(-1)?.push(entry);
    else {
      batches.push([entry]);
      room = MOST_BYTES - size;
    }
  }
  for (const batch of batches) {
    const blobs = await readObjects(
      git,
      batch.map(({ id }) => id),
    );
    batch.forEach((entry, index) => take(entry, textOf(entry, blobs[index] as Buffer)));
  }
}

async function readSides(
  repository: Repository,
  entries: readonly Entry[],
  known: ReadonlyMap<string, string>,
): Promise<(entry?: Entry) => Text> {
  const files = entries.filter(({ id, kind }) => kind === 'file' && !known.has(id));
  const usual = await repository.contents.read(files);
  const texts = new Map<Entry, Text | undefined>(files.map((entry, index) => [entry, usual[index]?.value]));
  await readUnusual(
    repository,
    files.filter((entry) => texts.get(entry) === undefined),
    (entry, text) => texts.set(entry, text),
  );
  return (entry) => (entry && (known.get(entry.id) ?? texts.get(entry))) ?? '';
}

/** The cache holds only the numbers of the added lines. With them, a file that is checked out needs no git process. */
type Remembered = [removed: number, ...added: number[]];

function cacheKeyOf({ before, after }: FileChange): string | undefined {
  const sides = [before, after].filter(
    (entry) => entry?.kind === 'file' && /^[\da-f]+$/.test(entry.id) && !hasBinaryName(entry),
  );
  return sides.length === 2 ? sides.map((entry) => entry?.id).join() : undefined;
}

/** A rename or a new mode that leaves the lines as they are. */
const keepsLines = ({ before, after }: FileChange): boolean =>
  before !== undefined &&
  before.id === after?.id &&
  before.kind === after.kind &&
  hasBinaryName(before) === hasBinaryName(after);

/**
 * The added lines of some changes, by `diffKey`. Git only gives the two texts, so no attribute or setting has a say.
 * `known` holds texts by id that exist nowhere yet.
 */
export async function readDiffs(
  repository: Repository,
  changes: readonly FileChange[],
  known: ReadonlyMap<string, string> = new Map(),
): Promise<Map<string, LineDiff>> {
  const { cache } = repository;
  const diffs = new Map<string, LineDiff>();
  const distinct = [...new Map(changes.map((change) => [diffKey(change), change]))];
  for (let start = 0; start < distinct.length; start += SLICE) {
    const slice = distinct.slice(start, start + SLICE).map(([name, change]) => {
      const key = cacheKeyOf(change);
      const remembered = key === undefined ? undefined : (cache.get('added-lines', key) as Remembered | undefined);
      const { before, after } = keepsLines(change) ? ({} as FileChange) : change;
      return { name, key, remembered, before: remembered ? undefined : before, after };
    });
    const textAt = await readSides(
      repository,
      slice.flatMap(({ before, after }) => [before, after].filter(present)),
      known,
    );
    for (const { name, key, remembered, before, after } of slice) {
      const diff = diffOf(textAt(before), textAt(after), remembered);
      diffs.set(name, diff);
      if (key !== undefined && !remembered && !diff.unreadable && diff.added.length <= MOST_REMEMBERED)
        cache.set('added-lines', key, [diff.removed, ...diff.added.map(({ line }) => line)]);
    }
  }
  return diffs;
}

function diffOf(before: Text, after: Text, remembered?: Remembered): LineDiff {
  if (typeof after !== 'string') return { added: [], removed: 0, ...after };
  if (typeof before !== 'string') return { added: [], removed: 0, ...before };
  if (!remembered) return lineDiff(before, after);
  const [removed, ...added] = remembered;
  // A limit on size asks only how many there are.
  const lines = once(() => linesOf(normalize(after)));
  return { removed, added: added.map((line) => new LazyLine(line, lines)) };
}

/** A class, because V8 is slow to make and to collect objects that each have a getter of their own. */
class LazyLine {
  readonly line: number;
  readonly #lines: () => string[];

  constructor(line: number, lines: () => string[]) {
    this.line = line;
    this.#lines = lines;
  }

  get text(): string {
    return this.#lines()[this.line - 1] ?? '';
  }
}
