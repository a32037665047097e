import directEdit from '../../../rules/direct-edit/rule.ts';
import { readChange } from '../../approvals/read-change.ts';
import { evaluate } from '../../check/evaluate.ts';
import { noFacts } from '../../check/facts.ts';
import { uncommittedPaths } from '../../collisions/facts.ts';
import { listWorktrees } from '../../collisions/read-changes.ts';
import { lastChangeOf } from '../../collisions/read-suspects.ts';
import { admitWrites } from '../../coordination/commands/admit.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import { listOf, printable } from '../../core/text.ts';
import { Repository } from '../../git/repository.ts';
import { readBranchState } from '../read-branch.ts';
import { ToldTopics, type GuardCache } from '../read-cache.ts';
import { locationOf } from '../read-git.ts';
import type { Worktree } from '../read-worktrees.ts';
import { runnable } from './refuse.ts';

const MOST_SHOWN = 3;
const NOT_YOURS = 'If somebody else made that change, leave it alone.';

const topicOf = (path: string): string => `written:${path}`;

interface Suspicion {
  listener: string;
  since: number;
  /** Whether a shared file may have changed, and whether one under another agent's claim may have. */
  shared: boolean;
  claims: boolean;
}

async function directEdits(
  repository: Repository,
  cached: GuardCache,
  paths: readonly string[],
  told: ToldTopics,
): Promise<string[]> {
  const state = await readBranchState(repository, cached);
  if (state.doubt || !paths.some(state.shared.has)) return [];
  const whole = await readChange(repository, state.comparison, state);
  const change = { ...whole, edits: whole.edits.filter(({ edit }) => paths.includes(edit.path)) };
  const findings = evaluate({ ...noFacts(state.policy), change }, [directEdit]);
  if (!findings[0]) return [];
  const files = findings.map(({ path }) => path);
  told.add(files.map(topicOf));
  // The rule's second way forward is the override, which is a person's.
  const [propose = ''] = findings[0].fix.split('\n');
  return [
    [
      printable(`${listOf(files)} changed while your commands ran.`),
      ...findings.slice(0, MOST_SHOWN).map(({ message }) => printable(message)),
      `${NOT_YOURS} If you did, undo it or propose it.`,
      runnable(printable(propose)),
    ].join('\n'),
  ];
}

async function claimedFiles(
  repository: Repository,
  { policy }: GuardCache,
  paths: readonly string[],
  told: ToldTopics,
): Promise<string[]> {
  try {
    await admitWrites(repository, policy, { paths });
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    told.add(paths.filter((path) => error.message.includes(path)).map(topicOf));
    const lines = [
      'Files changed while your commands ran, and pre-commit will refuse them:',
      ...error.message.split('\n'),
      `${NOT_YOURS} If you did, undo it, or ask for the claim to be released.`,
    ];
    return [lines.map((line) => printable(line)).join('\n')];
  }
}

/** Tells an agent, once for each file, of uncommitted changes since a time that the guard would have refused. */
export async function judgeWritten(home: Worktree, cached: GuardCache, suspicion: Suspicion): Promise<string[]> {
  const { root } = home;
  const location = await locationOf(root);
  if (!location) return [];
  const [repository, told] = [new Repository(location), new ToldTopics(home, suspicion.listener)];
  try {
    const written = (await listWorktrees(repository, [], [repository.root]))
      .flatMap(uncommittedPaths)
      .filter((path) => (lastChangeOf(root, path)?.changed ?? 0) >= suspicion.since);
    const untold = new Set(told.untold(written.map(topicOf)));
    const paths = written.filter((path) => untold.has(topicOf(path)));
    if (paths.length === 0) return [];
    return [
      ...(suspicion.shared ? await directEdits(repository, cached, paths, told) : []),
      ...(suspicion.claims ? await claimedFiles(repository, cached, paths, told) : []),
    ];
  } catch (error) {
    // This is only advice, and pre-commit judges the same files.
    if (error instanceof CannotRun) return [];
    throw error;
  } finally {
    repository.cache.save();
  }
}
