import { distance } from 'fastest-levenshtein';
import { nearest } from '../../core/nearest.ts';
import { choiceOf, clip, fold, plural } from '../../core/text.ts';
import { entriesOf, type YamlEntry, type YamlNode } from '../../markdown/yaml-node.ts';
import { isStrayWord, unquoted } from '../lists.ts';
import { sameName } from '../policy.ts';
import {
  countOf,
  flatItems,
  globsOf,
  patternsOf,
  refuse,
  valuesOf,
  wordOf,
  yaml,
  type Parsing,
} from './parse-values.ts';
import {
  PARTS,
  holdersOf,
  isTeam,
  type Approval,
  type Clause,
  type Condition,
  type Key,
  type Roles,
  type Tests,
} from './team-rule.ts';

const MOST_MAPS = 100;

export interface RuleParsing extends Parsing {
  roles: Roles;
  agents: readonly string[];
}

/** The words of other tools, which spelling alone would not lead back to ours. */
const MEANT: Record<string, string> = {
  ...Object.fromEntries(['files', 'file', 'changed', 'changedfiles', 'modified'].map((word) => [word, 'paths'])),
  ...Object.fromEntries(['human', 'humans', 'people', 'user'].map((word) => [word, 'person'])),
  ...Object.fromEntries(['bot', 'bots', 'ai'].map((word) => [word, 'agent'])),
  ...Object.fromEntries(['pattern', 'regex', 'contains'].map((word) => [word, 'content'])),
  if: 'when',
  except: 'unless',
  not: 'unless',
  deny: 'forbid',
  author: 'by',
  created: 'added',
  removed: 'deleted',
  description: 'body',
  maxlines: 'lines_over',
  maxfiles: 'files_over',
};

function nearestOf(word: string, known: readonly string[]): string {
  const meant = known.find((name) => name === MEANT[fold(word)]);
  return meant ?? nearest(word.toLowerCase(), known) ?? '';
}

/** The entries of a map that have a known key. `advice` knows better than spelling what some other key meant. */
export function knownEntries(
  node: YamlNode,
  known: readonly string[],
  parsing: Parsing,
  advice: (key: string) => string | undefined = () => undefined,
): YamlEntry[] {
  return entriesOf(node).flatMap((entry, index, all) => {
    const key = unquoted(entry.key);
    if (known.includes(key)) return { ...entry, key };
    const isStray = isStrayWord(entry, parsing.source);
    const previous = all.slice(0, index).findLast((one) => known.includes(one.key))?.key;
    const fix =
      isStray && key.includes(':')
        ? `Put a space after the colon: ${clip(key.replace(':', ': '), 100)}`
        : isStray && previous
          ? `If it is one more value of "${previous}", put them all in brackets: ${previous}: […, ${yaml(key)}]`
          : (advice(key) ?? `The nearest known key is "${nearestOf(key, known)}". Allowed here: ${choiceOf(known)}.`);
    return refuse(parsing, entry, `Unknown key "${clip(key, 100)}".`, fix);
  });
}

export function choiceIn<T extends string>(entry: YamlEntry, choices: readonly T[], parsing: Parsing): T {
  const word = wordOf(entry);
  const choice = choices.find((one) => one === fold(word));
  if (choice) return choice;
  const message = `"${entry.key}" takes ${choiceOf(choices)}${word ? `, and is ${yaml(word)}` : ''}.`;
  refuse(parsing, entry, message, `Write "${entry.key}: ${nearestOf(word, choices)}".`);
  return choices[0] as T;
}

const LOGIN = /^@?[\p{L}\p{N}_][\p{L}\p{N}_./-]*(\[bot\])?$/u;

function actorsOf(entry: YamlEntry, parsing: RuleParsing): string[] {
  const { roles, agents } = parsing;
  const words = ['agent', 'person', ...Object.keys(roles)];
  return valuesOf(entry, 'agent', parsing, 'names').flatMap((value) => {
    const name = /^(agent|person)$/i.test(value.text) ? value.text.toLowerCase() : value.text;
    if (holdersOf(name, roles)?.length === 0) return refuse(parsing, value, ...unheld(name));
    if (name === 'agent' || name === 'person' || holdersOf(name, roles)) return name;
    const near = nearestOf(name, words);
    if (!LOGIN.test(name))
      return refuse(
        parsing,
        value,
        `${yaml(name)} is not a login, a team or a role.`,
        `Write "by: ${near}", or a list in brackets.`,
      );
    const listed = [...agents, ...Object.values(roles).flat()].some((known = '') => sameName(known, name));
    const isSlip =
      MEANT[fold(name)] === near || distance(name.toLowerCase(), near.toLowerCase()) <= (near.length > 4 ? 2 : 1);
    if (listed || name.startsWith('@') || !isSlip) return name;
    return refuse(
      parsing,
      value,
      `Unknown role "${name}".`,
      `The nearest is "${near}". If it is a login, write ${yaml(`@${name}`)}.`,
    );
  });
}

const unheld = (role: string): [message: string, fix: string] => [
  `Nobody holds the role "${role}".`,
  `Give it holders under "roles", as in "${role}: [<login>]".`,
];

function approversOf(entry: YamlEntry, parsing: RuleParsing): string[] {
  const known = ['person', ...Object.keys(parsing.roles)];
  const names = valuesOf(entry, 'person', parsing, 'names').flatMap((value) => {
    const name = clip(value.text.replace(/^@/, ''), 100);
    const holders = holdersOf(name, parsing.roles);
    if (sameName(name, 'person')) return 'person';
    if (holders) return holders.length > 0 ? name : refuse(parsing, value, ...unheld(name));
    const fix = /^\d+$/.test(name)
      ? `For a number of approvals, write "approval: { from: person, count: ${name} }".`
      : `The nearest is "${nearestOf(name, known)}". A login or a team needs a role, as in "roles: { reviewers: [${name}] }".`;
    return refuse(parsing, value, `Unknown role "${name}".`, fix);
  });
  return names.includes('person') ? [] : names;
}

function approvalOf(entry: YamlEntry, parsing: RuleParsing): Approval {
  if (entry.value.kind !== 'map') return { from: approversOf(entry, parsing), count: 1 };
  if (entry.value.entries.length === 0) refuse(parsing, entry, '"approval" is empty.', 'Write "approval: person".');
  const approval: Approval = { from: [], count: 1 };
  for (const part of knownEntries(entry.value, ['from', 'count'], parsing)) {
    if (part.key === 'from') approval.from = approversOf(part, parsing);
    else approval.count = countOf(part, 1, parsing);
  }
  const holders = approval.from.flatMap((role) => holdersOf(role, parsing.roles) ?? []);
  const { size } = new Set(holders.map((holder) => holder.replace(/^@/, '').toLowerCase()));
  if (size > 0 && size < approval.count && !holders.some(isTeam)) {
    const message = `${approval.count} approvals can never come from ${plural(size, 'holder')} of ${choiceOf(approval.from)}.`;
    refuse(parsing, entry, message, `Write "count: ${size}", or give the role more holders.`);
  }
  return approval;
}

const fileGlobs = (entry: YamlEntry, parsing: Parsing): string[] => globsOf(entry, "'src/**'", parsing);
/** What is doubtful in a path, such as a `*` that stays in the root, is not in a branch's name or a label. */
const doubtless = (parsing: Parsing): Parsing => ({ ...parsing, doubts: [] });
const branchGlobs = (entry: YamlEntry, parsing: Parsing): string[] =>
  globsOf(entry, "'release/*'", doubtless(parsing)).map((glob) => glob.replace(/^(!?)refs\/heads\//, '$1'));

const PARSERS: { [K in Key]: (entry: YamlEntry, parsing: RuleParsing) => Tests[K] } = {
  paths: fileGlobs,
  added: fileGlobs,
  deleted: fileGlobs,
  only: fileGlobs,
  content: patternsOf,
  lines_over: (entry, parsing) => countOf(entry, 0, parsing),
  files_over: (entry, parsing) => countOf(entry, 0, parsing),
  by: actorsOf,
  branch: branchGlobs,
  // Reports name the base as origin/main, and a rule is given only the branch's own name.
  base: (entry, parsing) => branchGlobs(entry, parsing).map((glob) => glob.replace(/^(!?)origin\//, '$1')),
  any_commit: patternsOf,
  every_commit: patternsOf,
  initiative: (entry, parsing) => choiceIn(entry, ['approved', 'planned'], parsing),
  title: patternsOf,
  body: patternsOf,
  label: (entry, parsing) => valuesOf(entry, 'hotfix', doubtless(parsing), 'globs').map(({ text }) => text),
  draft: (entry, parsing) =>
    /^(yes|on)$/i.test(wordOf(entry)) ||
    (!/^(no|off)$/i.test(wordOf(entry)) && choiceIn(entry, ['true', 'false'], parsing) === 'true'),
  approval: approvalOf,
};

export const CONDITION_KEYS = Object.keys(PARSERS);

const misplaced = (key: string): string | undefined =>
  [...PARTS, 'severity', 'message', 'fix'].includes(key)
    ? `It belongs to the rule itself. Move it out of the condition.`
    : undefined;

/** A map, or a list of maps. */
export function parseCondition(entry: YamlEntry, parsing: RuleParsing): Condition {
  const { key } = entry;
  const maps = flatItems(entry.value);
  const example = `Write it as in "${key}: { paths: 'src/**' }".`;
  if (maps.length > MOST_MAPS)
    return refuse(parsing, entry, `"${key}" is past the limit of ${MOST_MAPS} maps.`, 'Split it over several rules.');
  if (maps.length === 0) return refuse(parsing, entry, `"${key}" is empty.`, example);
  return maps.flatMap((map): Clause[] => {
    const place = map.start < 0 ? entry : map;
    if (map.kind === 'scalar' && map.text) {
      const fix = /^[\w-]+:/.test(map.text)
        ? `Put a space after the colon: ${clip(map.text.replace(':', ': '), 100)}`
        : `For files, write "${key}: { paths: ${yaml(map.text)} }".`;
      return refuse(parsing, place, `"${key}" takes keys with values, and has ${yaml(map.text)}.`, fix);
    }
    if (entriesOf(map).length === 0) return refuse(parsing, place, `"${key}" has an empty condition.`, example);
    const entries = knownEntries(map, CONDITION_KEYS, parsing, misplaced);
    return [Object.fromEntries(entries.map((one) => [one.key, PARSERS[one.key as Key](one, parsing)]))];
  });
}
