import { within } from '../../core/paths.ts';
import { plural, shellWord } from '../../core/text.ts';
import { fewAtATime } from '../../git/parallel.ts';
import type { Repository } from '../../git/repository.ts';
import { resolveRevisions, type Base } from '../../git/revisions.ts';
import { assemble } from '../assemble.ts';
import type { Examined, ListedChange } from '../facts.ts';
import { meetingFinder } from '../footprint.ts';
import { listChanges, namedChanges } from '../read-changes.ts';
import { withReader } from '../read-collisions.ts';
import { inheritedPaths } from '../read-work.ts';
import type { Change, CollisionReport, Notice } from '../report.ts';

export interface SearchOptions {
  /** A ref, or a base that is resolved already. The default is the one of a check. */
  base?: string | Base;
  /** The time, as `Date.now` gives it, after which the rest is left out with a notice. */
  deadline?: number;
}

const baseOf = async (repository: Repository, base: SearchOptions['base']): Promise<Base> =>
  typeof base === 'object' ? base : (await resolveRevisions(repository, { base })).base;

/** In a fork, the project's own default branch passes for a change, and its commits for the work of every branch. */
async function forkNotices(repository: Repository, base: Base, examined: readonly Examined[]): Promise<Notice[]> {
  const upstream = base.name.replace(/^origin\//, 'upstream/');
  if (upstream === base.name || !examined.some(({ change }) => change.branches?.includes(upstream))) return [];
  const ahead = Number(await repository.git.ask(['rev-list', '--count', `${base.commit}..refs/remotes/${upstream}`]));
  if (!(ahead > 0)) return [];
  const message = `These changes were compared for ${base.name}, which is ${plural(ahead, 'commit')} behind ${upstream}.`;
  return [{ message, fix: `If they will be merged there, run: governance collisions --base ${shellWord(upstream)}` }];
}

/** Compares every pair of `changes`, or of `refs`, or else of the clone's worktrees and recent branches. */
export async function findCollisions(
  repository: Repository,
  options: SearchOptions & { refs?: readonly string[]; changes?: readonly Change[] } = {},
): Promise<CollisionReport> {
  const { refs = [], deadline } = options;
  const notices: Notice[] = [];
  const [base, changes] = await Promise.all([
    baseOf(repository, options.base),
    options.changes ?? (refs.length > 0 ? namedChanges(repository, refs, notices) : listChanges(repository, notices)),
  ]);
  return withReader(repository, { base, notices, deadline }, async (reader) => {
    const examined = await reader.withoutSquashed(await reader.examine([...(await reader.outlines(changes))]));
    if (options.base === undefined) notices.push(...(await forkNotices(repository, base, examined)));
    return assemble({ base: base.name, landed: reader.landed, notices }, examined, await reader.compare(examined));
  });
}

/**
 * Compares one change with `others`, or else with the rest of the clone, and merges no pair of the others. The report
 * holds that change and its rivals, and it is the first of every pair. Without `change` it is this worktree, uncommitted
 * files included. The clone's copies of a branch that is named like the change are no rivals of it.
 */
export async function collisionsWith(
  repository: Repository,
  options: SearchOptions &
    ({ change?: Change; others?: undefined } | { change: Change; others: readonly Change[] }) = {},
): Promise<CollisionReport> {
  const notices: Notice[] = [];
  const [base, listed]: [Base, readonly ListedChange[]] = await Promise.all([
    baseOf(repository, options.base),
    // The worktree of a given change is no rival of it, so it is not searched for uncommitted files.
    options.others ?? listChanges(repository, notices, options.change && [options.change.name]),
  ]);
  const subject = options.change ?? listed.find(({ worktree }) => worktree === repository.root);
  const heading = { base: base.name, landed: [], notices };
  if (!subject) return assemble(heading, [], []);
  const ownNames = [subject.name, ...(options.change?.branches ?? [])];
  const others = listed.filter(({ name, branches = [] }) => ![name, ...branches].some((one) => ownNames.includes(one)));
  return withReader(repository, { base, notices, deadline: options.deadline }, async (reader) => {
    const [own] = await reader.examine([...(await reader.outlines([subject]))]);
    if (!own || own.baseMerge.conflicts) return assemble(heading, own ? [own] : [], [], subject.name);
    const outlines = [...(await reader.outlines(others))];
    const near = meetingFinder(outlines, ([, { footprint }]) => footprint)(own.baseMerge.footprint);
    const rivals = (await reader.examine([...near])).filter(({ baseMerge }) => !baseMerge.conflicts);
    const examined = [own, ...(await reader.withoutSquashed(rivals))];
    return assemble(heading, examined, await reader.compare(examined, [own]), subject.name);
  });
}

/** Another change that touches a path. */
export interface Neighbour extends Pick<Change, 'name' | 'worktree'> {
  /** Its files at or under the path. */
  files: string[];
}

/** For each file or folder, the other worktrees and recent branches that have changed it and have not landed. */
export async function whoIsChanging(
  repository: Repository,
  paths: readonly string[],
  options: SearchOptions = {},
): Promise<{ changing: Map<string, Neighbour[]>; notices: Notice[] }> {
  const notices: Notice[] = [];
  const [base, listed] = await Promise.all([baseOf(repository, options.base), listChanges(repository, notices)]);
  const own = listed.find(({ worktree }) => worktree === repository.root);
  return withReader(repository, { base, notices, deadline: options.deadline }, async (reader) => {
    const outlines = await reader.outlines(listed, { ignoreUnrelated: true });
    const ownCommits = new Set(own && outlines.get(own)?.commits);
    const near = [...outlines].filter(
      ([change, outline]) =>
        change !== own &&
        !ownCommits.has(outline.commits[0] ?? '') &&
        outline.paths.some((file) => paths.some((path) => within(file, path))),
    );
    const others = await fewAtATime(await reader.withoutSquashed(await reader.examine(near)), async (one) => {
      const sharesCommits = one.outline.commits.some((commit) => ownCommits.has(commit));
      const inherited = new Set([
        ...one.baseMerge.landedPaths,
        ...(sharesCommits ? await inheritedPaths(repository.git, one) : []),
      ]);
      return { change: one.change, changed: one.outline.paths.filter((file) => !inherited.has(file)) };
    });
    const neighboursOf = (path: string): Neighbour[] =>
      others.flatMap(({ change: { name, worktree }, changed }) => {
        const files = changed.filter((file) => within(file, path));
        return files.length > 0 ? { name, worktree, files } : [];
      });
    return { changing: new Map(paths.map((path) => [path, neighboursOf(path)])), notices };
  });
}
