import { sectionNamed } from '../../markdown/sections.ts';
import type { ExactChange } from '../proposal.ts';
import { applied, excerptFor, place, type Lines } from './exact.ts';
import { contains, type PlacedTarget, type TargetFile } from './placed-targets.ts';

/** Why two targets on one path get in each other's way. `deletes` and `deleted` are the two sides of one case. */
export type Clash = 'deletes' | 'deleted' | 'both-create' | 'both-replace' | 'exact' | 'overlap';

/** How `own` stands to `other`, or undefined where they are shown to be independent. Only proof makes a conflict. */
export function clashBetween(own: PlacedTarget, other: PlacedTarget, targetFile: TargetFile): Clash | undefined {
  if (own.fromAbove && other.fromAbove) return undefined;
  const bothAdd = own.op === 'create' && other.op === 'create' && own.region === other.region && !own.region.exists;
  if (bothAdd && (own.exact ?? other.exact)) return 'both-create';
  if (own.exact && other.exact && targetFile.lines)
    return exactClash(own.exact.change, other.exact.change, targetFile.lines);
  if (!meet(own, other) || buildsOn(own, other, targetFile) || buildsOn(other, own, targetFile)) return undefined;
  if (removes(own, other)) return 'deletes';
  if (removes(other, own)) return 'deleted';
  if (targetFile.isDirectory) return own.op === 'delete' && other.op === 'delete' ? 'overlap' : undefined;
  if (own.region !== other.region || own.op !== other.op) return 'overlap';
  const [ours, theirs] = [own.target.replacement, other.target.replacement];
  if (ours !== undefined && ours === theirs) return undefined;
  if (own.op === 'create') return 'both-create';
  return ours !== undefined && theirs !== undefined ? 'both-replace' : 'overlap';
}

function exactClash(ours: ExactChange, theirs: ExactChange, whole: Lines): Clash | undefined {
  const file = excerptFor([ours, theirs], whole);
  const follows = (first: ExactChange, second: ExactChange): boolean => {
    const middle = applied(first, file);
    return middle !== undefined && place(second, middle).misfit === undefined;
  };
  const orders = Number(follows(ours, theirs)) + Number(follows(theirs, ours));
  return orders === 2 ? undefined : orders === 1 ? 'overlap' : 'exact';
}

function meet(a: PlacedTarget, b: PlacedTarget): boolean {
  const [exact, prose] = a.exact ? [a.exact, b] : [b.exact, a];
  if (!exact) return contains(a.region, b.region) || contains(b.region, a.region);
  // Nothing shows where a section that is not written yet will stand.
  return !prose.region.exists || exact.regions.some((region) => contains(prose.region, region));
}

/** It changes a section that the other adds, and that the file lacks or has just as the other adds it. */
const buildsOn = (later: PlacedTarget, { op, region, target }: PlacedTarget, { sections = [] }: TargetFile): boolean =>
  later.target.mustExist === true &&
  op === 'create' &&
  region === later.region &&
  (!region.exists || sectionNamed(sections, target.section ?? '')?.hash === target.result);

const removes = (remover: PlacedTarget, victim: PlacedTarget): boolean =>
  remover.op === 'delete' &&
  !remover.exact &&
  (victim.op !== 'delete' || victim.exact !== undefined) &&
  (victim.exact?.regions ?? [victim.region]).some((region) => contains(remover.region, region));
