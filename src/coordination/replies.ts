import type { LiveClaim, LiveEvent, LiveRun, LiveStop } from '../core/live.ts';

export interface Holding {
  agent: string;
  now: string;
  claims: LiveClaim[];
}

export interface Released {
  agent: string;
  released: string[];
  /** Named, but held by nobody. That is no error, since a lease may have run out. */
  unclaimed: string[];
}

export interface Freed {
  /** The person, as the event names them. */
  by: string;
  freed: Pick<LiveClaim, 'resource' | 'agent'>[];
  unclaimed: string[];
}

export interface Spent {
  agent: string;
  run: LiveRun;
  /** Set when the agent must stop. The spending is recorded all the same. */
  refusal?: { message: string; fix: string };
}

export interface Resumed {
  lifted: LiveStop['kind'] | null;
  /** The runs that start again from zero, as they stood. */
  restarted: LiveRun[];
}

export interface EventPage {
  events: LiveEvent[];
  /** Give this as `after` to read on. */
  cursor: number;
  more: boolean;
  /** How many events after the given cursor are no longer kept. */
  missed: number;
}
