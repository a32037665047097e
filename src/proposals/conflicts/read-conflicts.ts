import { groupBy, unique } from '../../core/collections.ts';
import type { Gap } from '../../core/problem.ts';
import type { Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import type { Catalog } from '../catalog.ts';
import { exactFor, type Proposal } from '../proposal.ts';
import { readDryRuns } from '../read-initiatives.ts';
import { contentAt, readLines, readSections, type PathContent } from '../read-versions.ts';
import { withoutDoneDeletions } from './deletions.ts';
import { DIRECTORY } from './freshness.ts';
import { groupsOf, type Group, type Grouping } from './groups.ts';
import type { TargetFile } from './placed-targets.ts';
import { readTimeline, type Timeline } from './read-baselines.ts';
import { readFreshness, readMadeStale } from './read-freshness.ts';
import { needingHistory } from './read-observations.ts';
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
  /** The proposals that the change does not rewrite, and may make stale. */
  bystanders?: readonly Proposal[];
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
    unique([
      ...(await needingHistory(repository, comparison, subjects)),
      ...proposalsIn(unranked.filter(hasConflict).flat()),
    ]),
    focus && new Set([...focus, ...advised]),
  );
  const rank = ranking(timeline.births);
  const regrouped = (
    [shared, file]: [SharedTarget, TargetFile],
    asked?: Grouping['focus'],
    known?: Group[],
  ): Group[] => {
    const left =
      known?.length === 0 ? shared : withoutDoneDeletions(shared, timeline, comparison.from, comparison.after);
    return known && left === shared && !hasConflict(known)
      ? known
      : groupsOf(left, file, { ...grouping, rank, focus: asked });
  };
  const everyGroup = targetFiles.flatMap((shared, index) => regrouped(shared, undefined, unranked[index]));
  const groups = focus ? near.flatMap((shared) => regrouped(shared, focus)) : everyGroup;

  const local = subjects.filter(({ source }) => !source);
  const dryRuns = await readDryRuns(repository, subjects, all);
  const freshness = await readFreshness(repository, request, timeline, local, dryRuns);
  const stale = [...freshness].flatMap(([proposal, own]) => (focus?.has(proposal) === false ? [] : own.stale));
  const madeStale = await readMadeStale(repository, request, timeline, request.bystanders ?? []);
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
        landedIn: timeline.landings.get(proposal),
        memberships: memberships.get(proposal) ?? [],
      }),
    ]),
  );
  const ownGroups = groups.filter(({ members }) => !focus || members.some(({ placed }) => focus.has(placed.proposal)));
  return { groups: ownGroups, freshness, stale, madeStale, dryRuns, advice, gaps: historyGaps(local, timeline) };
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
