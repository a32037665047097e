// What other proposals need when an initiative's folder moves.
import { readStandings } from '../../check/read-standings.ts';
import { unique } from '../../core/collections.ts';
import { Refusal } from '../../core/errors.ts';
import { listOf, shellWord } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { readForEditing } from '../../git/writes.ts';
import type { Catalog } from '../catalog.ts';
import { withDependenciesRenamed } from '../dependency-edit.ts';
import { commandFor } from '../next-step.ts';
import { isAuthorised, isProposal, type Proposal } from '../proposal.ts';
import { withTargetsMoved } from '../target-edit.ts';
import type { EditSession } from './edit-session.ts';

/** The new text of each proposal that names a dependency in a way which would no longer lead to it. */
export function mendedDependents(
  { repository, catalog }: EditSession,
  after: Catalog,
  newPath: (path: string) => string,
): Map<Proposal, string> {
  const mended = new Map<Proposal, string>();
  for (const proposal of catalog.initiatives.filter(isProposal).filter(({ inArchive }) => !inArchive)) {
    const self = after.at(newPath(proposal.path));
    const names = catalog.dependenciesOf(proposal).flatMap(({ name, on }): [string, string][] => {
      const meant = on && after.at(newPath(on.path));
      const leadsThere = (one: string): boolean => after.named(one, self)[0] === meant;
      return !meant || leadsThere(name) ? [] : [[name, leadsThere(meant.slug) ? meant.slug : meant.path]];
    });
    if (names.length === 0 || !proposal.format.recordsApproval) continue;
    const text = withDependenciesRenamed(readForEditing(repository.root, proposal.file) ?? '', new Map(names));
    if (text === undefined)
      throw new Refusal(
        `The dependencies in ${proposal.file} cannot be given the name ${names[0]?.[1] ?? ''} safely.`,
        'Check that file out and write them as a plain list, or choose another slug.',
      );
    mended.set(proposal, text);
  }
  return mended;
}

const targetingMoved = ({ open }: Catalog, newPath: (path: string) => string): Proposal[] =>
  open.filter(({ targets }) => targets.some(({ path }) => newPath(path) !== path));

/** The new text of each proposal with a target in a renamed folder, on top of its text in `mended`. */
export async function mendedTargets(
  { repository, comparison, catalog }: EditSession,
  { from, to }: { from: string; to: string },
  newPath: (path: string) => string,
  mended: ReadonlyMap<Proposal, string>,
): Promise<Map<Proposal, string>> {
  const all = targetingMoved(catalog, newPath).filter(({ format }) => format.recordsApproval);
  const { advice } = all.length > 0 ? (await readStandings(repository, comparison, catalog, all)).integration : {};
  // A rewritten proposal counts as written today, which would hide that it is stale.
  const fresh = all.filter((proposal) => advice?.get(proposal)?.recommendation !== 'refresh');
  return new Map(
    fresh.flatMap((proposal): [Proposal, string][] => {
      const old = mended.get(proposal) ?? readForEditing(repository.root, proposal.file) ?? '';
      const text = withTargetsMoved(old, from, to);
      return text === undefined ? [] : [[proposal, text]];
    }),
  );
}

/** What a reader must know about the targets that were rewritten, and about those that were not. */
export function notesOnTargets(
  { catalog }: EditSession,
  newPath: (path: string) => string,
  retargeted: readonly Proposal[],
  after: Catalog,
): string[] {
  const approved = retargeted.filter(isAuthorised).map((one) => after.at(newPath(one.path))?.slug ?? one.slug);
  const left = targetingMoved(catalog, newPath).flatMap((proposal) => {
    const now = after.at(newPath(proposal.path));
    const target = proposal.targets.find(({ path }) => newPath(path) !== path);
    if (!target || !now || now.inArchive || retargeted.includes(proposal)) return [];
    const pin = proposal.format.recordsApproval ? `, then run: ${commandFor('refresh', now)}` : '.';
    return `${newPath(target.file ?? proposal.file)}:${target.line} still targets ${target.path}. Read the proposal again, and write ${newPath(target.path)} there or take the target out${pin}`;
  });
  return [
    ...(approved.length > 0
      ? [`Targets are a part of what is approved, so this change needs a new approval for ${listOf(approved)}.`]
      : []),
    ...left,
  ];
}

/** Names the files that may still link into a folder that has moved, by its path or from a folder beside it. */
export async function notesOnLinks({ git }: Repository, folders: readonly string[]): Promise<string[]> {
  const patterns = folders.flatMap((folder) => {
    const [parent, name] = folder.split('/').slice(-2);
    return [`${parent ?? ''}/${name ?? ''}/`, `../${name ?? ''}/`];
  });
  const search = ['--fixed-strings', ...unique(patterns).flatMap((pattern) => ['-e', pattern]), '--', ':/*.md'];
  const files = (await git.ask(['grep', '--files-with-matches', '-z', ...search]))?.split('\0').filter(Boolean) ?? [];
  const command = `git grep -n ${search.map(shellWord).join(' ')}`;
  return files.length > 0 ? [`${listOf(files)} may still link to the old place. To see where, run: ${command}`] : [];
}
