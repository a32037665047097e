import { groupBy, unique } from '../../core/collections.ts';
import { parentsOf } from '../../core/paths.ts';
import type { Gap } from '../../core/problem.ts';
import { compare } from '../../core/text.ts';
import type { Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import type { Catalog } from '../catalog.ts';
import type { DryRun } from '../formats/format.ts';
import { exactFor, type Proposal } from '../proposal.ts';
import { readDryRuns } from '../read-initiatives.ts';
import { contentAt, readLines, readSections, type PathContent } from '../read-versions.ts';
import { DIRECTORY, freshnessAfter, freshnessOf, type Freshness } from './freshness.ts';
import { groupsOf, type Group, type Grouping } from './groups.ts';
import type { TargetFile } from './placed-targets.ts';
import { readTimeline, type Timeline } from './read-baselines.ts';
import { observe } from './read-observations.ts';
import { advise, ranking, type Advice, type Integration } from './recommend.ts';
import { findSharedTargets, type SharedTarget } from './shared-targets.ts';

export interface ConflictsRequest {
  comparison: Comparison;
  catalog: Catalog;
  /** Open proposals from other pull requests or branches. */
  otherBranches: readonly Proposal[];
  /** The proposals to report on. Without it, all. */
  focus?: ReadonlySet<Proposal>;
  /** More proposals that need advice, though their groups are not reported. */
  advised?: readonly Proposal[];
}

const proposalsIn = (groups: readonly Group[]): Proposal[] =>
  groups.flatMap(({ members }) => members.map(({ placed }) => placed.proposal));

/** Groups, freshness and advice. With a focus, only for the proposals that it can affect. */
export async function readConflicts(
  repository: Repository,
  request: ConflictsRequest,
): Promise<Integration & { gaps: Gap[] }> {
  const { comparison, catalog, otherBranches, focus, advised = [] } = request;
  const all = [...catalog.open, ...otherBranches];
  const sharedTargets = focus?.size === 0 && advised.length === 0 ? [] : findSharedTargets(all);
  const sharedTargetsOf = (proposals: ReadonlySet<Proposal>): SharedTarget[] =>
    sharedTargets.filter(({ namedBy }) => namedBy.some(({ proposal }) => proposals.has(proposal)));
  const grouping: Grouping = { ordered: (a, b) => catalog.ordered(a, b), rank: ranking(new Map()) };

  // Those that share a group with the focus get advice too, which depends on all of their own groups.
  const near = focus ? await readTargetFiles(repository, comparison, sharedTargetsOf(focus)) : [];
  const partners = proposalsIn(near.flatMap((shared) => groupsOf(...shared, { ...grouping, focus })));
  const subjects = focus ? unique([...focus, ...partners, ...advised]) : all;
  const wanted = focus ? sharedTargetsOf(new Set(subjects)) : sharedTargets;
  const targetFiles = await readTargetFiles(repository, comparison, wanted);
  const unranked = targetFiles.map((shared) => groupsOf(...shared, grouping));

  // Age decides only conflicts, so history is read for the rivals in those, and only they are grouped again.
  const hasConflict = (groups: Group[]): boolean => groups.some(({ kind }) => kind === 'conflict');
  const timeline = await readTimeline(
    repository,
    comparison,
    unique([...subjects, ...proposalsIn(unranked.filter(hasConflict).flat())]),
    focus && new Set([...focus, ...advised]),
  );
  const rank = ranking(timeline.births);
  const everyGroup = targetFiles.flatMap((shared, index) => {
    const groups = unranked[index] ?? [];
    return hasConflict(groups) ? groupsOf(...shared, { ...grouping, rank }) : groups;
  });
  const groups = focus ? near.flatMap((shared) => groupsOf(...shared, { ...grouping, rank, focus })) : everyGroup;

  const local = subjects.filter(({ source }) => !source);
  const dryRuns = await readDryRuns(repository, subjects, all);
  const freshness = await readFreshness(repository, request, timeline, local, dryRuns);
  const memberships = groupBy(
    everyGroup.flatMap((group) => group.members.map((member) => ({ group, member }))),
    ({ member }) => member.placed.proposal,
  );
  const advice = new Map<Proposal, Advice>(
    subjects.map((proposal) => [
      proposal,
      advise(proposal, {
        catalog,
        rank,
        freshness: freshness.get(proposal),
        dryRun: dryRuns.get(proposal),
        memberships: memberships.get(proposal) ?? [],
      }),
    ]),
  );
  const ownGroups = groups.filter(({ members }) => !focus || members.some(({ placed }) => focus.has(placed.proposal)));
  return { groups: ownGroups, freshness, dryRuns, advice, gaps: historyGaps(local, timeline) };
}

async function readTargetFiles(
  repository: Repository,
  { after }: Comparison,
  sharedTargets: readonly SharedTarget[],
): Promise<[SharedTarget, TargetFile][]> {
  const hasExact = ({ path, namedBy }: SharedTarget): boolean =>
    namedBy.some(({ proposal }) => exactFor(proposal, path));
  const hasSection = ({ namedBy }: SharedTarget): boolean => namedBy.some(({ target }) => target.section !== undefined);
  const contentOf = ({ path }: SharedTarget): PathContent => contentAt(after, path);
  const [linesAt, sectionsOf] = await Promise.all([
    readLines(repository, sharedTargets.filter(hasExact).map(contentOf)),
    readSections(repository, sharedTargets.filter(hasSection).map(contentOf)),
  ]);
  return sharedTargets.map((shared) => {
    const [{ path, namedBy }, content] = [shared, contentOf(shared)];
    const isDirectory = content
      ? content === DIRECTORY
      : namedBy.some(({ target }) => target.wide && target.path === path);
    const lines = hasExact(shared) ? linesAt(content) : undefined;
    const sections = hasSection(shared) ? sectionsOf(content) : undefined;
    return [shared, { path, exists: content !== undefined, isDirectory, lines, sections }];
  });
}

/** The freshness of the subjects, and of any other proposal that the change makes stale. */
async function readFreshness(
  repository: Repository,
  { comparison, catalog, focus }: ConflictsRequest,
  timeline: Timeline,
  subjects: readonly Proposal[],
  dryRuns: ReadonlyMap<Proposal, DryRun>,
): Promise<Map<Proposal, Freshness>> {
  const inView = new Set<Proposal>(subjects);
  const reached = new Set(
    [...comparison.touched].flatMap((path) => [
      path.normalize('NFC'),
      ...(comparison.after.entry(path) ? [] : parentsOf(path)),
    ]),
  );
  const isAffected = (one: Proposal): boolean => !inView.has(one) && one.targets.some(({ path }) => reached.has(path));
  const affected = focus ? catalog.open.filter(isAffected) : [];
  const observations = await observe(repository, comparison, timeline, { subjects, affected });
  const otherRuns = await readDryRuns(repository, affected, catalog.open);
  const buildsOn = (proposal: Proposal): Proposal[] =>
    proposal.exact.length > 0 || proposal.targets.some(({ section }) => section !== undefined)
      ? [...catalog.prerequisitesOf(proposal)]
      : [];
  return new Map(
    [...observations].map(([proposal, seen]) => {
      const earlier = buildsOn(proposal).sort((a, b) => compare(a.path, b.path));
      const run = dryRuns.get(proposal) ?? otherRuns.get(proposal);
      const freshness = run
        ? freshnessAfter(run, proposal, seen, inView.has(proposal))
        : freshnessOf(proposal, seen, catalog.inDependencyOrder(earlier));
      if (inView.has(proposal)) return [proposal, freshness];
      return [proposal, { ...freshness, unclear: [], stale: freshness.stale.filter(({ cause }) => cause) }];
    }),
  );
}

function historyGaps(subjects: readonly Proposal[], { baselines }: Timeline): Gap[] {
  const cut = subjects.filter(({ targets, file }) =>
    targets.some((target) => !target.wide && target.pin === undefined && baselines.get(target.file ?? file)?.cutOff),
  );
  const [first] = cut;
  if (!first) return [];
  const others = cut.length > 1 ? ` and ${cut.length - 1} more` : '';
  return [
    {
      path: first.file,
      message: `This clone is too shallow to show whether the targets of ${first.slug}${others} have changed.`,
      fix: 'Run "git fetch --unshallow". Proposals that "governance refresh" has pinned need no history.',
    },
  ];
}
