import { withLandedNames } from '../approvals/layers.ts';
import { changedSinceShown, outdatedFiles } from '../approvals/read-reviewed.ts';
import { latestVotes, type Layer, type Reviews, type SinceReview, type Vote } from '../approvals/reviews.ts';
import { teamsNamedBy } from '../check/team-rules/approvals.ts';
import type { Occasion } from '../check/team-rules/read-verdicts.ts';
import { unique } from '../core/collections.ts';
import { sameFile } from '../core/snapshot.ts';
import { compare, type Comparison } from '../git/comparison.ts';
import { diffTrees } from '../git/trees.ts';
import { approversOf, type Policy } from '../policy/policy.ts';
import { isTeam } from '../policy/rules/team-rule.ts';
import { standingOf } from './github/reviews.ts';
import type { Range, Run } from './run.ts';
import { shownAt, type Ends } from './shown.ts';
import { layersOf } from './stack.ts';

/** What a team's rules may know of a change on GitHub. The runner's environment says nothing about who made it. */
export const occasionOf = ({ actor, event, github, readings }: Run, { base, head, pull }: Range): Occasion => ({
  landedBy: pull && pull.head.commit !== head && (!pull.open || event === 'merge_group') ? head : undefined,
  github: {
    account: pull ? pull.author : actor,
    base: base.name,
    pull: pull ? readings.described(pull) : null,
    standingOf: (login, teams) => standingOf(github, login, teams),
  },
});

/** The reviews that bear on a change, with who gave them and what each was shown. */
export async function reviewsOf(run: Run, range: Range, comparison: Comparison, policy: Policy): Promise<Reviews> {
  const { repository } = run;
  const { pull, base, head, stacked } = range;
  const outdated = outdatedFiles(comparison);
  const none: Reviews = { author: null, reviews: [], standings: new Map(), sinceReview: new Map(), outdated };

  const withStandings = async (given: Reviews): Promise<Reviews> => {
    const teams = unique([
      ...approversOf(policy).filter(isTeam),
      ...teamsNamedBy(policy.teamRules, policy.roles, 'approval'),
    ]);
    const logins = approvalsIn(given, policy).flatMap(({ user }) => (user.bot ? [] : user.login));
    const asked = logins.map(async (login) => [login, await standingOf(run.github, login, teams)] as const);
    return { ...given, standings: new Map(await Promise.all(asked)) };
  };
  const reviewsOn = async (ends: Ends, changes: readonly Comparison[], hidden: string[] = []): Promise<Reviews> => {
    const given = await withStandings({
      ...none,
      author: ends.pull.author,
      reviews: await run.readings.reviews(ends.pull, run.openPulls.likelyReviews(ends.pull)),
    });
    const sinceReview = new Map<string, SinceReview>();
    for (const vote of approvalsIn(given, policy)) {
      const { login, bot } = vote.user;
      if (bot || given.standings.get(login)?.canWrite)
        sinceReview.set(login, await since(run, ends, vote, changes, hidden));
    }
    return { ...given, sinceReview };
  };

  if (!pull) return withStandings({ ...none, author: run.actor, pushed: true });
  if (!stacked) return reviewsOn({ pull, base: base.commit, head }, [comparison]);

  const stack = await layersOf(run, pull, base);
  // A layer that merges the stack's base and discards what that brings shows nothing, and undoes it all the same.
  const hidden = await changedSinceShown(repository, comparison, { head, forks: stack.at(-1)?.held.forks ?? [] });
  const between = (commit: string, tip: string): Promise<Comparison> =>
    compare(repository, { base: { name: base.name, commit }, head: tip }, 'commit');
  const layers: Layer[] = [];
  for (const layer of stack) {
    const held = await between(layer === stack.at(-1) ? base.commit : layer.held.forks[0], layer.held.head);
    // A layer that has dropped an edit no longer answers for it, though the layers above still hold it.
    const changes = layer.head === layer.held.head ? [held] : [held, await between(layer.base, layer.head)];
    const reviews = layer.pull ? await reviewsOn({ ...layer, pull: layer.pull }, changes, hidden) : none;
    const renames = await diffTrees(repository.git, layer.held.forks[0], { commit: base.commit });
    const named = withLandedNames({ name: layer.name, files: held.touched, reviews }, renames);
    // A layer that has merged the stack's base shows the base's edits, and lands none of them.
    const [fork, ...more] = layer.held.forks;
    const landed =
      layer === stack.at(-1) || more.length > 0
        ? []
        : await Promise.all([fork, layer.held.head].map((tip) => between(base.commit, tip)));
    const [without, withIt] = landed;
    const isIdle = (path: string): boolean =>
      without !== undefined &&
      sameFile(without.after.entry(path), withIt?.after.entry(path)) &&
      landed.every(({ conflicts }) => conflicts.length === 0);
    layers.push({ ...named, files: new Set([...named.files].filter((path) => !isIdle(path))) });
  }
  return { ...(layers[0]?.reviews ?? none), layers };
}

const approvalsIn = (given: Reviews, policy: Policy): Vote[] =>
  latestVotes(given).filter(
    ({ state, user }) => state === 'APPROVED' && (policy.approval.allow_author || user.login !== given.author?.login),
  );

async function since(
  run: Run,
  ends: Ends,
  vote: Vote,
  changes: readonly Comparison[],
  hidden: readonly string[],
): Promise<SinceReview> {
  const shown = await shownAt(run, ends, vote);
  if (typeof shown === 'string') return shown;
  const changed = await Promise.all(changes.map((change) => changedSinceShown(run.repository, change, shown)));
  return { changed: unique([...changed.flat(), ...hidden]), newCommits: shown.head !== ends.pull.head.commit };
}
