// Picks the title, summary and changes out of an initiative's document.
import { attempt } from '../core/problem.ts';
import { linesOf } from '../core/text.ts';
import { splitFrontmatter } from '../markdown/frontmatter.ts';
import { outlineOf } from '../markdown/outline.ts';
import type { Section } from '../markdown/sections.ts';
import { headingWords } from '../proposals/body.ts';
import type { Format } from '../proposals/formats/format.ts';
import type { Contents, Excerpt } from '../render/board-data.ts';
import { excerptOf } from './excerpts.ts';

const MOST_IN_TITLE = 200;

/** What templates put in a title, which says only what kind of document it is. */
const KIND =
  /^(feature specification|implementation plan|proposal|change|(bugfix )?requirements|design)( document)?\s*(:|[-–—]\s|$)\s*/i;

/** The outermost sections that have one of the names. */
function sectionsCalled(sections: readonly Section[], names: readonly string[]): Section[] {
  const wanted = new Set(names.map(headingWords));
  const found: Section[] = [];
  for (const section of sections)
    if (section.line > (found.at(-1)?.end ?? 0) && wanted.has(headingWords(section.title))) found.push(section);
  return found;
}

export function contentsOf(text: string, names: Pick<Format['describedIn'], 'summary' | 'changes'>): Contents {
  const [lines, { sections }] = [linesOf(text), outlineOf(text)];
  const between = (first: number, last: number): string =>
    lines
      .slice(first - 1, last)
      .join('\n')
      .replace(/^\s*\n/, '')
      .trimEnd();
  /** A heading that is underlined takes two lines. */
  const below = ({ line }: Section): number => line + (/^\s*#/.test(lines[line - 1] ?? '') ? 1 : 2);
  const excerpt = (parts: string[]): Excerpt | undefined =>
    parts.some(Boolean) ? excerptOf(parts.join('\n\n')) : undefined;
  const bodyOf = (section: Section): string => between(below(section), section.end);

  const [top, ...others] = sections;
  const [summary] = sectionsCalled(sections, names.summary);
  // A first heading such as "Requirements" is the title if a section of that name follows.
  const later = sectionsCalled(others, names.changes);
  const proposed = later.length > 0 ? later : sectionsCalled(sections, names.changes);
  const heading = top?.depth === 1 && top !== summary && top !== proposed[0] ? top : undefined;
  const start = heading ? below(heading) : (attempt(() => splitFrontmatter(text)).value?.bodyLine ?? 1);
  const next = sections[heading ? 1 : 0]?.line ?? lines.length + 1;
  // With no text under the title, the reasons stand under headings of the author's own, such as "Problem".
  const opening = between(start, next - 1) || between(start, (proposed[0]?.line ?? next) - 1);
  return {
    title: heading?.title.replace(KIND, '').slice(0, MOST_IN_TITLE) || undefined,
    summary: excerpt([summary ? bodyOf(summary) : opening]),
    changes: excerpt(proposed.map(bodyOf)),
    rest: proposed.length > 0 ? undefined : excerpt([between(summary ? summary.end + 1 : next, lines.length)]),
  };
}

/** A file that is shown whole. One that is past the limits on Markdown is `Unreadable`, so the page never parses it. */
export function wholeOf(text: string): Excerpt {
  outlineOf(text);
  return excerptOf(text);
}
