import { isAgentName, sameActor, type Authorship } from '../../agents/marks.ts';
import { choiceOf } from '../../core/text.ts';
import { sameName } from '../../policy/policy.ts';
import { holdersOf, isTeam } from '../../policy/rules/team-rule.ts';
import type { RuleFacts } from './facts.ts';
import { NO, any, joined, waiting, yes, type Outcome } from './outcome.ts';

/**
 * Tests `by`. Where holding `grants` something, as under `unless` and `require`, only the account counts.
 * Elsewhere a mark counts too, and does not free an account from the rules that name it.
 */
export function testAuthor(names: readonly string[], facts: RuleFacts, grants: boolean): Outcome {
  const { author } = facts;
  if (!author) return waiting('author');
  const outcomes = names.flatMap((name) => {
    if (name === 'agent') return isByAgent(author, grants);
    if (name === 'person') return isByPerson(author, grants);
    return (holdersOf(name, facts.roles) ?? [name]).map((holder) => isBy(holder, author, facts, grants));
  });
  return outcomes.find(({ holds }) => holds) ?? joined(any(outcomes.map(({ holds }) => holds)), outcomes);
}

function isByAgent({ account, mark }: Authorship, grants: boolean): Outcome {
  if (account?.agent) return yes(`is by the agent ${account.login}`);
  if (mark === undefined) return NO;
  if (!grants) return yes(`is by an agent (${mark})`);
  return account === undefined ? waiting('pull-request') : NO;
}

/** A deleted account may have been anybody's. */
const isByPerson = ({ account, mark }: Authorship, grants: boolean): Outcome =>
  account?.agent || mark !== undefined || (account === null && grants) ? NO : yes('is by a person');

function isBy(holder: string, { account, mark, names }: Authorship, facts: RuleFacts, grants: boolean): Outcome {
  const found = yes(`is by ${holder.replace(/^@/, '')}`);
  const claimed = names.some((name) => sameActor(name, holder));
  if (claimed && !grants) return found;
  const isAgent = isAgentName(holder, facts.agents);
  if (account === undefined) {
    // Any person's work may get any person's pull request, but an agent is expected to say which one it is.
    const possible = isAgent ? claimed : !grants || mark === undefined;
    return possible ? waiting('pull-request') : NO;
  }
  if (account === null || (grants && mark !== undefined && !account.agent)) return NO;
  if (!isTeam(holder)) return sameActor(account.login, holder) ? found : NO;
  if (!facts.teams) return waiting('teams');
  const { teams, hiddenTeams } = facts.teams;
  if (teams.some((team) => sameName(team, holder))) return yes(`is by a member of ${holder}`);
  const hidden = hiddenTeams.filter((team) => sameName(team, holder));
  if (hidden.length === 0) return NO;
  const message = `The token cannot tell whether ${account.login} is in ${choiceOf(hidden)}.`;
  const fix = "Give the Action a token that can read the organization's teams, or list logins in the role.";
  return { ...waiting('unreadable'), obstacles: [{ message, fix }] };
}
