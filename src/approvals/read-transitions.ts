import { once } from '../core/collections.ts';
import { within } from '../core/paths.ts';
import type { Stage } from '../core/report.ts';
import type { Comparison } from '../git/comparison.ts';
import type { Repository } from '../git/repository.ts';
import { changesHashOf } from '../proposals/body.ts';
import { Catalog, type Dependency } from '../proposals/catalog.ts';
import { discover, initiativesAt, isProposalFile, ownersOf } from '../proposals/discover.ts';
import { stageOf } from '../proposals/lifecycle.ts';
import { OUTLINE } from '../proposals/parsers.ts';
import { isAuthorised, isOpen, isProposal, type Initiative, type Proposal } from '../proposals/proposal.ts';
import { readEvidence, fileReader, readProposals } from '../proposals/read-initiatives.ts';
import { sameSubstance, type Transition, type Version } from './decisions.ts';

export interface Transitions {
  transitions: Transition[];
  /** The touched initiatives as they are after the change, by directory. */
  touched: Map<string, Initiative>;
  previousStages: Map<string, Stage>;
  /** A proposal's dependencies in the head's catalog. If the base has approved it, each name means what it did there. */
  approvedDependencies: (proposal: Proposal, catalog: Catalog) => Dependency[];
}

/** Follows each initiative that a change touches from the base to the head, through a move. */
export async function readTransitions(
  repository: Repository,
  comparison: Comparison,
  root: string,
): Promise<Transitions> {
  const owners = ownersOf(comparison.touched, root);
  const sides = [comparison.before, comparison.after].map((snapshot) => initiativesAt(snapshot, owners, root));
  const all = await readProposals(repository, sides.flat());
  const [before, after] = sides.map((side) => new Map(all.splice(0, side.length).map((one) => [one.path, one]))) as [
    Side,
    Side,
  ];
  const versionOf = await readVersions(
    repository,
    [...before.values(), ...after.values()],
    ownersOf([...comparison.touched].filter(isProposalFile), root),
  );

  const gone = [...before.values()].filter(
    (old) => !after.has(old.path) || (isProposal(old) && !isProposal(after.get(old.path) as Initiative)),
  );
  const renames = new Map(comparison.changes.map((change) => [change.after?.path, change.before?.path]));
  const predecessors = new Map<Initiative, Initiative>();
  const likenesses: ((old: Initiative, now: Initiative) => boolean)[] = [
    (old, now) =>
      old.slug === now.slug ||
      (old.files.proposal !== undefined && renames.get(now.files.proposal?.path) === old.files.proposal.path),
    (old, now) => {
      const [was, is] = [versionOf(old), versionOf(now)];
      return Boolean(was && is && sameSubstance(was, is));
    },
    (old, now) => !isProposal(old) && now.files.others.some(({ path }) => within(renames.get(path) ?? '', old.path)),
  ];
  for (const now of after.values()) {
    const old = before.get(now.path);
    if (old && (isProposal(old) || !isProposal(now))) predecessors.set(now, old);
  }
  for (const alike of likenesses) {
    for (const now of after.values()) {
      const index = predecessors.has(now) ? -1 : gone.findIndex((old) => alike(old, now));
      if (index >= 0) predecessors.set(now, gone.splice(index, 1)[0] as Initiative);
    }
  }

  const transitions = [
    ...[...after.values()].map((now) => ({ before: versionOf(predecessors.get(now)), after: versionOf(now) })),
    ...gone.map((old) => ({ before: versionOf(old), after: undefined })),
  ].filter((transition) => transition.before ?? transition.after);

  const earlier = [...after.values()].flatMap((now) => {
    const old = predecessors.get(now) ?? before.get(now.path);
    return old ? { path: now.path, old } : [];
  });
  const evidence = await readEvidence(
    repository,
    earlier.map(({ old }) => old),
  );
  const moved = new Map(
    [...predecessors].flatMap(([now, old]) => (old.path === now.path ? [] : [[old.path, now.path]])),
  );
  const [onBase, onHead] = [comparison.before, comparison.after].map((side) =>
    once(() => new Catalog(discover(side, root))),
  ) as [() => Catalog, () => Catalog];
  /** A name that means no initiative stands for itself, in a form that no directory has. */
  const meantBy = (proposal: Proposal, catalog: Catalog): string[] =>
    catalog.dependenciesOf(proposal).map(({ name, on }) => on?.path ?? `/${name}`);
  const formerly = (proposal: Proposal): string[] => meantBy(proposal, onBase()).map((path) => moved.get(path) ?? path);
  const bringsClosed = [...after.values()].some((now) => !predecessors.has(now) && isProposal(now) && !isOpen(now));
  const approvedDependencies = (proposal: Proposal, catalog: Catalog): Dependency[] => {
    const now = after.get(proposal.path);
    const old = now ? predecessors.get(now) : proposal;
    const named = catalog.dependenciesOf(proposal);
    const namesMayShift = gone.length > 0 || moved.size > 0 || bringsClosed;
    if (!namesMayShift || named.length === 0 || !old || !isProposal(old) || !isAuthorised(old)) return named;
    const meant = new Map(
      onBase()
        .dependenciesOf(old)
        .map(({ name, on }) => [name, on?.path]),
    );
    return named.map((dependency) => {
      if (!meant.has(dependency.name)) return dependency;
      const [path, { on }] = [meant.get(dependency.name), dependency];
      if (path !== undefined) return { ...dependency, on: catalog.at(moved.get(path) ?? path) };
      // A name that meant nothing may go to a new proposal, whose approval is a decision of its own.
      const isNew = on?.format.recordsApproval && ![...moved.values()].includes(on.path);
      return isNew ? dependency : { ...dependency, on: undefined };
    });
  };
  return {
    transitions: transitions.map((transition) => {
      const [old, now] = [transition.before?.proposal, transition.after?.proposal];
      const followsMove =
        moved.size > 0 && old && now && formerly(old).sort().join('\n') === meantBy(now, onHead()).sort().join('\n');
      return {
        ...transition,
        followsMove,
        losesHistory: old?.file !== now?.file && renames.get(now?.file) !== old?.file,
      };
    }),
    approvedDependencies,
    touched: after,
    previousStages: new Map(evidence.map((one, index) => [earlier[index]?.path ?? '', stageOf(one).stage])),
  };
}

type Side = Map<string, Initiative>;

/** Only the initiatives in which a proposal file is touched can be decided on, so no other is read this far. */
async function readVersions(
  repository: Repository,
  initiatives: readonly Initiative[],
  rewritten: ReadonlySet<string>,
): Promise<(initiative?: Initiative) => Version | undefined> {
  const proposals = initiatives
    .filter(isProposal)
    .filter(({ format, path }) => format.recordsApproval && rewritten.has(path));
  const entries = proposals.map(({ files }) => files.proposal);
  const outlineOf = await fileReader(repository)(OUTLINE, entries);
  const versions = new Map<Initiative | undefined, Version>(
    proposals.map((proposal) => {
      const outline = outlineOf(proposal.files.proposal);
      return [proposal, { proposal, changesHash: outline ? changesHashOf(outline) : proposal.bodyHash }];
    }),
  );
  return (initiative) => versions.get(initiative);
}
