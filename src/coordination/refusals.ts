import { groupBy, unique } from '../core/collections.ts';
import { Refusal } from '../core/errors.ts';
import type { LiveClaim, LiveRun } from '../core/live.ts';
import { listOf, plural, shellWord } from '../core/text.ts';
import { describeRun } from './budget.ts';
import { namesOf } from './leases.ts';
import type { Notice, Stop } from './state.ts';
import { spanBetween, toTheSecond } from './time.ts';

const ASK = 'Stop, and ask a person to run "governance resume"';
const MOST_SHOWN = 10;

/** The agent may not go on with anything, so its turn should end. */
export class MustStop extends Refusal {}

export const stopped = ({ kind, reason }: Stop): Refusal =>
  kind === 'halt'
    ? new MustStop(`Work is halted. ${reason}`, `${ASK}.`)
    : new Refusal(`Work is paused. ${reason}`, `${ASK}. Until then you may finish files that you have claimed.`);

export const overBudget = (run: LiveRun): Refusal =>
  new MustStop(
    `The budget is spent. ${describeRun(run)}`,
    `${ASK}, which starts a new run.${run.per === 'day' ? ' One also starts at midnight UTC.' : ''}`,
  );

/** `sign` says what shows that the caller is an agent. */
export const forcedByAgent = (sign = 'it comes through the guard', resources: readonly string[] = []): Refusal =>
  new Refusal(
    `Only a person frees another's claim, and this call is an agent's: ${sign}.`,
    `Wait for the claim to end, or ask a person to run this in a shell of their own: governance release --force ${resources.map(shellWord).join(' ') || '<claim>'}`,
  );

const describeExpiry = ({ expires, freedIfSilent }: LiveClaim, now: string): string =>
  `until ${toTheSecond(expires)} (${spanBetween(now, expires)})` +
  (freedIfSilent === null ? '' : `, or for ${spanBetween(now, freedIfSilent)} if it sends no heartbeat`);

export interface Clash {
  wanted: string;
  held: LiveClaim;
}

/** `unnamed` is the name that the caller got from its worktree, if it gave none. */
export function taken(clashes: readonly Clash[], now: string, unnamed?: string): Refusal {
  const lines = clashes.slice(0, MOST_SHOWN).map(({ wanted, held }) => {
    const subject = wanted === held.resource ? `${wanted} is` : `${wanted} overlaps ${held.resource},`;
    return `${subject} claimed by ${held.agent} ${describeExpiry(held, now)}.`;
  });
  if (clashes.length > MOST_SHOWN) lines.push(`And ${plural(clashes.length - MOST_SHOWN, 'more overlap')}.`);
  const holders = unique(clashes.map(({ held }) => held.agent));
  const words = unique(clashes.slice(0, 3).map(({ held }) => shellWord(held.resource))).join(' ');
  const fix = [
    `Work on something else, or ask ${listOf(holders)} to run "governance release ${words}". "governance claims" lists what is held.`,
  ];
  if (unnamed !== undefined && holders.length === 1 && !/^(main-worktree|worktrees\/)/.test(holders.join())) {
    fix.push(`This call came from ${unnamed}. If you are ${holders.join()}, set GOVERNANCE_AGENT to that name.`);
  }
  return new Refusal(lines.join('\n'), fix.join('\n'));
}

const NEWS: Record<Notice['reason'], (resources: string) => string> = {
  died: (resources) => `You were silent for too long and lost ${resources}. Claim again what you still need.`,
  expired: (resources) => `Your lease on ${resources} ran out. Claim again what you still need.`,
  inherited: (resources) => `You now hold ${resources}, handed over from an agent that died.`,
  freed: (resources) =>
    `A person freed your claim on ${resources}. Stop working there, and ask before you claim it again.`,
};

export const describeNotices = (notices: readonly Notice[]): string[] =>
  [...groupBy(notices, ({ reason }) => reason)].map(([reason, claims]) =>
    NEWS[reason](listOf(namesOf(claims), { most: 20 })),
  );
