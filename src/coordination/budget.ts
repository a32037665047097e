import { groupBy } from '../core/collections.ts';
import { ONE, decimalOf, isDecimal, unitsOf } from '../core/decimal.ts';
import { CannotRun } from '../core/errors.ts';
import type { LiveRun } from '../core/live.ts';
import { clip, plural } from '../core/text.ts';
import type { Governance } from '../policy/policy.ts';
import { escalate } from './escalation.ts';
import { combine, type NewEvent, type Effects, type Account, type Run, type Spending } from './state.ts';

type Budget = Governance['budget'];

/** Far above any real call, and low enough that a sum of tokens stays a safe integer. */
const MOST = 10n ** 12n;

export const NOTHING: Spending = { cost: '0.00', tokens: 0 };

export const hasBudget = ({ budget }: Governance): boolean =>
  budget.max_cost !== undefined || budget.max_tokens !== undefined;

export const newRun = (name: string, startedAt: number): Run => ({ name, ...NOTHING, announced: 'ok', startedAt });

export const isNothing = ({ cost, tokens }: Spending): boolean => tokens === 0 && unitsOf(cost) === 0n;

export const sumOf = (all: readonly Spending[]): Spending => ({
  cost: decimalOf(all.reduce((sum, { cost }) => sum + unitsOf(cost), 0n)),
  tokens: all.reduce((sum, { tokens }) => sum + tokens, 0),
});

/** The sum for each name, the largest first. Rows without a name are left out. */
export const totalsBy = <Row extends Spending>(
  rows: readonly Row[],
  nameOf: (row: Row) => string | null,
): (Spending & { name: string })[] =>
  [...groupBy(rows, nameOf)]
    .flatMap(([name, own]) => (name === null ? [] : { name, ...sumOf(own) }))
    .sort((a, b) => Number(b.cost) - Number(a.cost) || b.tokens - a.tokens);

/** The initiative that the branch names, or else the first of `claimed` that is one's task. */
export const initiativeAmong = (slugs: readonly string[], branch: string, claimed: readonly string[]): string | null =>
  slugs.find((slug) => `/${branch}`.toLowerCase().endsWith(`/${slug.toLowerCase()}`)) ??
  claimed.flatMap((key) =>
    key.startsWith('task:') ? slugs.filter((slug) => key === `task:${slug.toLowerCase()}`) : [],
  )[0] ??
  null;

export function parseSpending(typed: { cost?: string | number; tokens?: string | number }): Spending {
  if (typed.cost === undefined && typed.tokens === undefined) {
    throw new CannotRun('There is nothing to record.', 'Give a cost such as 0.25, a number of tokens, or both.');
  }
  const [cost, tokens] = [String(typed.cost ?? 0), String(typed.tokens ?? 0)];
  if (!isDecimal(cost) || unitsOf(cost) > MOST * ONE) {
    throw new CannotRun(`"${clip(cost, 60)}" is not a cost.`, 'Give a decimal from 0 to 10^12, such as 0.25.');
  }
  if (!/^\d+$/.test(tokens) || BigInt(tokens) > MOST) {
    throw new CannotRun(`"${clip(tokens, 60)}" is not a number of tokens.`, 'Give a whole number from 0 to 10^12.');
  }
  return { cost: decimalOf(unitsOf(cost)), tokens: Number(tokens) };
}

export function showRun({ max_cost, max_tokens, warn_at, per }: Budget, { name, cost, tokens }: Run): LiveRun {
  const reaches = (used: string | number, limit: number | undefined, share: number): boolean =>
    limit !== undefined && unitsOf(used) * ONE >= unitsOf(limit) * unitsOf(share);
  const at = (share: number): boolean => reaches(cost, max_cost, share) || reaches(tokens, max_tokens, share);
  return {
    name,
    cost,
    maxCost: max_cost === undefined ? null : decimalOf(unitsOf(max_cost)),
    tokens,
    maxTokens: max_tokens ?? null,
    per,
    state: at(1) ? 'spent' : at(warn_at) ? 'warning' : 'ok',
  };
}

/** "0.80 of 1.00 and 1200 tokens". A meter that has neither use nor limit is left out. */
export function usageOf({ cost, tokens, maxCost = null, maxTokens = null }: Spending & Partial<LiveRun>): string {
  const money = maxCost === null ? cost : `${cost} of ${maxCost}`;
  if (tokens === 0 && maxTokens === null) return money;
  const count = maxTokens === null ? plural(tokens, 'token') : `${tokens} of ${plural(maxTokens, 'token')}`;
  return maxCost === null && unitsOf(cost) === 0n ? count : `${money} and ${count}`;
}

export const describeRun = (run: LiveRun): string =>
  `Run "${run.name}" has used ${usageOf(run)}${run.per === 'day' ? ' today' : ''}.`;

/** Adds to a run, past its limit too, and announces each threshold the first time that it is reached. */
export function charge(
  policy: Governance,
  before: Run,
  { agent, initiative }: Account,
  spending: Spending,
): Effects & { run: Run } {
  const run = { ...before, ...sumOf([before, spending]) };
  const shown = showRun(policy.budget, run);
  const { name, state, ...totals } = shown;
  const about = { agent, data: { run: name, ...totals } };
  const recorded: NewEvent = {
    type: 'spend.recorded',
    agent,
    message: `${agent} spent ${usageOf(spending)}${initiative === null ? '' : ` on ${initiative}`}.`,
    data: { run: name, initiative, ...spending },
  };
  const effects: Effects[] = [{ events: [recorded], stops: [] }];
  if (state !== 'ok' && before.announced === 'ok') {
    const warning: NewEvent = { type: 'budget.warning', message: describeRun(shown), ...about };
    effects.push(escalate(policy.escalation, 'on_budget_warn', warning));
  }
  if (state === 'spent' && before.announced !== 'spent') {
    const message = `${describeRun(shown)} Its budget is spent.`;
    effects.push({ events: [{ type: 'budget.exceeded', message, ...about }], stops: [] });
  }
  return { ...combine(effects), run: { ...run, announced: state } };
}
