import { groupBy, present } from '../../../core/collections.ts';
import { globMatcher } from '../../../core/glob.ts';
import { lastSegment } from '../../../core/paths.ts';
import type { PlacedProblem } from '../../../core/problem.ts';
import type { Entry } from '../../../core/snapshot.ts';
import { shellWord } from '../../../core/text.ts';
import { progressOf, type Evidence, type Standing } from '../../lifecycle.ts';
import { forAgent, forNobody, forPerson } from '../../next-step.ts';
import { OUTLINE } from '../../parsers.ts';
import { BLANK_HEADER, type Initiative, type Proposal, type Target } from '../../proposal.ts';
import type { Format, ReadFiles } from '../format.ts';
import { projectsWith, splitAt } from '../projects.ts';
import {
  CHANGES,
  DELTA,
  SETTINGS,
  configOf,
  deltasOf,
  hasOwnSchemas,
  nameIn,
  nestedIn,
  schemaOf,
  settingsOf,
  specPathOf,
} from './files.ts';
import { sectionOf, type Delta, type Named } from './model.ts';

const PLACE = /^(?:(archive\/)|(?!archive\/))([^./][^/]*)(?=\/)/;
const ROLES = new Map(Object.entries({ 'proposal.md': 'proposal', 'tasks.md': 'plan' } as const));

function archiveCommand(path: string): string {
  const project = splitAt(path, CHANGES)?.project ?? '';
  return `${project && `cd ${shellWord(project)} && `}openspec archive ${shellWord(lastSegment(path))}`;
}

export const openspec: Format = {
  id: 'openspec',
  name: 'OpenSpec',
  recordsApproval: false,
  describedIn: { files: ['proposal.md'], summary: ['Why'], changes: ['What Changes'] },
  instead: {
    start: ({ path }) => `Work through ${path}/tasks.md, and tick each task that is done.`,
    integrate: ({ path }) => `Run: ${archiveCommand(path)}`,
    archive: ({ path }) => `Run: ${archiveCommand(path)}`,
    rename: () => 'Move its folder with "git mv".',
  },
  // Another branch may bring the first change, so the usual folder is always looked at.
  foldersIn: (snapshot) => ['', ...projectsWith(snapshot, CHANGES)].map((project) => project + CHANGES),
  placesOf(file) {
    const { project = '', rest = '' } = splitAt(file, CHANGES) ?? {};
    const [own, archive, name] = PLACE.exec(rest) ?? [];
    if (!own || !name) return [];
    const formerSlug = archive && project + name.replace(/^\d{4}-\d\d-\d\d-/, '');
    const path = `${project}${CHANGES}/${own}`;
    return [{ slug: project + name, formerSlug, path, format: openspec, inArchive: archive !== undefined }];
  },
  roleOf: (name) => ROLES.get(name) ?? 'others',
  declaring: /(^|\/)(proposal\.md$|\.openspec\.yaml$|specs\/)/i,
  textParser: DELTA,
  standingOf,
  fixes: {
    conflict: () => 'Merge the two versions into one change, or archive one first and rewrite the other on top of it.',
    overlap: () => 'Review them together, and agree on which is archived first.',
    stale: () => 'Rewrite it here from the requirement as the spec has it now.',
  },
  dryRun: async (read, changes, open) => (await import('./archive.ts')).dryRun(read, changes, open),

  async readProposals(read, changes) {
    const deltaOf = await read(DELTA, changes.flatMap(deltasOf));
    return changes.map((change): Initiative | Proposal => {
      if (change.inArchive) return change;
      const declaredIn = deltasOf(change);
      const targets = declaredIn.flatMap((entry) => targetsOf(deltaOf(entry), specPathOf(change, entry), entry.path));
      const file = change.files.proposal?.path ?? `${change.path}/proposal.md`;
      return { file, declaredIn, exact: [], ...change, ...BLANK_HEADER, targets };
    });
  },

  async readEvidence(read, changes) {
    const open = changes.filter(({ inArchive }) => !inArchive);
    const { taskFiles, broken } = await readTaskFiles(read, open);
    const texts = open.flatMap((change) => [change.files.proposal, ...(taskFiles.get(change) ?? [])]);
    const [deltaOf, outlineOf] = [await read(DELTA, open.flatMap(deltasOf)), await read(OUTLINE, texts)];
    return changes.map((initiative) => {
      const unreadable = broken.get(initiative) ?? [];
      if (initiative.inArchive) return { initiative, unreadable };
      for (const delta of deltasOf(initiative)) deltaOf(delta, unreadable);
      const files = taskFiles.get(initiative) ?? [];
      const lists = files.flatMap((entry) => outlineOf(entry, unreadable)?.tasks ?? []);
      const sum = (key: 'done' | 'total'): number => lists.reduce((count, list) => count + list[key], 0);
      const file = files.map((entry) => nameIn(initiative, entry)).join(' + ');
      const tasks = { done: sum('done'), total: sum('total'), file };
      return { initiative, unreadable, body: outlineOf(initiative.files.proposal, unreadable), tasks };
    });
  },
};

/** Each requirement that a delta names is a section of its spec. */
function targetsOf(delta: Delta | undefined, path: string, file: string): Target[] {
  const { added = [], modified = [], removed = [], renamed = [] } = delta ?? {};
  const target = (
    op: Target['op'],
    { name, line, text, sectionHash }: Named & Partial<Delta['added'][number]>,
  ): Target => {
    const [section, mustExist] = [sectionOf(name), op !== 'create'];
    return { path, section, op, line, file, mustExist, replacement: text, result: sectionHash };
  };
  const created = [...added, ...renamed.map(({ to }) => to)];
  // A requirement that is renamed and modified in one change does not exist under its new name yet.
  const names = new Set(created.map(({ name }) => name));
  return [
    ...created.map((one) => target('create', one)),
    ...modified.filter(({ name }) => !names.has(name)).map((one) => target('modify', one)),
    ...[...removed, ...renamed.map(({ from }) => from)].map((one) => target('delete', one)),
  ].sort((a, b) => a.line - b.line);
}

interface TaskFiles {
  /** Those that the change's schema tracks, or else tasks.md. */
  taskFiles: Map<Initiative, Entry[]>;
  /** Each schema that cannot be read, under one of the changes that use it. */
  broken: Map<Initiative, PlacedProblem[]>;
}

async function readTaskFiles(read: ReadFiles, changes: readonly Initiative[]): Promise<TaskFiles> {
  const custom = changes.filter(hasOwnSchemas);
  const choiceOf = await read(SETTINGS, [...custom.map(settingsOf), ...custom.map(configOf)]);
  const chosenBy = (change: Initiative): string =>
    choiceOf(settingsOf(change))?.schema ?? choiceOf(configOf(change))?.schema ?? 'spec-driven';
  const schemas = new Map(custom.map((change) => [change, schemaOf(change, chosenBy(change))]));
  const settingsIn = await read(SETTINGS, [...schemas.values()]);
  const broken: TaskFiles['broken'] = new Map();
  for (const [path, [user]] of groupBy(schemas, ([, entry]) => entry?.path)) {
    const problems: PlacedProblem[] = [];
    const problem = settingsIn(user?.[1], problems)?.problem;
    if (path && user) broken.set(user[0], problem ? [{ ...problem, path }] : problems);
  }
  const taskFiles = new Map(
    changes.map((change) => {
      const { proposal, plan, others } = change.files;
      const glob = settingsIn(schemas.get(change))?.tracks;
      const matches = glob === undefined ? undefined : globMatcher(glob);
      const tracked = [proposal, plan, ...others].filter(present).filter((entry) => matches?.(nameIn(change, entry)));
      return [change, tracked.length > 0 ? tracked : [plan].filter(present)];
    }),
  );
  return { taskFiles, broken };
}

/** OpenSpec records no approval, so its tasks are all the evidence there is. */
function standingOf({ initiative, body, tasks }: Evidence): Standing {
  const { path, files } = initiative;
  if (tasks?.done) {
    const boxes = progressOf(tasks, tasks.file ?? '');
    if (tasks.done < tasks.total)
      return ['in-flight', forNobody('continue', 'Whoever began it finishes its tasks.'), boxes];
    return [
      'ready-to-integrate',
      forPerson('archive', 'Review the finished work, then archive it.', archiveCommand(path)),
      boxes,
    ];
  }
  const [nested] = nestedIn(initiative);
  if (nested) {
    const next = forAgent('repair', `Move ${path}/${nested.folder} up, so that it lies directly in ${CHANGES}.`);
    return ['needs-proposal', next, `it is a folder around the change ${nested.folder}, which OpenSpec does not see`];
  }
  if (!files.proposal)
    return ['needs-proposal', forAgent('propose', `Write ${path}/proposal.md.`), 'there is no proposal.md'];
  return body?.filled === false
    ? ['needs-proposal', forAgent('propose', `Fill in ${files.proposal.path}.`), 'proposal.md is not filled in']
    : [
        'needs-review',
        forPerson('review', `Review ${files.proposal.path}. If it is wanted, have its tasks begun.`),
        `proposal.md ${body ? 'has content' : 'cannot be read'}`,
      ];
}
