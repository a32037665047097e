import { conventionFilesIn } from '../context/convention.ts';
import { parentsOf } from '../core/paths.ts';
import type { Snapshot } from '../core/snapshot.ts';
import { GUARD_SETTINGS, INSTRUCTION_NAMES, ROADMAPS, ROOT_INSTRUCTIONS } from '../policy/defaults.ts';
import { TOOL_FOLDER } from '../policy/gate.ts';
import { folderOf } from '../policy/patterns.ts';
import { POLICY_PATH, type Policy } from '../policy/policy.ts';
import type { SharedFiles } from '../policy/shared.ts';

/** Files and folders, each with whether it is expected to exist, so that its absence may be a deletion. */
export type Watched = [path: string, expected: boolean][];

/** Where a base's shared files lie, and where new ones would. */
export function watchListOf(base: Snapshot, policy: Policy, { has, onBase }: SharedFiles): Watched {
  const named = [
    [policy.document, POLICY_PATH, TOOL_FOLDER],
    onBase.workflows,
    INSTRUCTION_NAMES,
    ROOT_INSTRUCTIONS,
    ROADMAPS,
    GUARD_SETTINGS,
    [...onBase.links, ...onBase.imports].map(({ to }) => to),
    conventionFilesIn(base).map(({ path }) => path),
  ].flat();
  const all = new Set([...named.filter(has), ...policy.shared.filter((glob) => !glob.startsWith('!')).map(folderOf)]);
  return [...all]
    .filter((path) => !parentsOf(path).some((parent) => all.has(parent)))
    .map((path) => [path, base.entry(path) !== undefined || base.list(path).length > 0]);
}
