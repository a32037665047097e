import type { DecisionReport } from '../../core/report.ts';
import { choiceOf, clip, listOf, plural } from '../../core/text.ts';
import {
  PICKING,
  hasAny,
  keysOf,
  type Approval,
  type Clause,
  type Key,
  type Pattern,
  type Tests,
} from '../../policy/rules/team-rule.ts';

/** Sets off a value from the policy. */
export type Quote = (value: string) => string;
export const quoted: Quote = (value) => `"${clip(value, 100)}"`;

type Phrase = [verb: 'touch' | 'add' | 'delete' | 'edit' | 'be' | 'have' | 'name' | 'go', rest: string];

const someOf = (values: readonly string[]): string => listOf(values, { most: 6, joiner: 'or' });

export function globsText(globs: readonly string[], quote: Quote): string {
  const out = globs.filter((glob) => glob.startsWith('!')).map((glob) => quote(glob.slice(1)));
  const picked = someOf(globs.filter((glob) => !glob.startsWith('!')).map(quote));
  return out.length > 0 ? `${picked} (but not ${someOf(out)})` : picked;
}

const patternsText = (patterns: readonly Pattern[], quote: Quote): string =>
  someOf(patterns.map(({ source }) => quote(source)));

export const actorText = (name: string): string =>
  name === 'agent' ? 'an agent' : name === 'person' ? 'a person' : name.replace(/^@/, '');

export const approvalText = ({ from, count }: Approval): string =>
  `${count === 1 ? 'an approval' : `${count} approvals`} from ${
    from.length > 0 ? `the role ${choiceOf(from)}` : count === 1 ? 'a person' : 'people'
  }`;

const PHRASES: { [K in Key]: (value: Tests[K], quote: Quote) => Phrase } = {
  paths: (globs, quote) => ['touch', globsText(globs, quote)],
  added: (globs, quote) => ['add', globsText(globs, quote)],
  deleted: (globs, quote) => ['delete', globsText(globs, quote)],
  only: (globs, quote) => ['touch', `only ${globsText(globs, quote)}`],
  content: (patterns, quote) => ['add', `a line that matches ${patternsText(patterns, quote)}`],
  lines_over: (count) => ['edit', `more than ${plural(count, 'line')}`],
  files_over: (count) => ['edit', `more than ${plural(count, 'file')}`],
  by: (names) => ['be', `by ${someOf(names.map(actorText))}`],
  branch: (globs, quote) => ['be', `on the branch ${globsText(globs, quote)}`],
  base: (globs, quote) => ['go', `into ${globsText(globs, quote)}`],
  any_commit: (patterns, quote) => ['have', `a commit message that matches ${patternsText(patterns, quote)}`],
  every_commit: (patterns, quote) => ['have', `commit messages that all match ${patternsText(patterns, quote)}`],
  initiative: (state) => ['name', `an approved initiative${state === 'planned' ? ' with a plan' : ''}`],
  title: (patterns, quote) => ['have', `a title that matches ${patternsText(patterns, quote)}`],
  body: (patterns, quote) => ['have', `a description that matches ${patternsText(patterns, quote)}`],
  label: (labels, quote) => ['have', `the label ${someOf(labels.map(quote))}`],
  draft: (draft) => ['be', draft ? 'a draft' : 'ready for review'],
  approval: (approval) => ['have', approvalText(approval)],
};

const THIRD_PERSON: Partial<Record<Phrase[0], string>> = { be: 'is', have: 'has', go: 'goes', touch: 'touches' };

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It ties a key to its value's type.
const phraseOf = <K extends Key>(key: K, clause: Clause, quote: Quote): Phrase =>
  PHRASES[key](clause[key] as Tests[K], quote);

function wording(clauses: readonly Clause[], quote: Quote, say: (phrase: Phrase) => string): string {
  const sentences = clauses.map((clause) => {
    const there = (key: Key): string => (hasAny(clause, PICKING) && /^content$|_over$/.test(key) ? ' there' : '');
    return keysOf(clause).map((key) => say(phraseOf(key, clause, quote)) + there(key));
  });
  return sentences.map((parts) => parts.join(' and ')).join(', or ');
}

/** Completes "A change that …": `touches "db/**" and is by an agent`. */
export const does = (clauses: readonly Clause[], quote = quoted): string =>
  wording(clauses, quote, ([verb, rest]) => `${THIRD_PERSON[verb] ?? `${verb}s`} ${rest}`);

/** Completes "It needs …": `to add ".changeset/*" or an approval from a person`. */
export const needs = (clauses: readonly Clause[], quote = quoted): string =>
  wording(clauses, quote, ([verb, rest]) => (verb === 'have' ? rest : `to ${verb} ${rest}`));

export const notCounted = (ignored: DecisionReport['ignored']): string[] =>
  ignored.slice(0, 3).map(({ login, reason }) => `Not counted: ${login} (${reason}).`);
