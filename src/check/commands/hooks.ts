import { rules } from '../../../rules/index.ts';
import invalidPolicy from '../../../rules/invalid-policy/rule.ts';
import { hasStore } from '../../coordination/store/presence.ts';
import { once, present } from '../../core/collections.ts';
import type { Report, Finding } from '../../core/report.ts';
import { touchedPaths, type FileChange } from '../../core/snapshot.ts';
import { pathsChangedIn } from '../../git/commits.ts';
import { compare, type Comparison } from '../../git/comparison.ts';
import { isNullId } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { NoBase, Unrelated, resolveCommits, resolveRevisions, type Base, type Revisions } from '../../git/revisions.ts';
import { diffTrees } from '../../git/trees.ts';
import type { Policy } from '../../policy/policy.ts';
import { BrokenPolicy, lastValidPolicy, policyIn, readPolicy } from '../../policy/read-policy.ts';
import { readSharedFiles } from '../../policy/read-shared.ts';
import { evaluate, excuseInherited } from '../evaluate.ts';
import { noFacts } from '../facts.ts';
import { withFindings } from '../report.ts';
import { judgeChange, type JudgeOptions } from './check.ts';

/** One line of pre-push's input. */
export interface PushedRef {
  /** As it was typed. The pre-commit framework leaves it out. */
  localRef?: string;
  localId: string;
  remoteRef: string;
  /** Undefined for a ref that the remote does not have yet. */
  remoteId?: string;
}

/** Reads pre-push's input, leaving out deletions. The local ref may hold spaces, as in `HEAD@{1 day ago}`. */
export function parsePushedRefs(input: string): PushedRef[] {
  return [...input.matchAll(/^(.*) ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})\r?$/gm)].flatMap(
    ([, localRef, localId = '', remoteRef = '', remoteId = '']) =>
      isNullId(localId) ? [] : { localRef, localId, remoteRef, remoteId: isNullId(remoteId) ? undefined : remoteId },
  );
}

/** Judges the commits that a push sends, ref by ref, against the remote's default branch. */
export async function prePush(
  repository: Repository,
  remote: string,
  refs: readonly PushedRef[],
): Promise<{ ref: string; report: Report }[]> {
  const commits = await resolveCommits(
    repository,
    refs.flatMap(({ localId, remoteId }) => [localId, remoteId ?? localId]),
  );
  const baseOf = once(async () => (await resolveRevisions(repository, { remote })).base);
  const results = [];
  for (const [index, { localRef, remoteRef, remoteId }] of refs.entries()) {
    // A tag may point at a blob, and the remote's commit may be unknown here.
    const [head, had] = [commits[index * 2], remoteId && commits[index * 2 + 1]];
    const name = /^refs\/(?:heads|tags)\/(.+)/.exec(remoteRef)?.[1];
    if (!head || name === undefined) continue;
    const push = { remote, name, localRef, isBranch: remoteRef.startsWith('refs/heads/'), isNew: !remoteId, head, had };
    const report = await baseOf()
      .then((base) => judgePush(repository, push, base))
      .catch((error: unknown) => passBaseless(repository, push, error));
    if (report) results.push({ ref: name, report });
  }
  return results;
}

interface Push {
  remote: string;
  name: string;
  localRef?: string;
  isBranch: boolean;
  isNew: boolean;
  head: string;
  /** The ref's commit on the remote, if this clone has that. */
  had?: string;
}

async function judgePush(repository: Repository, push: Push, base: Base): Promise<Report | undefined> {
  const { remote, name, isBranch, isNew, head, had } = push;
  const isDefault = isBranch && [name, `${remote}/${name}`].includes(base.name);
  const revisions: Revisions = { head, base: isDefault && had ? { name: `${remote}/${name}`, commit: had } : base };
  // A default branch that the remote lacks has no base but itself, so all of it is audited.
  const all = isDefault && isNew;
  const only = all ? undefined : await pushedPaths(repository, push, revisions.base.commit, isDefault);
  if (only?.size === 0) return undefined;
  const comparison = await compare(repository, revisions, 'commit', name).catch((error: unknown) => {
    if (!(error instanceof Unrelated && isDefault)) throw error;
    return compare(repository, { ...revisions, forced: true }, 'commit', name);
  });
  const { report, facts } = await judgeInHook(repository, comparison, { only, all, occasion: { env: process.env } });
  return isBranch && !isDefault ? withRivals(repository, report, facts.policy, push, base) : report;
}

/** How long a push waits for advice, in milliseconds. What was merged until then is kept for the next one. */
const COLLISION_TIME = 10_000;

async function withRivals(
  repository: Repository,
  report: Report,
  policy: Policy,
  push: Push,
  base: Base,
): Promise<Report> {
  // Under its local name, the branch's own worktree and copies are known to be no rivals.
  const local =
    push.localRef === 'HEAD' ? await repository.branch() : /^refs\/heads\/(.+)/.exec(push.localRef ?? '')?.[1];
  const [change, deadline] = [
    { name: local ?? push.name, commit: push.head, branches: [push.name] },
    Date.now() + COLLISION_TIME,
  ];
  const { withCollisions } = await import('./collisions.ts');
  const full = await withCollisions(repository, report, policy, { base, change, deadline });
  // Somebody's abandoned worktree or unrelated branch would otherwise be named at every push.
  const isNoise = (finding: Finding): boolean =>
    finding.rule === 'incomplete-review' && !report.findings.includes(finding) && Date.now() < deadline;
  return { ...full, findings: full.findings.filter((finding) => !isNoise(finding)) };
}

/** An unrelated branch cannot be merged. On any other that has no base, shared files stay closed and the rest goes on. */
async function passBaseless(repository: Repository, push: Push, error: unknown): Promise<undefined> {
  if (error instanceof Unrelated) return undefined;
  if (!(error instanceof NoBase)) throw error;
  const base = { name: push.name, commit: push.had ?? push.head };
  const shared = await readSharedFiles(repository, base, await lastValidPolicy(repository, base, rules));
  if ([...(await pushedPaths(repository, push))].some(shared.has)) throw error;
  return undefined;
}

/**
 * The files that a push brings. Commits on any remote's default branch have landed, which a fork's own may not show yet.
 * Those on the remote's other branches were judged when they got there, and are judged again only for `landing`.
 */
async function pushedPaths(
  repository: Repository,
  { remote, head, had }: Push,
  base?: string,
  landing = false,
): Promise<Set<string>> {
  const defaults = ['HEAD', 'main', 'master'].map((name) => `refs/remotes/*/${name}`);
  const listing = await repository.git.text([
    'for-each-ref',
    '--format=%(objectname) %(refname)',
    ...defaults,
    ...(landing ? [] : [`refs/remotes/${remote}/`]),
  ]);
  const known = [base, had, ...(listing.match(/^\w+/gm) ?? [])].filter(present);
  return pathsChangedIn(repository, [head, ...known.map((commit) => `^${commit}`)]);
}

/** Judges what is being committed: the index that git gives the hook, and only the files that this commit changes. */
export async function preCommit(repository: Repository): Promise<Report> {
  const read = async (base?: string): Promise<[Revisions, Comparison, FileChange[]]> => {
    const found = await resolveRevisions(repository, { base });
    const diff = diffTrees(repository.git, found.head ?? repository.emptyTree, 'index');
    return [found, ...(await Promise.all([compare(repository, found, 'index'), diff]))];
  };
  const [revisions, comparison, staged] = await read().catch((error: unknown) => {
    if (!(error instanceof NoBase)) throw error;
    return read(repository.checkedOut ?? repository.emptyTree);
  });
  // What a merge brings from the base differs from HEAD, and is still not this branch's doing.
  const only = new Set([...touchedPaths(staged)].filter((path) => !revisions.merging || comparison.touched.has(path)));
  const occasion = { env: process.env, unfinished: true };
  const { report, facts } = await judgeInHook(repository, comparison, { only, committing: true, occasion });
  // Taking back one's own edit of a claimed file, or taking the base's version of it, is in nobody's way.
  const paths = [...only].filter((path) => comparison.touched.has(path));
  if (paths.length > 0 && hasStore(repository.stateDirectory))
    await (await import('../../coordination/commands/admit.ts')).admitWrites(repository, facts.policy, { paths });
  return report;
}

/** A policy that somebody else broke on the base closes the shared files, and is only a warning to other work. */
async function judgeInHook(
  repository: Repository,
  comparison: Comparison,
  options: JudgeOptions,
): ReturnType<typeof judgeChange> {
  try {
    return await judgeChange(repository, comparison, options);
  } catch (error) {
    if (!(error instanceof BrokenPolicy)) throw error;
    const policy = await lastValidPolicy(repository, comparison.base, rules);
    const shared = await readSharedFiles(repository, comparison.base, policy);
    if ([...(options.only ?? comparison.touched)].some(shared.has)) throw error;
    const { problems = [] } = await readPolicy(repository, policyIn(comparison.before), rules);
    const { report, facts } = await judgeChange(repository, comparison, { ...options, policy });
    const broken = evaluate({ ...noFacts(policy), policyProblems: problems }, [invalidPolicy]);
    return { facts, report: withFindings(report, excuseInherited(broken, broken)) };
  }
}
