import directEdit from '../../../rules/direct-edit/rule.ts';
import { readChange } from '../../approvals/read-change.ts';
import { evaluate } from '../../check/evaluate.ts';
import { noFacts } from '../../check/facts.ts';
import { uncommittedPaths } from '../../collisions/facts.ts';
import { listWorktrees } from '../../collisions/read-changes.ts';
import { lastChangeOf } from '../../collisions/read-suspects.ts';
import { admitWrites } from '../../coordination/commands/admit.ts';
import { unique } from '../../core/collections.ts';
import { CannotRun, Refusal } from '../../core/errors.ts';
import { digest } from '../../core/hash.ts';
import { listOf, printable } from '../../core/text.ts';
import { readText } from '../../git/contents.ts';
import { changeTimeOf, quietly } from '../../git/disk.ts';
import { Repository } from '../../git/repository.ts';
import { sharedFiles } from '../../policy/shared.ts';
import { readBranchState, type BranchState } from '../read-branch.ts';
import { ToldTopics, type GuardCache } from '../read-cache.ts';
import { locationOf } from '../read-git.ts';
import type { Worktree } from '../read-worktrees.ts';
import { runnable } from './refuse.ts';

const MOST_SHOWN = 3;
const MOST_REMEMBERED = 200;
const NOT_YOURS = 'If somebody else made that change, leave it alone.';

const topicOf = (path: string): string => `written:${path}`;

interface Suspicion {
  listener: string;
  session?: string;
  /** The agent's programs ran between these times. */
  since: number;
  until: number;
  /** Whether a shared file may have changed, and whether one under another agent's claim may have. */
  shared: boolean;
  claims: boolean;
}

async function directEdits(
  repository: Repository,
  state: BranchState,
  paths: readonly string[],
  told: ToldTopics,
): Promise<string[]> {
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
  { policy, comparison }: BranchState,
  written: readonly string[],
  told: ToldTopics,
): Promise<string[]> {
  const paths = written.filter((path) => comparison.touched.has(path));
  try {
    await admitWrites(repository, policy, { paths });
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const reasons = error.message.split('\n');
    const claimed = paths.filter((path) => reasons.some((reason) => reason.startsWith(`${path} `)));
    // A pause or a spent budget is no news about a file, and the guard says so itself.
    if (claimed.length === 0) return [];
    told.add(claimed.map(topicOf));
    const lines = [
      'Files changed while your commands ran, and pre-commit will refuse them:',
      ...reasons,
      `${NOT_YOURS} If you did, undo it, or ask for the claim to be released.`,
    ];
    return [lines.map((line) => printable(line)).join('\n')];
  }
}

/**
 * The uncommitted files that a program has given a new content. The content of the others is remembered, since a stash or
 * a formatter renews the change time of a file that it leaves as it was.
 */
function newlyWritten(home: Worktree, cached: GuardCache, uncommitted: string[], suspicion: Suspicion): string[] {
  const { listener, session = listener, since, until } = suspicion;
  const found = new ToldTopics(home, `${session}-found`);
  const versionOf = (path: string): string => {
    const file = `${home.root}/${path}`;
    // A large file or a link is not read, and goes by its change time.
    const text = quietly(() => readText(file).value);
    return `${file}:${text === undefined ? changeTimeOf(file) : digest(text)}`;
  };
  const { has } = sharedFiles(cached.policy, cached.onBase);
  const remembered = unique([...uncommitted.filter(has), ...uncommitted]).slice(0, MOST_REMEMBERED);
  const versions = new Map(remembered.map((path) => [path, versionOf(path)]));
  const unknown = new Set(found.untold([...versions.values()]));
  const written: string[] = [];
  const others: string[] = [];
  for (const path of uncommitted) {
    const version = versions.get(path);
    if (version !== undefined && !unknown.has(version)) continue;
    const time = lastChangeOf(home.root, path)?.changed ?? 0;
    if (time >= since && time < until) written.push(path);
    else if (version !== undefined) others.push(version);
  }
  if (others.length > 0) found.add(others);
  return written;
}

/** Tells an agent, once for each file, of uncommitted changes since a time that the guard would have refused. */
export async function judgeWritten(home: Worktree, cached: GuardCache, suspicion: Suspicion): Promise<string[]> {
  const { root } = home;
  const location = await locationOf(root);
  if (!location) return [];
  const [repository, told] = [new Repository(location), new ToldTopics(home, suspicion.listener)];
  try {
    const uncommitted = (await listWorktrees(repository, [], [repository.root])).flatMap(uncommittedPaths);
    const written = newlyWritten(home, cached, uncommitted, suspicion);
    const untold = new Set(told.untold(written.map(topicOf)));
    const paths = written.filter((path) => untold.has(topicOf(path)));
    if (paths.length === 0) return [];
    const state = await readBranchState(repository, cached);
    return [
      ...(suspicion.shared ? await directEdits(repository, state, paths, told) : []),
      ...(suspicion.claims ? await claimedFiles(repository, state, paths, told) : []),
    ];
  } catch (error) {
    // This is only advice, and pre-commit judges the same files.
    if (error instanceof CannotRun) return [];
    throw error;
  } finally {
    repository.cache.save();
  }
}
