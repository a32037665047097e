import type { Block, Table } from '../markdown/blocks.ts';
import { isPlaceholder } from '../markdown/inline.ts';
import type { Cadence, GovernanceDocument, Metric, Threshold } from './document.ts';
import { textsOf } from './sections.ts';
import { PERIODS, UNITS, pattern } from './vocabulary.ts';

const METRIC = pattern(({ metricLabel }) => metricLabel);
const THRESHOLD = pattern(({ thresholdLabel }) => thresholdLabel);
const CADENCE = pattern(({ cadenceLabel }) => cadenceLabel);
const OTHER = pattern(({ otherLabel }) => otherLabel);
const ACTION = pattern(({ actionLabel }) => actionLabel);
const AT_LEAST = pattern(({ atLeast }) => atLeast);
const AT_MOST = pattern(({ atMost }) => atMost);
const ZERO = pattern(({ zero }) => zero);

const NUMBER = /(?<![a-z\d])(\d[\d,]*(\.\d+)?|\.\d+)(e-?\d+)?/gi;

/** What a number may mean, given the unit that follows it: "95%" is 0.95, or 95 to somebody who counts in percent. */
function meaningsOf(written: string, rest: string): number[] {
  const digits = written.replace(/,$/, '');
  // A comma separates thousands, or is the decimal mark where no group of three follows it.
  const number = Number(/^0,|,(\d{1,2}|\d{4,})$/.test(digits) ? digits.replace(',', '.') : digits.replaceAll(',', ''));
  const factor = UNITS.find((unit) => unit.pattern.test(rest))?.factor;
  if (!Number.isFinite(number)) return [];
  return factor === undefined
    ? [number]
    : factor === 0.01 && number < 1
      ? [number * factor]
      : [number, number * factor];
}

/**
 * In a cell the threshold is the first number, and any other that is compared or ends a range: "2% over 30 days" is 2%.
 * In a `sentence` it may be any of the numbers.
 */
export function thresholdOf(text: string, bound?: Threshold['bound'], sentence = false): Threshold | undefined {
  const numbers = [...text.matchAll(NUMBER)]
    .map(({ 0: written, index }) => ({
      written,
      lead: text.slice(Math.max(0, index - 20), index),
      rest: text.slice(index + written.length, index + written.length + 12),
    }))
    .filter(({ lead }, index) => index === 0 || sentence || /([<>≤≥~–-]=?| to| and) ?\W?$/.test(lead));
  const [first, second] = numbers;
  if (!first) return ZERO.test(text) ? { text, values: [0], bound } : undefined;
  // English puts the comparison before the number, and Korean after it.
  const around = first.lead + first.rest.replace(/[ -~]/g, '');
  const [min, max] = [AT_LEAST.test(around), AT_MOST.test(around)];
  const unclear = min === max || second !== undefined || /\b(no|not|never)\b/i.test(text);
  return {
    text,
    values: numbers.flatMap(({ written, rest }) => meaningsOf(written, rest)),
    bound: bound ?? (unclear ? undefined : min ? 'min' : 'max'),
  };
}

const periodsIn = (text: string): string[] =>
  PERIODS.filter((period) => period.pattern.test(text)).map(({ name }) => name);

/** Any words will do where a cadence is expected. */
export const cadenceOf = (text: string): Cadence | undefined =>
  isPlaceholder(text) || /^(n\/?a|none|never)$/i.test(text) ? undefined : { text, periods: periodsIn(text) };

/** In other text, only a period is a cadence and only a compared number is a threshold. */
const cadenceIn = (text: string): Cadence | undefined => (periodsIn(text).length > 0 ? cadenceOf(text) : undefined);
const thresholdIn = (text: string): Threshold | undefined =>
  /\d/.test(text) && [AT_LEAST, AT_MOST, THRESHOLD, /[=%]|[:：] ?\W?\d/].some((sign) => sign.test(text))
    ? thresholdOf(text, undefined, true)
    : undefined;

/** Reads SHARPEN: the rows of its metrics tables, and any other line that sets a threshold. */
export function readMetrics(blocks: readonly Block[]): GovernanceDocument['sharpen'] {
  const tables = blocks.filter((block) => block.kind === 'table').filter(isMetricsTable);
  const inTables = new Set<Block>(tables);
  const others = blocks.filter((block) => !inTables.has(block));
  const stated = others.some((block) => textsOf(block).some(cadenceIn));
  const tableRows = tables.flatMap((table) => rowsOf(table, stated));
  const lines = others.flatMap((block) => {
    if (block.kind === 'table') return block.rows.map(({ line, cells }) => ({ line, text: cells.join(' ') }));
    return block.kind === 'line' ? block : [];
  });
  const proseRows = lines.flatMap(({ line, text }) => {
    const threshold = thresholdIn(text);
    return threshold ? { name: text, line, thresholds: [threshold], cadence: cadenceIn(text) } : [];
  });
  const metrics = [...tableRows, ...proseRows];
  return {
    metrics,
    tableRows,
    namesMetric: metrics.length > 0 || lines.some(({ text }) => METRIC.test(text)),
    hasCadence: stated || metrics.some(({ cadence }) => cadence),
  };
}

const isCadence = (title: string): boolean => CADENCE.test(title) && !OTHER.test(title);
const isThreshold = (title: string): boolean => THRESHOLD.test(title) && !OTHER.test(title);

/** A table of definitions, or of what to do when a signal fires, is not held to thresholds and cadences. */
function isMetricsTable({ header }: Table): boolean {
  const [names, limits, reviews] = [
    header.some((title) => METRIC.test(title)),
    header.some(isThreshold),
    header.some(isCadence),
  ];
  return reviews ? names || limits : names && limits && !header.some((title) => ACTION.test(title));
}

/** `stated` says that the section gives a cadence outside the table, which serves a table without that column. */
function rowsOf({ header, rows }: Table, stated: boolean): Metric[] {
  const name = Math.max(
    0,
    header.findIndex((cell) => METRIC.test(cell)),
  );
  const cadence = header.findIndex((cell, column) => column !== name && isCadence(cell));
  const targets = header.flatMap((cell, column) =>
    column !== name && column !== cadence && isThreshold(cell) ? column : [],
  );
  return rows.flatMap(({ line, cells }) => {
    if (cells.every(isPlaceholder)) return [];
    const rest = cells.filter((_, column) => column !== name && !OTHER.test(header[column] ?? ''));
    const thresholds =
      targets.length > 0 ? targets.map((column) => thresholdOf(cells[column] ?? '')) : rest.map(thresholdIn);
    return {
      name: cells[name] ?? '',
      line,
      thresholds: thresholds.filter((threshold) => threshold !== undefined),
      cadence:
        cadence >= 0
          ? cadenceOf(cells[cadence] ?? '')
          : (cadenceIn(rest.join(' ')) ?? (stated ? { text: '', periods: [] } : undefined)),
    };
  });
}
