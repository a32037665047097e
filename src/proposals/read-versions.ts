import { ensure } from '../core/collections.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';
import { linesOf } from '../core/text.ts';
import type { Held } from '../git/commits.ts';
import { readParsed, readTexts } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import type { Section } from '../markdown/sections.ts';
import { Lines, type FileState } from './conflicts/exact.ts';
import { ABSENT, DIRECTORY, sectionVersion } from './conflicts/freshness.ts';
import { HASH, OUTLINE } from './parsers.ts';

/** What stands at a path. */
export type PathContent = Entry | typeof DIRECTORY | undefined;

export const contentAt = (snapshot: Snapshot, path: string): PathContent =>
  snapshot.entry(path) ?? (snapshot.isDirectory(path) ? DIRECTORY : undefined);

export const contentHeld = (held: Held | undefined, path: string): PathContent =>
  held === DIRECTORY ? held : held ? { path, id: held, kind: 'file' } : undefined;

export const idOf = (content: PathContent): string => (typeof content === 'object' ? content.id : (content ?? ABSENT));

const entriesAmong = (contents: readonly PathContent[]): Entry[] =>
  contents.filter((content) => typeof content === 'object');

/** The sections of each file. One that is absent or cannot be read has none. */
export async function readSections(
  repository: Repository,
  contents: readonly PathContent[],
): Promise<(content: PathContent) => Section[] | undefined> {
  const outlineOf = await readParsed(repository, OUTLINE, entriesAmong(contents));
  return (content) => (typeof content === 'object' ? outlineOf(content).value?.sections : undefined);
}

/** The indexed lines of each file: none for one that is absent, undefined for one that is not text. */
export async function readLines(
  repository: Repository,
  contents: readonly PathContent[],
): Promise<(content: PathContent) => Lines | undefined> {
  const entries = new Map(entriesAmong(contents).map((entry) => [entry.id, entry]));
  const textOf = await readTexts(repository, [...entries.values()]);
  const indexed = new Map<string, Lines | undefined>();
  const index = (text?: string): Lines | undefined => (text === undefined ? text : new Lines(linesOf(text)));
  return (content) => {
    if (typeof content !== 'object') return content === undefined ? new Lines([]) : undefined;
    return ensure(indexed, content.id, () => index(textOf(content).value));
  };
}

/** Each file as an exact change sees it. */
export async function readFileStates(
  repository: Repository,
  contents: readonly PathContent[],
): Promise<(content: PathContent) => FileState> {
  const linesAt = await readLines(repository, contents);
  return (content) => ({
    exists: content !== undefined,
    executable: typeof content === 'object' && content.executable === true,
    lines: linesAt(content),
  });
}

export interface FileOrSection {
  content: PathContent;
  section?: string;
}

/** The version of a file or a section: a hash that ignores line ends, or a word for what is there instead. */
export async function readVersions(
  repository: Repository,
  asked: readonly FileOrSection[],
): Promise<(one: FileOrSection) => string> {
  const files = (whole: boolean): Entry[] =>
    entriesAmong(asked.filter(({ section }) => (section === undefined) === whole).map(({ content }) => content));
  const sectionsOf = await readSections(repository, files(false));
  const hashOf = await readParsed(repository, HASH, files(true));
  return ({ content, section }) => {
    if (typeof content !== 'object') return idOf(content);
    if (section === undefined) return hashOf(content).value ?? content.id;
    const sections = sectionsOf(content);
    return sections ? sectionVersion(sections, section) : content.id;
  };
}
