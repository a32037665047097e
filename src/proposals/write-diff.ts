import { commonLines } from '../core/align.ts';
import { linesOf, normalize } from '../core/text.ts';
import { isInPlace, Lines, oldSide } from './conflicts/exact.ts';
import type { DiffLine } from './proposal.ts';

/** A file that is there, with its text as saved. */
export interface FileVersion {
  text: string;
  executable: boolean;
}

/** No text holds a NUL, so it can mark a last line that has no line end. */
const UNENDED = '\0';

/** Some of the lines of a comparison, as [first index, end index). */
interface Range {
  from: number;
  to: number;
  /** It has one place in the old text, and can be told from the new one. */
  settled?: boolean;
}

const modeOf = ({ executable }: FileVersion): string => (executable ? '100755' : '100644');

/** The lines of a diff block that makes one version of a file into another, and fits the first at one place only. */
export function diffLines(before: FileVersion | undefined, after: FileVersion): string[] {
  const header = !before
    ? [`new file mode ${modeOf(after)}`]
    : before.executable === after.executable
      ? []
      : [`old mode ${modeOf(before)}`, `new mode ${modeOf(after)}`];
  const texts = [normalize(before?.text ?? ''), normalize(after.text)] as const;
  const [old, now] = [linesOf(texts[0]), linesOf(texts[1])];
  const [wasEnded, isEnded] = texts.map((text) => text === '' || text.endsWith('\n'));
  const marked = (lines: string[], ended?: boolean): string[] =>
    ended || wasEnded === isEnded ? lines : lines.with(-1, `${lines.at(-1) ?? ''}${UNENDED}`);
  const shown = compared(marked(old, wasEnded), marked(now, isEnded));
  const plain = shown.map(([mark, text]): DiffLine => [mark, text.replace(UNENDED, '')]);

  const lines = [...header];
  let [index, oldLine, newLine] = [0, 0, 0];
  const passTo = (end: number): void => {
    for (; index < end; index++) {
      if (shown[index]?.[0] !== '+') oldLine++;
      if (shown[index]?.[0] !== '-') newLine++;
    }
  };
  const span = (start: number, end: number): string => `${end > start ? start + 1 : start},${end - start}`;
  for (const { from, to } of hunksOf(plain, new Lines(old), new Lines(now))) {
    passTo(from);
    const [oldStart, newStart] = [oldLine, newLine];
    passTo(to);
    lines.push(`@@ -${span(oldStart, oldLine)} +${span(newStart, newLine)} @@`);
    for (const [mark, text] of shown.slice(from, to))
      lines.push(mark + text.replace(UNENDED, '\n\\ No newline at end of file'));
  }
  return lines;
}

/** All the lines of both texts, each with its mark. */
function compared(old: readonly string[], now: readonly string[]): DiffLine[] {
  let tail = 0;
  while (tail < Math.min(old.length, now.length) && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const ends = [old.length - tail, now.length - tail] as const;
  const lines: DiffLine[] = [];
  let [from, to] = [0, 0];
  for (const [oldIndex, newIndex] of [...commonLines(old.slice(0, ends[0]), now.slice(0, ends[1])), ends]) {
    while (from < oldIndex) lines.push(['-', old[from++] as string]);
    while (to < newIndex) lines.push(['+', now[to++] as string]);
    if (from < ends[0]) lines.push([' ', old[(to++, from++)] as string]);
  }
  return lines.concat(old.slice(ends[0]).map((text) => [' ', text]));
}

/**
 * Gives each change as little context as it needs, so that it still fits after edits nearby. The context doubles until
 * the hunk has one place. That ends at the latest with the whole file, which is nowhere in itself twice.
 */
function hunksOf(lines: readonly DiffLine[], old: Lines, now: Lines): Range[] {
  // Editors strip the space from blank context, and it is then dropped from either end of a hunk.
  const anchors = lines.map(([mark, text]) => mark === ' ' && text.trim() !== '');
  let ranges = lines.flatMap(([mark], index): Range | [] => (mark === ' ' ? [] : { from: index, to: index + 1 }));
  for (let reach = 1; ranges.some(({ settled }) => !settled); reach *= 2) {
    const joined: Range[] = [];
    for (const range of ranges) {
      const grown = range.settled ? range : { from: range.from - reach, to: range.to + reach };
      let { from, to, settled } = grown;
      const floor = joined.at(-1)?.to ?? 0;
      while (!settled && from >= floor && from > 0 && !anchors[from]) from--;
      for (let last = joined.at(-1); last && last.to > from; last = joined.at(-1)) {
        [from, to, settled] = [Math.min(from, last.from), Math.max(to, last.to), false];
        joined.pop();
      }
      while (!settled && to < lines.length && !anchors[to - 1]) to++;
      joined.push({ from: Math.max(0, from), to: Math.min(lines.length, to), settled });
    }
    ranges = joined.map((range) => {
      const isWhole = range.to - range.from === lines.length;
      return { ...range, settled: range.settled || isWhole || isClear(lines.slice(range.from, range.to), old, now) };
    });
  }
  return ranges;
}

function isClear(hunk: DiffLine[], old: Lines, now: Lines): boolean {
  const [run, change] = [oldSide(hunk), { hunks: [hunk] }];
  return run.length > 0 && old.find(run).length === 1 && !isInPlace(change, old, false) && isInPlace(change, now, true);
}
