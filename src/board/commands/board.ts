import fs from 'node:fs';
import path from 'node:path';
import { openView, reportOn, reviewFacts } from '../../check/commands/views.ts';
import { lookAtLive } from '../../coordination/commands/view.ts';
import type { BoardData } from '../../render/board-data.ts';
import { CannotRun, messageOf } from '../../core/errors.ts';
import type { Repository } from '../../git/repository.ts';
import { summaryOf } from '../../render/agenda.ts';
import { BOARD_OPENING, renderBoard } from '../../render/board.ts';
import { readDescriptions } from '../read-descriptions.ts';
import { readLinks } from '../read-links.ts';
import { collisionsForBoard } from './collisions.ts';

declare const BOARD_SCRIPT: string;
declare const BOARD_STYLE: string;

export interface BoardOptions {
  out?: string;
  open?: boolean;
  branches?: boolean;
}

function requireReplaceable(file: string): void {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) return;
  if (stats.isFile() && (stats.size === 0 || fs.readFileSync(file, 'latin1').startsWith(BOARD_OPENING))) return;
  throw new CannotRun(
    `${file} is ${stats.isDirectory() ? 'a directory' : 'not a board'}, so it was left as it is.`,
    'Give --out the name of a new file, such as board.html.',
  );
}

async function show(file: string): Promise<void> {
  const { default: open } = await import('open');
  await open(file).catch((error: unknown) => {
    throw new CannotRun(
      `The board is written, but no browser could be started: ${messageOf(error)}`,
      `Open ${file} yourself.`,
    );
  });
}

/** Writes the board of the working tree. `out` is taken from `directory`. */
export async function writeBoard(
  repository: Repository,
  directory: string,
  { out, open, branches }: BoardOptions,
): Promise<{ path: string; headline: string; notices: string[] }> {
  const file = path.resolve(directory, out ?? path.join(repository.gitDirectory, 'governance', 'board.html'));
  if (out !== undefined) requireReplaceable(file);
  const view = await openView(repository);
  const [facts, branch, { live, unknown }, { collisions, leftOut }] = await Promise.all([
    reviewFacts(repository, view, { document: true, branches }),
    repository.branch(),
    lookAtLive(repository),
    collisionsForBoard(repository),
  ]);
  const report = await reportOn(repository, view, facts, { begun: true });
  const { head, changes } = view.comparison;
  const [described, links] = await Promise.all([
    readDescriptions(repository, view.comparison, facts, report),
    readLinks(repository, file, head, report),
  ]);
  const data: BoardData = {
    name: path.basename(repository.root),
    branch,
    commit: head,
    writtenAt: new Date().toISOString(),
    edited: changes.some(({ after }) => path.join(repository.root, after?.path ?? '') !== file),
    report,
    descriptions: described.descriptions,
    closedTargets: described.closedTargets,
    links,
    collisions,
    collisionsIncomplete: leftOut.length > 0 || undefined,
    // The page may be passed around, and the store's address is no business of its readers.
    live: live && Object.assign({}, live, { store: undefined }),
    liveUnknown: unknown === undefined ? undefined : true,
  };
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, renderBoard(data, { script: BOARD_SCRIPT, style: BOARD_STYLE }));
  if (open) await show(file);
  return { path: file, headline: summaryOf(report), notices: unknown === undefined ? leftOut : [unknown, ...leftOut] };
}
