import path from 'node:path';
import { ensure, unique } from '../../core/collections.ts';
import type { FileChange } from '../../core/snapshot.ts';
import { fewAtATime } from '../../git/parallel.ts';
import type { Repository } from '../../git/repository.ts';
import { resolveCommits } from '../../git/revisions.ts';
import { parseRaw } from '../../git/trees.ts';
import { listWorktrees } from '../read-changes.ts';
import { saveFormerNames, type FormerNames } from '../read-former-names.ts';
import { Search } from '../read-search.ts';
import { worktreeFolders, type GuardPlace, type Suspect } from '../read-suspects.ts';

/** Git's merge takes a file for a renamed one from 50% on, and compares with an older version than this does. */
const RENAMES = ['diff-tree', '-r', '-z', '--raw', '--find-renames=30%', '--diff-filter=AR'];
/** A worktree that is far behind lacks many files, and a long list would slow down each look at it. */
const MOST_NEW_FILES = 2000;

function namesIn(changes: readonly FileChange[]): FormerNames {
  const added = changes.filter(({ before }) => !before).slice(0, MOST_NEW_FILES);
  const renamed = changes.filter(({ before }) => before);
  return [...added, ...renamed].map(({ before, after }) => [after?.path ?? '', before?.path ?? '']);
}

async function findFormerNames(
  repository: Repository,
  place: GuardPlace,
  suspects: readonly Suspect[],
): Promise<Map<string, FormerNames>> {
  const others = worktreeFolders(place.commonDirectory).filter(({ folder }) =>
    suspects.some(({ worktree }) => worktree === folder),
  );
  const heads = others.map(({ gitDirectory }) =>
    gitDirectory === place.commonDirectory ? 'main-worktree/HEAD' : `worktrees/${path.basename(gitDirectory)}/HEAD`,
  );
  const [[own], commits] = await Promise.all([
    listWorktrees(repository, [], [repository.root]),
    resolveCommits(repository, heads),
  ]);
  const search = new Search(repository, place.base, []);
  try {
    // Uncommitted files can hold a rename only if one of them is a deletion.
    const mayRename = own?.uncommitted?.files.some(({ after }) => !after);
    const { git } = mayRename ? await search.merger() : repository;
    const head = own && mayRename ? await search.headOf(own) : own?.commit;
    const byCommit = new Map<string, Promise<FormerNames>>();
    const namesSince = (commit: string, ours: string): Promise<FormerNames> =>
      ensure(byCommit, commit, async () =>
        namesIn(parseRaw((await git.text([...RENAMES, commit, ours])).split('\0')).changes),
      );
    const found = await fewAtATime(commits, async (commit) =>
      commit && head && commit !== head ? namesSince(commit, head) : [],
    );
    const asked = unique(suspects.map(({ path: file }) => file)).map((file): FormerNames[0] => [file, '']);
    return new Map(others.map(({ folder }, index) => [folder, [...asked, ...(found[index] ?? [])]]));
  } finally {
    await search.close();
  }
}

/** Settles each suspicion that another worktree has a file under an older name, and notes the names for later writes. */
export async function withFormerNames(
  repository: Repository,
  place: GuardPlace,
  suspects: readonly Suspect[],
): Promise<Suspect[]> {
  const open = suspects.filter(({ mayBeRenamed }) => mayBeRenamed);
  if (open.length === 0) return [...suspects];
  const names = await findFormerNames(repository, place, open);
  saveFormerNames(place, names);
  const byFolder = new Map([...names].map(([folder, pairs]) => [folder, new Map(pairs)]));
  return suspects.flatMap(({ mayBeRenamed, ...suspect }) => {
    if (!mayBeRenamed) return suspect;
    const formerName = byFolder.get(suspect.worktree)?.get(suspect.path);
    return formerName ? { ...suspect, formerName } : [];
  });
}
