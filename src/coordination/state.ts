import type { LiveAgent, LiveEvent, LiveStop } from '../core/live.ts';
import type { Resource } from './resource.ts';

export const DEFAULT_RUN = 'default';

/** A process of a coding agent's client. */
export interface ClientProcess {
  /** Where its id has a meaning: one boot of one machine, and on Linux one namespace of process ids. */
  machine: string;
  pid: number;
  /** When it started, which tells it from a later process with the same id. */
  started: string;
}

/** A session that works under an agent's name, and the process that runs it. */
export interface Tie extends ClientProcess {
  session: string;
}

/** Here and below, times are milliseconds since the epoch on the database's clock. */
export interface StoredAgent {
  name: string;
  status: 'alive' | 'dead';
  /** The last heartbeat of any kind. */
  seenAt: number;
  /** The last call that the agent made itself. Only this renews leases, or an idle server would hold them for ever. */
  activeAt: number;
  run: string;
  /** The agent whose MCP connection this one shares. */
  host: string | null;
  /** Whether an MCP server or `heartbeat --while` beats for it, so that silence means death. */
  beats: boolean;
  ties: Tie[];
}

/** An agent as one transaction finds it, from the machine on which it runs. */
export type Agent = StoredAgent & Pick<LiveAgent, 'liveness'>;

export interface Claim extends Resource {
  agent: string;
  since: number;
  ttl: number;
  /** The conversation that made it, if the guard saw one. The claim follows that into another worktree. */
  conversation?: string | null;
}

/** A change to an agent's claims that it did not ask for and has yet to hear of. */
export interface Notice extends Claim {
  reason: 'died' | 'expired' | 'inherited' | 'freed';
}

export interface Run {
  name: string;
  /** A decimal. */
  cost: string;
  tokens: number;
  /** The furthest state that has been published. */
  announced: 'ok' | 'warning' | 'spent';
  startedAt: number;
}

export type Spending = Pick<Run, 'cost' | 'tokens'>;

/** Whose spending it is. */
export interface Account {
  run: string;
  agent: string;
  initiative: string | null;
}

/** All that one source of usage records has shown so far. */
export interface MeterReading extends Account {
  key: string;
  total: Spending;
}

/** The latest guard call of one conversation. Its time is on this machine's clock. */
export interface SignOfLife {
  agent: string;
  at: number;
  session?: string;
  conversation?: string;
  tie?: Tie;
  /** For the client's MCP server, which sees neither the worktree that the agent is in nor all of its environment. */
  caller?: { root: string; agent?: string; run?: string; resources: string };
}

export interface Ballot {
  action: string;
  commit: string;
}

export interface Vote extends Ballot {
  agent: string;
  via: 'cli' | 'mcp';
  at: number;
}

export interface Wait extends Ballot {
  agent: string;
  since: number;
  status: 'waiting' | 'overdue';
}

export type Stop = Omit<LiveStop, 'since'> & { since: number };

export type NewEvent = Omit<LiveEvent, 'id' | 'at'>;

/** What a decision asks for besides changes to rows. */
export interface Effects {
  events: NewEvent[];
  stops: Omit<Stop, 'since'>[];
}

export const combine = (all: readonly Effects[]): Effects => ({
  events: all.flatMap(({ events }) => events),
  stops: all.flatMap(({ stops }) => stops),
});
