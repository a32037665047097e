import { OUTCOMES, type Replay, type ReplayExample, type ReplayOutcome, type ReplayedRule } from '../core/replay.ts';
import type { Finding, Severity } from '../core/report.ts';
import type { Policy } from '../policy/policy.ts';
import { clausesOf, hasAny, isOn, type Key } from '../policy/rules/team-rule.ts';
import type { Rule } from './rule.ts';

const MOST_EXAMPLES = 3;

export interface JudgedChange {
  commit: string;
  subject: string;
  findings: readonly Finding[];
}

function outcomeOf({ waitsFor }: Finding, severity: Severity): ReplayOutcome {
  if (waitsFor === 'pull-request') return 'undecided';
  return severity !== 'error' ? 'reported' : waitsFor === 'approval' ? 'sentToReviewer' : 'stopped';
}

/** Counts each change once for each rule, by the worst that the rule does to it. `judged` is newest first. */
export function tally(
  judged: readonly JudgedChange[],
  rules: readonly Rule[],
  policy: Policy,
): Pick<Replay, 'stopped' | 'sentToReviewer' | 'rules'> {
  const [stopped, sent] = [new Set<string>(), new Set<string>()];
  const replayed = rules.flatMap(({ id, severity: usual }): ReplayedRule[] => {
    const severity = policy.rules[id] ?? usual;
    if (severity === 'off') return [];
    const hits = judged.flatMap(({ commit, subject, findings }): ReplayExample[] =>
      findings
        .filter(({ rule }) => rule === id)
        .map((finding) => ({
          commit,
          subject,
          outcome: outcomeOf(finding, severity),
          path: finding.path,
          line: finding.line,
          message: finding.message,
        }))
        .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome))
        .slice(0, 1),
    );
    const having = (wanted: ReplayOutcome): ReplayExample[] => hits.filter(({ outcome }) => outcome === wanted);
    for (const { commit } of having('stopped')) stopped.add(commit);
    for (const { commit } of having('sentToReviewer')) sent.add(commit);
    const commits = hits.flatMap(({ commit, outcome }) => (outcome === 'undecided' ? [] : commit));
    const counts = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, having(outcome).length])) as Record<
      ReplayOutcome,
      number
    >;
    const examples = OUTCOMES.flatMap((outcome) => having(outcome).slice(0, MOST_EXAMPLES));
    const own = policy.teamRules.some((rule) => rule.id === id);
    return [{ rule: id, severity, own, count: commits.length, commits, ...counts, examples }];
  });
  return {
    stopped: stopped.size,
    sentToReviewer: [...sent].filter((commit) => !stopped.has(commit)).length,
    rules: replayed.sort((a, b) => b.count - a.count || b.undecided - a.undecided),
  };
}

/** The keys that history answers only in part, and how. */
const LIMITS: [Key[], string][] = [
  [
    ['approval'],
    'History has no reviews, so a change that needs an approval counts as sent to a reviewer, even if it had one.',
  ],
  [
    ['title', 'body', 'label', 'draft'],
    'History has no titles, descriptions, labels or drafts. Where they decide, a change is undecided.',
  ],
  [
    ['by'],
    'History has no accounts. An agent is known only by its marks, and a rule about a login or a role is undecided.',
  ],
  [
    ['branch', 'initiative'],
    "Only a merge commit tells its branch's name. Elsewhere a rule about the branch is undecided, and only a trailer names an initiative.",
  ],
  [['any_commit', 'every_commit'], "A squash has only its own message, and not those of its pull request's commits."],
];

export function notesOn({ teamRules }: Policy): string[] {
  const clauses = teamRules.filter(isOn).flatMap(clausesOf);
  return LIMITS.flatMap(([keys, note]) => (clauses.some((clause) => hasAny(clause, keys)) ? note : []));
}

/** The branch that a merge commit names, in git's words or GitHub's. */
export const branchMergedBy = (message: string): string | undefined =>
  /^Merge (?:pull request #\d+ from [^/\s]+\/|(?:remote-tracking )?branch ')([^\s']+)/.exec(message)?.[1];

/** GitHub puts a pull request's title under the first line of its merge. */
export function subjectOf(message: string): string {
  const [first = '', ...rest] = message.split('\n').filter(Boolean);
  const number = /^Merge pull request (#\d+)/.exec(first)?.[1];
  return number && rest[0] ? `${rest[0]} (${number})` : first;
}
