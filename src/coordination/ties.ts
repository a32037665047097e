import type { Policy } from '../policy/policy.ts';
import type { Agent, ClientProcess, SignOfLife, StoredAgent } from './state.ts';

/** Nothing is known of a process on another machine, or outside the sandbox from which one looks. */
export type ProcessState = 'running' | 'ended' | 'unknown';

/** What this machine knows beyond the store. The signs' times are on the database's clock here. */
export interface Observations {
  now: number;
  signs: readonly SignOfLife[];
  stateOf: (process: ClientProcess) => ProcessState;
}

/** An agent with its signs of life taken in. A running client counts as a heartbeat, which renews no lease. */
export function observe(policy: Policy, agent: StoredAgent, { now, signs, stateOf }: Observations): Agent {
  if (agent.status === 'dead') return { ...agent, liveness: 'lease' };
  const own = signs.filter((sign) => sign.agent === agent.name);
  const added = own.flatMap(({ tie, at }) => (tie && (at > agent.activeAt || stateOf(tie) === 'running') ? tie : []));
  const all = [...new Map([...agent.ties, ...added].map((tie) => [`${tie.session} ${tie.pid}`, tie])).values()];
  const activeAt = own.reduce((latest, { at }) => Math.max(latest, Math.min(at, now)), agent.activeAt);
  const running = all.filter((tie) => stateOf(tie) === 'running');
  if (running.length > 0) return { ...agent, activeAt, seenAt: now, ties: running, liveness: 'process' };
  // A client that cannot be seen from here may be in a long build, so its silence proves nothing.
  const mayDie = all.length > 0 ? all.every((tie) => stateOf(tie) === 'ended') : policy.setsHeartbeat;
  const liveness = agent.beats || mayDie ? 'heartbeat' : 'lease';
  return { ...agent, activeAt, seenAt: Math.max(agent.seenAt, activeAt), ties: all, liveness };
}

export const latestOf = (signs: readonly SignOfLife[]): SignOfLife | undefined =>
  signs.toSorted((a, b) => b.at - a.at)[0];
