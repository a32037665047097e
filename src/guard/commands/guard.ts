import { AGENTS } from '../../agents/index.ts';
import { suspectsFor } from '../../collisions/read-suspects.ts';
import { ensure, groupBy } from '../../core/collections.ts';
import type { RefState } from '../../git/ref-state.ts';
import { sharedFiles } from '../../policy/shared.ts';
import { hookSwitchIn } from '../hook-switches.ts';
import { ToldTopics, openCache, type GuardCache, type OpenCache } from '../read-cache.ts';
import { locationOf } from '../read-git.ts';
import { mayTouchLayers } from '../read-layers.ts';
import { UnforeseenWrites } from '../read-unforeseen.ts';
import {
  governed,
  homeOf,
  inOneClone,
  worktreeAt,
  writesByWorktree,
  type Worktree,
  type WorktreeWrites,
} from '../read-worktrees.ts';
import type { ToolCall } from '../tool-call.ts';
import { collisionTopic, topicsOf } from '../topics.ts';
import { Session } from './session.ts';
import { watchPrograms } from './watch.ts';

export interface Answer {
  /** For the agent. */
  advice: string[];
  /** For the person who runs it. */
  notice?: string;
}

/**
 * Throws a `UserError` if an agent may not make a tool call, and otherwise gives what it should be told.
 * This runs before every call, so it loads the engine only for one that its cache cannot clear.
 */
export async function guard(call: ToolCall): Promise<Answer> {
  const worktrees = writesByWorktree(call);
  const home = homeOf(call) ?? (worktrees[0] && worktreeAt(worktrees[0].root));
  if (!home) return { advice: [] };
  const caches = new Map<string, OpenCache>();
  const cacheAt = (root: string): OpenCache => ensure(caches, root, () => openCache(root === home.root ? home : root));
  const session = await Session.open(call, home, cacheAt);
  const advice = (await session?.attend(worktrees)) ?? [];
  for (const worktree of worktrees)
    advice.push(...(await guardWorktree(call, worktree, cacheAt(worktree.root), session)));
  if (call.ahead && call.writes.some((write) => mayTouchLayers(home, write)))
    await (await import('./protect.ts')).protectLayers(home, call.writes);
  if (call.ahead && session) advice.push(...(await standInForHooks(call, home, session)));
  if (call.moment === 'before') advice.push(...(await lateCollisions(call, home, cacheAt)));
  advice.push(...(await watchPrograms(call, home, cacheAt(home.root).cached)));
  return { advice: inTime(call, home, advice), notice: session?.notice };
}

async function guardWorktree(
  call: ToolCall,
  worktree: WorktreeWrites,
  { refState, file, cached }: OpenCache,
  session?: Session,
): Promise<string[]> {
  const told = call.listener === undefined ? undefined : new ToldTopics(refState, call.listener);
  const admit = async (paths: string[]): Promise<string[]> => (await session?.admit(worktree.root, paths)) ?? [];
  const atStake =
    call.ahead &&
    (!cached ||
      (hasLimits(cached) &&
        (await (await import('../read-stakes.ts')).isAtStake(call, worktree, cached, refState, told))));
  const isClear = cached && !atStake && isOrdinary(call, worktree, cached, told);
  const advice = isClear
    ? []
    : await (await import('./inspect.ts')).inspect(call, worktree, { file, cached, told, atStake, admit });
  return cached ? [...advice, ...(await collisionsOf(call, worktree, cached, refState, told))] : advice;
}

const hasLimits = ({ policy, scopes }: GuardCache): boolean =>
  policy.teamRules.length + scopes.scopes.length > 0 || scopes.unreadable !== undefined;

function isOrdinary(call: ToolCall, worktree: WorktreeWrites, cached: GuardCache, told?: ToldTopics): boolean {
  const { paths, trees, restricted } = worktree;
  const shared = sharedFiles(cached.policy, cached.onBase);
  const isGoverned = trees.length + restricted.length + governed(paths, cached.policy, shared).length > 0;
  return !(call.ahead && isGoverned) && !told?.untold(topicsOf(cached, paths)).length;
}

async function collisionsOf(
  call: ToolCall,
  { root, paths, trees }: Omit<WorktreeWrites, 'restricted'>,
  { policy, revisions: { base } }: GuardCache,
  refState: RefState,
  told?: ToldTopics,
): Promise<string[]> {
  const { commonDirectory, tips } = refState;
  const severity = policy.rules['code-conflict'];
  const refuses = call.ahead && severity === 'error';
  if (severity === 'off' || (!refuses && !told)) return [];
  const place = { root, commonDirectory, base, tips };
  const all = suspectsFor(place, paths);
  const untold = new Set(told?.untold(all.map(collisionTopic)));
  const suspects = refuses ? all : all.filter((suspect) => untold.has(collisionTopic(suspect)));
  if (suspects.length + trees.length === 0) return [];
  return (await import('./collisions.ts')).judgeCollisions(call, place, suspects, {
    refuses,
    told,
    trees,
    rules: policy.rules,
    paths,
    postpone: (files) => (call.ahead ? unforeseenOf(call, refState)?.add(root, files, Date.now()) : undefined),
  });
}

const listensAfter = ({ agent }: ToolCall): boolean =>
  agent !== undefined && Object.values(AGENTS[agent].events).includes('after');

const unforeseenOf = (call: ToolCall, refState: RefState): UnforeseenWrites | undefined =>
  call.listener === undefined || listensAfter(call) ? undefined : new UnforeseenWrites(refState, call.listener);

/** Where no hook runs after a call, what a command such as `sed -i` has written is judged before the next one. */
async function lateCollisions(call: ToolCall, home: Worktree, cacheAt: (root: string) => OpenCache): Promise<string[]> {
  const advice: string[] = [];
  for (const [root, files] of groupBy(unforeseenOf(call, home)?.takeWritten(Date.now()) ?? [], (one) => one.root)) {
    if (!worktreeAt(root)) continue;
    const cache = cacheAt(root);
    const cached = cache.cached ?? (await (await import('./inspect.ts')).fillCache(root, cache));
    const written = { root, paths: files.map(({ file }) => file), trees: [] };
    const told = new ToldTopics(cache.refState, call.listener ?? '');
    if (cached) advice.push(...(await collisionsOf({ ...call, ahead: false }, written, cached, cache.refState, told)));
  }
  return advice;
}

/** Where git will run no hook, their checks are made now. */
async function standInForHooks({ agent, gitCommands }: ToolCall, home: Worktree, session: Session): Promise<string[]> {
  if (gitCommands.every(({ verb }) => verb === 'add')) return [];
  if (!(agent && AGENTS[agent].skipsGitHooks) && !hookSwitchIn(process.env)) return [];
  // The hooks would know the agent by the variables in its shell.
  for (const variable of (agent && AGENTS[agent].marks.variables) ?? []) process.env[variable] ??= '1';
  const advice: string[] = [];
  const places = gitCommands.map(({ directory }) => worktreeAt(directory));
  for (const [root, place] of new Map(places.flatMap((one) => (one ? [[one.root, one] as const] : [])))) {
    const location = (inOneClone(home, place) || (await session.hasAdopted(root))) && (await locationOf(root));
    const commands = gitCommands.filter((_, index) => places[index]?.root === root);
    if (location) advice.push(...(await (await import('./git-hooks.ts')).runHookChecks(location, commands)));
  }
  return advice;
}

/** Some agents read advice only after a call, so it waits for them until then. */
function inTime(call: ToolCall, home: Worktree, advice: string[]): string[] {
  const { moment, listener } = call;
  if (listener === undefined || !listensAfter(call)) return advice;
  const told = new ToldTopics(home, listener);
  if (moment === 'before') told.hold(advice);
  return moment === 'before' ? [] : [...new Set([...(moment === 'after' ? told.takeHeld() : []), ...advice])];
}
