import { ONE, decimalOf, unitsOf } from '../../core/decimal.ts';
import { listOf, plural } from '../../core/text.ts';
import type { Bookmark } from './bookmark.ts';
import { nanodollarsOf } from './cost.ts';

/** The cost is a decimal, in dollars. */
export interface Totals {
  tokens: number;
  cost: string;
}

/** Why the totals may be too low. None of these stops work. */
export interface MeterProblem {
  kind: 'missing' | 'unreadable' | 'no-records' | 'unknown-shape' | 'no-price';
  message: string;
  fix: string;
}

const UPDATE = 'Update governance-reviewer. Until then, record spending with "governance spend".';

/** The client's own figure also holds requests that have no record, so it counts where it is the higher one. */
export function totalsOf({ tokens, nanodollars, sessionCost, hasHistory }: Bookmark): Totals {
  const own = sessionCost && !hasHistory ? nanodollarsOf(sessionCost.dollars) : 0;
  return { tokens, cost: decimalOf((BigInt(Math.max(nanodollars, own)) * ONE) / 10n ** 9n) };
}

/**
 * What is still to be charged for a source. A store that keeps the sum of its charges for each source, and calls this
 * in the transaction that adds to it, charges each reply once in whatever order hooks read and report.
 */
export function uncharged(total: Totals, charged: Totals): Totals {
  const cost = unitsOf(total.cost) - unitsOf(charged.cost);
  return { tokens: Math.max(0, total.tokens - charged.tokens), cost: decimalOf(cost > 0n ? cost : 0n) };
}

export function readProblem(file: string, code = 'an error'): MeterProblem {
  const fix = 'Let the coding agent keep its session files, and let its hooks read them.';
  return code === 'ENOENT'
    ? { kind: 'missing', message: `${file} does not exist, so its usage is not metered.`, fix }
    : { kind: 'unreadable', message: `${file} cannot be read (${code}), so its usage is not metered.`, fix };
}

export const noRecords = (file: string): MeterProblem => ({
  kind: 'no-records',
  message: `${file} has no usage record of a known kind, so nothing is metered.`,
  fix: UPDATE,
});

/** The problems with what has been read. */
export function problemsOf({ unknownLines, rates, sessionCost, hasHistory }: Bookmark, file: string): MeterProblem[] {
  const problems: MeterProblem[] = [];
  if (unknownLines > 0) {
    const message = `The session in ${file} has ${plural(unknownLines, 'usage record')} that could not be read or metered.`;
    problems.push({ kind: 'unknown-shape', message, fix: UPDATE });
  }
  const unpriced = Object.keys(rates).filter((model) => rates[model] === null);
  if (unpriced.length > 0 && (hasHistory || !sessionCost?.current)) {
    const message = `No price is known for ${listOf(unpriced)}, so max_cost misses part of the spending.`;
    problems.push({
      kind: 'no-price',
      message,
      fix: 'Set max_tokens in the budget too, or update governance-reviewer.',
    });
  }
  return problems;
}
