import fs from 'node:fs';
import path from 'node:path';

/** For a look at the disk where failing means "nothing there", and for files that can be made again. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Asking first is several times faster than the error for a file that is not there. */
export const textOfFile = (file: string): string | undefined =>
  fs.existsSync(file) ? quietly(() => fs.readFileSync(file, 'utf8')) : undefined;

export const readJson = (file: string): unknown =>
  quietly(() => JSON.parse(textOfFile(file) ?? 'null') as unknown) ?? undefined;

export function saveJson(file: string, value: unknown): void {
  quietly(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, JSON.stringify(value));
  });
}

/** When a file last changed, or 0 if there is none. A directory changes with each entry that comes, goes or is replaced. */
export const changeTimeOf = (file: string): number =>
  quietly(() => fs.lstatSync(file, { throwIfNoEntry: false }))?.ctimeMs ?? 0;

export const entriesIn = (directory: string): fs.Dirent[] =>
  (fs.existsSync(directory) && quietly(() => fs.readdirSync(directory, { withFileTypes: true }))) || [];

/** The change times of a directory and of all that is under it. */
export const changeTimesUnder = (directory: string): number[] => [
  changeTimeOf(directory),
  ...entriesIn(directory).flatMap((entry) =>
    (entry.isDirectory() ? changeTimesUnder : changeTimeOf)(`${directory}/${entry.name}`),
  ),
];

/** Loads node:os only when it is asked. */
export const userHome = (): string =>
  (process.platform !== 'win32' && process.env.HOME) || process.getBuiltinModule('node:os').homedir();
