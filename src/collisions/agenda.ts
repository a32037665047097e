import { ensure, groupBy } from '../core/collections.ts';
import { listOf, plural } from '../core/text.ts';
import { hotspotsOf, type Hotspot } from './describe.ts';
import { behindBase, seenFrom, type ChangeReport, type Collision, type CollisionReport } from './report.ts';

/** A report's changes by what each has to do, each list in merge order. */
export interface Agenda {
  /** They collide with nothing. */
  free: ChangeReport[];
  /** They have rivals, and land with no rebase. */
  first: ChangeReport[];
  /** They need a rebase or another number once a rival has landed. */
  later: { change: ChangeReport; hotspots: Hotspot[] }[];
  /** They conflict with the base, or take one of its numbers. */
  behind: ChangeReport[];
  /** Pairs that git merges only in the order given, which is the order of the report. */
  inOneOrder: Collision[];
  /** The files in which more than two changes collide, the busiest first. */
  busiest: { path: string; changes: number }[];
}

export function agendaOf({ changes, collisions, order }: CollisionReport): Agenda {
  const byName = new Map(changes.map((change) => [change.name, change]));
  const ordered = order.flatMap((name) => byName.get(name) ?? []);
  const ready = ordered.filter((change) => !behindBase(change));
  const colliding = new Set(collisions.flatMap(({ between }) => between));
  const second = ({ between, first }: Collision): string => between[between[0] === first ? 1 : 0];
  const lost = groupBy(
    collisions.filter((one) => one.cleanIfFirst !== one.first),
    second,
  );
  const inFile = new Map<string, Set<string>>();
  for (const { between, files } of collisions)
    for (const { path } of files)
      ensure(inFile, path, () => new Set())
        .add(between[0])
        .add(between[1]);
  return {
    free: ready.filter(({ name }) => !colliding.has(name)),
    first: ready.filter(({ name }) => colliding.has(name) && !lost.has(name)),
    later: ordered
      .filter(({ name }) => lost.has(name))
      .map((change) => ({ change, hotspots: hotspotsOf(change.name, lost.get(change.name) ?? []) })),
    behind: ordered.filter(behindBase),
    inOneOrder: collisions
      .filter(({ first, cleanIfFirst }) => cleanIfFirst === first)
      .map((one) => seenFrom(one.first, one)),
    busiest: [...inFile]
      .map(([path, names]) => ({ path, changes: names.size }))
      .filter((file) => file.changes > 2)
      .sort((a, b) => b.changes - a.changes),
  };
}

/** The whole report in one sentence. `show` makes a name safe for its medium. */
export function headlineOf(report: CollisionReport, show: (name: string) => string): string {
  const { changes, collisions, landed, notices } = report;
  const base = show(report.base);
  const caveat =
    (landed.length > 0 ? ` ${base} already has the work of ${listOf(landed.map(show))}.` : '') +
    (notices.length > 0 ? ' Not everything could be compared.' : '');
  if (changes.length === 0) return `No change is waiting to be merged into ${base}.${caveat}`;
  const colliding = new Set(collisions.flatMap(({ between }) => between)).size;
  const behind = changes.filter(behindBase).length;
  if (changes.length === 1 && behind === 1)
    return `1 change for ${base}: it must be updated from there first.${caveat}`;
  const parts = [
    colliding > 0 ? `${colliding} collide with each other` : changes.length > 1 ? 'no two collide' : 'it has no rival',
    ...(behind > 0 ? [`${behind} must be updated from ${base} first`] : []),
  ];
  return `${plural(changes.length, 'change')} for ${base}: ${listOf(parts, { joiner: 'and' })}.${caveat}`;
}
