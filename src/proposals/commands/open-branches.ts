// The branches that have not landed, and what on them waits for a person.
import { readSquashed } from '../../check/read-squashed.ts';
import { groupBy } from '../../core/collections.ts';
import { STAGES, type InitiativeReport, type Stage } from '../../core/report.ts';
import { overlay } from '../../core/snapshot.ts';
import { compare, linesOf, shellWord } from '../../core/text.ts';
import { logCommits } from '../../git/commits.ts';
import type { Repository } from '../../git/repository.ts';
import type { Base } from '../../git/revisions.ts';
import { GIVEN_UP_SECONDS, asChanges, commitsOf, compareWork, workIn } from '../begun.ts';
import type { Catalog } from '../catalog.ts';
import { foldersIn, initiativesAt, placesOf } from '../discover.ts';
import { dateOf } from '../history/trail.ts';
import { stageOf } from '../lifecycle.ts';
import { isAuthorised, isProposal, type Initiative } from '../proposal.ts';
import { readEvidence, readProposals } from '../read-initiatives.ts';

export interface ActiveBranch {
  name: string;
  date: string;
  author: string;
  subject: string;
}

/** An initiative that a branch has taken to where it needs a person. */
export interface OnBranch {
  slug: string;
  path: string;
  branch: string;
  /** Its stage there. */
  stage: Stage;
  what: string;
  command: string;
}

interface Branch extends Omit<ActiveBranch, 'date'> {
  commit: string;
  time: number;
}

interface Request {
  base: Base;
  root: string;
  /** In seconds. */
  since: number;
  /** The initiatives that the log reports on already. */
  catalog: Catalog;
  initiatives: readonly InitiativeReport[];
}

export async function readBranches(
  repository: Repository,
  request: Request,
): Promise<{ branches: ActiveBranch[]; onBranches: OnBranch[] }> {
  const { base, since } = request;
  if (base.commit === repository.emptyTree) return { branches: [], onBranches: [] };
  const all = await listUnmerged(repository, base.commit, Math.min(since, Date.now() / 1000 - GIVEN_UP_SECONDS));
  const active = all.filter(({ time }) => time >= since);
  const waiting = await readWaiting(repository, all, request);
  const tips = [...active, ...waiting.map(([branch]) => branch)].map(({ commit }) => commit);
  const squashed = await readSquashed(repository, base.commit, tips);
  const open = waiting.flatMap(([{ commit }, one]) => (squashed.has(commit) ? [] : one));
  // The branches of a stack all hold what the lowest one has, which is the oldest.
  const once = [...groupBy(open, ({ path, stage }) => `${stage} ${path}`).values()].flatMap((same) => same.slice(-1));
  return {
    branches: active.flatMap(({ name, commit, time, author, subject }) =>
      squashed.has(commit) ? [] : { name, date: dateOf(time), author, subject },
    ),
    onBranches: once.sort((a, b) => compare(a.path, b.path)),
  };
}

/** The branches with a commit since a time that `tip` does not hold, newest first. */
async function listUnmerged({ git }: Repository, tip: string, since: number): Promise<Branch[]> {
  const format = '--format=%(refname)%00%(symref)%00%(objectname)%00%(committerdate:unix)%00%(authorname)%00%(subject)';
  const selection = [`--no-merged=${tip}`, '--sort=-committerdate', 'refs/heads', 'refs/remotes'];
  const branches = new Map<string, Branch>();
  for (const line of linesOf(await git.text(['for-each-ref', format, ...selection]))) {
    const [ref = '', target, commit, time, author = '', subject = ''] = line.split('\0');
    // A branch and its copy on a remote are one, under the name that has the newer commit.
    const key = ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '');
    if (target || !commit || Number(time) < since || branches.has(key)) continue;
    branches.set(key, { name: ref.replace(/^refs\/\w+\//, ''), commit, time: Number(time), author, subject });
  }
  return [...branches.values()];
}

/** Each initiative that a branch has changed, as that branch has it. */
async function readVersions(
  repository: Repository,
  branches: readonly Branch[],
  { base, root, catalog: { snapshot } }: Request,
): Promise<[Branch, Initiative][]> {
  if (branches.length === 0) return [];
  const revisions = [...branches.map(({ commit }) => commit), `^${base.commit}`];
  const log = await logCommits(repository.git, revisions, { paths: foldersIn(snapshot, root), renames: false });
  const commits = new Map(log.map((commit) => [commit.id, commit]));
  const found = branches.flatMap((branch) => {
    const work = groupBy(workIn(commitsOf(branch.commit, commits)), ([path]) => placesOf(path, root).at(-1)?.path);
    return [...work].flatMap(([directory, entries]) => {
      const files = new Map(entries);
      if (directory === undefined || compareWork(files, snapshot) === 'landed') return [];
      const there = overlay(snapshot, asChanges(files, snapshot));
      return initiativesAt(there, [directory], root).map((version) => ({ branch, version }));
    });
  });
  const versions = await readProposals(
    repository,
    found.map(({ version }) => version),
    { brief: true },
  );
  return found.map(({ branch }, index) => [branch, versions[index] as Initiative]);
}

const isApproved = (one?: Initiative): boolean =>
  one !== undefined &&
  one.format.recordsApproval &&
  isProposal(one) &&
  (isAuthorised(one) || one.status === 'integrated');

async function readWaiting(
  repository: Repository,
  branches: readonly Branch[],
  request: Request,
): Promise<[Branch, OnBranch][]> {
  const { base, catalog, initiatives } = request;
  const versions = await readVersions(repository, branches, request);
  const evidence = await readEvidence(
    repository,
    versions.map(([, version]) => version),
  );
  const stages = new Map(initiatives.map(({ path, stage }) => [path, STAGES.indexOf(stage)]));
  return evidence.flatMap((facts, index): [Branch, OnBranch][] => {
    const [branch, version] = versions[index] as [Branch, Initiative];
    const { slug, path, stage, actor } = stageOf(facts);
    // Anybody can type a status, so one that says "approved" or "integrated" counts only after a review.
    const isSubmitted = !version.inArchive && isApproved(version) && !isApproved(catalog.at(path));
    if (STAGES.indexOf(stage) <= (stages.get(path) ?? -1) || !(isSubmitted || actor === 'human')) return [];
    const what = isSubmitted
      ? `It is submitted on the branch ${branch.name}. Review its pull request.`
      : `It is at ${stage} on the branch ${branch.name}. Review it there.`;
    const command = `git diff ${shellWord(`${base.name}...${branch.name}`)}`;
    return [[branch, { slug, path, branch: branch.name, stage, what, command }]];
  });
}
