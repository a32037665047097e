import type { CollisionReport } from './collisions/report.ts';
import { CannotRun } from './core/errors.ts';
import type { CheckOptions } from './core/options.ts';
import { MOST_REPLAYED, type Replay, type ReplayOptions } from './core/replay.ts';
import type { InitiativeReport, Report } from './core/report.ts';
import type { NextWork } from './core/work.ts';
import type { Repository } from './git/repository.ts';

export type { Collision, CollisionReport } from './collisions/report.ts';
export { CannotRun } from './core/errors.ts';
export type { CheckOptions } from './core/options.ts';
export type { Replay, ReplayOptions } from './core/replay.ts';
export type { Finding, InitiativeReport, NextStep, Report, Severity, Stage } from './core/report.ts';
export type { NextWork, Work } from './core/work.ts';

const inRepository = async <T>(directory: string, work: (repository: Repository) => Promise<T>): Promise<T> =>
  (await import('./git/repository.ts')).withRepository(directory, work);

/** Judges the change in the repository around `directory`, as `governance check` does. */
export async function checkRepository(directory: string, options: CheckOptions = {}): Promise<Report> {
  const { check } = await import('./check/commands/check.ts');
  return inRepository(directory, (repository) => check(repository, options));
}

/** Compares `refs`, or else every worktree and recent branch, as `governance collisions` does. */
export async function findCollisions(
  directory: string,
  { refs, base }: { refs?: readonly string[]; base?: string } = {},
): Promise<CollisionReport> {
  const find = await import('./collisions/commands/find.ts');
  return inRepository(directory, (repository) => find.findCollisions(repository, { refs, base }));
}

/** Tells what a policy would have done to the default branch's last changes, as `governance replay` does. */
export async function replayPolicy(directory: string, options: ReplayOptions = {}): Promise<Replay> {
  const { last = 1 } = options;
  if (!Number.isInteger(last) || last < 1 || last > MOST_REPLAYED)
    throw new CannotRun(`"last" is ${last}.`, `Give a whole number from 1 to ${MOST_REPLAYED}.`);
  const { replay } = await import('./check/commands/replay.ts');
  return inRepository(directory, (repository) => replay(repository, options, directory));
}

/** Gives every open proposal with its conflicts and its next step, as `governance review` does. */
export async function reviewProposals(directory: string, { branches }: { branches?: boolean } = {}): Promise<Report> {
  const { review } = await import('./check/commands/views.ts');
  return inRepository(directory, (repository) => review(repository, { branches }));
}

/** Gives the most useful work that is free for an agent, as `governance next` does. With `claim` it is reserved too. */
export async function nextWork(
  directory: string,
  { agent, run, claim, ttl }: { agent?: string; run?: string; claim?: boolean; ttl?: string } = {},
): Promise<NextWork> {
  const next = await import('./check/commands/next.ts');
  const { coordinatorFor } = await import('./coordination/commands/coordinator.ts');
  return inRepository(directory, (repository) =>
    next.nextWork(repository, () => coordinatorFor(repository, directory, { agent, run }), { claim, ttl }),
  );
}

/** Runs the GOVERNANCE.md rules on a text. `path` is what the findings call it. */
export async function lintDocument(text: string, path = 'GOVERNANCE.md'): Promise<Report> {
  const [{ lintText }, { decode }] = await Promise.all([
    import('./check/commands/lint.ts'),
    import('./git/contents.ts'),
  ]);
  return lintText(decode(Buffer.from(text)), { name: path });
}

/**
 * Derives the stage of the initiative at `path` from the texts of its files, without reading the disk.
 *
 * @example await deriveStage('docs/initiatives/search', { 'proposal.md': proposal, 'research/notes.md': notes })
 */
export async function deriveStage(path: string, files: Readonly<Record<string, string>>): Promise<InitiativeReport> {
  return (await import('./proposals/commands/stage.ts')).stageOfTexts(path, files);
}
