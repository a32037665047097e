import type { DiffLine, ExactChange } from './proposal.ts';

const FILE_HEADER = /^(diff --git |index [0-9a-f]+\.\.|(new|deleted) file mode \d|(old|new) mode \d)/;
const NO_NEWLINE = '\\ No newline';

export type Diff = Pick<ExactChange, 'hunks' | 'mode' | 'deletes' | 'endsInNewline'>;

/** Reads a diff block, or gives undefined for one that changes nothing. */
export function parseDiff(lines: readonly string[]): Diff | undefined {
  let end = Math.max(0, lines.findIndex(Boolean));
  while (FILE_HEADER.test(lines[end] ?? '')) end++;
  if (lines[end]?.startsWith('--- ') && lines[end + 1]?.startsWith('+++ ')) end += 2;
  const header = lines.slice(0, end).join('\n');
  const mode = /^new (?:file )?mode (\d+)/m.exec(header)?.[1];
  const deletes = /^(deleted file mode |\+\+\+ \/dev\/null\b)/m.test(header) || undefined;
  const hunks = parseHunks(lines.slice(end));
  const unended = lines.filter((_, index) => lines[index + 1]?.startsWith(NO_NEWLINE));
  const endsInNewline = unended.length > 0 ? unended.every((line) => line.startsWith('-')) : undefined;
  return hunks.length > 0 || mode || deletes ? { hunks, mode, deletes, endsInNewline } : undefined;
}

/** Line numbers are ignored, and a line with no mark is context whose space was left off. */
export function parseHunks(lines: readonly string[]): DiffLine[][] {
  const hunks: string[][] = [[]];
  for (const line of lines) {
    if (line.startsWith('@@')) hunks.push([]);
    else if (!line.startsWith(NO_NEWLINE)) hunks.at(-1)?.push(line);
  }
  return hunks.flatMap((hunk) => {
    if (!hunk.some((line) => /^[-+]/.test(line))) return [];
    // An empty line has lost its mark to an editor. Around a hunk it is spacing, and among added lines alone it is added.
    const unmarked = hunk.every((line) => line === '' || line.startsWith('+')) ? '+' : ' ';
    const own = hunk.slice(hunk.findIndex(Boolean), hunk.findLastIndex(Boolean) + 1);
    return [
      own.map((line): DiffLine => (/^[-+ ]/.test(line) ? [line[0] as DiffLine[0], line.slice(1)] : [unmarked, line])),
    ];
  });
}
