import { listOf, shellWord } from '../core/text.ts';
import type { Applied } from '../proposals/commands/apply.ts';
import type { Moved } from '../proposals/commands/move.ts';
import type { Proposed } from '../proposals/commands/propose.ts';

const MOST_FILES = 20;
const ASK_FOR_REVIEW = "Commit, push and open a pull request. A person's approving review lands it.";
const SOURCES = { worktree: '', index: ', as staged', guard: ', from the write that the guard refused' };

export function fileLines(files: readonly (Applied['files'][number] & Partial<Proposed['files'][number]>)[]): string[] {
  const lines = files.map(({ path, action, source = 'worktree' }) => `  ${action.padEnd(8)} ${path}${SOURCES[source]}`);
  return lines.length > MOST_FILES
    ? [...lines.slice(0, MOST_FILES), `  … and ${lines.length - MOST_FILES} more`]
    : lines;
}

export function proposedLines({ slug, file, submitted, amended, submittable, files, notes }: Proposed): string[] {
  const submit = submittable ? `, or make its changes too: governance submit ${shellWord(slug)}` : '.';
  const [done, next] = amended
    ? [`Amended ${file}, which now holds these changes:`, 'Commit and push. What has changed needs a new approval.']
    : submitted
      ? [`Created ${file}, and submitted it with its changes:`, ASK_FOR_REVIEW]
      : [
          `Created ${file}, which now holds these changes:`,
          `The files are as they were before. Commit the proposal for review${submit}`,
        ];
  return [done, ...fileLines(files), ...notes, next];
}

export const submittedLines = ({ proposals, files }: Applied): string[] => [
  `Submitted ${listOf(proposals)} with its changes:`,
  ...fileLines(files),
  ASK_FOR_REVIEW,
];

/** The rules whose notices only repeat that a review is needed. */
export const ASKING_RULES = ['approval-required', 'approval-gate', 'quorum'];

export function movedLines({ moves, mended, retargeted, notes }: Moved): string[] {
  const isMoved = moves.some(({ from, to }) => from !== to);
  const mendedLine = (what: string, proposals: Moved['mended']): string[] => {
    const slugs = proposals.map(({ slug }) => slug);
    return slugs.length > 0 ? [`Mended the ${what} of ${listOf(slugs, { most: 10 })}.`] : [];
  };
  return [
    ...moves.map(({ slug, from, to }) => (from === to ? `${slug} is already in ${to}.` : `${slug}: ${from} → ${to}`)),
    ...mendedLine('dependencies', mended),
    ...mendedLine('targets', retargeted),
    ...notes,
    ...(isMoved ? ['Commit the move without rewriting the proposal, so that git keeps its history.'] : []),
  ];
}
