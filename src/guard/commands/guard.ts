import { hasStore } from '../../coordination/store/presence.ts';
import { readRefState, stateDirectoryIn } from '../../git/ref-state.ts';
import { sharedFiles } from '../../policy/shared.ts';
import { GuardCacheFile, ToldTopics } from '../read-cache.ts';
import { governed, writesByWorktree, type WorktreeWrites } from '../read-worktrees.ts';
import type { ToolCall } from '../tool-call.ts';
import { topicsOf } from '../topics.ts';

/**
 * Throws a `UserError` if an agent may not make a tool call, and otherwise gives what it should be told.
 * This runs before every write, so it loads the engine only for a call that its cache cannot clear.
 */
export async function guard(call: ToolCall): Promise<string[]> {
  const advice: string[] = [];
  for (const worktree of writesByWorktree(call)) advice.push(...(await guardWorktree(call, worktree)));
  return advice;
}

async function guardWorktree(call: ToolCall, worktree: WorktreeWrites): Promise<string[]> {
  const refState = readRefState(worktree.root);
  const file = new GuardCacheFile(worktree.root, refState);
  const cached = await file.read();
  const told = call.listener === undefined ? undefined : new ToldTopics(refState, call.listener);
  if (cached) {
    const { paths, trees, restricted } = worktree;
    const shared = sharedFiles(cached.policy, cached.onBase);
    const isGoverned = trees.length + restricted.length + governed(paths, cached.policy, shared).length > 0;
    const judged = call.ahead && (isGoverned || hasStore(stateDirectoryIn(refState.commonDirectory)));
    if (!judged && !told?.untold(topicsOf(cached, paths)).length) return [];
  }
  return (await import('./inspect.ts')).inspect(call, worktree, { file, cached, told });
}
