import { join } from 'node:path';
import { outsideInitiatives, trespassesOf } from '../check/team-rules/scopes.ts';
import { once } from '../core/collections.ts';
import { isLockFile } from '../core/lock-files.ts';
import type { AgentScopes } from '../document/parse-scopes.ts';
import { branchInHead } from '../git/head.ts';
import type { RefState } from '../git/ref-state.ts';
import { clausesOf, type TeamRule } from '../policy/rules/team-rule.ts';
import {
  canRefuse,
  limitsSize,
  linesBeyond,
  mostLinesOf,
  rulesAtStake,
  topicOf,
  type PlannedWrite,
  type Size,
} from './at-stake.ts';
import { isPartlyKnown, knownWordsOf } from './known-words.ts';
import type { GuardCache, ToldTopics } from './read-cache.ts';
import { askGit } from './read-git.ts';
import { resultsOf, textOnDisk } from './read-results.ts';
import { landingOf, type WorktreeWrites } from './read-worktrees.ts';
import type { ToolCall, Write } from './tool-call.ts';

/** More new files than this are not counted here. */
const MOST_UNTRACKED = 200;

/** What a call would make of some files, as far as that can be told. */
export function plannedWrites(writes: readonly Write[], root: string, paths: readonly string[]): PlannedWrite[] {
  const resultAt = resultsOf(writes);
  return paths.map((path) => {
    const location = join(root, path);
    const before = once(() => textOnDisk(location));
    const atLeast = once(() => {
      const words = writes
        .filter((write) => write.hint && landingOf(write) === location)
        .map((write) => knownWordsOf(write, before()));
      const added = linesBeyond(words.join('\n'), before()).join('\n');
      return added.trim() === '' ? undefined : `${(before() ?? '').replace(/[^\n]$/, '$&\n')}${added}\n`;
    });
    // A result that is known in part is not taken for the whole.
    const after = once(() => (isPartlyKnown(resultAt(location) ?? '') ? undefined : resultAt(location)));
    const mayShrink = (): boolean => resultAt(location) === undefined && before() !== null;
    return { path, before, after, atLeast, mayShrink };
  });
}

/** The rules that can refuse a write, and those whose advice the conversation has not had yet. */
export function rulesToApply(rules: readonly TeamRule[], told?: ToldTopics): TeamRule[] {
  const advising = rules.filter((rule) => rule.forbid && !canRefuse(rule)).map(({ id }) => topicOf(id));
  const untold = told?.untold(advising) ?? advising;
  return rules.filter((rule) => canRefuse(rule) || untold.includes(topicOf(rule.id)));
}

/** Whether a call may break a team's rule or the agent's authority. Most calls are cleared without git or the engine. */
export async function isAtStake(
  { writes }: ToolCall,
  { root, paths, trees }: WorktreeWrites,
  { policy, scopes, revisions }: GuardCache & { scopes?: AgentScopes },
  { gitDirectory }: RefState,
  told?: ToldTopics,
): Promise<boolean> {
  const name = process.env.GOVERNANCE_AGENT?.trim();
  const limited = outsideInitiatives(paths, policy);
  const isLimited = name && (scopes.unreadable ?? trespassesOf(scopes.scopes, [name], limited)[0]);
  if (trees.length > 0 || (isLimited && limited.length > 0)) return true;
  const planned = plannedWrites(writes, root, paths);
  const branch = branchInHead(gitDirectory);
  const rules = rulesToApply(rulesAtStake(policy.teamRules, planned, { branch }), told);
  if (rules.length === 0 || !rules.every((rule) => clausesOf(rule).some(limitsSize))) return rules.length > 0;
  const soFar = await readSize(root, revisions.base.commit);
  const lines = planned.reduce((sum, write) => sum + mostLinesOf(write), soFar.lines);
  return rulesAtStake(rules, planned, { branch, size: { lines, files: soFar.files + paths.length } }).length > 0;
}

/** At most how large the branch's change is so far. Git's own count takes a fraction of the time of a comparison. */
async function readSize(root: string, base: string): Promise<Size> {
  const records = async (...args: string[]): Promise<string[] | undefined> =>
    (await askGit(root, args))?.split('\0').filter((one) => one && !isLockFile(one.replace(/.*\t/, '')));
  const [changed, untracked] = await Promise.all([
    records('diff', '--numstat', '-z', '--no-renames', '--no-textconv', '--no-relative', '--merge-base', base),
    records('ls-files', '-z', '--others', '--exclude-standard'),
  ]);
  if (!changed || !untracked || untracked.length > MOST_UNTRACKED) return { lines: Infinity, files: Infinity };
  // Git gives "-" for a file that it takes for binary, which a rule may still read.
  const counts = [
    ...changed.flatMap((record) => record.split('\t', 2).map(Number)),
    ...untracked.map((path) => textOnDisk(join(root, path))?.split('\n').length ?? NaN),
  ];
  const lines = counts.reduce((sum, count) => sum + count, 0);
  return { lines: Number.isNaN(lines) ? Infinity : lines, files: changed.length + untracked.length };
}
