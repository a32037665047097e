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
import { refuseLinks, statOf } from '../../git/writes.ts';
import { readBasePolicy } from '../../policy/read-policy.ts';
import { Catalog } from '../catalog.ts';
import { discover } from '../discover.ts';
import { commandFor } from '../next-step.ts';
import { isOpen, isProposal, type Initiative, type Proposal } from '../proposal.ts';
import { ownInitiative, respectTasks, verifyChange, withEditSession, type EditSession } from './edit-session.ts';
import { mendedDependents, mendedTargets, notesOnLinks, notesOnTargets } from './mend.ts';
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
  /** Those whose targets lay in a renamed folder, and were given the new path. */
  retargeted: { slug: string; file: string }[];
  notes: string[];
  /** What a check will say about the result. None is an error. */
  findings: Finding[];
}

/** Gives an initiative another slug, and mends the proposals that depend on it or have a target in its folder. */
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
    return move(session, new Map([[initiative, directory]]), options, { from: initiative.path, to: directory });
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
    const isUnfinished = (one: Initiative): boolean => (isProposal(one) ? isOpen(one) : !one.inArchive);
    const children = catalog.initiatives.filter((one) => isUnfinished(one) && !named.has(one) && parentOf(one));
    if (children.length > 0) throw wouldClose(children, names, catalog);
    const homes = new Map<Initiative, string>();
    for (const one of [...named].filter((initiative) => !parentOf(initiative))) {
      const home = one.inArchive ? one.path : `${posix.dirname(one.path)}/.archive/${posix.basename(one.path)}`;
      const rename = renameCommand(one.slug, `${one.slug}-2`);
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

const renameCommand = (slug: string, to: string): string => `${commandFor('rename', { slug })} ${shellWord(to)}`;

/** A sub-initiative lies in its parent's folder, and so would go into the archive with it. */
function wouldClose(children: readonly Initiative[], names: readonly string[], catalog: Catalog): Refusal {
  const slugs = children.map(({ slug }) => slug);
  const outermost = slugs.filter((slug) => !slugs.some((other) => slug.startsWith(`${other}/`)));
  const moveOut = outermost.map((slug) => {
    const flat = slug.replaceAll('/', '-');
    return renameCommand(slug, catalog.named(flat).length > 0 ? `${flat}-2` : flat);
  });
  const [are, them] = slugs.length > 1 ? ['are', 'them'] : ['is', 'it'];
  return new Refusal(
    `This would close ${listOf(slugs)} too, which ${are} still open. A sub-initiative goes into the archive with its parent.`,
    [
      `Wait until that work is done, or move ${them} out first: ${moveOut.join(' && ')}`,
      `To give ${them} up, run: governance archive ${[...names, ...slugs].map(shellWord).join(' ')}`,
    ].join('\n'),
  );
}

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

/** Targets follow a `renamed` folder. They do not follow one into the archive, where nothing is worked on. */
async function move(
  session: EditSession,
  homes: ReadonlyMap<Initiative, string>,
  { asAgent, dryRun, identity }: MoveOptions,
  renamed?: { from: string; to: string },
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
  const retargeted = renamed ? await mendedTargets(session, renamed, newPath, mended) : new Map<Proposal, string>();
  const texts = new Map([...mended, ...retargeted].map(([{ file }, text]) => [file, text]));
  const staying = [...texts.keys()].flatMap((file) => (newPath(file) === file && comparison.after.entry(file)) || []);
  const changes = await changesOf(repository, [...entries, ...staying], texts, newPath);
  const step = comparisonOf(nextStep(repository, comparison, { writes: new Map() }), changes);
  const agentPolicy = asAgent ? await readBasePolicy(repository) : undefined;
  const findings = await verifyChange(repository, step, {
    policy,
    identity,
    agentPolicy,
    fixes: { 'direct-edit': moveByHand(folders) },
    forPerson: moves.map(({ slug, to }) => renamed && renameCommand(slug, after.at(to)?.slug ?? to))[0],
  });
  const listed = (proposals: Iterable<Proposal>): Moved['mended'] =>
    [...proposals].map(({ slug, file }) => ({ slug, file: newPath(file) }));
  const result = { moves, mended: listed(mended.keys()), retargeted: listed(retargeted.keys()), findings };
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
    ...notesOnTargets(session, newPath, [...retargeted.keys()], after),
    ...(await notesOnLinks(repository, [...folders.keys()])),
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
