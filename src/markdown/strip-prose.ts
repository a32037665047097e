import { LINE_START } from './remark.ts';

/** Such a line is a heading unless a fence or an HTML block is open, and closes every list and quote. */
const MARGIN_HEADING = /^#{1,6}(?=[ \t]|$)/;
export const MARGIN_FENCE = /^(`{3,}(?![^`]*`)|~{3,})[ \t]*((?:diff|patch)(?!\S)|\S?)/i;
const BLANK = /^[ \t]*$/;
const OPENS_HTML = /^[\s>*+\d.)-]*</;
const CLOSES_HTML = /-->|\?>|\]\]>|<\/(pre|script|style|textarea)>/i;
/** A line that may be a heading, an underline or a fence, depending on the lines above it. */
const IN_CONTEXT = /^[\s>*+\d.)-]*(```|~~~)|^ {1,3}#|^\s*(=+|-+)\s*$/;

/** Remark lets a list start after indented code only if it could break into a paragraph, which these cannot. */
const WEAK_LIST = /^(?:>|[*+-]\s|1[.)]\s|\s)*(?:(?!1[.)])\d+[.)](?:\s|$)|(?:[*+-]|1[.)])\s*$)/;
const INDENTED = /^(?: {4}| {0,3}\t)/;

/** Most lines fail this one test, and so need none of those above that look at the start of a line. */
const MAY_BE_MARKED = /^[\s>*+\d.)-]*(?:[<`~#=]|$)/;

/** The least that stands for a heading or a fence at the margin. */
function markerOf(line: string): string | undefined {
  const fence = MARGIN_FENCE.exec(line);
  return fence
    ? `${fence[1] ?? ''}${fence[2]?.length === 1 ? ' x' : (fence[2] ?? '')}`
    : MARGIN_HEADING.exec(line)?.[0];
}

const shortened = (line: string): string =>
  line.length > LINE_START ? line.slice(0, LINE_START) + (CLOSES_HTML.exec(line)?.[0] ?? '') : line;

/**
 * Chooses what remark needs to see of a text to find its headings, fences and comments. Remark is the main cost of a
 * cold run, and most of a document is words that cannot affect those.
 *
 * A run starts at the left margin after a blank line, or at a heading or fence there. No list or quote reaches past
 * such a start, so prose matters only in a run with a line that is read in context, and then only by how it begins.
 * `origins` has the index of each line that is kept, and `starts` the places among them where a run starts.
 */
export function stripProse(lines: readonly string[]): { kept: string[]; origins: number[]; starts: number[] } {
  const kept: string[] = [];
  const origins: number[] = [];
  const starts: number[] = [];
  // An HTML block ends at a blank line or at its closing mark, which for `<!DOCTYPE` and its like is any `>`.
  let [afterHtml, afterDeclaration] = [false, false];
  let [start, inContext, afterContext] = [0, false, false];
  /** The form in which each line of the run is kept, where that does not depend on the run. */
  let forms: (string | undefined)[] = [];
  const endRun = (end: number): void => {
    for (let index = start; index < end; index++) {
      const line = lines[index] ?? '';
      // The line after such a run, and the very last, show where a fence or comment ends that is never closed.
      const needed =
        inContext ||
        (afterContext && index === start) ||
        index === lines.length - 1 ||
        (afterHtml && BLANK.test(line) && kept.at(-1) !== '');
      const form = forms[index - start] ?? (needed ? /^[^a-z]*[a-z]?/i.exec(shortened(line))?.[0] : undefined);
      if (form === undefined) continue;
      if (index === start && kept.length > 0) starts.push(kept.length);
      kept.push(form);
      origins.push(index);
    }
    [start, afterContext, inContext, forms] = [end, inContext, false, []];
  };
  // The block that a tag opens takes in headings and fences too, until the next blank line.
  let [afterBlank, mayBeInHtml, lastText] = [true, false, ''];
  lines.forEach((line, index) => {
    const marked = line !== '' && MAY_BE_MARKED.test(line);
    const opens = marked && OPENS_HTML.test(line);
    afterHtml ||= opens;
    afterDeclaration ||= opens && /<![a-z]/i.test(line);
    const isHtml = opens || (afterHtml && CLOSES_HTML.test(line)) || (afterDeclaration && line.includes('>'));
    const marker = marked ? markerOf(line) : undefined;
    const startsRun =
      marker === undefined
        ? afterBlank && /^[^ \t]/.test(line) && !(INDENTED.test(lastText) && WEAK_LIST.test(line))
        : !mayBeInHtml;
    if (index > 0 && startsRun) endRun(index);
    const whole = isHtml || (marked && marker === undefined && IN_CONTEXT.test(line));
    forms.push(whole ? shortened(line) : marker);
    inContext ||= whole;
    afterBlank = line === '' || (marked && BLANK.test(line));
    mayBeInHtml = !afterBlank && (mayBeInHtml || (opens && /<\/?[a-z]/i.test(line)));
    if (!afterBlank) lastText = line;
  });
  endRun(lines.length);
  return { kept, origins, starts };
}
