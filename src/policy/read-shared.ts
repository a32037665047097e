import { groupBy, once, present, unique } from '../core/collections.ts';
import { digest } from '../core/hash.ts';
import type { Entry, Snapshot } from '../core/snapshot.ts';
import { normalize } from '../core/text.ts';
import { readObjects } from '../git/objects.ts';
import { parseCached, type Parser } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { NoBase, resolveRevisions, type Base } from '../git/revisions.ts';
import { ROOT_INSTRUCTIONS, importBaseOf, isInstructions } from './defaults.ts';
import { WORKFLOWS, WORKFLOW_PREFIX, isOwnWorkflow } from './gate.ts';
import { importsIn, isMarkdown } from './imports.ts';
import { referenceIn, type Reference } from './links.ts';
import { comparable } from './patterns.ts';
import { POLICY_PATH, type Policy } from './policy.ts';
import { sharedFiles, type SharedFiles, type SharedOnBase } from './shared.ts';

const IMPORTS: Parser<string[]> = {
  kind: 'imports',
  async load() {
    const { withoutCode } = await import('../markdown/prose.ts');
    return (text) => importsIn(withoutCode(text));
  },
};

/** The base, for work that goes on where there is none. */
export async function findBase(repository: Repository): Promise<Base | undefined> {
  try {
    return (await resolveRevisions(repository)).base;
  } catch (error) {
    if (error instanceof NoBase) return undefined;
    throw error;
  }
}

/** The shared files under a policy, with the links, imports and workflows that the base has. */
export async function readSharedFiles(
  repository: Repository,
  { commit, files }: Pick<Base, 'commit'> & { files?: Snapshot },
  policy: Policy,
  runningWorkflow?: string,
): Promise<SharedFiles> {
  const { cache } = repository;
  const key = digest(JSON.stringify([commit, policy.document, policy.initiatives, policy.shared, runningWorkflow]));
  // Most commits have the same answer, which is kept once, under its digest.
  const known = cache.get('shared', key) as string | undefined;
  let onBase = known === undefined ? undefined : (cache.get('shared', known) as SharedOnBase | undefined);
  if (!onBase) {
    onBase = await readOnBase(repository, files ?? (await repository.snapshot(commit)), policy, runningWorkflow);
    const id = digest(JSON.stringify(onBase));
    cache.set('shared', id, onBase);
    cache.set('shared', key, id);
  }
  return sharedFiles(policy, onBase, runningWorkflow);
}

/** Each round follows the links and imports that the one before has brought in. */
async function readOnBase(
  repository: Repository,
  base: Snapshot,
  policy: Policy,
  runningWorkflow?: string,
): Promise<SharedOnBase> {
  const workflows = await readWorkflows(repository, base, runningWorkflow);
  const adopted = workflows.length > 0 || base.entry(POLICY_PATH) !== undefined;
  const onBase: SharedOnBase = { adopted, workflows, links: [], imports: [] };
  const entries = base.list('').filter(({ path, kind }) => kind === 'link' || isMarkdown(path) || isInstructions(path));
  const unfollowed = new Set(entries.filter(({ kind }) => kind === 'link'));
  const filesAt = fileFinder(base, entries);
  const candidates = new Set([
    ...entries.filter(({ path }) => isInstructions(path)),
    ...ROOT_INSTRUCTIONS.flatMap(filesAt),
  ]);
  const namesRead = new Map<string, number>();
  const imported = new Map<string, Reference>();
  for (;;) {
    const shared = sharedFiles(policy, onBase, runningWorkflow);
    const links = [...unfollowed].filter(({ path }) => shared.has(path) || shared.leadsTo(path));
    // A file is looked at again when a link has given it another name.
    const readers = [...candidates].flatMap((entry) => {
      const names = entry.kind === 'file' ? shared.readAs(entry.path) : [];
      return names.length > (namesRead.get(entry.path) ?? 0) ? { entry, names } : [];
    });
    if (links.length + readers.length === 0) return onBase;
    for (const link of links) unfollowed.delete(link);
    for (const { entry, names } of readers) namesRead.set(entry.path, names.length);
    const [newLinks, newImports] = await Promise.all([
      readLinks(repository, base, links),
      readImports(repository, readers),
    ]);
    for (const one of newImports) if (!imported.has(one.to)) imported.set(one.to, one);
    onBase.links = [...onBase.links, ...newLinks];
    onBase.imports = [...imported.values()];
    for (const { to } of [...newLinks, ...newImports]) for (const entry of filesAt(to)) candidates.add(entry);
  }
}

/** Finds the file at a path, or those under it. A file named in another letter case is read on macOS and Windows. */
function fileFinder(base: Snapshot, entries: readonly Entry[]): (path: string) => Entry[] {
  const byName = once(() => groupBy(entries, ({ path }) => comparable(path)));
  return (path) => {
    const found = [base.entry(path), ...base.list(path)].filter(present);
    return found.length > 0 || ROOT_INSTRUCTIONS.includes(path) ? found : (byName().get(comparable(path)) ?? []);
  };
}

/** Agents read a file whatever its size or encoding, so one that is not plain text is decoded as far as it goes. */
async function readLeniently({ contents, git }: Repository, entries: readonly Entry[]): Promise<string[]> {
  const texts = await contents.read(entries);
  const others = unique(entries.filter((_, index) => texts[index]?.problem).map(({ id }) => id));
  const blobs = new Map((await readObjects(git, others)).map((blob, index) => [others[index], blob.toString()]));
  return entries.map(({ id }, index) => normalize(texts[index]?.value ?? blobs.get(id) ?? ''));
}

async function readWorkflows(repository: Repository, base: Snapshot, running?: string): Promise<string[]> {
  const named = base.list(WORKFLOWS).filter(({ path, kind }) => kind === 'file' && path.startsWith(WORKFLOW_PREFIX));
  const texts = await readLeniently(repository, named);
  const own = named.filter(({ path }, index) => isOwnWorkflow(path, texts[index] ?? '')).map(({ path }) => path);
  return running !== undefined && base.entry(running) ? unique([...own, running]) : own;
}

/** A link's blob holds the path that it points to. */
const readTargets = (repository: Repository, links: readonly Entry[]): Promise<string[]> =>
  readLeniently(
    repository,
    links.map((link) => ({ ...link, kind: 'file' })),
  );

const MOST_LINKS = 40;

async function readLinks(repository: Repository, base: Snapshot, links: readonly Entry[]): Promise<Reference[]> {
  const targets = await readTargets(repository, links);
  const found: Reference[] = [];
  for (const [index, { path }] of links.entries()) {
    const steps = (targets[index] ?? '').split('/');
    // `..` after a linked folder leads above the folder's target, and the link on the way decides where that is.
    for (let at = 0, followed = 0; at < steps.lastIndexOf('..') && followed < MOST_LINKS; at++) {
      const onTheWay = base.entry(referenceIn(path, steps.slice(0, at + 1).join('/'))?.to ?? '');
      if (onTheWay?.kind !== 'link') continue;
      const [target = ''] = await readTargets(repository, [onTheWay]);
      found.push({ from: path, to: onTheWay.path });
      steps.splice(at--, 1, ...target.split('/'));
      followed++;
    }
    found.push(...[referenceIn(path, steps.join('/'))].filter(present));
  }
  return found;
}

async function readImports(
  repository: Repository,
  readers: readonly { entry: Entry; names: string[] }[],
): Promise<Reference[]> {
  const texts = await readLeniently(
    repository,
    readers.map(({ entry }) => entry),
  );
  const found: Reference[][] = [];
  for (const [index, { entry, names }] of readers.entries()) {
    const text = texts[index] ?? '';
    const mentions = importsIn(text);
    // Most files mention none, or hold nothing else, and need no parser. Past its limits, every mention counts.
    const mayBeCode = mentions.length > 0 && /[`~\t]| {4}/.test(text);
    const { value: paths = mentions } = mayBeCode
      ? await parseCached(repository.cache, IMPORTS, { value: text }, entry.id)
      : {};
    // Behind a link, some agents start from the link and others from the file.
    for (const from of unique([entry.path, ...names])) {
      const project = importBaseOf(from);
      const references = unique(paths).flatMap((path) => [referenceIn(from, path), referenceIn(project, path)]);
      found.push(references.filter(present).map(({ to }) => ({ from, to })));
    }
  }
  return found.flat();
}
