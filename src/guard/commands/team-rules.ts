import outsideAuthority from '../../../rules/outside-authority/rule.ts';
import { evaluate } from '../../check/evaluate.ts';
import { noFacts } from '../../check/facts.ts';
import { engineRules } from '../../check/team-rules/engine-rules.ts';
import { readTeamFacts } from '../../check/team-rules/read-team-facts.ts';
import type { Occasion } from '../../check/team-rules/read-verdicts.ts';
import { Refusal } from '../../core/errors.ts';
import type { Finding } from '../../core/report.ts';
import { touchedPaths, type Entry, type FileChange } from '../../core/snapshot.ts';
import { readTexts } from '../../git/parsed-files.ts';
import type { Repository } from '../../git/repository.ts';
import { ignoredOf, literalPaths } from '../../git/trees.ts';
import { limitsSize, rulesAtStake, topicOf, type PlannedWrite } from '../at-stake.ts';
import { present, unique } from '../../core/collections.ts';
import { within } from '../../core/paths.ts';
import { generatedOf } from '../../git/generated.ts';
import { comparable } from '../../policy/patterns.ts';
import { picks, rootOf } from '../../policy/rules/globs.ts';
import type { TeamRule } from '../../policy/rules/team-rule.ts';
import type { BranchState } from '../read-branch.ts';
import type { ToldTopics } from '../read-cache.ts';
import { plannedWrites, rulesToApply } from '../read-stakes.ts';
import type { WorktreeWrites } from '../read-worktrees.ts';
import type { Text, ToolCall } from '../tool-call.ts';
import { onlyUndoes } from '../undo.ts';

const MOST_SHOWN = 5;

/** A write, as a change to the file that the branch started from. */
interface Step extends FileChange {
  path: string;
  write: PlannedWrite;
  now: Text;
  next: Text;
}

/** Throws a `Refusal` if a call would break a team's rule or the agent's authority, and otherwise gives its advice. */
export async function judgeTeamRules(
  repository: Repository,
  { comparison, policy }: BranchState,
  call: ToolCall,
  { root, paths, trees }: WorktreeWrites,
  told?: ToldTopics,
): Promise<string[]> {
  const { from, after: current } = comparison;
  const rules = rulesToApply(policy.teamRules, told);
  const removed = [
    ...trees.flatMap((tree) => current.list(tree)).map(({ path }) => path),
    ...(await ignoredUnder(repository, trees, rules)),
  ];
  const planned = plannedWrites(call.writes, root, unique([...paths, ...removed]));
  const unknownToGit = planned.map(({ path }) => path).filter((path) => !from.entry(path) && !current.entry(path));
  const [ignored, textOf] = await Promise.all([
    ignoredOf(repository.git, unknownToGit).then((some) => new Set(some)),
    readTexts(
      repository,
      planned.flatMap(({ path }) => from.entry(path) ?? []),
    ),
  ]);
  const texts = new Map<string, string>();
  const entryFor = (side: string, path: string, text: string): Entry => {
    texts.set(`${side}:${path}`, text);
    return { path, id: `${side}:${path}`, kind: 'file' };
  };
  const steps = planned.flatMap((write): Step[] => {
    const { path, before, after, atLeast } = write;
    const [now, next] = [before(), after()];
    // A file that git ignores has no version on the base, so what lies on disk stands in for that.
    const old = ignored.has(path) ? (now === null ? undefined : entryFor('old', path, now ?? '')) : from.entry(path);
    const original = ignored.has(path) ? now : old ? textOf(old).value : null;
    const deletes = next === null && old !== undefined;
    if (!deletes && original !== undefined && onlyUndoes(original, now, next)) return [];
    // The other lines of a result that cannot be told are judged at the commit.
    const result = next === null ? undefined : entryFor('new', path, next ?? atLeast() ?? now ?? '');
    return [{ path, write, now, next, before: old, after: result }];
  });
  const written = withRenames(steps, comparison.changes);
  const writes = steps.map(({ path, write }) => ({
    ...write,
    again: comparison.touched.has(path),
    ignored: ignored.has(path),
  }));

  const only = new Set(steps.map(({ path }) => path));
  const changes = [...comparison.changes.flatMap((change) => without(change, only)), ...written];
  const teamRules = rulesAtStake(rules, writes);
  const whole = { ...comparison, changes, touched: touchedPaths(changes) };
  const generated = async (some: string[]): Promise<Set<string>> =>
    new Set([...ignored, ...(await generatedOf(repository, comparison.before, some))]);
  const occasion: Occasion = { only, unfinished: true, via: 'guard', env: process.env, texts, generated };
  const team = await readTeamFacts(repository, whole, { ...policy, teamRules }, occasion);
  // What git ignores never lands, so scratch files are within any agent's authority.
  const trespasses = team.trespasses
    .map((trespass) => ({ ...trespass, files: trespass.files.filter((path) => !ignored.has(path)) }))
    .filter(({ files }) => files.length > 0);
  const facts = { ...noFacts(policy), team: { ...team, trespasses } };
  const guessed = new Set(steps.filter(({ next }) => next === undefined).map(({ path }) => path));
  const findings = evaluate(facts, [outsideAuthority, ...engineRules(teamRules)]).map((finding) =>
    guessed.has(finding.path) ? { ...finding, line: undefined } : finding,
  );
  const errors = findings.filter(({ severity }) => severity === 'error').slice(0, MOST_SHOWN);
  if (errors.length > 0)
    throw new Refusal(unique(errors.map(lineFor)).join('\n'), unique(errors.map(({ fix }) => fix)).join('\n'));
  const topics = unique(findings.map(({ rule }) => topicOf(rule)));
  const untold = told?.untold(topics) ?? topics;
  if (untold.length > 0) told?.add(untold);
  return findings
    .filter(({ rule }) => untold.includes(topicOf(rule)))
    .slice(0, MOST_SHOWN)
    .map((finding) => `${lineFor(finding)} ${finding.fix}`);
}

/**
 * The ignored files in some folders that a rule's globs pick. A folder that is ignored whole is looked into only if a
 * glob spells out its way there, so that a stray match in node_modules never keeps that from being removed.
 */
async function ignoredUnder(
  { git }: Repository,
  trees: readonly string[],
  rules: readonly TeamRule[],
): Promise<string[]> {
  const globs = rules
    .flatMap(({ when = [], forbid }) => (forbid ? [...when, ...forbid] : []))
    .filter((clause) => !clause.content && !limitsSize(clause))
    .flatMap(({ paths, deleted }) => [paths, deleted].filter(present));
  const list = async (folders: readonly string[], ...more: string[]): Promise<string[]> => {
    const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', ...more, ...literalPaths(folders)];
    return folders.length === 0 || globs.length === 0 ? [] : (await git.text(args)).split('\0').filter(Boolean);
  };
  const isRemoved = (path: string): boolean => trees.some((tree) => within(path, tree));
  const found = await list(trees, '--directory');
  const roots = globs
    .flat()
    .filter((glob) => !glob.startsWith('!'))
    .map(rootOf);
  // Git names the outermost ignored folder, which may lie above the one that is removed.
  const named = found
    .filter((path) => path.endsWith('/'))
    .map((path) => path.slice(0, -1))
    .filter((folder) => roots.some((start) => within(start, comparable(folder))));
  const files = [...found.filter((path) => !path.endsWith('/')), ...(await list(named))];
  return files.filter((path) => isRemoved(path) && globs.some((some) => picks(some, path)));
}

const lineFor = ({ path, line, message, rule }: Finding): string =>
  `${path}${line ? `:${line}` : ''}: ${message} (${rule})`;

/** What is left of an earlier change once some paths are written anew. */
function without({ before, after }: FileChange, paths: ReadonlySet<string>): FileChange[] {
  if (after ? paths.has(after.path) : paths.has(before?.path ?? '')) return [];
  return [{ before: before && paths.has(before.path) ? undefined : before, after }];
}

/** A file that is being moved, or that the branch has moved, is still compared with what it was. */
function withRenames(steps: readonly Step[], earlier: readonly FileChange[]): FileChange[] {
  const origins = new Map(earlier.map(({ before, after }) => [after?.path, before]));
  const removed = new Map(steps.filter(({ after, now }) => !after && now).map((step) => [step.now, step]));
  const moved = new Set<Step>();
  const changes = steps.map((step) => {
    const source = step.now === null && !step.before ? removed.get(step.next) : undefined;
    if (source) moved.add(source);
    const { before, path } = source ?? step;
    return { step, before: before ?? origins.get(path), after: step.after };
  });
  return changes.flatMap(({ step, before, after }) => (moved.has(step) ? [] : { before, after }));
}
