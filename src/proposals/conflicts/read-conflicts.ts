import { groupBy, unique } from '../../core/collections.ts';
import { parentsOf } from '../../core/paths.ts';
import type { Gap } from '../../core/problem.ts';
import { compare } from '../../core/text.ts';
import type { Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import type { Catalog } from '../catalog.ts';
import { exactFor, type ProposalWithDiffs, type Proposal } from '../proposal.ts';
import { readExact } from '../read-initiatives.ts';
import { contentAt, readLines, readSections } from '../read-versions.ts';
import { freshnessOf, type Freshness } from './freshness.ts';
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
}

const proposalsIn = (groups: readonly Group[]): ProposalWithDiffs[] =>
  groups.flatMap(({ members }) => members.map(({ placed }) => placed.proposal));

/** Groups, freshness and advice. With a focus, only the proposals that it can affect are read past their frontmatter. */
export async function readConflicts(
  repository: Repository,
  request: ConflictsRequest,
): Promise<Integration & { gaps: Gap[] }> {
  const { comparison, catalog, otherBranches, focus } = request;
  const all = [...catalog.open, ...otherBranches];
  const sharedTargets = focus?.size === 0 ? [] : findSharedTargets(all);
  const sharedTargetsOf = (proposals: ReadonlySet<Proposal>): SharedTarget[] =>
    sharedTargets.filter(({ namedBy }) => namedBy.some(({ proposal }) => proposals.has(proposal)));
  const grouping: Grouping = { ordered: (a, b) => catalog.ordered(a, b), rank: ranking(new Map()) };

  // Those that share a group with the focus get advice too, which depends on all of their own groups.
  const near = focus ? await readTargetFiles(repository, comparison, sharedTargetsOf(focus)) : [];
  const partners = proposalsIn(
    near.flatMap(([sharedTarget, targetFile]) => groupsOf(sharedTarget, targetFile, { ...grouping, focus })),
  );
  const subjects = await readExact(repository, focus ? unique([...focus, ...partners]) : all);
  const targetFiles = await readTargetFiles(
    repository,
    comparison,
    focus ? sharedTargetsOf(new Set(subjects)) : sharedTargets,
  );
  const unranked = targetFiles.map(([sharedTarget, targetFile]) => groupsOf(sharedTarget, targetFile, grouping));

  // Age decides only conflicts, so history is read for the rivals in those, and only they are grouped again.
  const hasConflict = (groups: Group[]): boolean => groups.some(({ kind }) => kind === 'conflict');
  const timeline = await readTimeline(
    repository,
    comparison,
    unique([...subjects, ...proposalsIn(unranked.filter(hasConflict).flat())]),
    focus,
  );
  const rank = ranking(timeline.births);
  const everyGroup = targetFiles.flatMap(([sharedTarget, targetFile], index) => {
    const groups = unranked[index] ?? [];
    return hasConflict(groups) ? groupsOf(sharedTarget, targetFile, { ...grouping, rank }) : groups;
  });
  const groups = focus
    ? near.flatMap(([sharedTarget, targetFile]) => groupsOf(sharedTarget, targetFile, { ...grouping, rank, focus }))
    : everyGroup;

  const local = subjects.filter(({ source }) => !source);
  const freshness = await readFreshness(repository, request, timeline, local);
  const seats = groupBy(
    everyGroup.flatMap((group) => group.members.map((member) => ({ group, member }))),
    ({ member }) => member.placed.proposal,
  );
  const advice = new Map<ProposalWithDiffs, Advice>(
    subjects.map((proposal) => [
      proposal,
      advise(proposal, { catalog, rank, freshness: freshness.get(proposal), seats: seats.get(proposal) ?? [] }),
    ]),
  );
  const ownGroups = groups.filter(({ members }) => !focus || members.some(({ placed }) => focus.has(placed.proposal)));
  return { groups: ownGroups, freshness, advice, gaps: historyGaps(local, timeline) };
}

async function readTargetFiles(
  repository: Repository,
  { after }: Comparison,
  sharedTargets: readonly SharedTarget[],
): Promise<[SharedTarget<ProposalWithDiffs>, TargetFile][]> {
  await readExact(repository, unique(sharedTargets.flatMap(({ namedBy }) => namedBy.map(({ proposal }) => proposal))));
  const needs = (sharedTargets as SharedTarget<ProposalWithDiffs>[]).map((sharedTarget) => ({
    sharedTarget,
    content: contentAt(after, sharedTarget.path),
    lines: sharedTarget.namedBy.some(({ proposal }) => exactFor(proposal, sharedTarget.path)),
    sections: sharedTarget.namedBy.some(({ target }) => target.section !== undefined),
  }));
  const [linesAt, sectionsOf] = await Promise.all([
    readLines(
      repository,
      needs.map(({ content, lines }) => (lines ? content : undefined)),
    ),
    readSections(
      repository,
      needs.map(({ content, sections }) => (sections ? content : undefined)),
    ),
  ]);
  return needs.map(({ sharedTarget, content, lines, sections }) => [
    sharedTarget,
    {
      path: sharedTarget.path,
      exists: content !== undefined,
      isDirectory:
        typeof content !== 'object' &&
        (content !== undefined ||
          sharedTarget.namedBy.some(({ target }) => target.wide && target.path === sharedTarget.path)),
      lines: lines ? linesAt(content) : undefined,
      sections: sections ? sectionsOf(content) : undefined,
    },
  ]);
}

/** The freshness of the subjects, and of any other proposal that the change makes stale. */
async function readFreshness(
  repository: Repository,
  { comparison, catalog, focus }: ConflictsRequest,
  timeline: Timeline,
  subjects: readonly ProposalWithDiffs[],
): Promise<Map<ProposalWithDiffs, Freshness>> {
  const inView = new Set<Proposal>(subjects);
  const reached = new Set(
    [...comparison.touched].flatMap((path) => [
      path.normalize('NFC'),
      ...(comparison.after.entry(path) ? [] : parentsOf(path)),
    ]),
  );
  const affected = await readExact(
    repository,
    focus
      ? catalog.open.filter(
          (proposal) => !inView.has(proposal) && proposal.targets.some(({ path }) => reached.has(path)),
        )
      : [],
  );
  const observations = await observe(repository, comparison, timeline, { subjects, affected });
  const buildsOn = (proposal: ProposalWithDiffs): Proposal[] =>
    proposal.exact.length > 0 || proposal.targets.some(({ section }) => section !== undefined)
      ? [...catalog.prerequisitesOf(proposal)]
      : [];
  await readExact(repository, unique([...observations.keys()].flatMap(buildsOn)));
  return new Map(
    [...observations].map(([proposal, seen]) => {
      const earlier = (buildsOn(proposal) as ProposalWithDiffs[]).sort((a, b) => compare(a.path, b.path));
      const freshness = freshnessOf(proposal, seen, catalog.inDependencyOrder(earlier));
      return [
        proposal,
        inView.has(proposal)
          ? freshness
          : { ...freshness, unclear: [], stale: freshness.stale.filter(({ cause }) => cause) },
      ];
    }),
  );
}

function historyGaps(subjects: readonly ProposalWithDiffs[], { baselines }: Timeline): Gap[] {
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
