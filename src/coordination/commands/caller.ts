import { parseName } from '../names.ts';
import type { SignOfLife } from '../state.ts';

/** Who is calling, as they say. */
export interface Identity {
  agent?: string;
  run?: string;
  via?: 'cli' | 'mcp';
  /** GOVERNANCE_AGENT and GOVERNANCE_RUN as the guard saw them, for a server that its client gives neither. */
  seen?: { agent?: string; run?: string };
}

export interface Caller {
  name: string;
  /** False if the name comes from the worktree. */
  named: boolean;
  run?: string;
  via: 'cli' | 'mcp';
  /** The agent whose MCP connection a helper shares. */
  host: string | null;
  /** Set for a call by the guard. */
  sign?: SignOfLife;
}

export function callerOf(worktreeAgent: string, { agent, run, via = 'cli', seen }: Identity): Caller {
  const given = process.env.GOVERNANCE_AGENT || seen?.agent;
  const own = (): string => parseName('an agent', given ?? worktreeAgent, given && 'GOVERNANCE_AGENT');
  const name = agent === undefined ? own() : parseName('an agent', agent);
  const runName = run ?? (process.env.GOVERNANCE_RUN || seen?.run);
  return {
    name,
    named: (agent ?? given) !== undefined,
    run:
      runName === undefined ? undefined : parseName('a run', runName, run === undefined ? 'GOVERNANCE_RUN' : undefined),
    via,
    host: via === 'mcp' && name !== own() ? own() : null,
  };
}
