import fs from 'node:fs';
import { noteGuardRun } from '../../agents/store/runs.ts';
import { hasBudget } from '../../coordination/budget.ts';
import {
  admitCall,
  endSession,
  recordCall,
  startSession,
  type SessionCall,
} from '../../coordination/commands/sessions.ts';
import { stateDirectoryIn } from '../../git/ref-state.ts';
import { POLICY_PATH } from '../../policy/policy.ts';
import type { GuardCache, OpenCache } from '../read-cache.ts';
import type { Worktree, WorktreeWrites } from '../read-worktrees.ts';
import type { ToolCall } from '../tool-call.ts';

type CacheAt = (root: string) => OpenCache;

/** Fills the cache if it is out of date. Nothing is known where git will not answer. */
async function knownAt(root: string, cacheAt: CacheAt): Promise<GuardCache | undefined> {
  const cache = cacheAt(root);
  return cache.cached ?? (await import('./inspect.ts')).fillCache(root, cache);
}

/** One hook call as the store sees it: a sign of life, new spending, and a wish to write. */
export class Session {
  /** What the person who runs the agent should hear. */
  readonly notice?: string;
  readonly #call: ToolCall;
  readonly #report: SessionCall;
  readonly #cacheAt: CacheAt;

  private constructor(call: ToolCall, report: SessionCall, cacheAt: CacheAt, notice?: string) {
    [this.#call, this.#report, this.#cacheAt, this.notice] = [call, report, cacheAt, notice];
  }

  static async open(call: ToolCall, home: Worktree, cacheAt: CacheAt): Promise<Session | undefined> {
    const { agent, session, listener: conversation, pid, input } = call;
    const state = stateDirectoryIn(home.commonDirectory);
    const known = await knownAt(home.root, cacheAt);
    if (!known) return undefined;
    const { policy, initiatives } = known;
    if (agent && call.ahead) noteGuardRun(state, agent);
    const { usage, notice } =
      agent && (hasBudget(policy) || call.moment === 'start')
        ? await (await import('./meter.ts')).meterSession({ ...call, agent }, state, policy)
        : {};
    return new Session(call, { home, policy, session, conversation, pid, input, usage, initiatives }, cacheAt, notice);
  }

  /** Reports the call. Before a tool runs, it throws if work is stopped or another agent holds what it would write. */
  async attend(worktrees: readonly WorktreeWrites[]): Promise<string[]> {
    const [{ moment }, report] = [this.#call, this.#report];
    const { root } = report.home;
    if (moment === 'start') {
      const started = await startSession(report);
      return (await import('./welcome.ts')).welcome(root, report.policy, started);
    }
    if (moment === 'end') return endSession(report).then(() => []);
    if (moment !== 'before') return recordCall(report);
    // The agent's own worktree comes first, so that its budget stops a call wherever that writes.
    const advice = await this.admit(root, worktrees.find((one) => one.root === root)?.paths ?? []);
    for (const other of worktrees)
      if (other.root !== root && other.paths.length > 0) advice.push(...(await this.admit(other.root, other.paths)));
    return advice;
  }

  async admit(root: string, paths: readonly string[]): Promise<string[]> {
    const adopted = paths.length === 0 || (await this.hasAdopted(root));
    if (root === this.#report.home.root) return admitCall(this.#report, { paths, adopted });
    const { refState } = this.#cacheAt(root);
    const { policy } = (await knownAt(root, this.#cacheAt)) ?? {};
    if (!policy) return [];
    return admitCall({ ...this.#report, policy, usage: [] }, { paths, worktree: { root, ...refState }, adopted });
  }

  async hasAdopted(root: string): Promise<boolean> {
    return fs.existsSync(`${root}/${POLICY_PATH}`) || (await knownAt(root, this.#cacheAt))?.onBase.adopted === true;
  }
}
