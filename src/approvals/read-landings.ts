import { ensure, groupBy, present, unique } from '../core/collections.ts';
import { History, type Revision } from '../core/history.ts';
import { parentsOf } from '../core/paths.ts';
import type { FileChange } from '../core/snapshot.ts';
import { logCommits } from '../git/commits.ts';
import type { Comparison } from '../git/comparison.ts';
import { readParsed } from '../git/parsed-files.ts';
import type { Repository } from '../git/repository.ts';
import { ShallowHistory } from '../policy/read-policy.ts';
import { changesHashOf } from '../proposals/body.ts';
import type { Dependency } from '../proposals/catalog.ts';
import { HEADER, OUTLINE } from '../proposals/parsers.ts';
import { deletesWhole, isAuthorised, isProposal, type Proposal } from '../proposals/proposal.ts';
import { contentAt, readFileStates } from '../proposals/read-versions.ts';
import { targetsReaching } from '../proposals/targets.ts';
import { hasLanded, isMadeBetween, whyNotFree, type Landing, type Obstacle, type Past } from './landing.ts';
import { outcomesOf } from './outcomes.ts';

export interface Landings {
  comparison: Comparison;
  dependenciesOf: (proposal: Proposal) => Dependency[];
  /** The initiatives directory. */
  root: string;
  /** The proposals that account for edits of shared files, each with those files. */
  credited: ReadonlyMap<Proposal, readonly string[]>;
  /** The authorised proposals that the change marks integrated. */
  closed: readonly Proposal[];
  /** Whether the caller fetches more history when it is told that some is lacking. */
  canFetch: boolean;
}

const spellsOut = ({ exact, targets }: Proposal): boolean => exact.length > 0 || targets.some(deletesWhole);

/** Finds the proposals that a change does not land whole, once and in order. */
export async function readObstacles(repository: Repository, asked: Landings): Promise<Map<Proposal, Obstacle>> {
  const { comparison, dependenciesOf, credited, closed } = asked;
  const landing = unique([...credited.keys(), ...closed]).filter(spellsOut);
  if (landing.length === 0) return new Map();
  const dependencies = unique(
    landing.flatMap((one) => dependenciesOf(one).flatMap(({ on }) => (on && isProposal(on) ? on : []))),
  );
  const proposals = unique([...landing, ...dependencies]);
  const [madeNow, pasts, stateOf] = await Promise.all([
    readMadeNow(repository, asked, proposals),
    readPasts(
      repository,
      asked,
      proposals.filter(({ status }) => status !== 'pending' && status !== 'integrated'),
    ),
    readFileStates(
      repository,
      proposals.flatMap(({ exact }) => exact.map(({ path }) => contentAt(comparison.after, path))),
    ),
  ]);
  const result = { snapshot: comparison.after, stateOf: (path: string) => stateOf(contentAt(comparison.after, path)) };
  const landingOf = (proposal: Proposal): Landing => ({
    proposal,
    madeNow: madeNow.get(proposal) ?? new Set(),
    past: pasts.get(proposal) ?? { madeBy: new Map() },
  });
  const landed = new Set(dependencies.filter((one) => hasLanded(landingOf(one), result)).map(({ path }) => path));
  return new Map(
    landing.flatMap((proposal): [Proposal, Obstacle][] => {
      const awaited = dependenciesOf(proposal).filter(({ on }) => !on || !landed.has(on.path));
      const why = whyNotFree(landingOf(proposal), awaited, result);
      if (why === undefined) return [];
      const files = [...proposal.targets.map(({ path }) => path), ...(madeNow.get(proposal) ?? [])];
      return [[proposal, { why, files, credited: credited.has(proposal) }]];
    }),
  );
}

const deletedBy = (proposal: Proposal, { before, after }: FileChange): string[] =>
  before && after?.path !== before.path && targetsReaching(proposal, before.path).some(deletesWhole)
    ? [before.path.normalize('NFC')]
    : [];

/** For each proposal, the files in which the change makes its exact changes and deletions. */
async function readMadeNow(
  repository: Repository,
  { comparison: { from, after, changes }, credited }: Landings,
  proposals: readonly Proposal[],
): Promise<Map<Proposal, Set<string>>> {
  const removals = changes.filter((change) => change.before && change.before.path !== change.after?.path);
  const made = new Map(
    proposals.map((proposal) => [
      proposal,
      new Set([...(credited.get(proposal) ?? []), ...removals.flatMap((change) => deletedBy(proposal, change))]),
    ]),
  );
  const open = proposals
    .flatMap((proposal) => proposal.exact.map((change) => ({ proposal, change })))
    .filter(({ proposal, change: { path } }) => !made.get(proposal)?.has(path));
  const files = [...groupBy(open, ({ change }) => change.path)]
    .map(([path, candidates]) => ({ path, candidates, sides: [from, after].map((side) => contentAt(side, path)) }))
    .filter(({ sides: [old, now] }) => JSON.stringify(old) !== JSON.stringify(now));
  const stateOf = await readFileStates(
    repository,
    files.flatMap(({ sides }) => sides),
  );
  for (const { path, candidates, sides } of files) {
    const [old, now] = [stateOf(sides[0]), stateOf(sides[1])];
    const edits = candidates
      .filter(({ change }) => !change.deletes)
      .map(({ proposal, change }) => ({ proposal, change: { ...change, within: undefined } }));
    // One change may build on another, so that only both together show in the file.
    const { match } =
      old.lines && now.lines && now.exists ? outcomesOf(old.lines.lines, now.lines.lines, edits, () => []) : {};
    for (const { proposal } of match ?? candidates.filter(({ change }) => isMadeBetween(change, old, now)))
      made.get(proposal)?.add(path);
  }
  return made;
}

/** The folders of a glob that hold no wildcard, or all of a plain path. */
const fixedPart = (path: string): string =>
  path.includes('*') ? (parentsOf(path).find((folder) => !folder.includes('*')) ?? '') : path;

const FIRST_BATCH = 64;

/** The base's first-parent line, back to the creation of each proposal, with its changes to them and their targets. */
async function readMainline(
  repository: Repository,
  { comparison: { base }, root }: Landings,
  proposals: readonly Proposal[],
): Promise<History> {
  const targets = proposals.flatMap((proposal) => proposal.targets.map(({ path }) => fixedPart(path)));
  const paths = targets.includes('') ? [] : unique([root, ...targets, ...targets.map((path) => path.normalize('NFD'))]);
  for (let most = FIRST_BATCH; ; most *= 8) {
    const history = new History(await logCommits(repository.git, [base.commit], { most, paths, mainline: true }));
    const isBorn = ({ file }: Proposal): boolean => {
      const first = history.lifeOf(file).at(-1);
      return first !== undefined && !first.before;
    };
    if (history.commits.length < most || proposals.every(isBorn)) return history;
  }
}

/** What the base's history shows of proposals. A new approval, or new Proposed Changes, start afresh. */
async function readPasts(
  repository: Repository,
  asked: Landings,
  all: readonly Proposal[],
): Promise<Map<Proposal, Past>> {
  const { before, base } = asked.comparison;
  const proposals = all.filter(({ file }) => before.entry(file));
  if (proposals.length === 0 || base.commit === repository.emptyTree) return new Map();
  const history = await readMainline(repository, asked, proposals);
  const lives = new Map(proposals.map((proposal) => [proposal, history.lifeOf(proposal.file)]));
  const versions = [...lives].flatMap(([{ files }, life]) =>
    [files.proposal, ...life.map(({ after }) => after)].filter(present),
  );
  const [headerOf, outlineOf] = await Promise.all([
    readParsed(repository, HEADER, versions),
    readParsed(repository, OUTLINE, versions),
  ]);
  const hashOf = ({ after }: FileChange): string | undefined => {
    const outline = after && outlineOf(after).value;
    return outline && changesHashOf(outline);
  };
  const statusOf = ({ after }: Revision): string | undefined => after && headerOf(after).value?.status;
  const cutOff = repository.cutOff();

  const spans = [...lives].map(([proposal, life]) => {
    const own = hashOf({ after: proposal.files.proposal });
    const end = life.findIndex((revision) => statusOf(revision) === 'pending' || hashOf(revision) !== own);
    const approved = end < 0 ? life : life.slice(0, end);
    const since = approved.at(-1)?.order ?? -1;
    const isCut = end < 0 && cutOff.has(life.at(-1)?.commit.id ?? '');
    if (isCut && asked.canFetch)
      throw new ShallowHistory(
        `This clone is too shallow to show the history of ${proposal.slug}.`,
        'Run "git fetch --unshallow".',
      );
    const integratedBy = approved.findLast((revision) => statusOf(revision) === 'integrated')?.commit.id;
    return { proposal, since, integratedBy, isCut };
  });
  const edits = spans.flatMap(({ proposal, since }) =>
    (isAuthorised(proposal) ? proposal.exact : [])
      .filter(({ hunks, deletes }) => deletes ?? hunks.length > 0)
      .flatMap((change) =>
        history
          .at(before.entry(change.path)?.path ?? change.path)
          .filter(({ order, commit }) => order <= since && commit.parents.length > 0)
          .map((revision) => ({ proposal, change, revision })),
      ),
  );
  const stateOf = await readFileStates(
    repository,
    edits.flatMap(({ revision }) => [revision.before, revision.after]),
  );
  const made = new Map<Proposal, Map<string, string>>();
  const madeBy = (proposal: Proposal): Map<string, string> => ensure(made, proposal, () => new Map<string, string>());
  for (const { proposal, change, revision } of edits) {
    const [old, now] = [revision.before, revision.after].map((side) =>
      side?.path.normalize('NFC') === change.path ? side : undefined,
    );
    if (isMadeBetween({ ...change, mode: undefined }, stateOf(old), stateOf(now)))
      madeBy(proposal).set(change.path, revision.commit.id);
  }
  for (const { proposal, since } of spans.filter((span) => span.proposal.targets.some(deletesWhole))) {
    for (const { id, changes } of history.commits.slice(0, since + 1))
      for (const path of changes.flatMap((change) => deletedBy(proposal, change))) madeBy(proposal).set(path, id);
  }
  return new Map(
    spans.map(({ proposal, integratedBy, isCut }) => [
      proposal,
      { integratedBy, madeBy: madeBy(proposal), cutOff: isCut },
    ]),
  );
}
