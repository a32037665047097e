import { agendaOf, headlineOf, type Agenda } from '../collisions/agenda.ts';
import {
  hotspotsOf,
  renumberFix,
  rivalsAt,
  takenMessage,
  wholeFileReason,
  type Hotspot,
} from '../collisions/describe.ts';
import type {
  Both,
  ChangeReport,
  CollidingFile,
  CollisionReport,
  Lines,
  Notice,
  TakenNumber,
} from '../collisions/report.ts';
import { lastSegment } from '../core/paths.ts';
import type { Location } from '../core/report.ts';
import { clip, listOf, plural, shellWord } from '../core/text.ts';
import { paragraphs, someOf, styleOf, widthOf, type Style, type TerminalOptions } from './style.ts';

const WIDTH = 110;
const MOST_QUOTED = 5;
const MOST_LISTED = 30;

/** How much is shown of each thing. Few collisions are shown whole. */
const BRIEF = { hotspots: 3, files: 1, places: 1, lines: 3 };
const FULL = { hotspots: 5, files: 20, places: 5, lines: 8 };
type Limits = typeof BRIEF;

type Later = Agenda['later'][number];

const indent = (lines: readonly string[], by = '  '): string[] => lines.map((line) => by + line);

/** Names on as few lines as hold them. */
function wrapped(names: readonly string[], most: number): string[] {
  const lines: string[] = [];
  for (const word of someOf(
    names,
    most,
    (name) => name,
    (count) => `and ${count} more`,
  )) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < WIDTH - 8) lines[lines.length - 1] = `${last}, ${word}`;
    else lines.push(word);
  }
  return lines.map((line, index) => (index < lines.length - 1 ? `${line},` : line));
}

function whatToDo({ free, first, later, behind }: Agenda, base: string, style: Style): string[] {
  const steps: [string, ChangeReport[], number][] = [
    ['Merge in any order', free, 8],
    ['Merge ahead of their rivals, in this order', first, 24],
    [
      'Then update and merge, in this order',
      later.map(({ change }) => change).filter((one) => !behind.includes(one)),
      24,
    ],
    [`Update from ${base} first`, behind, 8],
  ];
  return steps
    .filter(([, changes]) => changes.length > 0)
    .flatMap(([title, changes, most]) => [
      style.bold(`${title} (${changes.length})`),
      ...indent(
        wrapped(
          changes.map(({ name }) => name),
          most,
        ).map(style.plain),
      ),
    ]);
}

/** Both sides' lines at one place, each behind its change's name and its line number. */
function placeLines(between: Both<string>, place: Both<Lines>, style: Style, most: number): string[] {
  const width = widthOf(between);
  const digits = Math.max(...place.map(({ line, count }) => String(line + Math.min(count, most)).length));
  return place.flatMap(({ line, count, text }, side) => {
    const row = (offset: number, number: string, content: string): string =>
      `${style.cyan((offset === 0 ? (between[side] ?? '') : '').padEnd(width))}  ${style.dim(`${number.padStart(digits)} |`)} ${content}`.trimEnd();
    if (count === 0) return row(0, String(line), style.dim('(no lines here)'));
    const shown = text.slice(0, count > most + 1 ? most : count);
    const rows = shown.map((one, offset) => row(offset, String(line + offset), style.plain(clip(one, WIDTH - 10))));
    return count > shown.length
      ? [...rows, row(1, '', style.dim(`(${plural(count - shown.length, 'more line')})`))]
      : rows;
  });
}

/** Why one file collides: the lines, or what each side does to it. */
export const fileLines = (between: Both<string>, file: CollidingFile, style: Style, limits = FULL): string[] =>
  file.places.length === 0
    ? [style.plain(wholeFileReason(between, file))]
    : file.places
        .slice(0, limits.places)
        .flatMap((place, index) => [
          ...(index > 0 ? [style.dim('…')] : []),
          ...placeLines(between, place, style, limits.lines),
        ]);

function hotspotLines(hotspot: Hotspot, style: Style, limits: Limits, quoted: boolean): string[] {
  const [{ between, files, numbers }] = hotspot.collisions;
  const heading = (location: Location, rivals: readonly string[], routine = false): string =>
    `${style.place(location)}  ${style.dim(`against ${listOf(rivals)}${routine ? ', routine' : ''}`)}`;
  if (hotspot.kind === 'number') {
    return numbers
      .slice(0, limits.files)
      .flatMap((taken) => [
        heading(taken, rivalsAt(hotspot)),
        style.plain(
          `  ${between[1]} has the number ${taken.number} for ${lastSegment(taken.takenBy)}. ${renumberFix(taken)}`,
        ),
      ]);
  }
  return files
    .slice(0, limits.files)
    .flatMap((file, index) => [
      heading(
        { path: file.sides[0].path, line: file.places[0]?.[0].line },
        index === 0 ? rivalsAt(hotspot) : [between[1]],
        file.routine,
      ),
      ...(quoted ? indent(fileLines(between, file, style, limits)) : []),
    ]);
}

/** A change that has to give way: to whom, and where. */
function changeLines({ change, hotspots }: Later, style: Style, limits: Limits): string[] {
  const { name, worktree, uncommitted, updateAfter } = change;
  const unsaved = uncommitted > 0 ? `, with ${plural(uncommitted, 'uncommitted file')}` : '';
  const shown = hotspots.slice(0, limits.hotspots);
  const others = new Set(
    hotspots.flatMap(({ collisions }) => collisions.flatMap(({ files }) => files.map(({ path }) => path))),
  );
  for (const { collisions } of shown)
    for (const { path } of collisions[0].files.slice(0, limits.files)) others.delete(path);
  return [
    `${style.bold(name)} ${style.warning(`must be updated after ${listOf(updateAfter)}`)}`,
    ...indent([
      ...(worktree === undefined ? [] : [style.dim(`in ${worktree}${unsaved}`)]),
      ...shown.flatMap((hotspot, index) => hotspotLines(hotspot, style, limits, index === 0 || limits === FULL)),
      ...(others.size > 0 ? [style.dim(`also in ${listOf([...others], { most: 1 })}`)] : []),
    ]),
  ];
}

type Row = [name: string, text: string];

/** A line for each of some changes, in two columns. */
function listing(title: string, rows: readonly Row[], style: Style, most: number): string[] {
  const width = widthOf(rows.slice(0, most + 1).map(([name]) => name));
  const show = ([name, text]: Row): string => `${style.cyan(name.padEnd(width))}  ${style.plain(text)}`;
  return rows.length === 0
    ? []
    : [style.bold(title), ...indent(someOf(rows, most, show, (count) => `and ${count} more`))];
}

const laterRow = ({ change, hotspots }: Later): Row => [
  change.name,
  `after ${listOf(change.updateAfter, { most: 2 })}, in ${listOf(
    hotspots.map(({ path }) => path),
    { most: 1 },
  )}`,
];

/** Git merges these without a word, so they get a list of their own. */
function numberRows(behind: readonly ChangeReport[], unquoted: readonly Later[], base: string): Row[] {
  const row = (name: string, taken: TakenNumber, holder: string): Row => [
    name,
    `${takenMessage(taken, holder)} ${renumberFix(taken)}`,
  ];
  return [
    ...unquoted.flatMap(({ change, hotspots }) =>
      hotspots.flatMap(({ collisions: [{ between, numbers }] }) =>
        numbers.map((taken) => row(change.name, taken, between[1])),
      ),
    ),
    ...behind.flatMap(({ name, numbersTakenOnBase }) => numbersTakenOnBase.map((taken) => row(name, taken, base))),
  ];
}

const conflictRows = (changes: readonly ChangeReport[]): Row[] =>
  changes
    .filter(({ conflictsWithBase }) => conflictsWithBase.length > 0)
    .map(({ name, conflictsWithBase }) => [name, listOf(conflictsWithBase, { most: 1 })]);

const noticeLines = (notices: readonly Notice[], style: Style): string[] =>
  someOf(
    notices,
    20,
    ({ message, fix }) => [
      `${style.notice('notice')}  ${style.plain(message)}`,
      `  ${style.green('fix:')} ${style.plain(fix)}`,
    ],
    (count) => `and ${count} more notices`,
  );

/** A few collisions that somebody has asked for, one by one. */
export function renderPairs({ base, changes, collisions, notices }: CollisionReport, options: TerminalOptions): string {
  const style = styleOf(options);
  const pairs = collisions.flatMap((one) =>
    hotspotsOf(one.between[0], [one]).map((hotspot) => [
      style.bold(`${one.between.join(' and ')}: ${one.first} goes first`),
      ...indent(hotspotLines(hotspot, style, { ...BRIEF, files: 3 }, true)),
    ]),
  );
  return paragraphs([
    ...(pairs.length > 0 ? pairs : [['No collision between changes matches.']]),
    listing('Numbers that are taken', numberRows(changes, [], base), style, MOST_LISTED),
    listing(`In conflict with ${base}, and not compared until updated`, conflictRows(changes), style, MOST_LISTED),
    noticeLines(notices, style),
  ]);
}

/** The report for a terminal: what to do, then each change that has to give way, with the lines. */
export function renderCollisions(report: CollisionReport, options: TerminalOptions): string {
  const [style, agenda] = [styleOf(options), agendaOf(report)];
  const { base, collisions, notices } = report;
  const limits = collisions.length > 3 ? BRIEF : FULL;
  const routine = limits === FULL ? [] : agenda.later.filter(({ hotspots }) => hotspots.every((one) => one.routine));
  const weighty = agenda.later.filter((one) => !routine.includes(one));
  // A change on top of another would only repeat its lines.
  const giveWay = new Set(weighty.map(({ change }) => change.name));
  const quoted = weighty
    .filter(({ change }, index) => index === 0 || limits === FULL || !change.contains.some((name) => giveWay.has(name)))
    .slice(0, MOST_QUOTED);
  const unquoted = weighty.filter((one) => !quoted.includes(one));
  const inOneOrder = agenda.inOneOrder.map(({ between: [first, second], paths }): Row => [
    first,
    `before ${second}, for ${listOf(paths, { most: 1 })}`,
  ]);
  const example = (unquoted[0] ?? agenda.later[0])?.hotspots[0]?.collisions[0].between.map(shellWord).join(' ');
  return paragraphs([
    [style.bold(headlineOf(report, (name) => name))],
    whatToDo(agenda, base, style),
    listing(
      'Where most collide',
      agenda.busiest.slice(0, 3).map(({ path, changes }) => [`${changes} changes`, path]),
      style,
      3,
    ),
    ...quoted.map((one) => changeLines(one, style, limits)),
    listing('More that must be updated after a rival', unquoted.map(laterRow), style, MOST_LISTED),
    listing('Only in lock files, changelogs or generated files', routine.map(laterRow), style, 10),
    listing('Numbers that are taken', numberRows(agenda.behind, unquoted, base), style, MOST_LISTED),
    listing('Git merges both in this order only', inOneOrder, style, 10),
    listing(`In conflict with ${base}`, conflictRows(agenda.behind), style, limits === FULL ? MOST_LISTED : 10),
    noticeLines(notices, style),
    limits === BRIEF && example
      ? [
          `For all the lines of two branches, run: governance collisions ${example}`,
          'For every change and pair, add --format json.',
        ].map(style.dim)
      : [],
  ]);
}
