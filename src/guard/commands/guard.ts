import { suspectsFor } from '../../collisions/read-suspects.ts';
import { hasStore } from '../../coordination/store/presence.ts';
import { readRefState, stateDirectoryIn, type RefState } from '../../git/ref-state.ts';
import { sharedFiles } from '../../policy/shared.ts';
import { GuardCacheFile, ToldTopics, type GuardCache } from '../read-cache.ts';
import { governed, writesByWorktree, type WorktreeWrites } from '../read-worktrees.ts';
import type { ToolCall } from '../tool-call.ts';
import { topicsOf, collisionTopic } from '../topics.ts';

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
  const atStake =
    call.ahead &&
    (!cached ||
      (hasLimits(cached) &&
        (await (await import('../read-stakes.ts')).isAtStake(call, worktree, cached, refState, told))));
  const isClear = cached && !atStake && isOrdinary(call, worktree, cached, refState, told);
  const advice = isClear
    ? []
    : await (await import('./inspect.ts')).inspect(call, worktree, { file, cached, told, atStake });
  const known = cached ?? (await file.read());
  return known ? [...advice, ...(await collisionsOf(call, worktree, known, refState, told))] : advice;
}

const hasLimits = ({ policy, scopes }: GuardCache): boolean =>
  policy.teamRules.length + scopes.scopes.length > 0 || scopes.unreadable !== undefined;

function isOrdinary(
  call: ToolCall,
  worktree: WorktreeWrites,
  cached: GuardCache,
  refState: RefState,
  told?: ToldTopics,
): boolean {
  const { paths, trees, restricted } = worktree;
  const shared = sharedFiles(cached.policy, cached.onBase);
  const isGoverned = trees.length + restricted.length + governed(paths, cached.policy, shared).length > 0;
  const judged = call.ahead && (isGoverned || hasStore(stateDirectoryIn(refState.commonDirectory)));
  return !judged && !told?.untold(topicsOf(cached, paths)).length;
}

async function collisionsOf(
  call: ToolCall,
  { root, paths }: WorktreeWrites,
  { policy, revisions: { base } }: GuardCache,
  { commonDirectory, tips }: RefState,
  told?: ToldTopics,
): Promise<string[]> {
  const severity = policy.rules['code-conflict'];
  const refuses = call.ahead && severity === 'error';
  if (severity === 'off' || (!refuses && !told)) return [];
  const place = { root, commonDirectory, base, tips };
  const all = suspectsFor(place, paths);
  const untold = new Set(told?.untold(all.map(collisionTopic)));
  const suspects = refuses ? all : all.filter((suspect) => untold.has(collisionTopic(suspect)));
  if (suspects.length === 0) return [];
  return (await import('./collisions.ts')).judgeCollisions(call, place, suspects, { refuses, told });
}
