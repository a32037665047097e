import type { Git } from '../git/git.ts';
import { inShares } from '../git/parallel.ts';
import { entryOf } from '../git/trees.ts';
import type { Examined } from './facts.ts';
import { pathOf, type Work } from './plan.ts';

const shortId = (commit: string): string => commit.slice(0, 16);

/** Windows allows a command line of 32,000 characters. */
const RANGES_AT_ONCE = 200;

/** The merge bases of the base with each head. `git rev-parse` is the one command that finds many in a process. */
async function readForks(git: Git, base: string, heads: readonly string[]): Promise<string[][]> {
  const forks: string[][] = [];
  for (let start = 0; start < heads.length; start += RANGES_AT_ONCE) {
    const ranges = heads.slice(start, start + RANGES_AT_ONCE).map((head) => `${base}...${head}`);
    // Each answer is the head, the base, and each merge base after a caret.
    const answers = (await git.text(['rev-parse', ...ranges])).matchAll(/^\w+\n\w+\n((?:\^\w+\n)*)/gm);
    for (const [, bases = ''] of answers) forks.push(bases.match(/\w+/g) ?? []);
  }
  return forks;
}

type History = Pick<Work, 'commits' | 'firstCommits' | 'started'>;

async function readHistories(git: Git, base: string, heads: readonly string[]): Promise<History[]> {
  const listing = await git.text(['rev-list', '--no-commit-header', '--format=%at %H %P', '--stdin'], {
    input: `${heads.join('\n')}\n^${base}\n`,
  });
  const commits = new Map(
    listing.split('\n').map((line) => {
      const [time, id = '', ...parents] = line.split(' ');
      return [shortId(id), { time: Number(time), parents: parents.filter(Boolean).map(shortId) }];
    }),
  );
  return heads.map((head) => {
    const own = new Set([shortId(head)].filter((id) => commits.has(id)));
    const firstCommits: string[] = [];
    let started = Number.MAX_SAFE_INTEGER;
    for (const id of own) {
      const parents = commits.get(id)?.parents.filter((parent) => commits.has(parent)) ?? [];
      for (const parent of parents) own.add(parent);
      if (parents.length === 0) firstCommits.push(id);
      started = Math.min(started, commits.get(id)?.time ?? started);
    }
    return { commits: [...own], firstCommits, started };
  });
}

type Difference = Pick<Work, 'files' | 'addedFolders' | 'removedFolders'>;

const [NONE, FOLDER] = ['000000', '040000'];

/** What differs between each pair of commits, all in one process. */
export async function readDifferences(
  git: Git,
  pairs: readonly (readonly [from: string, to: string])[],
): Promise<Difference[]> {
  if (pairs.length === 0) return [];
  const options = ['--stdin', '--always', '-r', '-t', '-z', '--raw', '--no-renames', '--ignore-submodules=none'];
  const input = pairs.map(([from, to]) => `${to} ${from}\n`).join('');
  const fields = (await git.text(['diff-tree', ...options], { input })).split('\0');
  const differences: Difference[] = [];
  for (let at = 0; at < fields.length - 1; at++) {
    const header = fields[at] ?? '';
    if (!header.startsWith(':')) {
      differences.push({ files: [], addedFolders: [], removedFolders: [] });
      continue;
    }
    const [oldMode = '', newMode = '', oldId = '', newId = ''] = header.slice(1).split(' ');
    const [path, difference] = [fields[++at] ?? '', differences.at(-1) as Difference];
    if (oldMode === NONE && newMode === FOLDER) difference.addedFolders.push(path);
    else if (oldMode === FOLDER && newMode === NONE) difference.removedFolders.push(path);
    else if (oldMode !== FOLDER) {
      const before = oldMode === NONE ? undefined : entryOf(oldMode, oldId, path);
      difference.files.push({ before, after: newMode === NONE ? undefined : entryOf(newMode, newId, path) });
    }
  }
  return differences;
}

/** What each head has done since it left the base. One that shares no commit with the base has no forks. */
export function readWork(git: Git, base: string, heads: readonly string[]): Promise<Work[]> {
  return inShares(heads, 400, async (share) => {
    const reading = readForks(git, base, share).then(async (forks) => ({
      forks,
      differences: await readDifferences(
        git,
        share.map((head, index) => [forks[index]?.[0] ?? head, head]),
      ),
    }));
    const [histories, { forks, differences }] = await Promise.all([readHistories(git, base, share), reading]);
    return histories.map((history, index) => ({
      forks: forks[index] ?? [],
      ...history,
      ...(differences[index] as Difference),
    }));
  });
}

/** Those of a change's paths that it has only from commits which are checked out here too. */
export async function inheritedPaths(git: Git, { change, outline }: Examined): Promise<string[]> {
  const since = await git.ask(['diff-tree', '-r', '-t', '-z', '--name-only', '--merge-base', 'HEAD', change.commit]);
  if (since === undefined) return [];
  const own = new Set([...since.split('\0'), ...(change.uncommitted?.files.map(pathOf) ?? [])]);
  return outline.paths.filter((file) => !own.has(file));
}
