import type { Entry } from '../core/snapshot.ts';
import { pathOf, type Work } from './plan.ts';
import type { CollidingFile, FileAction } from './report.ts';

/**
 * What one change does to a file on which git reports a conflict, and the blob in its own head. Git names the file as
 * the merge would have it, so after a rename the change's own is found among `versions`, git's entries for its side.
 */
export function sideOf(
  work: Work,
  { path, ancestor, ours, theirs }: { path: string; ancestor?: Entry; ours?: Entry; theirs?: Entry },
  versions: readonly Entry[],
): { side: CollidingFile['sides'][number]; blob?: string } {
  const own =
    work.files.find((file) => pathOf(file) === path) ??
    work.files.find(({ after }) => versions.some(({ id }) => id === after?.id)) ??
    work.files.find(({ before }) => ancestor && before?.id === ancestor.id);
  const action = (): FileAction => {
    if (own?.before && own.after) return 'edits';
    if (own?.after) return ancestor ? 'moves' : 'adds';
    if (work.addedFolders.includes(path)) return 'adds';
    // Where each moves a file to a place of its own, neither has a version under the old name.
    if (own) return (ours ?? theirs) ? 'deletes' : 'moves';
    return 'touches';
  };
  return { side: { action: action(), path: own ? pathOf(own) : path }, blob: own?.after?.id };
}
