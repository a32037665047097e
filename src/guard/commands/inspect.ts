import { readScopes } from '../../check/team-rules/read-scopes.ts';
import type { Guidance } from '../../context/commands/context.ts';
import { once, unique } from '../../core/collections.ts';
import { Repository } from '../../git/repository.ts';
import { DEFAULT_POLICY } from '../../policy/policy.ts';
import { UNKNOWN_BASE, sharedFiles } from '../../policy/shared.ts';
import { readBranchState, type BranchState } from '../read-branch.ts';
import type { GuardCache, GuardCacheFile, OpenCache, ToldTopics } from '../read-cache.ts';
import { locationOf } from '../read-git.ts';
import { governed, homeOf, inOneClone, isGovernedProposal, namedIn, type WorktreeWrites } from '../read-worktrees.ts';
import type { ToolCall } from '../tool-call.ts';
import { topicsOf } from '../topics.ts';
import { watchListOf } from '../watch-list.ts';

interface Notes {
  file: GuardCacheFile;
  cached?: GuardCache;
  told?: ToldTopics;
  /** The call may break a team's rule or the agent's authority. */
  atStake: boolean;
  /** Asks the store about more paths. */
  admit: (paths: string[]) => Promise<string[]>;
}

/** The whole of the guard's work in one worktree. Each step reads only if it has something to decide. */
export async function inspect(call: ToolCall, worktree: WorktreeWrites, notes: Notes): Promise<string[]> {
  const location = await locationOf(worktree.root);
  if (!location) return inspectBlind(call, worktree);
  const repository = new Repository(location);
  const state = once(() => readBranchState(repository, notes.cached));
  const guidance = once(async () => guidanceOf(repository, await state()));
  try {
    const cached = notes.cached ?? (await cacheOf(repository, await state(), await guidance()));
    if (worktree.paths.some((path) => isGovernedProposal(path, cached.policy))) notes.file.drop();
    const ruled = notes.atStake && appliesTo(repository, call, await state());
    const warnings = [
      ...(ruled
        ? await (await import('./team-rules.ts')).judgeTeamRules(repository, await state(), call, worktree, notes.told)
        : []),
      ...(call.ahead ? await enforce(repository, call, worktree, cached, state, notes.admit) : []),
    ];
    const topics = notes.told?.untold(unique(topicsOf(cached, worktree.paths))) ?? [];
    if (topics.length === 0) return warnings;
    const advice = await (await import('./advise.ts')).advise(repository, await guidance(), worktree.paths, topics);
    notes.told?.add(topics);
    return [...warnings, ...advice];
  } finally {
    repository.cache.save();
  }
}

/** Reads what the cache should hold. It is kept only if the base was found. */
export async function fillCache(root: string, cache: OpenCache): Promise<GuardCache | undefined> {
  const location = await locationOf(root);
  if (!location) return undefined;
  const repository = new Repository(location);
  const state = await readBranchState(repository);
  const filled = await cacheOf(repository, state, await guidanceOf(repository, state));
  if (state.revisions) cache.file.write((cache.cached = filled));
  repository.cache.save();
  return filled;
}

async function guidanceOf(repository: Repository, { comparison, policy, shared }: BranchState): Promise<Guidance> {
  const { readGuidance } = await import('../../context/commands/context.ts');
  return readGuidance(repository, comparison.after, policy, shared);
}

/** Where git will not answer, its reason is given for what is shared by default, and all else passes. */
async function inspectBlind({ ahead }: ToolCall, { root, paths, restricted }: WorktreeWrites): Promise<string[]> {
  const shared = sharedFiles(DEFAULT_POLICY, UNKNOWN_BASE);
  if (ahead && restricted.length + governed(paths, DEFAULT_POLICY, shared).length > 0) await Repository.open(root);
  return [];
}

const cacheOf = async (
  repository: Repository,
  { comparison, revisions, policy, shared, doubt }: BranchState,
  { conventions, catalog }: Guidance,
): Promise<GuardCache> => ({
  scopes: await readScopes(repository, comparison.before, policy),
  policy,
  onBase: shared.onBase,
  revisions: revisions ?? { base: comparison.base },
  broken: doubt !== undefined,
  conventions: conventions.map(({ file, globs }) => ({ file, globs })),
  watched: watchListOf(comparison.before, policy, shared),
  initiatives: catalog.open.map(({ slug }) => slug),
  proposals: catalog.open.map(({ file, targets }) => [file, targets.map(({ path }) => path)]),
});

async function enforce(
  repository: Repository,
  call: ToolCall,
  worktree: WorktreeWrites,
  { policy, onBase }: GuardCache,
  state: () => Promise<BranchState>,
  admit: Notes['admit'],
): Promise<string[]> {
  const files = worktree.trees.length > 0 ? (await state()).comparison.after : undefined;
  const removed = worktree.trees.flatMap((tree) => files?.list(tree) ?? []).map(({ path }) => path);
  const paths = unique([...worktree.paths, ...removed]);
  const shared = sharedFiles(policy, onBase);
  const governedPaths = governed(paths, policy, shared);
  const named = [...worktree.paths, ...namedIn(worktree, policy)].filter((path) => shared.namedOutright(path));
  const warnings: string[] = [];
  if (
    governedPaths.length + named.length + worktree.restricted.length > 0 &&
    appliesTo(repository, call, await state())
  ) {
    for (const command of worktree.restricted)
      await (await import('./restricted.ts')).judgeCommand(repository, policy, command);
    const { judgeIgnored } = await import('../read-ignored.ts');
    warnings.push(...(await judgeIgnored(repository, await state(), named)));
    const { judgeWrites } = await import('./writes.ts');
    warnings.push(...(await judgeWrites(repository, await state(), call.writes, governedPaths)));
  }
  if (removed.length > 0) warnings.push(...(await admit(removed)));
  return warnings;
}

/** The agent's own clone has the guard, and so wants it. Another one must have adopted the tool. */
function appliesTo(repository: Repository, call: ToolCall, { comparison, shared }: BranchState): boolean {
  return shared.adoptedIn(comparison.before) || inOneClone(repository, homeOf(call));
}
