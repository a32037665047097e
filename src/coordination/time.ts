import { CannotRun } from '../core/errors.ts';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** How far back events and refusals can always be read. */
export const RECORDS_KEPT = 7 * DAY;

const UNITS: Partial<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: HOUR, d: DAY };

/** A lease's length in milliseconds. A bare number is seconds. */
export function parseTtl(typed: string): number {
  const [, amount, unit = 's'] = /^(\d+(?:\.\d+)?)(ms|s|m|h|d)?$/.exec(typed.trim()) ?? [];
  const length = Math.round(Number(amount) * (UNITS[unit] ?? NaN));
  if (length >= 1 && length <= 30 * DAY) return length;
  throw new CannotRun(`"${typed}" is not a time to live.`, 'Give one such as 90s, 20m or 2h, of at most 30d.');
}

export function spanOf(length: number): string {
  if (length < 1000) return `${Math.max(0, Math.round(length / 100) / 10)} s`;
  if (length < 120_000) return `${Math.round(length / 1000)} s`;
  if (length < 2 * HOUR) return `${Math.round(length / 60_000)} min`;
  return length < 2 * DAY ? `${Math.round(length / HOUR)} h` : `${Math.round(length / DAY)} days`;
}

export const isoOf = (time: number): string => new Date(time).toISOString();

export const spanBetween = (from: string, to: string): string => spanOf(Date.parse(to) - Date.parse(from));

export const toTheSecond = (iso: string): string => iso.replace(/\.\d+Z$/, 'Z');

/** Midnight UTC, which is the same moment for every machine that shares a store. */
export const startOfDay = (time: number): number => time - (time % DAY);
