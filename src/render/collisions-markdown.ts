import { agendaOf, headlineOf, type Agenda } from '../collisions/agenda.ts';
import {
  hotspotMessage,
  hotspotsOf,
  rangeOf,
  renumberFix,
  rivalsAt,
  takenMessage,
  wholeFileReason,
  type Hotspot,
} from '../collisions/describe.ts';
import type { Both, ChangeReport, CollidingFile, Collision, CollisionReport } from '../collisions/report.ts';
import type { Finding, Report } from '../core/report.ts';
import { listOf, plural } from '../core/text.ts';
import { code, fence, text } from './escape.ts';
import { ICONS, fixText, linked, messageText, ruleNote, tableHead, tableRow, type Linker } from './markdown-parts.ts';
import { paragraphs, someOf } from './style.ts';

const MOST_NAMES = 100;
const MOST_ROWS = 100;
const MOST_QUOTED = 20;
/** How many rivals one review comment quotes. */
const MOST_RIVALS = 5;

/** The Action's report: on a pull request with its collisions, or on the queue with all of them. */
export type ReportWithCollisions = Report & { collisions?: CollisionReport };

/** "#12" is left bare, for GitHub to link. */
export const changeName = (name: string): string => (/^#\d+$/.test(name) ? name : code(name));

const namesOf = (names: readonly string[], most = 3): string => listOf(names.map(changeName), { most });

/** The lines of some sides where a file first collides, or what each side does to it. `url` is for a single side. */
export function fileMarkdown(
  between: Both<string>,
  file: CollidingFile,
  sides: readonly (0 | 1)[] = [0, 1],
  url?: string,
): string[] {
  const [place] = file.places;
  if (!place) return [`${code(file.path)}: ${wholeFileReason([changeName(between[0]), changeName(between[1])], file)}`];
  return sides.flatMap((side) => {
    const { count, text: lines } = place[side];
    const more = count > lines.length ? [`… ${plural(count - lines.length, 'more line')}`] : [];
    const title = `${changeName(between[side])}, ${linked(code(file.sides[side].path), url)}, ${rangeOf(place[side])}`;
    return count === 0 ? [`${title}.`, ''] : [`${title}:`, ...fence([...lines, ...more]), ''];
  });
}

function hotspotMarkdown({ collisions: [{ between, files, numbers }] }: Hotspot): string[] {
  const [[file], [taken]] = [files, numbers];
  if (!taken) return file ? fileMarkdown(between, file) : [];
  const both = `${code(taken.path)} takes the same number as ${code(taken.takenBy)} in ${changeName(between[1])}.`;
  return [`${both} ${text(renumberFix(taken))}`];
}

/** The hotspots in a report on one change, which is the first of every pair. */
export const ownHotspots = ({ collisions = [] }: Partial<CollisionReport> = {}): Hotspot[] =>
  hotspotsOf(collisions[0]?.between[0] ?? '', collisions);

const RULE_OF = { conflict: 'code-conflict', number: 'number-collision' };

/** The hotspot that a finding tells of. A number that the base has taken is none, and is reported under the same rule. */
export const hotspotOf = ({ rule, path, message }: Finding, hotspots: readonly Hotspot[]): Hotspot | undefined =>
  hotspots.find((one) => RULE_OF[one.kind] === rule && one.path === path && hotspotMessage(one) === message);

/** A hotspot as one review comment. It stands on the change's own lines, so it quotes only those of the rivals. */
export function hotspotComment(hotspot: Hotspot, finding: Finding, link?: Linker): string {
  const quotes = hotspot.collisions.slice(0, MOST_RIVALS).flatMap(({ between, files: [file] }, index) => {
    const place = finding.related[index];
    return file?.places[0]
      ? [
          [
            fileMarkdown(between, file, [1], place && link?.(place))
              .join('\n')
              .trimEnd(),
          ],
        ]
      : [];
  });
  const others = rivalsAt(hotspot).slice(MOST_RIVALS);
  return paragraphs([
    [`${ICONS[finding.severity]} ${messageText(finding)}`],
    ...quotes,
    others.length > 0 ? [`Also ${namesOf(others, MOST_NAMES)}.`] : [],
    [fixText(finding)],
    [`<sub>${ruleNote(finding)}</sub>`],
  ]);
}

export const RIVALS_HEAD = tableHead(['With', 'Where', 'Goes first']);

/** One collision in a report on one change: the rival, the files, and which of the two should land first and why. */
export function rivalRow(collision: Collision, { changes }: CollisionReport): string {
  const { between, paths, first, cleanIfFirst, routine, numbers } = collision;
  const [own, rival] = between.map((name) => changes.find((change) => change.name === name));
  const merit = Boolean(own?.approved) === Boolean(rival?.approved) ? 'it is older' : 'it is approved';
  const note = numbers[0] ? ` (both take ${code(numbers[0].number)})` : routine ? ' (routine)' : '';
  return tableRow([
    changeName(between[1]),
    listOf(paths.map(code)) + note,
    `**${first === between[0] ? 'This one' : changeName(first)}**: ${cleanIfFirst === first ? 'in that order git merges both' : merit}`,
  ]);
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

/** The report for a comment or a job summary. The quoted lines and the notices can be left out. */
export function collisionsMarkdown(report: CollisionReport, { lines = true, notices = true } = {}): string {
  const { free, first, later, behind, inOneOrder } = agendaOf(report);
  const steps: [string, ChangeReport[]][] = [
    ['Merge in any order', free],
    ['Merge ahead of their rivals, in this order', first],
  ];
  const quoted = later
    .filter(({ hotspots }) => hotspots.some(({ routine }) => !routine))
    .slice(0, lines ? MOST_QUOTED : 0);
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
      notices ? report.notices : [],
      20,
      ({ message, fix }) => `- ℹ️ ${text(message)} ${text(fix)}`,
      (count) => `- And ${count} more notices.`,
    ),
  ]);
}
