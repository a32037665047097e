import { readDifferences, readWork } from '../../collisions/read-work.ts';
import { groupBy, present, unique } from '../../core/collections.ts';
import { parentsOf } from '../../core/paths.ts';
import { sameFile } from '../../core/snapshot.ts';
import type { Git } from '../../git/git.ts';
import type { Repository } from '../../git/repository.ts';
import { literalPaths } from '../../git/trees.ts';

/** Any `--missing` option stops git from fetching the objects that it comes across. */
const LIST = ['rev-list', '--objects', '--no-object-names', '--no-walk', '--ignore-missing', '--stdin'];

const list = async (git: Git, options: readonly string[], lines: readonly string[]): Promise<string[]> =>
  (await git.text([...LIST, ...options], { input: `${lines.join('\n')}\n` })).split('\n');

/** Whether the checkout was made with a filter, as a sparse one is, so that git fetches blobs when it needs them. */
export async function isPartial(git: Git): Promise<boolean> {
  const keys = String.raw`^(remote\.origin\.promisor|extensions\.partialclone)$`;
  return (await git.ask(['config', '--get-regexp', keys])) !== undefined;
}

/** Those of some objects that the clone does not hold. Asking fetches none of them. */
export async function absentOf(git: Git, ids: readonly string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const held = new Set(await list(git, ['--missing=allow-any', '--filter=tree:0'], ids));
  return unique(ids).filter((id) => !held.has(id));
}

/** The blobs that git would fetch one by one in order to look up some names: ids, and `commit:path`. */
export async function blobsLacking(git: Git, names: readonly string[]): Promise<string[]> {
  const places = names.map((name) => /^([0-9a-f]{40,64}):(.+)$/.exec(name)).filter(present);
  const trees = unique(places.map(([, commit = '']) => `${commit}^{tree}`));
  const paths = unique(places.map(([, , path = '']) => path));
  // A path that names a folder needs none of the files in it.
  const parents = new Set(paths.flatMap(parentsOf));
  const folders = paths.filter((path) => !parents.has(path));
  const selection = [...trees, ...literalPaths(paths), ...folders.map((path) => `:(exclude,literal)${path}/`)];
  const [byId, byPlace] = await Promise.all([
    absentOf(
      git,
      names.filter((name) => /^[0-9a-f]{40,64}$/.test(name)),
    ),
    places.length > 0 ? list(git, ['--missing=print'], selection) : [],
  ]);
  return unique([...byId, ...byPlace.flatMap((line) => (line.startsWith('?') ? line.slice(1) : []))]);
}

/** Fetches at once the files that git reads to merge some heads with the base and with each other. */
export async function prefetchForMerges(repository: Repository, base: string, heads: readonly string[]): Promise<void> {
  const { git } = repository;
  if (!git.prefetch) return;
  const [works, tip] = await Promise.all([readWork(git, base, heads), repository.snapshot(base)]);
  const edits = works.flatMap(({ files }) => {
    const mayRename = files.some(({ after }) => !after);
    return files.map((file) => ({ ...file, path: (file.after ?? file.before)?.path ?? '', mayRename }));
  });
  const entries = [...groupBy(edits, ({ path }) => path)].flatMap(([path, same]) =>
    same.length > 1 || same.some(({ before, mayRename }) => mayRename || !sameFile(before, tip.entry(path)))
      ? [tip.entry(path), ...same.flatMap(({ before, after }) => [before, after])]
      : [],
  );
  // Where the base has lost a file that a head edits, git looks for it among those that the base has gained.
  const outrun = works.filter(({ files }) => files.some(({ before }) => before && !tip.entry(before.path)));
  const forks = unique(outrun.flatMap((work) => work.forks));
  const moves = (
    await readDifferences(
      git,
      forks.map((fork) => [fork, base]),
    )
  )
    .flatMap(({ files }) => files)
    .flatMap(({ before, after }) => (before && after ? [] : [before, after]));
  await git.prefetch(
    [...entries, ...moves].filter(present).flatMap(({ id, kind }) => (kind === 'submodule' ? [] : id)),
  );
}
