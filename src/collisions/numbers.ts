import { ensure, groupBy, unique } from '../core/collections.ts';
import { parentsOf } from '../core/paths.ts';
import { overlay, type FileChange, type Snapshot } from '../core/snapshot.ts';
import type { TakenNumber } from './report.ts';

/** A file or folder whose name starts with its place in a sequence. */
export interface Numbered {
  folder: string;
  path: string;
  digits: string;
  /** What follows the number, without the parts that only tell the files of one entry apart. */
  title: string;
  /** The file's last extension, or "/" for a folder. */
  type: string;
}

/** An entry that a change adds, with the highest number that its folder then holds. */
export type NewNumber = Numbered & { highest: number };

const LEADING_NUMBER = /^(?:V(\d+)__|(\d+)(?:[-_. ]|$))(.*)/s;
/** Timestamps, and numbers with several parts: dates and versions. */
const NO_NUMBER = /^(?:V?[1-9]\d{5}|(?:0|[1-9]\d*)[-_.]\d+(?:[-_. ]|$)|\d\d?[-_.]\d\d?(?:[-_. ]|$)|\d+\.x\b)/;
const PART_OF_ENTRY = /(?:^|[-_])(?:up|down|do|undo|rollback|revert|test|spec)$/;

function numberedAt(path: string, isFolder: boolean): Numbered | undefined {
  const start = path.lastIndexOf('/') + 1;
  const name = path.slice(start);
  const [, versioned, digits = versioned, rest = ''] = LEADING_NUMBER.exec(name) ?? [];
  if (digits === undefined || NO_NUMBER.test(name)) return undefined;
  const type = isFolder ? '/' : (/\.[^.]*$/.exec(name)?.[0] ?? '');
  const [title = ''] = (isFolder ? rest : rest.slice(0, Math.max(0, rest.length - type.length))).split('.');
  return { folder: path.slice(0, Math.max(0, start - 1)), path, digits, title: title.replace(PART_OF_ENTRY, ''), type };
}

function numberedIn(snapshot: Snapshot, folder: string): Numbered[] {
  const start = folder === '' ? 0 : folder.length + 1;
  const children = snapshot.list(folder).map(({ path }) => path.slice(0, path.indexOf('/', start) + 1 || undefined));
  return unique(children).flatMap((child) => numberedAt(child.replace(/\/$/, ''), child.endsWith('/')) ?? []);
}

const valueOf = ({ digits }: Numbered): number => Number(digits);

/** A picture beside the page of its number is no second entry. */
const clash = (a: Numbered, b: Numbered): boolean =>
  a.folder === b.folder && valueOf(a) === valueOf(b) && a.type === b.type && a.title !== b.title;

/** The entries beside a file, or beside a folder above it, that have the same number. `namesIn` lists a folder. */
export function sameNumbered(file: string, namesIn: (folder: string) => string[]): string[] {
  return [file, ...parentsOf(file)].flatMap((path) => {
    const own = numberedAt(path, path !== file);
    if (!own) return [];
    const others = namesIn(own.folder).flatMap(
      (name) => numberedAt(own.folder ? `${own.folder}/${name}` : name, path !== file) ?? [],
    );
    return others.filter((other) => clash(own, other)).map((other) => other.path);
  });
}

const areUnique = (entries: readonly Numbered[]): boolean =>
  [...groupBy(entries, (entry) => `${valueOf(entry)} ${entry.type}`).values()].every((same) =>
    same.every(({ title }) => title === same[0]?.title),
  );

/** Whether the numbers count the entries. Status codes, years, sizes and issue numbers only name them. */
function isSequence(entries: readonly Numbered[]): boolean {
  if (entries.some(({ digits, path }) => /^0\d/.test(digits) || /(^|\/)V\d+__[^/]*$/.test(path))) return true;
  const values = unique(entries.map(valueOf)).sort((a, b) => a - b);
  const [lowest = 0, highest = 0] = [values[0], values.at(-1)];
  if (values.length * 2 <= highest - lowest) return false;
  const areNames = (lowest >= 200 && lowest % 100 < 30 && highest < 600) || (lowest >= 1900 && highest < 2100);
  return lowest <= 1 || (values.length >= 5 && !areNames);
}

/**
 * The numbered entries that `changes` add to sequences whose numbers are unique on the base, and those of them whose
 * number the base has given to another entry. It looks at the base only where an added path has a number.
 */
export function newNumbers(
  changes: readonly FileChange[],
  base: Snapshot,
): { added: NewNumber[]; takenOnBase: TakenNumber[] } {
  const byFolder = new Map<string, Map<string, Numbered>>();
  for (const { before, after } of changes) {
    if (!after || after.path === before?.path) continue;
    for (const path of [after.path, ...parentsOf(after.path)]) {
      const entry = numberedAt(path, path !== after.path);
      if (entry && !base.entry(path) && !base.isDirectory(path))
        ensure(byFolder, entry.folder, () => new Map()).set(path, entry);
    }
  }
  const [added, takenOnBase]: [NewNumber[], TakenNumber[]] = [[], []];
  const result = byFolder.size > 0 ? overlay(base, changes) : base;
  for (const [folder, entries] of byFolder) {
    const now = numberedIn(result, folder);
    if (!areUnique(numberedIn(base, folder)) || !isSequence(now)) continue;
    const highest = now.reduce((most, entry) => Math.max(most, valueOf(entry)), 0);
    const kept = groupBy(
      now.filter(({ path }) => !entries.has(path)),
      valueOf,
    );
    const fresh = [...entries.values()].map((entry) => ({ ...entry, highest }));
    // A further file of an entry that the base has takes no number.
    const own = fresh.filter((entry) => !kept.get(valueOf(entry))?.some(({ title }) => title === entry.title));
    for (const entry of own) added.push(entry);
    for (const taken of takenAmong(own, kept, highest)) takenOnBase.push(taken);
  }
  return { added, takenOnBase };
}

/** One for each entry, however many files it has. */
function takenAmong(
  entries: readonly NewNumber[],
  others: ReadonlyMap<number, readonly Numbered[]>,
  highest: number,
): TakenNumber[] {
  const taken = new Map<string, TakenNumber>();
  for (const entry of entries) {
    const other = others.get(valueOf(entry))?.find((one) => clash(entry, one));
    if (!other) continue;
    ensure(taken, `${entry.digits} ${entry.title}`, () => ({
      number: entry.digits,
      path: entry.path,
      takenBy: other.path,
      free: String(highest + 1 + taken.size).padStart(entry.digits.length, '0'),
    }));
  }
  return [...taken.values()];
}

export const numberKey = (entry: Numbered): string => `${entry.folder}/${valueOf(entry)}`;

/** The numbers that two changes both take. An entry that both add, as stacked branches do, is no collision. */
export function takenByBoth(ours: readonly NewNumber[], theirs: readonly NewNumber[]): TakenNumber[] {
  const without = (entries: readonly NewNumber[], others: readonly NewNumber[]): NewNumber[] => {
    const shared = new Set(others.map((entry) => `${numberKey(entry)} ${entry.title}`));
    return entries.filter((entry) => !shared.has(`${numberKey(entry)} ${entry.title}`));
  };
  const rivals = groupBy(without(theirs, ours), ({ folder }) => folder);
  return [...groupBy(without(ours, theirs), ({ folder }) => folder)].flatMap(([folder, entries]) => {
    const others = rivals.get(folder) ?? [];
    return takenAmong(entries, groupBy(others, valueOf), Math.max(entries[0]?.highest ?? 0, others[0]?.highest ?? 0));
  });
}

/** Gives each entry that must be renumbered a number of its own, which none of the changes in flight has taken. */
export function freeNumbers(taken: readonly NewNumber[]): (path: string, digits: string) => string {
  const highest = new Map<string, number>();
  for (const entry of taken) highest.set(entry.folder, Math.max(entry.highest, highest.get(entry.folder) ?? 0));
  const given = new Map<string, string>();
  return (path, digits) =>
    ensure(given, path, () => {
      const [folder = ''] = parentsOf(path);
      highest.set(folder, (highest.get(folder) ?? 0) + 1);
      return String(highest.get(folder)).padStart(digits.length, '0');
    });
}
