import { isAgentName } from '../../agents/marks.ts';
import { groupBy, present } from '../../core/collections.ts';
import type { DecisionReport } from '../../core/report.ts';
import { listOf } from '../../core/text.ts';
import type { Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import type { Policy } from '../../policy/policy.ts';
import { judgeApproval } from './approvals.ts';
import type { TeamFacts } from './engine-rules.ts';
import { decisionsOf, draftsOf } from './findings.ts';
import { readNamedInitiatives, readScopes } from './read-scopes.ts';
import { judgeReading, type Occasion } from './read-verdicts.ts';
import { outsideInitiatives, trespassesOf } from './scopes.ts';
import { strayingOf } from './straying.ts';
import { notCounted } from './words.ts';

/** Judges a change by the team's own rules, and reads what `outside-authority` and `outside-initiative` need. */
export async function readTeamFacts(
  repository: Repository,
  comparison: Comparison,
  policy: Policy,
  occasion: Occasion,
): Promise<TeamFacts> {
  const atHand = [...comparison.touched].filter((path) => occasion.only?.has(path) ?? true);
  const limited = outsideInitiatives(atHand, policy, comparison.before);
  const isOn = (id: string): boolean => limited.length > 0 && policy.rules[id] !== 'off';
  const [{ verdicts, facts }, authority, named] = await Promise.all([
    judgeReading(repository, comparison, policy, occasion),
    isOn('outside-authority') ? readAuthority(repository, comparison, policy, occasion, limited) : undefined,
    // The change's own targets count, since adding to them is the way to settle this advice. It waits for the push.
    isOn('outside-initiative') && !occasion.unfinished
      ? readNamedInitiatives(repository, comparison, comparison.after, policy)
      : [],
  ]);
  const byRule = [...groupBy(verdicts, ({ rule }) => rule.id)];
  return {
    trespasses: [],
    ...authority,
    drafts: new Map(byRule.map(([id, own]) => [id, own.flatMap((verdict) => draftsOf(verdict, facts))])),
    decisions: [...(facts.unfinished ? [] : verdicts.flatMap(decisionsOf)), ...(authority?.decisions ?? [])],
    straying: strayingOf(named, limited),
  };
}

async function readAuthority(
  repository: Repository,
  { before }: Comparison,
  policy: Policy,
  { env, github, reviews: readReviews }: Occasion,
  touched: readonly string[],
): Promise<Pick<TeamFacts, 'trespasses' | 'decisions' | 'unknownLimits'> | undefined> {
  const [declared, account] = [env?.GOVERNANCE_AGENT?.trim() || undefined, github?.account];
  const names = [declared, account?.login].filter(present);
  if (names.length === 0) return undefined;
  const { scopes, unreadable } = await readScopes(repository, before, policy);
  const found = trespassesOf(scopes, names, touched);
  const isAgent = declared !== undefined || account?.bot === true || isAgentName(account?.login ?? '', policy.agents);
  const unknown = unreadable !== undefined && isAgent && touched.some((path) => path !== policy.document);
  if (found.length === 0 && !unknown) return undefined;

  const reviews = await readReviews?.();
  const ask = (files?: string[]): ReturnType<typeof judgeApproval> | undefined =>
    reviews && judgeApproval({ from: [], count: 1, files }, reviews, policy);
  const judged = found.map((trespass) => ({ trespass, answer: ask(trespass.files) }));
  const decisions = judged.flatMap(({ trespass: { scope, files }, answer }): DecisionReport[] =>
    answer
      ? [{ path: files[0] ?? '', what: `touches ${listOf(files)}, outside the paths of ${scope.name}`, ...answer }]
      : [],
  );
  return {
    decisions,
    trespasses: judged.flatMap(({ trespass, answer }) =>
      answer?.approved ? [] : { ...trespass, shortfalls: notCounted(answer?.ignored ?? []) },
    ),
    unknownLimits:
      unknown && !ask()?.approved
        ? {
            path: policy.document,
            line: unreadable.line,
            key: 'unreadable',
            always: true,
            message: `What ${listOf(names)} may change cannot be told, since the base's ${policy.document} cannot be read. ${unreadable.message}`,
            fix: `${unreadable.fix} Until that has landed, have a person approve the pull request.`,
          }
        : undefined,
  };
}
