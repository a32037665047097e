import { within } from '../core/paths.ts';
import { seenFrom, type ChangeReport, type Collision, type CollisionReport } from './report.ts';

/** The part of a report that is about one change, which then comes first in every pair, or about one file or folder. */
export function narrow(report: CollisionReport, { change, path }: { change?: string; path?: string }): CollisionReport {
  if (change === undefined && path === undefined) return report;
  const isWanted = (file: string): boolean => path === undefined || within(file, path);
  const collisions = report.collisions
    .filter(({ between }) => change === undefined || between.includes(change))
    .map((one): Collision => ({
      ...seenFrom(change ?? one.between[0], one),
      paths: one.paths.filter(isWanted),
    }))
    .map((one) => ({
      ...one,
      files: one.files.filter((file) => [file, ...file.sides].some((side) => isWanted(side.path))),
      numbers: one.numbers.filter((taken) => isWanted(taken.path) || isWanted(taken.takenBy)),
    }))
    .filter(({ files, numbers }) => files.length + numbers.length > 0);
  const colliding = new Set(collisions.flatMap(({ between }) => between));
  const changes = report.changes.flatMap((one): ChangeReport | [] => {
    const isAsked = change === undefined || one.name === change;
    const conflictsWithBase = one.conflictsWithBase.filter((file) => isAsked && isWanted(file));
    const numbersTakenOnBase = one.numbersTakenOnBase.filter((taken) => isAsked && isWanted(taken.path));
    const isKept = colliding.has(one.name) || one.name === change || conflictsWithBase[0] || numbersTakenOnBase[0];
    return isKept ? { ...one, conflictsWithBase, numbersTakenOnBase } : [];
  });
  const names = new Set(changes.map(({ name }) => name));
  return { ...report, changes, collisions, order: report.order.filter((name) => names.has(name)) };
}
