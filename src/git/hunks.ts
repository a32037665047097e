import { touchedPaths, type FileChange } from '../core/snapshot.ts';
import type { Git } from './git.ts';
import { literalPaths } from './trees.ts';

export interface Hunk {
  /** The line of the new file on which it starts. */
  start: number;
  /** Each with its mark: a space, `-` or `+`. */
  lines: string[];
}

const PATCH = ['-c', 'diff.suppressBlankEmpty=false', 'diff', '--patch', '--full-index', '-M'];
const UNALTERED = ['--no-color', '--no-ext-diff', '--no-textconv', '--no-relative'];
/** GitHub's way of cutting a diff into hunks, whatever the user has configured. */
const AS_GITHUB = ['--unified=3', '--inter-hunk-context=0', '--diff-algorithm=myers'];

/** The hunks of some of the changes between two commits, in one process. A binary file has none. */
export async function readHunks(
  git: Git,
  from: string,
  to: string,
  changes: readonly FileChange[],
): Promise<(change: FileChange) => Hunk[]> {
  const paths = [...touchedPaths(changes)];
  const diff = [...PATCH, ...UNALTERED, ...AS_GITHUB, from, to, ...literalPaths(paths)];
  const hunks = parsePatch(paths.length > 0 ? await git.text(diff) : '');
  return ({ before, after }) => hunks.get(`${before?.id ?? ''}..${after?.id ?? ''}`) ?? [];
}

/** Hunks by the ids of the two blobs, which unlike paths are never quoted. */
export function parsePatch(patch: string): Map<string, Hunk[]> {
  const files = new Map<string, Hunk[]>();
  let hunks: Hunk[] = [];
  for (const line of patch.split('\n')) {
    const ids = /^index (\w+\.\.\w+)/.exec(line)?.[1];
    const start = /^@@ -\S+ \+(\d+)/.exec(line)?.[1];
    if (line.startsWith('diff ')) hunks = [];
    else if (ids !== undefined) files.set(ids.replace(/\b0+\b/g, ''), hunks);
    else if (start !== undefined) hunks.push({ start: Number(start), lines: [] });
    else if (/^[-+ ]/.test(line)) hunks.at(-1)?.lines.push(line);
  }
  return files;
}

/** The lines of the new file that the hunks show, and whether each was added. */
export const linesShown = (hunks: readonly Hunk[]): Map<number, boolean> =>
  new Map(
    hunks.flatMap(({ start, lines }) =>
      lines
        .filter((line) => !line.startsWith('-'))
        .map((line, offset) => [start + offset, line.startsWith('+')] as const),
    ),
  );
