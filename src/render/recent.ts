import { describeRun, isNothing, usageOf } from '../coordination/budget.ts';
import { describeBallot } from '../coordination/gates.ts';
import { spanBetween } from '../coordination/time.ts';
import { groupBy } from '../core/collections.ts';
import type { LiveEvent } from '../core/live.ts';
import type { InitiativeReport } from '../core/report.ts';
import { clip, listOf, plural } from '../core/text.ts';
import type { RecentLog } from '../proposals/commands/recent.ts';
import type { StageHistory } from '../proposals/history/recent.ts';
import { voteCommand } from './coordination.ts';
import { paragraphs, someOf, styleOf, widthOf, type Style, type TerminalOptions } from './style.ts';
import { toTheMinute } from './trail.ts';

/** The rows of one section, so that a busy night still fits a screen or two. */
const MOST_ROWS = 8;

type Show<Row> = (row: Row) => string | string[];

interface Page {
  style: Style;
  ago: (date: string) => string;
  indented: <Row>(rows: readonly Row[], show: Show<Row>) => string[];
  /** A title and its rows, or nothing if there are none. */
  section: <Row>(title: string, rows: readonly Row[], show: Show<Row>) => string[];
}

/** `all` lifts the limit on each section's rows. */
export function renderRecent(log: RecentLog, options: TerminalOptions, all = false): string {
  const style = styleOf(options);
  const more = (count: number): string => style.dim(`and ${count} more, which --all shows`);
  const page: Page = {
    style,
    ago: (date) => style.dim(`${spanBetween(date, log.now)} ago`.padStart(11)),
    indented: (rows, show) => someOf(rows, all ? Infinity : MOST_ROWS, show, more).map((line) => `  ${line}`),
    section: (title, rows, show) => (rows.length === 0 ? [] : [style.bold(title), ...page.indented(rows, show)]),
  };
  const happened = [...fromGit(log, page), ...fromAgents(log, page)];
  const quiet = log.gaps.length === 0 && happened.every((lines) => lines.length === 0);
  return paragraphs([
    [
      `Since ${toTheMinute(log.since)}, ${spanBetween(log.since, log.now)} ago${quiet ? ', nothing has happened.' : ':'}`,
    ],
    log.gaps.map(style.warning),
    ...happened,
    waitingLines(log, page),
  ]);
}

function waitingLines({ waiting, base, now, gaps, stages }: RecentLog, { style, section }: Page): string[] {
  const { stop, spentRuns, gates, initiatives, onBranches, notPulled } = waiting;
  const row = (text: string, command?: string | null): string[] => [
    text,
    ...(command ? [`  ${style.cyan(command)}`] : []),
  ];
  const stopped =
    stop &&
    `Work has been ${stop.kind === 'halt' ? 'halted' : 'paused'} for ${spanBetween(stop.since, now)}. ${stop.reason}`;
  const blocking = [stopped ?? [], ...spentRuns.map((run) => `The budget is spent. ${describeRun(run)}`)].flat();
  const moved = new Set(stages.map(({ path }) => path));
  const stepRow = ({ slug, step }: InitiativeReport): string[] =>
    row(`${style.bold(slug)}  ${style.plain(step ? `${clip(step.why, 160)} ${step.what}` : '')}`, step?.command);
  const rows = [
    ...blocking.map((text) => row(style.error(text), 'governance resume')),
    ...[...groupBy(gates, describeBallot)].map(([ballot, waits]) =>
      waits.slice(0, 1).flatMap((wait) => {
        const agents = listOf(waits.map(({ agent }) => agent));
        return row(
          style.plain(`The gate for ${ballot} needs votes, for ${agents}.`),
          voteCommand(wait, wait.openers.length === 1 ? wait.openers[0] : undefined),
        );
      }),
    ),
    // What is new must not be among the rows of a long backlog that are only counted.
    ...initiatives.filter(({ path }) => moved.has(path)).map(stepRow),
    ...onBranches.map(({ slug, what, command }) => row(`${style.bold(slug)}  ${style.plain(what)}`, command)),
    ...initiatives.filter(({ path }) => !moved.has(path)).map(stepRow),
  ];
  if (rows.length === 0)
    return [gaps.length > 0 ? 'Nothing is known to wait for a person.' : 'Nothing waits for a person.'];
  const behind = `Your working tree lacks the newest commits of ${base}, so update it before you act.`;
  return [
    ...section(`Waiting for a person (${rows.length})`, rows, (lines) => lines),
    ...(notPulled && initiatives.length > 0 ? [`  ${style.dim(behind)}`] : []),
  ];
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

/** An event's message, with what a reader who sees neither its type nor its data would miss. */
function inFull({ type, message, data }: LiveEvent, now: string): string {
  if (type === 'budget.warning') return `${message} The budget is nearly spent.`;
  if (type !== 'heartbeat.expired') return message;
  // A death is noticed by the next call, which may come hours later.
  const { resources, lastSeen } = data as { resources: string[]; lastSeen?: string };
  return [
    message,
    ...(lastSeen ? [`It was last heard from ${spanBetween(lastSeen, now)} ago.`] : []),
    ...(resources.length > 0 ? [`It held ${listOf(resources)}.`] : []),
  ].join(' ');
}

function fromAgents(
  { refusals, events, spending, now }: RecentLog,
  { style, ago, indented, section }: Page,
): string[][] {
  const times = (count: number): string => (count > 1 ? `, ${count} times` : '');
  const refused = refusals.reduce((sum, { count }) => sum + count, 0);
  const repeats = [...groupBy(events.toReversed(), ({ message }) => message).values()];
  const spentBy = (kind: string, totals: typeof spending.byAgent): string[] =>
    indented(totals, (total) => `${kind} ${style.plain(total.name)}  ${style.dim(usageOf(total))}`);
  return [
    section(
      `Refused (${refused})`,
      refusals,
      ({ at, agent, by, message, count }) =>
        `${ago(at)}  ${style.cyan(agent)} ${style.dim(`(${by}${times(count)})`)}  ${style.plain(message)}`,
    ),
    section(`Deaths, stops and other events (${events.length})`, repeats, (same) =>
      same.slice(0, 1).map((event) => {
        const text = inFull(event, now);
        return `${ago(event.at)}  ${style.plain(text)}${same.length > 1 ? style.dim(` (${plural(same.length, 'time')})`) : ''}`;
      }),
    ),
    isNothing(spending)
      ? []
      : [
          style.bold(`Spent ${usageOf(spending)}`),
          ...spentBy('agent', spending.byAgent),
          ...spentBy('initiative', spending.byInitiative),
        ],
  ];
}
