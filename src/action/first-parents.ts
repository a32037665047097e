import type { Repository } from '../git/repository.ts';

/** A commit on a branch's own line. */
export interface Step {
  commit: string;
  parent: string;
  /** The commit that it merges, if it is a merge. */
  merged?: string;
  /** GitHub made it: by a merge, or by an edit on its site. */
  byGitHub: boolean;
  subject: string;
}

/** The first-parent commits that `selection` picks, newest first. */
export async function firstParents(repository: Repository, selection: readonly string[]): Promise<Step[]> {
  const format = ['--no-commit-header', '--format=%H %P%x00%ce%x00%s'];
  const log = await repository.git.text(['rev-list', '--first-parent', ...format, ...selection]);
  return log
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [ids = '', committer, subject = ''] = line.split('\0');
      const [commit = '', parent = repository.emptyTree, merged] = ids.trim().split(' ');
      return { commit, parent, merged, byGitHub: committer === 'noreply@github.com', subject };
    });
}
