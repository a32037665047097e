import { spanOf } from '../coordination/time.ts';
import { isClosed } from '../core/report.ts';
import type { StageChange, Trail } from '../proposals/history/trail.ts';
import { paragraphs, styleOf, widthOf, type TerminalOptions } from './style.ts';

export const toTheMinute = (date: string): string => date.replace(/T(\d\d:\d\d).*/, ' $1Z');

function timeSpent({ seconds, parallel, stage }: StageChange, isCurrent: boolean): string {
  if (parallel) return 'side branch';
  const closed = isCurrent && isClosed(stage);
  if (seconds === null || closed) return '';
  return `${seconds === 0 ? '0 s' : spanOf(seconds * 1000)}${isCurrent ? ' so far' : ''}`;
}

export function renderTrail({ slug, path, stage, complete, since, changes }: Trail, options: TerminalOptions): string {
  const style = styleOf(options);
  const current = changes.findLast(({ parallel }) => !parallel);
  const spans = changes.map((change) => timeSpent(change, change === current));
  const stages = changes.map((change) => change.stage ?? 'deleted');
  const [stageWidth, spanWidth] = [widthOf(stages), widthOf(spans)];
  const rows = changes.flatMap((change, index) => {
    const { commit, author, date, subject, evidence } = change;
    const when = date === null ? 'not committed' : toTheMinute(date);
    const cells = [
      style.plain(when.padEnd(17)),
      (change.parallel ? style.dim : style.cyan)((stages[index] ?? '').padEnd(stageWidth)),
      style.bold((spans[index] ?? '').padEnd(spanWidth)),
      ...(commit ? [style.warning(commit.slice(0, 7)), style.plain(`${author ?? ''}: ${subject ?? ''}`)] : []),
    ];
    const notes = [...evidence, ...(change.path === path ? [] : [`then at ${change.path}`])];
    return [cells.join('  ').trimEnd(), ...(notes.length > 0 ? [' '.repeat(19) + style.dim(notes.join('; '))] : [])];
  });
  const cut = 'History is cut off: this clone is shallow, so the first stage below may be older than its commit.';
  return paragraphs([
    [`${style.bold(slug)}  ${style.cyan(stage ?? 'deleted')}  ${style.dim(style.place({ path }))}`],
    complete ? [] : [style.warning(cut), 'Run "git fetch --unshallow" for the rest.'],
    since !== undefined && rows.length === 0 ? [`Its stage has not changed since ${toTheMinute(since)}.`] : rows,
  ]);
}
