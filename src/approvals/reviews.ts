import { unique } from '../core/collections.ts';
import type { DecisionReport } from '../core/report.ts';
import { choiceOf, listOf, plural } from '../core/text.ts';
import { approversOf, isListedAgent, sameName, type Policy } from '../policy/policy.ts';
import type { Decision } from './decisions.ts';

export interface Account {
  login: string;
  bot: boolean;
}

export interface Review {
  /** Null for a deleted account. */
  user: Account | null;
  state: string;
  body: string | null;
  commit: string | null;
  /** When it was submitted, in milliseconds. */
  time?: number;
}

/** How what would land differs from what a reviewer was shown. */
export type SinceReview =
  | {
      /** The files that would land otherwise. */
      changed: readonly string[];
      /** Whether that can be the doing of new commits, and not only of the base. */
      newCommits: boolean;
    }
  /** The base branch was changed by hand, or what was shown can no longer be found. */
  | 'retargeted'
  | 'unknown';

export interface Standing {
  canWrite: boolean;
  /** Of the teams in the policy, those that the account is in, and those that the token may not see. */
  teams: string[];
  hiddenTeams: string[];
}

/** Everything that approvals are computed from, for one pull request or push. */
export interface Reviews {
  author: Account | null;
  /** Oldest first. */
  reviews: Review[];
  /** The commits were pushed with no pull request, by `author`. */
  pushed?: boolean;
  /** By login, for each account whose latest vote is an approval. */
  standings: ReadonlyMap<string, Standing>;
  /** By login too. */
  sinceReview: ReadonlyMap<string, SinceReview>;
  /** The proposals and renamed files that the base has changed too, so that no commit of the change shows the text that would land. */
  outdated: readonly string[];
  /** In a native stack: this pull request and those below it, each of which answers for the files that it changes. */
  layers?: readonly Layer[];
}

export interface Layer {
  /** "#12", or a branch that has no open pull request. */
  name: string;
  files: ReadonlySet<string>;
  reviews: Reviews;
}

export interface Judged {
  decision: Decision;
  report: DecisionReport;
  /** Whether somebody who may decide it has approved. */
  decided: boolean;
  /** How many more approvals the quorum needs. */
  short: number;
}

export const mayAgentDecide = ({ agents }: Decision, { approval }: Policy): boolean =>
  agents !== 'never' && (approval.agents === 'always' || approval.agents === agents);

const isAgent = ({ login, bot }: Account, policy: Policy): boolean => bot || isListedAgent(policy, login);

export type Vote = Review & { user: Account };

/** Each account's latest deciding review. A later comment leaves it standing; a dismissal or a request does not. */
export function latestVotes({ author, reviews, pushed }: Pick<Reviews, 'author' | 'reviews' | 'pushed'>): Vote[] {
  if (pushed) return author ? [{ user: author, state: 'APPROVED', body: '', commit: null }] : [];
  const latest = new Map<string, Vote>();
  for (const { user, ...review } of reviews) {
    if (!user) continue;
    // GitHub lets authors only comment on their own pull requests.
    const byWord =
      user.login === author?.login && review.state === 'COMMENTED' && review.body?.trim().toLowerCase() === '/approve';
    if (byWord || ['APPROVED', 'CHANGES_REQUESTED', 'DISMISSED'].includes(review.state)) {
      latest.set(user.login, { ...review, user, state: byWord ? 'APPROVED' : review.state });
    }
  }
  return [...latest.values()];
}

/** Why a vote counts for nothing, not even toward quorum. */
function voidReason({ user, state }: Vote, decision: Decision, given: Reviews, policy: Policy): string | undefined {
  if (state === 'CHANGES_REQUESTED') return 'requested changes';
  if (state === 'DISMISSED') return 'the review was dismissed';
  if (user.login === given.author?.login && (!policy.approval.allow_author || isAgent(user, policy))) {
    return given.pushed ? 'pushed it, with no pull request' : 'is the author';
  }
  if (given.pushed) return undefined;
  // An app can review only where it is installed, and is no collaborator there.
  if (!user.bot && !given.standings.get(user.login)?.canWrite) return 'has no write access';
  const since = given.sinceReview.get(user.login) ?? 'unknown';
  if (since === 'retargeted') return 'approved before the base branch was changed: approve again';
  if (since === 'unknown') return 'approved a commit that can no longer be compared';
  const concerns = (file: string): boolean => decision.files?.includes(file) ?? true;
  const outdated = decision.files && given.outdated.find(concerns);
  if (outdated) return `the base has changed ${outdated} too: bring the branch up to date, and approve again`;
  const relevant = listOf(since.changed.filter(concerns), { most: 2 });
  if (!relevant) return undefined;
  return since.newCommits
    ? `the approval is stale: ${relevant} changed after it`
    : `was not shown what would land in ${relevant}: bring the branch up to date, and approve again`;
}

/** Why a valid vote only counts toward quorum. */
function lesserReason({ user }: Vote, decision: Decision, given: Reviews, policy: Policy): string | undefined {
  if (isAgent(user, policy) && !mayAgentDecide(decision, policy)) {
    return decision.agents === 'never'
      ? 'is an agent, and this always needs a person'
      : `is an agent, and approval.agents is ${policy.approval.agents}`;
  }
  const { teams = [], hiddenTeams = [] } = given.standings.get(user.login) ?? {};
  const { approvers } = policy.approval;
  if (
    approvers.length === 0 ||
    approversOf(policy).some((holder) => [user.login, ...teams].some((name) => sameName(holder, name)))
  )
    return undefined;
  return hiddenTeams.length > 0
    ? `may be in ${choiceOf(hiddenTeams)}, but only a token that can read the organization's teams can tell`
    : `does not hold the role ${choiceOf(approvers)}`;
}

/** Who can decide: "a person with the role lead (ada, my-org/leads)". */
export function deciderOf(decision: Decision, policy: Policy): string {
  const who = mayAgentDecide(decision, policy) ? 'a person or agent' : 'a person';
  const { approvers, allow_author } = policy.approval;
  const holders = listOf(approversOf(policy), { most: 6, joiner: 'or' }) || 'which "roles" gives to nobody';
  const right = approvers.length > 0 ? `with the role ${choiceOf(approvers)} (${holders})` : 'with write access';
  return `${who} ${right}${allow_author ? '' : ', other than the author'}`;
}

/** Without reviews, as on a developer's machine, nothing is approved yet. */
export function judge(decision: Decision, given: Reviews | undefined, policy: Policy): Judged {
  const concerned = given?.layers?.filter(({ files }) => decision.files?.some((file) => files.has(file)) ?? true) ?? [];
  const layers = concerned.map(({ name, reviews }) => ({ name, ...judgeOne(decision, reviews, policy) }));
  const [first] = layers;
  if (!first) return judgeOne(decision, given, policy);
  const waiting = layers.filter(({ report }) => !report.approved);
  return {
    decision,
    decided: layers.every(({ decided }) => decided),
    short: Math.max(...layers.map(({ short }) => short)),
    report: {
      ...first.report,
      approved: waiting.length === 0,
      counted: unique(layers.flatMap(({ report }) => report.counted)),
      ignored: layers.flatMap(({ name, report }) =>
        report.ignored.map(({ login, reason }) => ({ login, reason: `on ${name}, ${reason}` })),
      ),
      needed: waiting[0] ? `${waiting[0].report.needed ?? ''}, on ${listOf(waiting.map(({ name }) => name))}` : null,
    },
  };
}

function judgeOne(decision: Decision, given: Reviews | undefined, policy: Policy): Judged {
  const counted: string[] = [];
  const ignored: DecisionReport['ignored'] = [];
  let decided = false;
  for (const vote of given ? latestVotes(given) : []) {
    const { login } = vote.user;
    const reason = voidReason(vote, decision, given as Reviews, policy);
    const lesser = reason ?? lesserReason(vote, decision, given as Reviews, policy);
    const helpsQuorum = reason === undefined && policy.quorum.min_agents > 1;
    if (lesser === undefined || helpsQuorum) counted.push(login);
    if (lesser === undefined) decided = true;
    else ignored.push({ login, reason: helpsQuorum ? `${lesser}, so counts only toward quorum` : lesser });
  }
  const short = policy.quorum.min_agents > 1 ? Math.max(0, policy.quorum.min_agents - counted.length) : 0;
  const extra = short - (decided ? 0 : 1);
  const needs = [
    decided ? '' : deciderOf(decision, policy),
    extra > 0 ? `${plural(extra, 'more approval')} for the quorum` : '',
  ].filter(Boolean);
  const { path, line, what } = decision;
  return {
    decision,
    decided,
    short,
    report: { path, line, what, approved: needs.length === 0, counted, ignored, needed: needs.join(', and ') || null },
  };
}
