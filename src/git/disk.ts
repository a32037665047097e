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

export const readJson = (file: string): unknown => quietly(() => JSON.parse(fs.readFileSync(file, 'utf8')) as unknown);

export function saveJson(file: string, value: unknown): void {
  quietly(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, JSON.stringify(value));
  });
}

/** When a file last changed, or 0 if there is none. A directory changes with each entry that comes, goes or is replaced. */
export const changeTimeOf = (file: string): number =>
  quietly(() => fs.lstatSync(file, { throwIfNoEntry: false }))?.ctimeMs ?? 0;

/** The marks of a directory and of those under it, and of their files too if asked. */
export function changeTimesUnder(directory: string, { files }: { files: boolean }): number[] {
  const mark = changeTimeOf(directory);
  const entries = (mark && quietly(() => fs.readdirSync(directory, { withFileTypes: true }))) || [];
  const inner = entries.flatMap((entry) => {
    if (entry.isDirectory()) return changeTimesUnder(`${directory}/${entry.name}`, { files });
    return files ? changeTimeOf(`${directory}/${entry.name}`) : [];
  });
  return [mark, ...inner];
}
