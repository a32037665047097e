import { USAGE_KINDS, type Usage } from './record.ts';

/** Dollars for a million tokens. A tier's price holds for all of a request whose prompt is longer than its start. */
export type Rate = number | { base: number; tiers: { start: number; price: number }[] };

export type Rates = Record<keyof Usage, Rate>;

const priceAt = (rate: Rate, prompt: number): number =>
  typeof rate === 'number' ? rate : (rate.tiers.findLast(({ start }) => prompt > start)?.price ?? rate.base);

export const nanodollarsOf = (dollars: number): number => Math.round(dollars * 1e9);

/** In dollars. */
export const costOf = (usage: Usage, prompt: number, rates: Rates): number =>
  USAGE_KINDS.reduce((sum, kind) => sum + (usage[kind] * priceAt(rates[kind], prompt)) / 1e6, 0);
