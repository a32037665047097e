import { present, unique } from '../../core/collections.ts';
import type { Commit } from '../../core/history.ts';
import { snapshotOf, type Snapshot } from '../../core/snapshot.ts';
import { replayHistory } from '../../git/commits.ts';
import type { Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import { COPY_PATH, DEFAULT_POLICY, POLICY_PATH } from '../../policy/policy.ts';
import { policiesAt, readPolicies } from '../../policy/read-policy.ts';
import { foldersIn, initiativesIn } from '../discover.ts';
import { stageOf } from '../lifecycle.ts';
import { readEvidence, readProposals } from '../read-initiatives.ts';
import type { Home } from './moves.ts';
import { UNCOMMITTED, type Reading } from './trail.ts';
import type { Contents } from './versions.ts';

export interface Past {
  /** Oldest first, with their changes to initiatives. The last stands for the working tree. */
  commits: Commit[];
  /** The initiatives directory of today, and those that earlier policies named. */
  roots: string[];
}

export const changesPolicy = ({ changes }: Commit): boolean =>
  changes.some(({ after }) => after?.path === POLICY_PATH || after?.path === COPY_PATH);

/** `known`, and then the initiatives directories that the policies of some commits name. */
export async function readRoots(
  repository: Repository,
  known: readonly string[],
  commits: string[],
): Promise<string[]> {
  const policies = await readPolicies(repository, (await policiesAt(repository, commits)).filter(present));
  return unique([...known, ...policies.flatMap(({ policy }) => policy?.initiatives ?? [])]);
}

export async function readPast(
  repository: Repository,
  { head, changes, after: today }: Comparison,
  root: string,
  now: number,
): Promise<Past> {
  const log = async (roots: readonly string[]): Promise<Commit[]> =>
    head === undefined
      ? []
      : replayHistory(repository, head, [...roots, ...foldersIn(today, root), POLICY_PATH, COPY_PATH]);
  const usual = unique([root, DEFAULT_POLICY.initiatives]);
  const first = await log(usual);
  const editions = first.filter(changesPolicy).map(({ id }) => id);
  const roots = await readRoots(repository, usual, editions);
  const workingTree = {
    id: UNCOMMITTED,
    parents: head === undefined ? [] : [head],
    time: now,
    authored: now,
    author: '',
    subject: '',
    initiatives: [],
    overrides: [],
    changes,
  };
  return { commits: [workingTree, ...(roots.length > usual.length ? await log(roots) : first)].reverse(), roots };
}

/** The stage of each version, derived as for the files of today. */
export async function readStages(
  repository: Repository,
  versions: readonly Contents[],
  homes: ReadonlyMap<string, Home>,
  today: Snapshot,
): Promise<(version: Contents) => Reading> {
  const contents = new Map(versions.map(({ files, directory }) => [files, directory]));
  const copies = [...contents].flatMap(([files, directory]) =>
    initiativesIn(snapshotOf([...files.values()]).list(''), homes.get(directory)?.root ?? '', today)
      .filter(({ path }) => path === directory)
      .map((initiative) => ({ files, initiative })),
  );
  const initiatives = await readProposals(
    repository,
    copies.map(({ initiative }) => initiative),
  );
  const evidence = await readEvidence(repository, initiatives);
  const standings = new Map(evidence.map((one, index) => [copies[index]?.files, stageOf(one)]));
  return ({ files }) => {
    const { stage = null, evidence = [] } = standings.get(files) ?? {};
    return { stage, evidence };
  };
}
