import { uncharged } from '../agents/usage/totals.ts';
import type { Policy } from '../policy/policy.ts';
import { hasBudget, newRun, showRun, sumOf } from './budget.ts';
import { deathTime, isHeldBy, leaseEnd } from './leases.ts';
import { overlapping } from './overlap.ts';
import type { Resource } from './resource.ts';
import {
  DEFAULT_RUN,
  type Agent,
  type Claim,
  type MeterReading,
  type Notice,
  type Run,
  type SignOfLife,
  type Wait,
} from './state.ts';
import { DAY, startOfDay } from './time.ts';

/** A longer list would take more time to write and to read than it saves. */
export const MOST_SUMMARIZED = 500;

/** The store as the last transaction left it, as far as a guard call needs to know. */
export interface Summary {
  /** The limits under which it was made. */
  limits: string;
  /** Before this time nobody dies, and no lease, wait or day ends. */
  validUntil: number;
  stopped: boolean;
  agents: Agent[];
  claims: Claim[];
  /** Claims that an agent gets back when it writes under them. */
  lost: Notice[];
  runs: Run[];
  /** What has been charged for each meter that is in use. */
  charged: MeterReading[];
}

const limitsOf = ({ budget, heartbeat, setsHeartbeat, approval }: Policy): string =>
  JSON.stringify([budget, heartbeat, setsHeartbeat, approval.timeout_ms]);

export function summaryOf(
  policy: Policy,
  state: Omit<Summary, 'limits' | 'validUntil'>,
  waits: readonly Wait[],
  now: number,
): Summary {
  const holders = new Map(state.agents.map((agent) => [agent.name, agent]));
  const ends = [
    ...state.agents.filter(({ status }) => status === 'alive').map((agent) => deathTime(policy.heartbeat, agent)),
    ...state.claims.map((claim) => leaseEnd(claim, holders.get(claim.agent))),
    ...waits.map(({ since }) => since + (policy.approval.timeout_ms ?? Infinity)),
  ];
  const validUntil = ends.reduce((first, end) => (end > now ? Math.min(first, end) : first), startOfDay(now) + DAY);
  return { ...state, limits: limitsOf(policy), validUntil };
}

export const isCurrent = (summary: Summary, policy: Policy, now: number): boolean =>
  summary.limits === limitsOf(policy) && now < summary.validUntil;

export interface GuardedCall {
  sign: SignOfLife;
  /** The run that the caller names, if any. */
  run?: string;
  /** The names under whose claims it may write. */
  names: readonly string[];
  written: readonly Resource[];
}

/** Whether a transaction would let a call pass, and do nothing for it but take in its sign of life and its spending. */
export function isRoutine(summary: Summary, { sign, run, names, written }: GuardedCall): boolean {
  const agents = new Map(summary.agents.map((agent) => [agent.name, agent]));
  const agent = agents.get(sign.agent);
  const { tie, conversation } = sign;
  const isTied = !tie || agent?.ties.some(({ session, pid }) => session === tie.session && pid === tie.pid);
  if (agent && (agent.status === 'dead' || (run ?? agent.run) !== agent.run || !isTied)) return false;
  if (conversation && summary.claims.some((claim) => claim.conversation === conversation && claim.agent !== sign.agent))
    return false;
  const others = summary.claims.filter((claim) => !isHeldBy(names, claim, agents.get(claim.agent)));
  const lost = summary.lost.filter((notice) => notice.agent === sign.agent);
  return !(summary.stopped && written.length > 0) && overlapping(written, [...others, ...lost]).length === 0;
}

/** Whether the readings that wait to be charged bring no run to a threshold, and the caller's runs are not spent. */
export function isWithinBudget(
  policy: Policy,
  summary: Summary,
  { sign, run }: GuardedCall,
  readings: readonly MeterReading[],
): boolean {
  if (!hasBudget(policy)) return true;
  const charged = new Map(summary.charged.map((reading) => [reading.key, reading.total]));
  if (readings.some(({ key }) => !charged.has(key))) return false;
  const own = [summary.agents.find(({ name }) => name === sign.agent)?.run ?? DEFAULT_RUN, run ?? []].flat();
  return [...new Set([...own, ...readings.map((reading) => reading.run)])].every((name) => {
    const before = summary.runs.find((one) => one.name === name) ?? newRun(name, sign.at);
    const waiting = readings
      .filter((reading) => reading.run === name)
      .map(({ key, total }) => uncharged(total, charged.get(key) ?? total));
    const { state } = showRun(policy.budget, { ...before, ...sumOf([before, ...waiting]) });
    return state === before.announced && !(state === 'spent' && own.includes(name));
  });
}
