import { ensure } from '../core/collections.ts';
import { within } from '../core/paths.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';
import { compare } from '../core/text.ts';
import { FORMATS } from './formats/index.ts';
import type { Initiative, Place } from './proposal.ts';

/** The initiatives that hold a file, outermost first. `root` is the initiatives directory. */
export const placesOf = (file: string, root: string): Place[] =>
  FORMATS.reduce<Place[]>((found, format) => (found.length > 0 ? found : format.placesOf(file, root)), []);

const isInUse = (snapshot: Snapshot, place: Place): boolean => place.format.isInUse?.(snapshot, place) ?? true;

export const isInInitiative = (snapshot: Snapshot, file: string, root: string): boolean =>
  placesOf(file, root).some((place) => isInUse(snapshot, place));

/** The directories of the initiatives that files belong to. */
export const ownersOf = (paths: Iterable<string>, root: string): Set<string> =>
  new Set([...paths].flatMap((path) => placesOf(path, root).at(-1)?.path ?? []));

export const isProposalFile = (path: string): boolean => /\/proposal\.md$/i.test(path);

/** Whether a file says what its initiative changes. */
export function isDeclaring(file: string, root: string): boolean {
  const place = placesOf(file, root).at(-1);
  return place?.format.declaring.test(file.slice(place.path.length + 1)) ?? false;
}

/** Sorts files into the initiatives that they belong to. */
export function initiativesIn(entries: readonly Entry[], root: string, around: Snapshot): Initiative[] {
  const found = new Map<string, Initiative>();
  let owner: Initiative | undefined;
  let folder = '';
  for (const entry of entries) {
    // The files of one folder mostly come one after another, and belong where the first did.
    const previous = folder;
    folder = entry.path.slice(0, entry.path.lastIndexOf('/'));
    if (!owner || folder !== previous) {
      const places = placesOf(entry.path, root);
      owner = places
        .map((place) => ensure(found, place.path, () => ({ files: { others: [] }, around, ...place })))
        .at(-1);
    }
    // Paths are in order, so of Plan.md and plan.md the second stays.
    const role = owner?.format.roleOf(entry.path.slice(owner.path.length + 1).toLowerCase());
    if (role === 'others') owner?.files.others.push(entry);
    else if (role && owner) owner.files[role] = entry;
  }
  return [...found.values()];
}

/** The folders in which the formats keep their initiatives. None lies in another. */
export const foldersIn = (snapshot: Snapshot, root: string): string[] =>
  [...new Set(FORMATS.flatMap((format) => format.foldersIn(snapshot, root)))].filter(
    (folder, _, all) => !all.some((other) => other !== folder && within(folder, other)),
  );

const initiativesUnder = (snapshot: Snapshot, folder: string, root: string): Initiative[] =>
  initiativesIn(snapshot.list(folder), root, snapshot).filter((one) => isInUse(snapshot, one));

export const discover = (snapshot: Snapshot, root: string): Initiative[] =>
  foldersIn(snapshot, root).flatMap((folder) => initiativesUnder(snapshot, folder, root));

/** The initiatives in some directories, without a look at any other. */
export const initiativesAt = (snapshot: Snapshot, directories: Iterable<string>, root: string): Initiative[] =>
  [...directories].flatMap((directory) =>
    initiativesUnder(snapshot, directory, root).filter(({ path }) => path === directory),
  );

/** The order in which `discover` gives the initiatives of one folder. */
export const inDiscoveryOrder = (directories: Iterable<string>): string[] =>
  [...directories].sort((a, b) => compare(`${a}/`, `${b}/`));
