// Where OpenSpec looks for the files of a change.
import type { Entry } from '../../../core/snapshot.ts';
import { plainLines } from '../../../core/text.ts';
import type { Parser } from '../../../git/parsed-files.ts';
import type { Initiative } from '../../proposal.ts';
import { splitAt } from '../projects.ts';
import type { Delta, Spec } from './model.ts';
import type { Settings } from './settings.ts';

export const CHANGES = 'openspec/changes';

// To OpenSpec, an accent that is encoded in another way makes another name.
export const DELTA: Parser<Delta> = {
  kind: 'deltas',
  prepare: plainLines,
  load: async () => (await import('./delta.ts')).parseDelta,
};
export const SPEC: Parser<Spec> = {
  kind: 'specs',
  prepare: plainLines,
  load: async () => (await import('./spec.ts')).parseSpec,
};
export const SETTINGS: Parser<Settings> = {
  kind: 'settings',
  load: async () => (await import('./settings.ts')).parseSettings,
};

export const projectOf = ({ path }: Initiative): string => splitAt(path, CHANGES)?.project ?? '';
export const nameIn = (change: Initiative, { path }: Entry): string => path.slice(change.path.length + 1);

/** The files of an open change whose names in it match, other than its proposal.md and tasks.md. */
export const filesIn = (change: Initiative, pattern: RegExp): Entry[] =>
  change.inArchive ? [] : change.files.others.filter((entry) => pattern.test(nameIn(change, entry)));

/** OpenSpec passes by every name that starts with a dot. */
export const specFilesOf = (change: Initiative): Entry[] => filesIn(change, /^specs(\/[^./][^/]*)+$/);
export const deltasOf = (change: Initiative): Entry[] => filesIn(change, /^specs(\/[^./][^/]*)+\/spec\.md$/);
export const settingsOf = (change: Initiative): Entry | undefined => filesIn(change, /^\.openspec\.yaml$/)[0];

/** The spec that a delta is merged into. */
export const specPathOf = (change: Initiative, delta: Entry): string =>
  `${projectOf(change)}openspec/${nameIn(change, delta)}`;

export const configOf = (change: Initiative): Entry | undefined =>
  ['yaml', 'yml'].map((suffix) => change.around.entry(`${projectOf(change)}openspec/config.${suffix}`)).find(Boolean);

export const schemaOf = (change: Initiative, name = ''): Entry | undefined =>
  change.around.entry(`${projectOf(change)}openspec/schemas/${name}/schema.yaml`);

/** A custom schema may put a change's files anywhere in its folder. */
export const hasOwnSchemas = (change: Initiative): boolean =>
  change.around.isDirectory(`${projectOf(change)}openspec/schemas`);

const NESTED = /^((?:[^./][^/]*\/){1,3}?)((proposal|tasks|design)\.md$|\.openspec\.yaml$|specs\/)/;

/** The files of changes that lie in a folder under changes/, where OpenSpec takes that folder for the change. */
export function nestedIn(change: Initiative): { entry: Entry; folder: string }[] {
  const { proposal, plan } = change.files;
  if (proposal ?? plan ?? filesIn(change, /^([^./][^/]*|\.openspec\.yaml|specs\/.*)$/)[0]) return [];
  return (hasOwnSchemas(change) ? [] : filesIn(change, NESTED)).map((entry) => ({
    entry,
    folder: NESTED.exec(nameIn(change, entry))?.[1]?.slice(0, -1) ?? '',
  }));
}
