import { SEVERITIES } from '../../core/report.ts';
import { clip } from '../../core/text.ts';
import { textOf, type YamlEntry } from '../../markdown/yaml-node.ts';
import { unquoted } from '../lists.ts';
import { whyNeverFires } from './never-fires.ts';
import { CONDITION_KEYS, choiceIn, knownEntries, parseCondition, type RuleParsing } from './parse-condition.ts';
import { refuse } from './parse-values.ts';
import { PARTS, type Part, type TeamRule } from './team-rule.ts';

const LONGEST_TEXT = 700;
const RULE_KEYS = [...PARTS, 'severity', 'message', 'fix'];
const ID = /^[a-z\d][a-z\d_-]{0,63}$/;

const misplaced = (key: string): string | undefined =>
  CONDITION_KEYS.includes(key)
    ? `It belongs in a condition, as in "when: { ${key}: … }" or "forbid: { ${key}: … }".`
    : undefined;

/** Whether a value under `rules` is meant as a rule, and not as a severity. */
export const isTeamRule = ({ value }: YamlEntry): boolean => value.kind !== 'scalar';

/** Reads one rule. Its mistakes go to `parsing.problems`, and a rule that has any must not be used. */
export function parseTeamRule(entry: YamlEntry, parsing: RuleParsing): TeamRule {
  const id = unquoted(entry.key);
  const rule: TeamRule = { id, line: entry.line, severity: 'error' };
  const name = `"${clip(id, 100)}"`;
  const known = parsing.problems.length;
  if (!ID.test(id)) {
    const meant =
      id
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join('-')
        .slice(0, 64) ?? 'our-rule';
    refuse(
      parsing,
      entry,
      `${name} is not an id, which has up to 64 small letters, digits and dashes.`,
      `Call it "${meant}".`,
    );
  }
  if (entry.value.kind === 'list')
    refuse(parsing, entry, `The rule ${name} is a list.`, 'Write its keys with no dash before them.');
  for (const part of knownEntries(entry.value, RULE_KEYS, parsing, misplaced)) {
    if (part.key === 'severity') rule.severity = choiceIn(part, [...SEVERITIES, 'off'], parsing);
    else if (part.key === 'message' || part.key === 'fix') rule[part.key] = sentenceOf(part, parsing);
    else rule[part.key as Part] = parseCondition(part, parsing);
  }
  const never = parsing.problems.length === known ? whyNeverFires(rule, parsing.compile) : undefined;
  if (never) refuse(parsing, entry, `The rule ${name} can never fire: ${never[0]}.`, never[1]);
  return rule;
}

function sentenceOf(entry: YamlEntry, parsing: RuleParsing): string {
  const text = textOf(entry.value)?.replace(/^[“‘]([^“‘]*)[”’]$/, '$1') ?? '';
  if (text === '')
    refuse(parsing, entry, `"${entry.key}" takes a text.`, 'Write one, with quotes around it if it holds ": " or "#".');
  if (text.length > LONGEST_TEXT)
    refuse(
      parsing,
      entry,
      `"${entry.key}" is past the limit of ${LONGEST_TEXT} characters.`,
      'Shorten it, and link to the rest.',
    );
  return entry.key === 'message' ? text.replace(/\s+/g, ' ') : text;
}
