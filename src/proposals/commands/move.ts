import { posix } from 'node:path';
import type { WriteOptions } from '../../coordination/commands/write-files.ts';
import { Refusal } from '../../core/errors.ts';
import { parentsOf, within } from '../../core/paths.ts';
import type { Finding } from '../../core/report.ts';
import { overlay, type Entry, type FileChange } from '../../core/snapshot.ts';
import { listOf, shellWord } from '../../core/text.ts';
import { comparisonOf, nextStep } from '../../git/comparison.ts';
import { entriesIn } from '../../git/disk.ts';
import type { Repository } from '../../git/repository.ts';
import { ON_DISK } from '../../git/trees.ts';
import { readForEditing, refuseLinks, statOf } from '../../git/writes.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import { Catalog } from '../catalog.ts';
import { withDependenciesRenamed } from '../dependency-edit.ts';
import { discover } from '../discover.ts';
import { isOpen, isProposal, type Initiative, type Proposal } from '../proposal.ts';
import { ownInitiative, respectTasks, verifyChange, withEditSession, type EditSession } from './edit-session.ts';
import { placeFor } from './new.ts';
import { stageAsOnDisk, stageMoves } from './staging.ts';

export interface MoveOptions extends WriteOptions {
  /** Holds the caller to `approval.agents` in the base's policy. */
  asAgent?: boolean;
}

export interface Moved {
  /** Directories. They are the same for an initiative that was there already. */
  moves: { slug: string; from: string; to: string }[];
  /** The proposals whose dependencies were given the new name. */
  mended: { slug: string; file: string }[];
  notes: string[];
  /** What a check will say about the result. None is an error. */
  findings: Finding[];
}

/** Gives an initiative another slug, and mends the proposals that depend on it or on its sub-initiatives. */
export const renameInitiative = (
  repository: Repository,
  name: string,
  slug: string,
  options: MoveOptions = {},
): Promise<Moved> =>
  withEditSession(repository, options, async (session) => {
    const initiative = ownInitiative(session, name, 'rename');
    if (initiative.inArchive)
      throw new Refusal(`${initiative.slug} lies in the archive folder.`, 'Rename its folder there with "git mv".');
    const { directory } = placeFor(session, slug);
    if (within(directory, initiative.path))
      throw new Refusal(`${initiative.slug} cannot move into itself.`, 'Choose another slug.');
    refuseTaken(session, directory, 'Choose another slug.');
    return move(session, new Map([[initiative, directory]]), options);
  });

/** Moves initiatives to the archive folder beside them. Each keeps its status, so that one that landed still counts as that. */
export const archiveInitiatives = (
  repository: Repository,
  names: readonly string[],
  options: MoveOptions = {},
): Promise<Moved> =>
  withEditSession(repository, options, async (session) => {
    const { catalog } = session;
    const named = new Set(names.map((name) => ownInitiative(session, name, 'archive')));
    const paths = new Set([...named].filter(({ inArchive }) => !inArchive).map(({ path }) => path));
    const parentOf = ({ path }: Initiative): string | undefined => parentsOf(path).find((one) => paths.has(one));
    const children = catalog.open.filter((one) => !named.has(one) && parentOf(one)).map(({ slug }) => slug);
    if (children.length > 0)
      throw new Refusal(
        `This would close ${listOf(children)} too, which ${children.length > 1 ? 'are' : 'is'} still open.`,
        `To do so, say it: governance archive ${[...names, ...children].map(shellWord).join(' ')}`,
      );
    const homes = new Map<Initiative, string>();
    for (const one of [...named].filter((initiative) => !parentOf(initiative))) {
      const home = one.inArchive ? one.path : `${posix.dirname(one.path)}/.archive/${posix.basename(one.path)}`;
      const rename = `governance rename ${shellWord(one.slug)} ${shellWord(`${one.slug}-2`)}`;
      if (home !== one.path) refuseTaken(session, home, `Give this one another name first: ${rename}`);
      homes.set(one, home);
    }
    const moved = await move(session, homes, options);
    const isLost = (on?: Initiative): boolean => on !== undefined && named.has(on) && isProposal(on) && isOpen(on);
    const left = catalog.open.filter(
      (one) => !named.has(one) && catalog.dependenciesOf(one).some(({ on }) => isLost(on)),
    );
    const note = `It was not integrated, and ${listOf(left.map(({ slug }) => slug))} still ${left.length > 1 ? 'depend' : 'depends'} on it.`;
    return { ...moved, notes: [...(left.length > 0 ? [note] : []), ...moved.notes] };
  });

function refuseTaken({ repository, comparison }: EditSession, directory: string, fix: string): void {
  refuseLinks(repository.root, directory);
  if (statOf(repository.root, directory) ?? comparison.after.isDirectory(directory))
    throw new Refusal(`${directory} already exists.`, fix);
}

/** Every file and link under a folder, the ignored ones too, as `git mv` would take them along. */
const filesUnder = (root: string, folder: string): string[] =>
  entriesIn(`${root}/${folder}`).flatMap((entry) => {
    if (entry.name === '.git')
      throw new Refusal(`${folder} is a repository of its own.`, 'Move it out of the initiative first.');
    return entry.isDirectory() ? filesUnder(root, `${folder}/${entry.name}`) : `${folder}/${entry.name}`;
  });

async function move(
  session: EditSession,
  homes: ReadonlyMap<Initiative, string>,
  { asAgent, dryRun, identity }: MoveOptions,
): Promise<Moved> {
  const { repository, comparison, policy } = session;
  const moves = [...homes].map(([{ slug, path }, to]) => ({ slug, from: path, to }));
  const folders = new Map(moves.filter(({ from, to }) => from !== to).map(({ from, to }) => [from, to]));
  const newPath = (path: string): string => {
    const folder = [path, ...parentsOf(path)].find((one) => folders.has(one));
    return folder === undefined ? path : (folders.get(folder) ?? '') + path.slice(folder.length);
  };
  const entries = [...folders.keys()].flatMap((folder) => comparison.after.list(folder));
  const absent = entries.find(({ path, kind }) => kind === 'submodule' || !statOf(repository.root, path));
  if (absent)
    throw new Refusal(`${absent.path} is not checked out here.`, 'Add its folder with "git sparse-checkout add".');

  const relocated = entries.map((before) => ({ before, after: { ...before, path: newPath(before.path) } }));
  const after = new Catalog(discover(overlay(comparison.after, relocated), policy.initiatives));
  const mended = mendedDependents(session, after, newPath);
  const texts = new Map([...mended].map(([{ file }, text]) => [file, text]));
  const staying = [...texts.keys()].flatMap((file) => (newPath(file) === file && comparison.after.entry(file)) || []);
  const changes = await changesOf(repository, [...entries, ...staying], texts, newPath);
  const step = comparisonOf(nextStep(repository, comparison, { writes: new Map() }), changes);
  const agentPolicy = asAgent ? await readBasePolicy(repository) : undefined;
  const findings = await verifyChange(repository, step, {
    policy,
    identity,
    agentPolicy,
    fixes: { 'direct-edit': moveByHand(folders) },
  });
  const result = {
    moves,
    mended: [...mended.keys()].map(({ slug, file }) => ({ slug, file: newPath(file) })),
    findings,
  };
  if (dryRun === true || folders.size === 0) return { ...result, notes: [] };

  await respectTasks(
    session,
    session.catalog.initiatives.filter(({ path }) => newPath(path) !== path),
  );
  const files = [...folders.keys()].flatMap((folder) => filesUnder(repository.root, folder));
  await session.write({
    copies: new Map(files.filter((file) => !texts.has(file)).map((file) => [newPath(file), file])),
    writes: new Map([
      ...[...texts].map(([file, text]) => [newPath(file), text] as const),
      ...files.map((file) => [file, null] as const),
    ]),
  });
  // Git sees a rename, and so keeps the history, only between files that it tracks.
  const isStaged = await stageMoves(repository, [...folders.keys()], newPath);
  const [dirty, clean] = [true, false].map((touched) =>
    [...texts.keys()].filter((file) => comparison.touched.has(file) === touched).map(newPath),
  ) as [string[], string[]];
  const toAdd = isStaged ? dirty : [...folders].flat().concat(dirty, clean);
  const notes = [
    ...targetsLeftBehind(session, newPath),
    ...(isStaged && clean.length > 0 ? await stageAsOnDisk(repository, clean) : []),
    ...(toAdd.length > 0
      ? [`To stage the rest, run: git add ${toAdd.map((path) => shellWord(`:/${path}`)).join(' ')}`]
      : []),
  ];
  return { ...result, notes };
}

/** The rule's own fix would find nothing to propose, since the move has not been made. */
function moveByHand(folders: ReadonlyMap<string, string>): string {
  const moves = [...folders].map(
    ([from, to]) => `mkdir -p ${shellWord(posix.dirname(to))} && git mv ${shellWord(from)} ${shellWord(to)}`,
  );
  return `A shared file moves only with a review. From the repository's root, run: ${moves.join(' && ')}\nThen "governance check" gives the command that proposes it.`;
}

/** Targets are a part of what is approved, so they are named and not rewritten. */
function targetsLeftBehind({ catalog }: EditSession, newPath: (path: string) => string): string[] {
  return catalog.open.flatMap(({ file, targets }) => {
    const target = targets.find(({ path }) => newPath(path) !== path);
    return target && !newPath(file).includes('/.archive/')
      ? `${newPath(file)}:${target.line} still targets ${target.path}, which is now ${newPath(target.path)}.`
      : [];
  });
}

/** The new text of each proposal that names a dependency in a way which would no longer lead to it. */
function mendedDependents(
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

/** A file that git has not hashed is read from its place on disk, which it does not have yet. */
async function changesOf(
  { contents }: Repository,
  entries: readonly Entry[],
  texts: ReadonlyMap<string, string>,
  newPath: (path: string) => string,
): Promise<FileChange[]> {
  const unhashed = entries.filter(({ id, kind }) => kind === 'file' && id.startsWith(ON_DISK));
  const onDisk = new Map((await contents.read(unhashed)).map(({ value = '\0' }, index) => [unhashed[index], value]));
  return entries.map((before) => {
    const [path, text] = [newPath(before.path), texts.get(before.path) ?? onDisk.get(before)];
    return { before, after: { ...before, path, id: text === undefined ? before.id : contents.imagine(path, text).id } };
  });
}
