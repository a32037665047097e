import { ensure, groupBy, unique } from '../core/collections.ts';
import { compare } from '../core/text.ts';
import type { Examined, ComparedPair } from './facts.ts';
import { freeNumbers, takenByBoth } from './numbers.ts';
import { mergeOrder, type Block } from './order.ts';
import { behindBase, seenFrom, type Both, type ChangeReport, type Collision, type CollisionReport } from './report.ts';

function reportOn({ change, outline, baseMerge }: Examined): ChangeReport {
  const { name, commit, worktree, pullRequest, approved, uncommitted } = change;
  return {
    name,
    commit,
    worktree,
    pullRequest,
    approved,
    started: change.started ?? Math.min(outline.started, uncommitted?.started ?? Infinity),
    uncommitted: uncommitted?.files.length ?? 0,
    conflictsWithBase: baseMerge.conflicts ?? [],
    numbersTakenOnBase: baseMerge.numbersTakenOnBase,
    contains: [],
    updateAfter: [],
  };
}

/** Approved before unapproved, then older first. */
const byPriority = (a: ChangeReport, b: ChangeReport): number =>
  Number(b.approved ?? false) - Number(a.approved ?? false) ||
  a.started - b.started ||
  (a.pullRequest ?? 0) - (b.pullRequest ?? 0) ||
  compare(a.name, b.name);

function collisionsOf({ between: [a, b], conflict }: ComparedPair): Collision[] {
  const between: Both<string> = [a.change.name, b.change.name];
  const blank = { between, first: between[0], routine: false, files: [], numbers: [] };
  const collisions: Collision[] = [];
  const numbers = a.baseMerge.numbers.length > 0 ? takenByBoth(a.baseMerge.numbers, b.baseMerge.numbers) : [];
  if (conflict) {
    const { blocks, files } = conflict;
    const paths = files.map(({ path }) => path).sort();
    const routine = files.every((file) => file.routine);
    const cleanIfFirst = between.find((_, index) => !blocks[index]);
    collisions.push({ ...blank, kind: 'conflict', paths, cleanIfFirst, routine, files });
  }
  if (numbers.length > 0) {
    const paths = numbers.flatMap(({ path, takenBy }) => [path, takenBy]).sort();
    collisions.push({ ...blank, kind: 'number', paths, numbers });
  }
  return collisions;
}

/** For each change, the others whose newest commit is one of its own. */
function containment(examined: readonly Examined[]): Map<string, string[]> {
  const byTip = groupBy(examined, ({ outline }) => outline.commits[0]);
  return new Map(
    examined.map(({ change, outline }) => [
      change.name,
      outline.commits
        .flatMap((commit) => byTip.get(commit) ?? [])
        .flatMap((other) => (other.change === change ? [] : other.change.name)),
    ]),
  );
}

function orderOf(changes: readonly ChangeReport[], collisions: readonly Collision[]): string[] {
  const ready = changes.filter((change) => !behindBase(change));
  const places = new Map(ready.map(({ name }, index) => [name, index]));
  const blocks = collisions.flatMap(({ between, cleanIfFirst }): Block[] => {
    const [a, b] = between.map((name) => places.get(name));
    if (a === undefined || b === undefined) return [];
    const both: Block[] = [
      [a, b],
      [b, a],
    ];
    return both.filter((_, index) => between[index] !== cleanIfFirst);
  });
  const contained = (index: number): number[] => ready[index]?.contains.flatMap((name) => places.get(name) ?? []) ?? [];
  const { clean, rest } = mergeOrder(ready.length, blocks, contained);
  return [...[...clean, ...rest].flatMap((index) => ready[index] ?? []), ...changes.filter(behindBase)].map(
    ({ name }) => name,
  );
}

/**
 * Puts the facts into a report. With a `subject`, only its own pairs are known, so each is settled by approval and age alone, and
 * its rival's report then names the same one to go first. The subject comes first in every pair.
 */
export function assemble(
  { base, landed, notices }: Pick<CollisionReport, 'base' | 'landed' | 'notices'>,
  examined: readonly Examined[],
  pairs: readonly ComparedPair[],
  subject?: string,
): CollisionReport {
  const contained = containment(examined);
  const found = pairs.flatMap(collisionsOf);
  const involved = new Set([subject, ...found.flatMap(({ between }) => between)]);
  const changes = examined
    .filter(({ change }) => subject === undefined || involved.has(change.name))
    .map((one) => ({ ...reportOn(one), contains: contained.get(one.change.name) ?? [] }))
    .sort(byPriority);
  const order = subject === undefined ? orderOf(changes, found) : orderAround(subject, changes, found);
  const places = new Map(order.map((name, index) => [name, index]));
  const byPlace = (a: string, b: string): number => (places.get(a) ?? 0) - (places.get(b) ?? 0);

  const earlierRivals = new Map<string, string[]>();
  const collisions = found.map((collision) => {
    const [first, second] = collision.between.toSorted(byPlace) as Both<string>;
    if (collision.cleanIfFirst !== first) ensure(earlierRivals, second, () => []).push(first);
    return seenFrom(subject ?? first, { ...collision, first });
  });
  for (const change of changes) change.updateAfter = unique(earlierRivals.get(change.name) ?? []).sort(byPlace);
  collisions.sort((a, b) => byPlace(a.between[0], b.between[0]) || byPlace(a.between[1], b.between[1]));
  const freeNumber = freeNumbers(examined.flatMap(({ baseMerge }) => baseMerge.numbers));
  for (const change of changes.toSorted((a, b) => byPlace(a.name, b.name)))
    change.numbersTakenOnBase = change.numbersTakenOnBase.map((one) => ({
      ...one,
      free: freeNumber(one.path, one.number),
    }));
  for (const collision of collisions) {
    const later = collision.between[0] === collision.first ? 'takenBy' : 'path';
    collision.numbers = collision.numbers.map((one) => ({ ...one, free: freeNumber(one[later], one.number) }));
  }
  return { version: 1, base, changes, collisions, order, landed, notices };
}

function orderAround(subject: string, changes: readonly ChangeReport[], collisions: readonly Collision[]): string[] {
  const names = changes.map(({ name }) => name);
  const goesFirst = (rival: string, index: number): boolean => {
    const safe = collisions.find(({ between, cleanIfFirst }) => cleanIfFirst && between.includes(rival))?.cleanIfFirst;
    return safe === undefined ? index < names.indexOf(subject) : safe === rival;
  };
  const earlier = names.filter((name, index) => name !== subject && goesFirst(name, index));
  return unique([...earlier, ...names.filter((name) => name === subject), ...names]);
}
