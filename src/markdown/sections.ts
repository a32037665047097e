import { groupBy } from '../core/collections.ts';
import { fold } from '../core/text.ts';

/** A heading and everything under it, subsections included. Lines count from 1, and `end` is the last. */
export interface Section {
  /** With its inline markup, and with character references written out. */
  title: string;
  /** As it stands in the file, where that differs. */
  written?: string;
  depth: number;
  line: number;
  end: number;
  /** Whether it holds more than headings, comments and placeholders. */
  filled: boolean;
  hash: string;
}

/** Checkboxes. An optional one that is not ticked counts for nothing. */
export interface Tasks {
  done: number;
  total: number;
  /** The first and last line of each that is still to do. */
  open: [number, number][];
}

export interface Outline {
  sections: Section[];
  /** The fenced `diff` blocks. `line` is that of the opening fence. */
  diffs: { line: number; lines: string[] }[];
  tasks: Tasks;
  filled: boolean;
}

type Finder = (name: string) => Section[] | undefined;

const indexes = new WeakMap<readonly Section[], [Finder, Finder]>();

/**
 * The sections that a name means: those with that title, else those with it as their anchor (`q3-goals`).
 * A title as it stands in the file comes first, so that a name which has a pin keeps its sections.
 */
export function sectionsNamed(sections: readonly Section[], name: string): Section[] {
  const finders = indexes.get(sections) ?? [
    finderFor(sections, ({ title, written }) => written ?? title),
    finderFor(
      sections.filter(({ written }) => written),
      ({ title }) => title,
    ),
  ];
  indexes.set(sections, finders);
  return finders[0](name) ?? finders[1](name) ?? [];
}

function finderFor(sections: readonly Section[], nameOf: (section: Section) => string): Finder {
  const exact = groupBy(sections, (section) => nameOf(section).toLowerCase());
  const alike = groupBy(sections, (section) => fold(nameOf(section)));
  return (name) => exact.get(name.trim().toLowerCase()) ?? (fold(name) === '' ? undefined : alike.get(fold(name)));
}

/** The section that a name means, if there is exactly one. */
export function sectionNamed(sections: readonly Section[], name: string): Section | undefined {
  const [section, other] = sectionsNamed(sections, name);
  return other ? undefined : section;
}
