import { CannotRun } from '../core/errors.ts';
import { clip } from '../core/text.ts';
import { DAY, HOUR, isoOf } from './time.ts';

const UNITS: readonly [RegExp, number][] = [
  [/^s(ec(ond)?s?)?$/i, 1000],
  // "3M" may well mean months.
  [/^(m|[Mm]in(ute)?s?)$/, 60_000],
  [/^h(ours?|rs?)?$/i, HOUR],
  [/^d(ays?)?$/i, DAY],
  [/^w(eeks?)?$/i, 7 * DAY],
];

/** A length of time before now, as in "12h" or git's "2 days ago". */
function before(typed: string, now: number): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)[ .]?([a-z]+)(?:[ .]ago)?$/i.exec(typed) ?? [];
  const [, length] = UNITS.find(([pattern]) => pattern.test(unit)) ?? [];
  return length === undefined ? undefined : Math.round(now - Number(amount) * length);
}

/** A day or a moment. Without a zone it is local time, as in git. */
function moment(typed: string, now: number): number {
  const daysBack = ['today', 'yesterday'].indexOf(typed.toLowerCase());
  const today = new Date(now);
  if (daysBack >= 0) return new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysBack).getTime();
  const [, day, time = '00:00', zone = ''] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/.exec(typed) ?? [];
  const midnight = Date.parse(`${day ?? ''}T00:00Z`);
  // The parser would take 30 February for a day in March.
  return day && !Number.isNaN(midnight) && isoOf(midnight).startsWith(day) ? Date.parse(`${day}T${time}${zone}`) : NaN;
}

/** The time that `--since` names, in milliseconds since the epoch. */
export function parseSince(typed: string, now: number): number {
  const since = before(typed.trim(), now) ?? moment(typed.trim(), now);
  if (since <= now) return Math.max(0, since);
  throw new CannotRun(
    `"${clip(typed, 60)}" is ${since > now ? 'in the future' : 'not a length of time or a date'}.`,
    `Give --since a length such as 90m, 12h, 3d or 2w, a day such as yesterday or ${isoOf(now - DAY).slice(0, 10)}, or a time such as ${isoOf(now - DAY).slice(0, 10)}T18:00.`,
  );
}
