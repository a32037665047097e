// What Spec Kit and Kiro share: a folder for each spec, whose tasks.md is the only record that is kept up.
import { ensure, unique } from '../../core/collections.ts';
import { repoPath, within } from '../../core/paths.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import type { Parser } from '../../git/parsed-files.ts';
import { progressOf, type Evidence } from '../lifecycle.ts';
import { forAgent, forNobody } from '../next-step.ts';
import { BLANK_HEADER, type Initiative, type Proposal, type Target } from '../proposal.ts';
import type { Format } from './format.ts';
import { projectsWith, splitAt } from './projects.ts';
import type { TaskList } from './task-paths.ts';

export interface TaskListTool extends Pick<Format, 'id' | 'name' | 'describedIn'> {
  /** The folder that shows that a project uses the tool, and the one that holds its specs. */
  marker: string;
  folder: string;
  /** Teams often have git ignore the marker. One of these files beside a numbered spec.md then shows the same. */
  traces?: string[];
  /** Matches the files that make their folder a spec, by their paths in `folder`. */
  specFile: RegExp;
  /** How a spec gets its tasks. */
  planning: string;
}

const TASKS: Parser<TaskList> = { kind: 'tasks', load: async () => (await import('./task-paths.ts')).parseTaskList };
/** Neither tool archives, but teams do by hand. */
const ARCHIVE = /(^|\/)[._]?(archived?|archives|done|completed)\//i;

const tasksFileOf = ({ inArchive, files }: Initiative): Initiative['files']['plan'] =>
  inArchive ? undefined : files.plan;

/** A word is a target if the project has such a file, or if it has a folder in it and so may name a new one. */
function targetsOf({ path: home, around }: Initiative, project: string, { paths }: TaskList): Target[] {
  const targets = paths.flatMap(({ path: typed, line }): Target[] => {
    const relative = repoPath(typed);
    if (!relative) return [];
    const fromRoot =
      within(relative, project.slice(0, -1)) ||
      (!around.entry(project + relative) && around.entry(relative)?.path.includes('/'));
    const path = fromRoot ? relative : project + relative;
    // "/api/cart.json" is a route, and "example.com/a.js" an address.
    const mayBeNew =
      /^\.?[^./]+\//.test(typed) || (typed.startsWith('/') && around.isDirectory(path.replace(/\/[^/]*$/, '')));
    return (around.entry(path) ?? mayBeNew) && !within(path, home) ? [{ path, op: 'modify', line }] : [];
  });
  return [...new Map(targets.toReversed().map((target) => [target.path, target])).values()].reverse();
}

/** The projects in which a spec has one of the tool's traces. */
const tracedProjects = (snapshot: Snapshot, { folder, traces = [] }: TaskListTool): string[] =>
  unique(
    traces.flatMap((trace) =>
      projectsWith(snapshot, trace).flatMap((spec) => {
        const { project = '', rest = '' } = splitAt(spec, folder) ?? {};
        return /^\d[^/]*\/$/.test(rest) && snapshot.entry(`${spec}spec.md`) ? [project] : [];
      }),
    ),
  );

export function taskListFormat(tool: TaskListTool): Format {
  const { id, name, marker, folder, specFile, describedIn, planning } = tool;
  const traced = new WeakMap<Snapshot, string[]>();
  const tracedIn = (snapshot: Snapshot): string[] => ensure(traced, snapshot, () => tracedProjects(snapshot, tool));
  const projectOf = (path: string): string => splitAt(path, folder)?.project ?? '';
  const talk = (): string => 'Agree on which goes first, so that both do not change it at once.';
  const format: Format = {
    id,
    name,
    recordsApproval: false,
    neverCloses: true,
    describedIn,
    instead: {
      start: ({ path }) => `Work through ${path}/tasks.md, and tick each task that is done.`,
      integrate: ({ path }) => `Tick the last boxes in ${path}/tasks.md.`,
      archive: () => `${name} has no archive. A spec whose boxes are all ticked needs nobody.`,
      rename: () => 'Move its folder with "git mv".',
    },
    foldersIn: (snapshot) =>
      [...projectsWith(snapshot, marker), ...tracedIn(snapshot)].map((project) => project + folder),
    isInUse: (snapshot, { path }) =>
      snapshot.isDirectory(projectOf(path) + marker) || tracedIn(snapshot).includes(projectOf(path)),
    placesOf(file) {
      const { project = '', rest = '' } = splitAt(file, folder) ?? {};
      const own = rest.slice(0, Math.max(0, rest.lastIndexOf('/')));
      const isSpec = own !== '' && (rest.endsWith('/') || specFile.test(rest));
      return isSpec
        ? [{ slug: project + own, path: `${project}${folder}/${own}`, format, inArchive: ARCHIVE.test(own) }]
        : [];
    },
    roleOf: (file) => (file === 'tasks.md' ? 'plan' : undefined),
    declaring: /^tasks\.md$/i,
    fixes: { conflict: talk, overlap: talk, stale: talk },

    /** Only a spec that is in flight is an open proposal, and so is compared with others. */
    async readProposals(read, specs) {
      const tasksOf = await read(TASKS, specs.map(tasksFileOf));
      return specs.map((spec): Initiative | Proposal => {
        const [entry, tasks] = [tasksFileOf(spec), tasksOf(tasksFileOf(spec))];
        if (!entry || !tasks?.done) return spec;
        const status = tasks.done < tasks.total ? 'pending' : 'integrated';
        const targets = targetsOf(spec, projectOf(spec.path), tasks);
        return {
          file: entry.path,
          declaredIn: [],
          exact: [],
          underWay: true,
          ...spec,
          ...BLANK_HEADER,
          status,
          targets,
        };
      });
    },

    async readEvidence(read, specs) {
      const tasksOf = await read(TASKS, specs.map(tasksFileOf));
      return specs.map((initiative) => {
        const unreadable: Evidence['unreadable'] = [];
        return { initiative, unreadable, tasks: tasksOf(tasksFileOf(initiative), unreadable) };
      });
    },

    standingOf({ initiative: { path, files }, tasks }) {
      const file = files.plan?.path ?? `${path}/tasks.md`;
      if (files.plan && !tasks) return ['needs-plan', forAgent('repair', `Repair ${file}.`), 'tasks.md cannot be read'];
      if (!tasks) {
        const write = forAgent('plan', `Write its tasks as checkboxes in ${file}, ${planning}.`);
        return ['needs-plan', write, 'there is no tasks.md'];
      }
      if (tasks.total === 0) {
        const convert = forAgent('plan', `Give each task in ${file} a checkbox, and tick those that are done already.`);
        return ['needs-plan', convert, 'tasks.md has no boxes to tick'];
      }
      const boxes = progressOf(tasks, 'tasks.md');
      if (tasks.done === 0)
        return ['ready-to-start', forAgent('start', `Work through ${file}, and tick each task that is done.`), boxes];
      if (tasks.done < tasks.total)
        return ['in-flight', forNobody('continue', `Whoever began it finishes ${file}.`), boxes];
      // Nothing is archived, so a finished spec needs nobody.
      return ['ready-to-integrate', null, boxes];
    },
  };
  return format;
}
