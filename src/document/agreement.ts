import { ensure, groupBy } from '../core/collections.ts';
import { fold } from '../core/text.ts';
import type { GovernanceDocument, Metric, Threshold } from './document.ts';
import { nameFinder } from './mentions.ts';

/** Rounded, so that 7% is 0.07 although 7 × 0.01 is not. */
const valuesOf = ({ values }: Threshold): string[] => values.map((value) => value.toPrecision(12));

function sameThreshold(a: Threshold, b: Threshold): boolean {
  const others = valuesOf(b);
  return (!a.bound || !b.bound || a.bound === b.bound) && valuesOf(a).some((value) => others.includes(value));
}

/** Only periods can be compared. Other words, or none, agree with anything. */
const cadencesAgree = ({ cadence: a }: Metric, { cadence: b }: Metric): boolean =>
  !a?.periods.length || !b?.periods.length || a.periods.some((period) => b.periods.includes(period));

export interface Agreement {
  /** The first row that has the metric's thresholds. */
  fitting?: Metric;
  /** Some row has its cadence as well. */
  agrees: boolean;
}

/** Some rows of SHARPEN, filed by their numbers so that a metric is compared with few of them. */
export class MetricRows {
  readonly #rows: readonly Metric[];
  readonly #byValue = new Map<string, Metric[]>();
  readonly #answers = new Map<string, Agreement>();

  constructor(rows: readonly Metric[]) {
    this.#rows = rows;
    for (const row of rows)
      for (const value of new Set(row.thresholds.flatMap(valuesOf))) ensure(this.#byValue, value, () => []).push(row);
  }

  #candidatesFor({ thresholds }: Metric): readonly Metric[] {
    const sizeOf = (lists: Metric[][]): number => lists.reduce((sum, list) => sum + list.length, 0);
    const [fewest] = thresholds
      .map((threshold) => valuesOf(threshold).map((value) => this.#byValue.get(value) ?? []))
      .sort((a, b) => sizeOf(a) - sizeOf(b));
    return fewest?.flat().sort((a, b) => a.line - b.line) ?? this.#rows;
  }

  compare(metric: Metric): Agreement {
    const key = JSON.stringify([metric.thresholds.map((one) => [one.bound, valuesOf(one)]), metric.cadence?.periods]);
    return ensure(this.#answers, key, () => {
      const fitting = this.#candidatesFor(metric).filter((row) =>
        metric.thresholds.every((own) => row.thresholds.some((other) => sameThreshold(own, other))),
      );
      return { fitting: fitting[0], agrees: fitting.some((row) => cadencesAgree(metric, row)) };
    });
  }
}

/** The rows that stand for one name. Those without a threshold fit any. */
export interface NamedRows {
  first: Metric;
  compare(metric: Metric): Agreement[];
}

function namedRows(rows: readonly Metric[]): NamedRows {
  const [all, open] = [new MetricRows(rows), new MetricRows(rows.filter((row) => row.thresholds.length === 0))];
  return {
    first: rows[0] as Metric,
    compare: (metric) => [all.compare(metric), open.compare({ ...metric, thresholds: [] })],
  };
}

/** Finds the rows for a metric's names: those with exactly that name, else table rows and then lines that hold it. */
export function rowFinder(
  { metrics, tableRows }: GovernanceDocument['sharpen'],
  allNames: readonly string[],
): (names: readonly string[]) => NamedRows[] {
  const namesIn = nameFinder(allNames);
  const holding = (rows: readonly Metric[]): Map<string, Metric[]> => {
    const byName = new Map<string, Metric[]>();
    for (const row of rows) for (const name of namesIn(row.name)) ensure(byName, name, () => []).push(row);
    return byName;
  };
  const choices = [groupBy(metrics, ({ name }) => fold(name)), holding(tableRows), holding(metrics)];
  const made = new Map<Metric[], NamedRows>();
  return (names) => {
    const found = choices.map((byName) => names.map((name) => byName.get(fold(name))).filter((rows) => !!rows));
    return (found.find((lists) => lists.length > 0) ?? []).map((rows) => ensure(made, rows, () => namedRows(rows)));
  };
}
