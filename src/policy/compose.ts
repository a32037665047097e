import { attempt, type Problem } from '../core/problem.ts';
import { fold, plainSpaces } from '../core/text.ts';
import { entriesOf, entryOf, itemsOf, textOf, type YamlEntry, type YamlNode } from '../markdown/yaml-node.ts';
import { HEADER_LINES, verifyCopy } from './extends/copy.ts';
import { mergePolicies, onLine } from './extends/merge.ts';
import { extendsEntry, parseSource, sourceName } from './extends/source.ts';
import { unquoted, type Reading } from './lists.ts';
import { asMeant } from './meaning.ts';
import { isTeamRule, parseTeamRule } from './rules/parse.ts';
import type { Compile } from './rules/patterns.ts';
import type { TeamRule } from './rules/team-rule.ts';

export interface Composing {
  /** Without it, a pattern that is not simple throws `NeedsEngine`. */
  compile?: Compile;
  /** The text of the pinned copy, if there is one. */
  copy?: string;
}

export interface Composed {
  /** The settings of both files for the schema to check: with no `extends`, and each team rule's severity in its place. */
  root: YamlNode;
  teamRules: TeamRule[];
  /** How many globs at the start of `shared` are the other policy's. */
  inheritedGlobs?: number;
  problems: Problem[];
}

const isRules = ({ key }: YamlEntry): boolean => unquoted(key) === 'rules';
const teamRulesIn = (file: YamlNode | undefined): YamlEntry[] =>
  entriesOf(entriesOf(file).find(isRules)?.value).filter(isTeamRule);
const textsOf = (node: YamlNode | undefined): string[] => itemsOf(node).flatMap((item) => textOf(item) ?? []);

const withEntries = (node: YamlNode, change: (entry: YamlEntry) => YamlEntry | []): YamlNode =>
  node.kind === 'map' ? { ...node, entries: node.entries.flatMap(change) } : node;

/** A file with a severity in the place of each team rule. */
const withSeverities = (file: YamlNode, severityOf: (entry: YamlEntry) => string | undefined): YamlNode =>
  withEntries(file, (block) => {
    if (!isRules(block)) return block;
    const replaced = (entry: YamlEntry): YamlEntry => {
      const text = severityOf(entry);
      return text === undefined
        ? entry
        : { ...entry, value: { kind: 'scalar', line: entry.line, start: -1, end: -1, text } };
    };
    return { ...block, value: withEntries(block.value, replaced) };
  });

/** Stands for a team rule's severity until the rule has been read. */
const OWN = '(own)';

function settingsOf(file: YamlNode, reading: Reading): YamlNode {
  const rest = withEntries(file, (entry) => (entry === extendsEntry(file) ? [] : entry));
  return asMeant(
    withSeverities(rest, (entry) => (isTeamRule(entry) ? OWN : undefined)),
    reading,
  );
}

/** Takes the team's own rules and `extends` out of a policy, and lays the rest over the policy that it extends. */
export function composePolicy(own: YamlNode, reading: Reading, { compile, copy }: Composing): Composed {
  const entry = extendsEntry(own);
  const line = entry?.line ?? 1;
  const { value: source, problem: mistyped } = attempt(() => entry && parseSource(entry));
  const { value: inherited, problem = mistyped } = source ? verifyCopy(copy, source, line) : {};
  const settings = settingsOf(own, reading);
  if (problem) return { root: settings, teamRules: [], problems: [problem] };
  if (source && inherited && inherited.kind !== 'map') {
    const problems = [
      { line, message: `${sourceName(source)} is not a policy.`, fix: 'Give "extends" the "path" of one.' },
    ];
    return { root: settings, teamRules: [], problems };
  }

  // What is doubtful in the other file is for its own repository to settle.
  const theirs: Reading = { source: plainSpaces(copy ?? ''), doubts: [] };
  const merged = inherited ? mergePolicies(onLine(settingsOf(inherited, theirs), line), settings) : settings;
  const roles = Object.fromEntries(
    entriesOf(entryOf(merged, 'roles')?.value).map(({ key, value }) => [key, textsOf(value)]),
  );
  const context = { compile, roles, agents: textsOf(entryOf(merged, 'agents')?.value) };
  const [problems, theirProblems]: [Problem[], Problem[]] = [[], []];
  const ownRules = teamRulesIn(own).map((rule) => parseTeamRule(rule, { ...reading, ...context, problems }));
  const severities = new Map(
    entriesOf(entryOf(merged, 'rules')?.value).map(({ key, value }) => [key, fold(textOf(value) ?? '')]),
  );
  const ownIds = new Set(ownRules.map(({ id }) => id));
  const theirRules = teamRulesIn(inherited)
    .filter(({ key }) => !ownIds.has(unquoted(key)))
    .map((rule): TeamRule => {
      // A rule that is switched off here may name roles that this repository does not have.
      const set = severities.get(unquoted(rule.key));
      const parsed = parseTeamRule(rule, {
        ...theirs,
        ...context,
        problems: set === 'off' ? [] : theirProblems,
      });
      return { ...parsed, line, severity: set === fold(OWN) ? parsed.severity : (set as TeamRule['severity']) };
    });
  for (const found of theirProblems)
    problems.push({
      ...found,
      line,
      message: `In the extended policy, line ${found.line - HEADER_LINES}: ${found.message}`,
    });

  const teamRules = [...theirRules, ...ownRules];
  const byId = new Map(teamRules.map(({ id, severity }) => [id, severity]));
  const root = withSeverities(merged, ({ key, value }) => (textOf(value) === OWN ? byId.get(key) : undefined));
  // An anchor with a mistake in it is read once for each of its aliases.
  const distinct = new Map(problems.map((found) => [`${found.line} ${found.message}`, found]));
  const globsIn = (file: YamlNode): number => textsOf(entryOf(file, 'shared')?.value).length;
  const inheritedGlobs = globsIn(merged) - globsIn(settings);
  return { root, teamRules, inheritedGlobs, problems: [...distinct.values()] };
}
