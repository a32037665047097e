import { groupBy, present } from '../core/collections.ts';
import { fold } from '../core/text.ts';
import type { Outline, Section } from '../markdown/sections.ts';
import { parseDiff } from './diff.ts';
import { targetName, type Proposal, type Target } from './proposal.ts';
import { parseTarget, type TargetSpec } from './targets.ts';

export const BODY_SECTIONS = ['Summary', 'State Snapshot', 'Proposed Changes', 'Rationale', 'Dependencies'] as const;
type BodySection = (typeof BODY_SECTIONS)[number];

const TITLES = new Map<string, BodySection>([
  ...BODY_SECTIONS.map((name) => [fold(name), name] as const),
  ['proposedapproach', 'Proposed Changes'],
  ['proposedchange', 'Proposed Changes'],
]);

/** A heading's words, without its numbering or a suffix in brackets. */
export const headingWords = (title: string): string => fold(title.replace(/^[^a-z]+/i, '').replace(/[([].*/s, ''));

const sorted = new WeakMap<Outline, Map<BodySection | undefined, Section[]>>();

export function bodySections(outline: Outline, name: BodySection): Section[] {
  const byName = sorted.get(outline) ?? groupBy(outline.sections, ({ title }) => TITLES.get(headingWords(title)));
  sorted.set(outline, byName);
  return byName.get(name) ?? [];
}

export const proposesSomething = (body: Outline): boolean =>
  bodySections(body, 'Proposed Changes').some(({ filled }) => filled);

/** The identity of what a proposal proposes. */
export const changesHashOf = (outline: Outline): string =>
  bodySections(outline, 'Proposed Changes')
    .map(({ hash }) => hash)
    .join();

/** The diff blocks of Proposed Changes that stand under a subheading that names a target. */
export function exactChangesIn(outline: Outline, targets: readonly Target[]): Pick<Proposal, 'exact' | 'strayDiff'> {
  const regions = new Set(bodySections(outline, 'Proposed Changes'));
  const files = targets.filter(({ wide, op, section }) => !wide && (op !== 'delete' || section));
  const targetIn = targetFinder(files);
  const byPath = groupBy(files, ({ path }) => path);
  /** The sections that are open at a block, each with the target that it or one above it names in Proposed Changes. */
  const open: { end: number; proposes: boolean; target?: TargetSpec }[] = [];
  let next = 0;
  let strayDiff: number | undefined;
  const blocks = outline.diffs.flatMap(({ line, lines }) => {
    for (let section = outline.sections[next]; section && section.line < line; section = outline.sections[++next]) {
      while ((open.at(-1)?.end ?? Infinity) < section.line) open.pop();
      const { proposes = false, target } = open.at(-1) ?? {};
      const named = proposes ? targetIn(section.title) : undefined;
      open.push({ end: section.end, proposes: proposes || regions.has(section), target: named ?? target });
    }
    const { proposes, target } = open.at(-1) ?? {};
    const diff = parseDiff(lines);
    if (proposes && !target && diff) strayDiff ??= line;
    return target && diff ? { ...diff, path: target.path, section: target.section, line } : [];
  });
  const sectionsOf = (some: readonly { section?: string }[]): string[] | undefined =>
    some.every(({ section }) => section !== undefined) ? some.map(({ section = '' }) => section) : undefined;
  // Blocks for several sections of one file land together, so they are one change to the file.
  const exact = [...groupBy(blocks, ({ path }) => path)].map(([path, own]) => ({
    path,
    within: sectionsOf(byPath.get(path) ?? []),
    standsFor: sectionsOf(own),
    line: own[0]?.line ?? 1,
    hunks: own.flatMap(({ hunks }) => hunks),
    mode: own.findLast(({ mode }) => mode)?.mode,
    deletes: own.find(({ deletes }) => deletes)?.deletes,
    endsInNewline: own.findLast(({ endsInNewline }) => endsInNewline !== undefined)?.endsInNewline,
  }));
  return { exact, strayDiff };
}

const AROUND_A_PATH = /^["'([]+(?=\w.*\.)|(?<!["'),:\]])["'),:\]]+$/g;

/** Finds the first target that a heading names, alone or among other words: "2. Update `docs/roadmap.md`". */
function targetFinder(targets: readonly Target[]): (title: string) => TargetSpec | undefined {
  const listed = targets.map((target, index) => ({ target, index }));
  const byName = groupBy(listed, ({ target }) => targetName(target));
  const byPath = groupBy(listed, ({ target }) => target.path);
  const spaced = [...byPath.keys()].filter((path) => path.includes(' '));
  const firstOf = (groups: typeof byName, keys: string[]): Target | undefined =>
    keys
      .map((key) => groups.get(key)?.[0])
      .filter(present)
      .sort((a, b) => a.index - b.index)[0]?.target;
  return (title) => {
    const bare = title.replace(/`|\*\*/g, '');
    const words = bare.split(/\s+/).map((word) => word.replace(AROUND_A_PATH, ''));
    const named = [bare, ...words].map(parseTarget).filter((spec) => typeof spec !== 'string');
    const file = firstOf(byPath, [...named.map(({ path }) => path), ...spaced.filter((path) => bare.includes(path))]);
    return firstOf(byName, named.map(targetName)) ?? (file && { path: file.path });
  };
}
