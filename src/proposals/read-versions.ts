import { ensure } from '../core/collections.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';
import { linesOf } from '../core/text.ts';
import type { Held } from '../git/commits.ts';
import { readFacts, readTexts } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import type { Section } from '../markdown/sections.ts';
import { Lines, type FileState } from './conflicts/exact.ts';
import { ABSENT, DIRECTORY, sectionVersion } from './conflicts/freshness.ts';
import { HASH, OUTLINE } from './read-parsers.ts';

/** What stands at a path. */
export type Occupant = Entry | typeof DIRECTORY | undefined;

export const occupantOf = (snapshot: Snapshot, path: string): Occupant =>
  snapshot.entry(path) ?? (snapshot.isDirectory(path) ? DIRECTORY : undefined);

export const occupantHeld = (held: Held | undefined, path: string): Occupant =>
  held === DIRECTORY ? held : held ? { path, id: held, kind: 'file' } : undefined;

export const idOf = (occupant: Occupant): string => (typeof occupant === 'object' ? occupant.id : (occupant ?? ABSENT));

const entriesAmong = (occupants: readonly Occupant[]): Entry[] =>
  occupants.filter((occupant) => typeof occupant === 'object');

/** The sections of each file. One that is absent or cannot be read has none. */
export async function readSections(
  repository: Repository,
  occupants: readonly Occupant[],
): Promise<(occupant: Occupant) => Section[] | undefined> {
  const outlineOf = await readFacts(repository, OUTLINE, entriesAmong(occupants));
  return (occupant) => (typeof occupant === 'object' ? outlineOf(occupant).value?.sections : undefined);
}

/** The indexed lines of each file: none for one that is absent, undefined for one that is not text. */
export async function readLines(
  repository: Repository,
  occupants: readonly Occupant[],
): Promise<(occupant: Occupant) => Lines | undefined> {
  const entries = new Map(entriesAmong(occupants).map((entry) => [entry.id, entry]));
  const textOf = await readTexts(repository, [...entries.values()]);
  const indexed = new Map<string, Lines | undefined>();
  const index = (text?: string): Lines | undefined => (text === undefined ? text : new Lines(linesOf(text)));
  return (occupant) => {
    if (typeof occupant !== 'object') return occupant === undefined ? new Lines([]) : undefined;
    return ensure(indexed, occupant.id, () => index(textOf(occupant).value));
  };
}

/** Each file as an exact change sees it. */
export async function readFileStates(
  repository: Repository,
  occupants: readonly Occupant[],
): Promise<(occupant: Occupant) => FileState> {
  const linesAt = await readLines(repository, occupants);
  return (occupant) => ({
    exists: occupant !== undefined,
    executable: typeof occupant === 'object' && occupant.executable === true,
    lines: linesAt(occupant),
  });
}

export interface Spot {
  occupant: Occupant;
  section?: string;
}

/** The version of a file or a section: a hash that ignores line ends, or a word for what is there instead. */
export async function readVersions(repository: Repository, spots: readonly Spot[]): Promise<(spot: Spot) => string> {
  const [sectionsOf, hashOf] = await Promise.all([
    readSections(
      repository,
      spots.map(({ occupant, section }) => (section === undefined ? undefined : occupant)),
    ),
    readFacts(
      repository,
      HASH,
      entriesAmong(spots.map(({ occupant, section }) => (section === undefined ? occupant : undefined))),
    ),
  ]);
  return ({ occupant, section }) => {
    if (typeof occupant !== 'object') return idOf(occupant);
    if (section === undefined) return hashOf(occupant).value ?? occupant.id;
    const sections = sectionsOf(occupant);
    return sections ? sectionVersion(sections, section) : occupant.id;
  };
}
