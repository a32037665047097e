import directEdit from '../../rules/direct-edit/rule.ts';
import { Refusal } from '../core/errors.ts';
import type { Repository } from '../git/repository.ts';
import { ignoredOf } from '../git/trees.ts';
import type { BranchState } from './read-branch.ts';

/** No hook or review ever sees a file that git ignores, so only the guard can protect one that `shared` names. */
export async function judgeIgnored(
  { git }: Repository,
  { comparison: { from, after }, policy, shared }: BranchState,
  paths: readonly string[],
): Promise<string[]> {
  const severity = policy.rules[directEdit.id] ?? directEdit.severity;
  const named = paths.flatMap((path) => {
    const part = from.entry(path) || after.entry(path) ? undefined : shared.namedOutright(path);
    // Git knows a folder that does not exist yet only by its slash.
    return part === undefined ? [] : { path, part: part === path ? part : `${part}/` };
  });
  const ignored = await ignoredOf(
    git,
    named.flatMap(({ path, part }) => [path, part]),
  );
  const file = named.find(({ path, part }) => ignored.includes(path) && ignored.includes(part))?.path;
  if (file === undefined) return [];
  const message = `The policy names ${file} in "shared", and git ignores it, so no reviewer would see this change.`;
  if (severity === 'error') throw new Refusal(message, 'Say what it should hold, and ask a person to change it.');
  return severity === 'warning' ? [message] : [];
}
