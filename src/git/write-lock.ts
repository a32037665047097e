import fs from 'node:fs';
import path from 'node:path';
import { CannotRun, Refusal, UserError, messageOf } from '../core/errors.ts';
import { listOf, printable } from '../core/text.ts';
import { quietly } from './disk.ts';
import { Journal, filesOf, type Edits } from './journal.ts';
import { takeLock, type Lock } from './lock.ts';
import type { Repository } from './repository.ts';
import { WRITE_FOLDER, refuseLinks, statOf } from './writes.ts';

const WAIT_MS = 30_000;

/**
 * The lock and the journal lie in the working tree, because an agent's sandbox may keep the git directory read-only.
 * Git neither shows nor checks out what lies under a `.git`, so no commit can hold a journal for us to replay.
 */
const STATE = `${WRITE_FOLDER}/.git`;

const journalOf = ({ root }: Repository): Journal => new Journal(root, path.join(root, STATE, 'journal'));

/**
 * Runs `work` while no other command writes in this worktree. `write` may be called once. It makes all of the edits or
 * none, and refuses if something else has changed one of their files since `work` began.
 */
export async function withWriteLock<T>(
  repository: Repository,
  work: (write: (edits: Edits) => void) => Promise<T>,
): Promise<T> {
  const { root, checkedOut } = repository;
  const journal = journalOf(repository);
  const lock = await lockWorktree(repository, () => true);
  if (!lock) throw busy();
  try {
    recover(repository);
    const began = onDisk(() => journal.begin());
    return await work((edits) => {
      const edited = filesOf(edits).find((file) => changedSince(began, statOf(root, file)));
      if (edited !== undefined)
        throw new Refusal(`Nothing was written, because ${edited} was edited meanwhile.`, 'Run this again.');
      onDisk(() => journal.write(edits, checkedOut, () => keep(lock)));
    });
  } finally {
    try {
      // Whoever took over a lost lock has settled this journal, and may have begun its own.
      if (holds(lock)) settle(repository);
    } finally {
      unlock(repository, lock);
    }
  }
}

/** A time in the future is from before the clock was set back. */
const changedSince = (time: number, stats: fs.Stats | undefined): boolean =>
  stats !== undefined && stats.ctimeMs > time && stats.ctimeMs < Date.now() + 1000;

/** Finishes or undoes what a killed command left. It waits for a live one only while that is replacing files. */
export async function recoverWrites(repository: Repository): Promise<void> {
  const journal = journalOf(repository);
  if (![WRITE_FOLDER, STATE].every((folder) => !statOf(repository.root, folder)?.isSymbolicLink())) return;
  const lock = await lockWorktree(repository, () => journal.underWay).catch((error: unknown) => {
    if (journal.underWay) throw unsettled(error);
  });
  if (!lock && journal.underWay) throw busy();
  if (!lock) return;
  try {
    recover(repository);
  } finally {
    unlock(repository, lock);
  }
}

async function lockWorktree(repository: Repository, mustWait: () => boolean): Promise<Lock | undefined> {
  refuseLinks(repository.root, STATE);
  const deadline = performance.now() + WAIT_MS;
  try {
    return await takeLock(path.join(repository.root, STATE), () => {
      repository.progress('Waiting for another command that writes here');
      return mustWait() && performance.now() < deadline;
    });
  } catch (error) {
    unlock(repository);
    throw notWritten(error);
  }
}

function unlock({ root }: Repository, lock?: Lock): void {
  lock?.release();
  for (const folder of [STATE, WRITE_FOLDER]) quietly(() => fs.rmdirSync(path.join(root, folder)));
}

const holds = (lock: Lock): boolean => quietly(() => (lock.renew(), true)) ?? false;

function keep(lock: Lock): void {
  if (holds(lock)) return;
  throw new CannotRun('This command stood still for too long, and another one took its place.', 'Run this again.');
}

function settle(repository: Repository): ReturnType<Journal['recover']> {
  try {
    return journalOf(repository).recover(repository.checkedOut);
  } catch (error) {
    throw unsettled(error);
  }
}

/** Standard error, since standard output may be JSON or a protocol. */
function recover(repository: Repository): void {
  const recovery = settle(repository);
  if (!recovery) return;
  const { outcome, kept } = recovery;
  const exception = kept.length > 0 ? ` That leaves out ${listOf(kept)}, edited since: see "git diff".` : '';
  console.error(printable(`note: An earlier command was cut short, and its write is now ${outcome}.${exception}`));
}

function onDisk<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof UserError ? error : notWritten(error);
  }
}

const NO_ROOM: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'your disk quota is used up',
  EFBIG: 'a file would be larger than this system allows',
};

function notWritten(error: unknown): CannotRun {
  const lack = NO_ROOM[(error as NodeJS.ErrnoException).code ?? ''];
  return lack
    ? new CannotRun(`Nothing was written, because ${lack}.`, 'Make room, then run this again.')
    : new CannotRun(`Nothing was written: ${messageOf(error)}`, 'Check that you may write there, then run this again.');
}

const busy = (): CannotRun =>
  new CannotRun(
    `Another governance command has been writing in this worktree for ${WAIT_MS / 1000} seconds.`,
    'Let it finish or end it, then run this again.',
  );

const unsettled = (error: unknown): CannotRun =>
  new CannotRun(
    `A write was cut short, and can be neither finished nor undone. ${messageOf(error)}`,
    `Put that right, then run: governance status\nTo keep the files as they are now, delete ${WRITE_FOLDER}.`,
  );
