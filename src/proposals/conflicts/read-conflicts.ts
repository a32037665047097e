import type { Gap, Integration } from '../../check/facts.ts';
import { groupBy, unique } from '../../core/collections.ts';
import { parentsOf } from '../../core/paths.ts';
import { compare } from '../../core/text.ts';
import type { Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import type { Catalog } from '../catalog.ts';
import { exactFor, type Detailed, type Proposal } from '../proposal.ts';
import { readExact } from '../read-initiatives.ts';
import { occupantOf, readLines, readSections } from '../read-versions.ts';
import { freshnessOf, type Freshness } from './freshness.ts';
import { groupsOf, type Group, type Grouping } from './groups.ts';
import type { Ground } from './placed-targets.ts';
import { readTimeline, type Timeline } from './read-baselines.ts';
import { observe } from './read-observations.ts';
import { advise, ranking, type Advice } from './recommend.ts';
import { findContests, type Contest } from './shared-targets.ts';

export interface Survey {
  comparison: Comparison;
  catalog: Catalog;
  /** Open proposals from other pull requests or branches. */
  elsewhere: readonly Proposal[];
  /** The proposals to report on. Without it, all. */
  focus?: ReadonlySet<Proposal>;
}

const proposalsIn = (groups: readonly Group[]): Detailed[] =>
  groups.flatMap(({ members }) => members.map(({ claim }) => claim.proposal));

/** Groups, freshness and advice. With a focus, only the proposals that it can affect are read past their frontmatter. */
export async function readIntegration(repository: Repository, survey: Survey): Promise<Integration & { gaps: Gap[] }> {
  const { comparison, catalog, elsewhere, focus } = survey;
  const all = [...catalog.open, ...elsewhere];
  const contests = focus?.size === 0 ? [] : findContests(all);
  const contestsOf = (proposals: ReadonlySet<Proposal>): Contest[] =>
    contests.filter(({ stakes }) => stakes.some(({ proposal }) => proposals.has(proposal)));
  const grouping: Grouping = { ordered: (a, b) => catalog.ordered(a, b), rank: ranking(new Map()) };

  // Those that share a group with the focus get advice too, which depends on all of their own groups.
  const near = focus ? await readGrounds(repository, comparison, contestsOf(focus)) : [];
  const partners = proposalsIn(near.flatMap(([contest, ground]) => groupsOf(contest, ground, { ...grouping, focus })));
  const subjects = await readExact(repository, focus ? unique([...focus, ...partners]) : all);
  const grounds = await readGrounds(repository, comparison, focus ? contestsOf(new Set(subjects)) : contests);
  const unranked = grounds.map(([contest, ground]) => groupsOf(contest, ground, grouping));

  // Age decides only conflicts, so history is read for the rivals in those, and only they are grouped again.
  const hasConflict = (groups: Group[]): boolean => groups.some(({ kind }) => kind === 'conflict');
  const timeline = await readTimeline(
    repository,
    comparison,
    unique([...subjects, ...proposalsIn(unranked.filter(hasConflict).flat())]),
    focus,
  );
  const rank = ranking(timeline.births);
  const everyGroup = grounds.flatMap(([contest, ground], index) => {
    const groups = unranked[index] ?? [];
    return hasConflict(groups) ? groupsOf(contest, ground, { ...grouping, rank }) : groups;
  });
  const groups = focus
    ? near.flatMap(([contest, ground]) => groupsOf(contest, ground, { ...grouping, rank, focus }))
    : everyGroup;

  const local = subjects.filter(({ source }) => !source);
  const freshness = await readFreshness(repository, survey, timeline, local);
  const seats = groupBy(
    everyGroup.flatMap((group) => group.members.map((member) => ({ group, member }))),
    ({ member }) => member.claim.proposal,
  );
  const advice = new Map<Detailed, Advice>(
    subjects.map((proposal) => [
      proposal,
      advise(proposal, { catalog, rank, freshness: freshness.get(proposal), seats: seats.get(proposal) ?? [] }),
    ]),
  );
  const ownGroups = groups.filter(({ members }) => !focus || members.some(({ claim }) => focus.has(claim.proposal)));
  return { groups: ownGroups, freshness, advice, gaps: historyGaps(local, timeline) };
}

async function readGrounds(
  repository: Repository,
  { after }: Comparison,
  contests: readonly Contest[],
): Promise<[Contest<Detailed>, Ground][]> {
  await readExact(repository, unique(contests.flatMap(({ stakes }) => stakes.map(({ proposal }) => proposal))));
  const needs = (contests as Contest<Detailed>[]).map((contest) => ({
    contest,
    occupant: occupantOf(after, contest.path),
    lines: contest.stakes.some(({ proposal }) => exactFor(proposal, contest.path)),
    sections: contest.stakes.some(({ target }) => target.section !== undefined),
  }));
  const [linesAt, sectionsOf] = await Promise.all([
    readLines(
      repository,
      needs.map(({ occupant, lines }) => (lines ? occupant : undefined)),
    ),
    readSections(
      repository,
      needs.map(({ occupant, sections }) => (sections ? occupant : undefined)),
    ),
  ]);
  return needs.map(({ contest, occupant, lines, sections }) => [
    contest,
    {
      path: contest.path,
      exists: occupant !== undefined,
      isDirectory:
        typeof occupant !== 'object' &&
        (occupant !== undefined || contest.stakes.some(({ target }) => target.wide && target.path === contest.path)),
      lines: lines ? linesAt(occupant) : undefined,
      sections: sections ? sectionsOf(occupant) : undefined,
    },
  ]);
}

/** The freshness of the subjects, and of any other proposal that the change makes stale. */
async function readFreshness(
  repository: Repository,
  { comparison, catalog, focus }: Survey,
  timeline: Timeline,
  subjects: readonly Detailed[],
): Promise<Map<Detailed, Freshness>> {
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
  const buildsOn = (proposal: Detailed): Proposal[] =>
    proposal.exact.length > 0 || proposal.targets.some(({ section }) => section !== undefined)
      ? [...catalog.prerequisitesOf(proposal)]
      : [];
  await readExact(repository, unique([...observations.keys()].flatMap(buildsOn)));
  return new Map(
    [...observations].map(([proposal, seen]) => {
      const earlier = (buildsOn(proposal) as Detailed[]).sort((a, b) => compare(a.path, b.path));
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

function historyGaps(subjects: readonly Detailed[], { baselines }: Timeline): Gap[] {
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
