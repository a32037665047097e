import { agendaOf, headlineOf, type Agenda } from '../collisions/agenda.ts';
import { rangeOf, renumberFix, rivalsAt, takenMessage, wholeFileReason, type Hotspot } from '../collisions/describe.ts';
import type { Both, ChangeReport, CollidingFile, CollisionReport } from '../collisions/report.ts';
import { listOf, plural } from '../core/text.ts';
import { code, fence, text } from './escape.ts';
import { tableHead, tableRow } from './markdown-parts.ts';
import { paragraphs, someOf } from './style.ts';

const MOST_NAMES = 100;
const MOST_ROWS = 100;
const MOST_QUOTED = 20;

/** "#12" is left bare, for GitHub to link. */
export const changeName = (name: string): string => (/^#\d+$/.test(name) ? name : code(name));

const namesOf = (names: readonly string[], most = 3): string => listOf(names.map(changeName), { most });

/** The lines of some sides where a file first collides, or what each side does to it. */
export function fileMarkdown(between: Both<string>, file: CollidingFile, sides: readonly (0 | 1)[] = [0, 1]): string[] {
  const [place] = file.places;
  if (!place) return [`${code(file.path)}: ${wholeFileReason([changeName(between[0]), changeName(between[1])], file)}`];
  return sides.flatMap((side) => {
    const { count, text: lines } = place[side];
    const more = count > lines.length ? [`… ${plural(count - lines.length, 'more line')}`] : [];
    const title = `${changeName(between[side])}, ${code(file.sides[side].path)}, ${rangeOf(place[side])}`;
    return count === 0 ? [`${title}.`, ''] : [`${title}:`, ...fence([...lines, ...more]), ''];
  });
}

function hotspotMarkdown({ collisions: [{ between, files, numbers }] }: Hotspot): string[] {
  const [[file], [taken]] = [files, numbers];
  if (!taken) return file ? fileMarkdown(between, file) : [];
  const both = `${code(taken.path)} takes the same number as ${code(taken.takenBy)} in ${changeName(between[1])}.`;
  return [`${both} ${text(renumberFix(taken))}`];
}

function table(title: string, head: readonly string[], rows: readonly string[][]): string[][] {
  const more = (count: number): string => tableRow(head.map((_, index) => (index === 0 ? `And ${count} more` : '')));
  return rows.length === 0 ? [] : [[`### ${title}`], [tableHead(head), ...someOf(rows, MOST_ROWS, tableRow, more)]];
}

const laterRow = ({ change, hotspots }: Agenda['later'][number]): string[] => [
  changeName(change.name),
  namesOf(change.updateAfter),
  listOf(
    hotspots.map(({ path, line, routine }) => code(line ? `${path}:${line}` : path) + (routine ? ' (routine)' : '')),
  ),
];

const behindRow = ({ name, conflictsWithBase, numbersTakenOnBase }: ChangeReport, base: string): string[] => [
  changeName(name),
  [
    listOf(conflictsWithBase.map(code)),
    ...numbersTakenOnBase.slice(0, 3).map((taken) => text(`${takenMessage(taken, base)} ${renumberFix(taken)}`)),
  ]
    .filter(Boolean)
    .join('<br>'),
];

/** The report for a comment or a job summary. */
export function collisionsMarkdown(report: CollisionReport): string {
  const { free, first, later, behind, inOneOrder } = agendaOf(report);
  const steps: [string, ChangeReport[]][] = [
    ['Merge in any order', free],
    ['Merge ahead of their rivals, in this order', first],
  ];
  const quoted = later.filter(({ hotspots }) => hotspots.some(({ routine }) => !routine)).slice(0, MOST_QUOTED);
  return paragraphs([
    ['## Collisions'],
    [headlineOf(report, code)],
    steps
      .filter(([, changes]) => changes.length > 0)
      .map(
        ([title, changes]) =>
          `- **${title}:** ${namesOf(
            changes.map(({ name }) => name),
            MOST_NAMES,
          )}`,
      ),
    ...table('Then update and merge, in this order', ['Change', 'After', 'Where'], later.map(laterRow)),
    ...(quoted.length > 0 ? [['<details><summary>The lines</summary>']] : []),
    ...quoted.flatMap(({ change, hotspots }) =>
      hotspots
        .slice(0, 3)
        .flatMap((hotspot) => [
          [`**${changeName(change.name)} against ${namesOf(rivalsAt(hotspot))}**`],
          [hotspotMarkdown(hotspot).join('\n').trimEnd()],
        ]),
    ),
    ...(quoted.length > 0 ? [['</details>']] : []),
    ...table(
      'Git merges both in this order only',
      ['First', 'Then', 'Where'],
      inOneOrder.map(({ between, paths }) => [...between.map(changeName), listOf(paths.map(code))]),
    ),
    ...table(
      `Update from ${code(report.base)} first`,
      ['Change', 'In conflict'],
      behind.map((change) => behindRow(change, report.base)),
    ),
    someOf(
      report.notices,
      20,
      ({ message, fix }) => `- ℹ️ ${text(message)} ${text(fix)}`,
      (count) => `- And ${count} more notices.`,
    ),
  ]);
}
