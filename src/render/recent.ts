import { isNothing, usageOf } from '../coordination/budget.ts';
import { spanBetween } from '../coordination/time.ts';
import { groupBy } from '../core/collections.ts';
import { clip, listOf, plural } from '../core/text.ts';
import type { RecentLog } from '../proposals/commands/recent.ts';
import type { StageHistory } from '../proposals/history/recent.ts';
import { paragraphs, someOf, styleOf, widthOf, type Style, type TerminalOptions } from './style.ts';
import { toTheMinute } from './trail.ts';

/** The rows of one section, so that a busy night still fits a screen or two. */
const MOST_ROWS = 8;

interface Page {
  style: Style;
  ago: (date: string) => string;
  section: <Row>(title: string, rows: readonly Row[], show: (row: Row) => string | string[]) => string[];
}

/** `all` lifts the limit on each section's rows. */
export function renderRecent(log: RecentLog, options: TerminalOptions, all = false): string {
  const style = styleOf(options);
  const page: Page = {
    style,
    ago: (date) => style.dim(`${spanBetween(date, log.now)} ago`.padStart(11)),
    section(title, rows, show) {
      const more = (count: number): string => style.dim(`and ${count} more, which --all shows`);
      const lines = someOf(rows, all ? Infinity : MOST_ROWS, show, more);
      return rows.length === 0 ? [] : [style.bold(title), ...lines.map((line) => `  ${line}`)];
    },
  };
  const happened = [...fromGit(log, page), ...fromAgents(log, page)];
  const quiet = log.gaps.length === 0 && happened.every((lines) => lines.length === 0);
  return paragraphs([
    [
      `Since ${toTheMinute(log.since)}, ${spanBetween(log.since, log.now)} ago${quiet ? ', nothing has happened.' : ':'}`,
    ],
    log.gaps.map(style.warning),
    ...happened,
  ]);
}

/** The first and last stage, and those between if they are few. */
function stagesOf({ from, changes }: StageHistory): string {
  const stages = [from ?? 'new', ...changes.map(({ stage }) => stage ?? 'deleted')];
  return (stages.length > 4 ? [stages[0], '…', ...stages.slice(-2)] : stages).join(' → ');
}

function fromGit({ base, landings, stages, branches }: RecentLog, { style, ago, section }: Page): string[][] {
  const work = ({ author, subject }: { author: string; subject: string }): string =>
    style.plain(clip(`${author}: ${subject}`, 100));
  const slugWidth = widthOf(stages.map(({ slug }) => slug));
  // One that got round a rule must not be among those that are only counted.
  const overridesFirst = landings.toSorted((a, b) => Math.sign(b.overrides.length) - Math.sign(a.overrides.length));
  return [
    section(`Landed on ${base} (${landings.length})`, overridesFirst, (landing) => [
      `${ago(landing.date)}  ${style.warning(landing.commit.slice(0, 7))}  ${work(landing)}`,
      ...landing.overrides.map((reason) => ' '.repeat(13) + style.error(`with an override: ${clip(reason, 100)}`)),
    ]),
    section(
      `Changed stage (${stages.length})`,
      stages,
      (history) => `${style.plain(history.slug.padEnd(slugWidth))}  ${style.cyan(stagesOf(history))}`,
    ),
    section(
      `Branches with new commits (${branches.length})`,
      branches,
      (branch) => `${ago(branch.date)}  ${style.cyan(branch.name)}  ${work(branch)}`,
    ),
  ];
}

function fromAgents({ refusals, events, spending }: RecentLog, { style, ago, section }: Page): string[][] {
  const times = (count: number): string => (count > 1 ? `, ${count} times` : '');
  const refused = refusals.reduce((sum, { count }) => sum + count, 0);
  const repeats = [...groupBy(events.toReversed(), ({ message }) => message).values()];
  const spent = [
    ...spending.byAgent.map((total) => ({ ...total, kind: 'agent' })),
    ...spending.byInitiative.map((total) => ({ ...total, kind: 'initiative' })),
  ];
  const spentRows = [...groupBy(spent, ({ kind }) => kind)].flatMap(([kind, totals]) =>
    section(kind, totals, (total) => `${kind} ${style.plain(total.name)}  ${style.dim(usageOf(total))}`).slice(1),
  );
  return [
    section(
      `Refused (${refused})`,
      refusals,
      ({ at, agent, by, message, count }) =>
        `${ago(at)}  ${style.cyan(agent)} ${style.dim(`(${by}${times(count)})`)}  ${style.plain(message)}`,
    ),
    section(`Deaths, stops and other events (${events.length})`, repeats, (same) =>
      same.slice(0, 1).map(({ at, type, message, data }) => {
        const held = type === 'heartbeat.expired' ? (data.resources as string[]) : [];
        const text = `${message}${held.length > 0 ? ` It held ${listOf(held)}.` : ''}`;
        return `${ago(at)}  ${style.plain(text)}${same.length > 1 ? style.dim(` (${plural(same.length, 'time')})`) : ''}`;
      }),
    ),
    isNothing(spending) ? [] : [style.bold(`Spent ${usageOf(spending)}`), ...spentRows],
  ];
}
