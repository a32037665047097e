import { groupBy } from '../core/collections.ts';
import type { EventType, LiveEvent } from '../core/live.ts';
import { clip, compare } from '../core/text.ts';
import { sumOf, totalsBy } from './budget.ts';
import type { Spending } from './state.ts';

/** A tool call, commit, push or claim that was turned down. */
export interface RefusedCall {
  at: string;
  agent: string;
  by: 'guard' | 'pre-commit' | 'pre-push' | 'mcp' | 'claim';
  message: string;
}

type Totals = (Spending & { name: string })[];

/** What the agents did in a stretch of time. */
export interface AgentActivity {
  /** The most repeated first. `at` is the last time. */
  refusals: (RefusedCall & { count: number })[];
  /** Deaths, stops, budgets, gates and claims that a person freed, oldest first. */
  events: LiveEvent[];
  spending: Spending & { byAgent: Totals; byInitiative: Totals };
}

/**
 * The part of a refusal that is recorded: up to the first line that ends a sentence, since later lines may quote a
 * file. The time at which a claim ends is left out, so that repeats read alike.
 */
export function gistOf(message: string): string {
  const lines = message.split('\n').flatMap((line) => line.trim() || []);
  const end = lines.findIndex((line) => /[.!?]$/.test(line));
  const gist = lines.slice(0, Math.max(end, 0) + 1).join(' ');
  return clip(gist.replace(/ until \d{4}-\d\d-\d\dT.*/, '.'), 300);
}

const NOTABLE: readonly EventType[] = [
  'heartbeat.expired',
  'quorum.lost',
  'budget.warning',
  'budget.exceeded',
  'gate.opened',
  'gate.timeout',
  'work.resumed',
];

const isNotable = ({ type, data }: LiveEvent): boolean =>
  NOTABLE.includes(type) || type.startsWith('escalation.') || 'forcedBy' in data;

export function summarizeActivity(events: readonly LiveEvent[], inClone: readonly RefusedCall[]): AgentActivity {
  const inStore = events
    .filter(({ type }) => type === 'call.refused')
    .map(({ at, agent, message, data }) => ({ at, agent, by: data.by, message }) as RefusedCall);
  const all = [...inClone, ...inStore].sort((a, b) => compare(b.at, a.at));
  const repeats = groupBy(all, ({ agent, by, message }) => JSON.stringify([agent, by, message]));
  const charges = events
    .filter(({ type }) => type === 'spend.recorded')
    .map(({ agent, data }) => ({ agent, ...(data as unknown as Spending & { initiative?: string | null }) }));
  return {
    refusals: [...repeats.values()]
      .map((same) => ({ ...(same[0] as RefusedCall), count: same.length }))
      .sort((a, b) => b.count - a.count),
    events: events.filter(isNotable),
    spending: {
      ...sumOf(charges),
      byAgent: totalsBy(charges, ({ agent }) => agent),
      byInitiative: totalsBy(charges, ({ initiative }) => initiative ?? null),
    },
  };
}
