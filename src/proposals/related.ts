// Which initiatives a change can bear on. A check reads only those, however many others there are.
import { groupBy } from '../core/collections.ts';
import { within } from '../core/paths.ts';
import { leafOf, slugLeaf } from './catalog.ts';
import { deletesWhole, isOpen, isProposal, type Initiative } from './proposal.ts';

/** All that ties an initiative to others. A closed one has only its name. `deleted` has '' for a glob. */
export type Ties = [directory: string, name: string, targets: string[], dependencies: string[], deleted: string[]];

const [DIRECTORY, NAME, TARGETS, DEPENDENCIES, DELETED] = [0, 1, 2, 3, 4] as const;

export function tiesOf(initiative: Initiative): Ties {
  const { targets = [], dependencies = [] } = isProposal(initiative) && isOpen(initiative) ? initiative : {};
  return [
    initiative.path,
    slugLeaf(initiative),
    targets.map(({ path }) => path),
    dependencies.map(({ name }) => leafOf(name)),
    targets.filter(deletesWhole).map(({ path, wide }) => (wide === 'glob' ? '' : path)),
  ];
}

/** Those that may share a target with some, and those themselves. */
function withRivals(some: readonly Ties[], all: readonly Ties[]): Ties[] {
  const targets = new Set(some.flatMap((ties) => ties[TARGETS]));
  const deleted = some.flatMap((ties) => ties[DELETED]);
  if (targets.size === 0) return [...some];
  const isShared = (path: string): boolean => targets.has(path) || deleted.some((folder) => within(path, folder));
  const deletesOurs = (folder: string): boolean => [...targets].some((path) => within(path, folder));
  return [...some, ...all.filter((ties) => ties[TARGETS].some(isShared) || ties[DELETED].some(deletesOurs))];
}

/**
 * The directories of the initiatives that a change bears on:
 *
 * - the `touched` ones, as they were and are, and those that depend on them;
 * - their rivals, and the rivals of those, which decide the advice that they get;
 * - those with a target that it reaches;
 * - whatever the dependencies of any of these can mean, to any depth.
 */
export function relatedTo(
  touched: readonly Ties[],
  others: readonly Ties[],
  isReached: (target: { path: string }) => boolean,
): Set<string> {
  const names = new Set(touched.map((ties) => ties[NAME]));
  const related = new Set([
    ...withRivals(withRivals(touched, others), others),
    ...others.filter(
      (ties) => ties[TARGETS].some((path) => isReached({ path })) || ties[DEPENDENCIES].some((name) => names.has(name)),
    ),
  ]);
  let named: Map<string, Ties[]> | undefined;
  for (const ties of related)
    for (const name of ties[DEPENDENCIES])
      for (const meant of (named ??= groupBy(others, (one) => one[NAME])).get(name) ?? []) related.add(meant);
  return new Set([...related].map((ties) => ties[DIRECTORY]));
}
