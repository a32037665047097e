import { CONVENTION_FOLDERS } from '../agents/index.ts';
import { globMatcher } from '../core/glob.ts';
import { parentsOf, within } from '../core/paths.ts';

/** What a convention file says, wherever it lies. */
export interface ConventionText {
  globs: string[];
  /** Cursor's `alwaysApply`. */
  always: boolean;
  text: string;
}

export interface Convention {
  file: string;
  /** From the repository's root. A leading `!` takes paths out. None means that it applies everywhere. */
  globs: string[];
  text: string;
}

/** The convention in a file, unless it is empty or its agent loads it only when asked to. */
export function conventionIn(file: string, { globs, always, text }: ConventionText): Convention | undefined {
  const kind = CONVENTION_FOLDERS.find(({ folder }) => within(file, folder));
  if (!kind || text === '' || (globs.length === 0 && !always && kind.unscoped === 'on request')) return undefined;
  const anchored = globs.map((typed) => {
    const glob = typed.replace(/^!/, '').replace(/\\(?![[\](){}])/g, '/');
    const floats = kind.bareName === 'any depth' && !/\/./.test(glob);
    return `${typed.startsWith('!') ? '!' : ''}${floats ? '**/' : ''}${glob.replace(/^\.?\/|\/$/g, '') || '**'}`;
  });
  return { file, globs: always && globs.length === 0 ? [] : anchored, text };
}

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
