import type { LiveEvent, LiveStop } from '../core/live.ts';
import type { Resource } from './resource.ts';

export const DEFAULT_RUN = 'default';

/** Here and below, times are milliseconds since the epoch on the database's clock. */
export interface Agent {
  name: string;
  status: 'alive' | 'dead';
  /** The last heartbeat of any kind. */
  seenAt: number;
  /** The last call that the agent made itself. Only this renews leases, or an idle server would hold them for ever. */
  activeAt: number;
  run: string;
  /** The agent whose MCP connection this one shares. */
  host: string | null;
}

export interface Claim extends Resource {
  agent: string;
  since: number;
  ttl: number;
}

/** A change to an agent's claims that it did not ask for and has yet to hear of. */
export interface Notice extends Claim {
  reason: 'died' | 'expired' | 'inherited';
}

export interface Run {
  name: string;
  /** A decimal. */
  cost: string;
  tokens: number;
  /** The furthest state that has been published. */
  announced: 'ok' | 'warning' | 'spent';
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
