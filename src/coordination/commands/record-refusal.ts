import { UserError } from '../../core/errors.ts';
import { quietly } from '../../git/disk.ts';
import { gistOf, type RefusedCall } from '../activity.ts';
import { databaseUrl, worktreeName, type Worktree } from '../store/presence.ts';
import { appendRefusal } from '../store/refusal-log.ts';
import { isoOf } from '../time.ts';
import { callerOf, type Identity } from './caller.ts';

/** A client lets a tool call through if the guard is slow to refuse it. */
const TIMEOUT = 1000;

const UNRECORDED =
  'This refusal will be missing from "governance log", since neither the git directory nor the temporary folder can be written.';

/** Keeps a refusal for `log --since`. If it cannot be kept, the refusal stands all the same. */
export async function recordRefusal(
  worktree: Worktree,
  by: RefusedCall['by'],
  reason: string,
  identity: Identity = {},
): Promise<void> {
  const isShared = databaseUrl() !== undefined;
  const unnamed = (isShared ? (await import('../store/identity.ts')).worktreeAgent : worktreeName)(worktree);
  const agent = quietly(() => callerOf(unnamed, identity).name) ?? unnamed;
  const refusal = { at: isoOf(Date.now()), agent, by, message: gistOf(reason) };
  if ((isShared && (await publish(worktree, refusal))) || appendRefusal(worktree, refusal)) return;
  console.error(UNRECORDED);
}

/** A shared database takes it to the other machines. Gives false if that is out of reach. */
async function publish(worktree: Worktree, { agent, by, message }: RefusedCall): Promise<boolean> {
  const { withStore } = await import('../store/store.ts');
  const event = { type: 'call.refused', agent, message, data: { by } } as const;
  try {
    await withStore(worktree, { timeout: TIMEOUT }, (store) =>
      store.transact((locked) => {
        locked.publish(event);
        return locked.flush();
      }),
    );
    return true;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return false;
  }
}
