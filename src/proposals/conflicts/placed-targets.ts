import { ensure, once } from '../../core/collections.ts';
import { OPERATIONS, type Operation } from '../../core/report.ts';
import { fold } from '../../core/text.ts';
import { sectionsNamed, type Section } from '../../markdown/sections.ts';
import { exactForTarget, type ExactChange } from '../proposal.ts';
import { oldSide, place, type Lines, type Placed } from './exact.ts';
import type { ProposalTarget } from './shared-targets.ts';

/** A path that several proposals name, read as far as their targets need. */
export interface TargetFile {
  path: string;
  isDirectory: boolean;
  exists: boolean;
  /** Present if a target has an exact change and the file is text, or absent. */
  lines?: Lines;
  /** Present if a target names a section. */
  sections?: Section[];
}

/** The whole file, or a section of it. */
export interface Region {
  key: string;
  title?: string;
  /** The regions that contain it, outermost first. */
  outer: Region[];
  /** Whether the file has it now. */
  exists: boolean;
}

const WHOLE: Region = { key: '', outer: [], exists: true };

/** A proposal's target, placed in the file. */
export interface PlacedTarget extends ProposalTarget {
  op: Operation;
  region: Region;
  /** It deletes a directory above the path, and does not name the path itself. */
  fromAbove: boolean;
  /** An exact change that fits the file as it is, and the regions that its hunks lie in. */
  exact?: Placed & { change: ExactChange; regions: Region[] };
  /** Two targets can only get in each other's way if one seeks a key that the other offers. */
  offers: string[];
  seeks: string[];
}

export const contains = (outer: Region, inner: Region): boolean => outer === inner || inner.outer.includes(outer);

export function placeTargets(namedBy: readonly ProposalTarget[], targetFile: TargetFile): PlacedTarget[] {
  const regions = mapRegions(targetFile.sections ?? []);
  return namedBy.map(({ proposal, target }) => {
    const fromAbove = target.path !== targetFile.path;
    const region = target.section === undefined ? WHOLE : regions.named(target.section);
    const change =
      fromAbove || (target.op === 'delete' && region === WHOLE) ? undefined : exactForTarget(proposal, target);
    const placement = change && !change.deletes ? targetFile.lines && place(change, targetFile.lines) : undefined;
    const fits = change && placement && placement.misfit === undefined;
    const exact =
      fits && targetFile.exists ? { ...placement, change, regions: regions.touchedBy(placement) } : undefined;
    const op = change?.deletes ? 'delete' : fits && !targetFile.exists ? 'create' : target.op;
    const placed = { proposal, target, op, region, fromAbove, exact };
    return Object.assign(placed, keysOf(placed, targetFile));
  });
}

function mapRegions(sections: readonly Section[]): {
  named(name: string): Region;
  touchedBy(placement: Placed): Region[];
} {
  const bySection = new Map<Section, Region>();
  const open: Section[] = [];
  for (const section of sections) {
    while ((open.at(-1)?.end ?? Infinity) < section.line) open.pop();
    const outer = [WHOLE, ...open.map((parent) => bySection.get(parent) as Region)];
    const region = { key: String(section.line), title: section.title, outer, exists: true };
    bySection.set(section, region);
    open.push(section);
  }
  /** The innermost region of each line. */
  const byLine = once(() => {
    const regions: Region[] = [];
    for (const [{ line: first, end }, region] of bySection)
      for (let line = first; line <= end; line++) regions[line - 1] = region;
    return regions;
  });
  const absent = new Map<string, Region>();
  return {
    named(name) {
      const [section, other] = sectionsNamed(sections, name);
      // A name that fits two sections proves nothing about either.
      if (other) return WHOLE;
      const key = `new ${fold(name) || name}`;
      return (
        (section && bySection.get(section)) ??
        ensure(absent, key, () => ({ key, title: name, outer: [WHOLE], exists: false }))
      );
    },
    touchedBy({ edits }) {
      // Added lines join the section of the line above them.
      const lines = edits.flatMap(({ at, remove }) =>
        remove === 0 ? at - 1 : Array.from({ length: remove }, (_, offset) => at + offset),
      );
      return [...new Set(lines.map((line) => byLine()[line] ?? WHOLE))];
    },
  };
}

/** Keys end in the operation of the target that offers them, so the targets under one key all relate alike. */
function keysOf(
  { op, region, exact }: Omit<PlacedTarget, 'offers' | 'seeks'>,
  targetFile: TargetFile,
): Pick<PlacedTarget, 'offers' | 'seeks'> {
  const anyOp = (keys: string[]): string[] => keys.flatMap((key) => OPERATIONS.map((other) => `${key} ${other}`));
  if (!exact || !targetFile.lines) {
    const { key, outer, exists } = region;
    return {
      offers: [`at ${key}`, ...outer.map((parent) => `under ${parent.key}`), ...(exists ? [] : ['unwritten'])].map(
        (own) => `${own} ${op}`,
      ),
      seeks: [
        ...anyOp([`at ${key}`, `under ${key}`, ...outer.map((parent) => `at ${parent.key}`)]),
        `edit ${exists ? key : ''}`,
      ],
    };
  }
  const around = [...new Set(exact.regions.flatMap((inner) => [inner, ...inner.outer]))].map(({ key }) => key);
  const creates = op === 'create' && !region.exists ? [`at ${region.key} create`] : [];
  const [writes, reads] = [changedBy(exact), readBy(exact.change, targetFile.lines)];
  return {
    offers: [
      ...creates,
      ...around.map((key) => `edit ${key}`),
      ...writes.map((key) => `w${key}`),
      ...reads.map((key) => `r${key}`),
    ],
    seeks: [
      ...creates,
      ...anyOp([...around.map((key) => `at ${key}`), 'unwritten']),
      ...writes.map((key) => `r${key}`),
      ...reads.map((key) => `w${key}`),
    ],
  };
}

/** The lines that edits remove, the gaps between lines that they fill, and the text that they add. */
const changedBy = ({ edits }: Placed): string[] =>
  edits.flatMap(({ at, remove, add }) => [
    ...(remove === 0 ? [`gap ${at}`] : Array.from({ length: remove }, (_, offset) => `line ${at + offset}`)),
    ...add.map((line) => `text ${line.trimEnd()}`),
  ]);

/** What a hunk's placing depends on: every window that holds its rarest line, and any new copy of that line. */
function readBy({ hunks }: ExactChange, file: Lines): string[] {
  const keys = new Set<string>();
  for (const run of hunks.map(oldSide)) {
    const { line, starts } = file.anchor(run);
    keys.add(`text ${line}`);
    let next = -Infinity;
    for (const start of starts) {
      for (let index = Math.max(start, next); index < start + run.length; index++) {
        keys.add(`line ${index}`);
        if (index > start) keys.add(`gap ${index}`);
      }
      next = start + run.length;
    }
  }
  return [...keys];
}
