import { CONVENTION_FOLDERS, INSTRUCTIONS } from '../agents/index.ts';
import { globMatcher } from '../core/glob.ts';
import { lastSegment, parentsOf, within } from '../core/paths.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';

/** What a convention file says, wherever it lies. */
export interface ConventionText {
  globs: string[];
  /** Cursor's `alwaysApply`. */
  always: boolean;
  /** Kiro's `inclusion: manual` or `auto`. */
  onRequest: boolean;
  text: string;
}

export interface Convention {
  file: string;
  /** From the repository's root. A leading `!` takes paths out. None means that it applies everywhere. */
  globs: string[];
  text: string;
}

/** Files such as AGENTS.md. Below the root, one applies to the folder that it lies in. */
const FOLDER_INSTRUCTIONS = INSTRUCTIONS.flatMap(({ anyDepth = [] }) => anyDepth).filter((name) => !name.includes('/'));

/** The convention files at the root and in every subfolder. */
export function conventionFilesIn(snapshot: Snapshot): Entry[] {
  const inFolders = CONVENTION_FOLDERS.flatMap(({ folder, suffix }) =>
    snapshot.find(folder).flatMap((found) => snapshot.list(found).filter(({ path }) => suffix.test(path))),
  );
  // The root's own are always loaded, and a link is another name for a file that is listed.
  const named = FOLDER_INSTRUCTIONS.flatMap((name) => snapshot.find(name).filter((path) => path !== name));
  const inSubfolders = named.flatMap((path) => snapshot.entry(path) ?? []).filter(({ kind }) => kind === 'file');
  return [...new Map([...inFolders, ...inSubfolders].map((entry) => [entry.path, entry])).values()];
}

/** The convention in a file, unless it is empty or its agent loads it only when asked to. */
export function conventionIn(file: string, { globs, always, onRequest, text }: ConventionText): Convention | undefined {
  const kind = CONVENTION_FOLDERS.find(({ folder }) => `/${file}`.includes(`/${folder}/`));
  if (text === '') return undefined;
  if (!kind) return { file, globs: [literal(file.slice(0, -lastSegment(file).length - 1))], text };
  if (onRequest || (globs.length === 0 && !always && kind.unscoped === 'on request')) return undefined;
  const project = literal(file.slice(0, `/${file}`.indexOf(`/${kind.folder}/`)));
  if (globs.length === 0) return { file, globs: project === '' ? [] : [project.slice(0, -1)], text };
  const anchored = globs.map((typed) => {
    const glob = typed.replace(/^!(?!\()/, '');
    const floats = kind.bareName === 'any depth' && !/\/./.test(glob);
    const own = `${floats ? '**/' : ''}${glob.replace(/^\.?\/|\/$/g, '') || '**'}`;
    // In a subfolder, a glob starts from there, but people also write it from the repository's root.
    return `${glob === typed ? '' : '!'}${own.startsWith(project) ? '' : project}${own}`;
  });
  return { file, globs: anchored, text };
}

const literal = (path: string): string => path.replace(/[[\](){}*?!+@|]/g, '\\$&');

/** Whether globs take in a path or a directory above it. The last one that matches decides. */
export function inScope(globs: readonly string[], path: string): boolean {
  const deciding = globs.findLast((typed) => {
    const glob = typed.replace(/^!/, '');
    if (within(path, glob)) return true;
    const matches = globMatcher(glob);
    return [path, ...(glob.endsWith('*') ? [] : parentsOf(path))].some((part) => matches(part));
  });
  return deciding !== undefined && !deciding.startsWith('!');
}
