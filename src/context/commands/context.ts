import type { RuleAtPath } from '../../check/team-rules/describe.ts';
import { present, unique } from '../../core/collections.ts';
import { within } from '../../core/paths.ts';
import type { InitiativeReport } from '../../core/report.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { pathInRepository } from '../../git/location.ts';
import type { Repository } from '../../git/repository.ts';
import type { Base } from '../../git/revisions.ts';
import type { Policy } from '../../policy/policy.ts';
import { findBase, readSharedFiles } from '../../policy/read-shared.ts';
import type { SharedFiles } from '../../policy/shared.ts';
import type { Catalog } from '../../proposals/catalog.ts';
import { placesOf } from '../../proposals/discover.ts';
import { stageOf, withStep } from '../../proposals/lifecycle.ts';
import { isProposal, statusOf, targetName, type Initiative, type Proposal } from '../../proposals/proposal.ts';
import { readCatalog, readEvidence } from '../../proposals/read-initiatives.ts';
import { reaches } from '../../proposals/targets.ts';
import type { Context, ProposalOnPath } from '../context.ts';
import { inScope } from '../convention.ts';
import { readConventions, type Conventions } from '../read-conventions.ts';

/** All that can be said about a snapshot's paths. */
export interface Guidance extends Conventions {
  snapshot: Snapshot;
  policy: Policy;
  shared: SharedFiles;
  catalog: Catalog;
  rulesAt?: (files: readonly string[]) => RuleAtPath[];
  /** Gives initiatives their stages and next steps. The guard has no time for that, and so names no step of a proposal. */
  stepsOf?: (initiatives: readonly Initiative[]) => Promise<InitiativeReport[]>;
}

export async function readGuidance(
  repository: Repository,
  snapshot: Snapshot,
  policy: Policy,
  shared: SharedFiles,
): Promise<Guidance> {
  const [conventions, catalog] = await Promise.all([
    readConventions(repository, snapshot),
    readCatalog(repository, snapshot, policy.initiatives),
  ]);
  return { ...conventions, snapshot, policy, shared, catalog };
}

/** What applies to some paths of the working tree. They need not exist, and are absolute or start at `from`. */
export async function contextFor(
  repository: Repository,
  paths: readonly string[],
  from = repository.root,
): Promise<Context> {
  const located = paths.map((typed) => pathInRepository(repository.root, typed, from));
  const { openView, stepsIn } = await import('../../check/commands/views.ts');
  const [{ comparison, policy }, base] = await Promise.all([openView(repository), findBase(repository)]);
  const shared = await readSharedFiles(repository, base ?? comparison.base, policy);
  const { readRulesAt } = await import('../../check/team-rules/read-rules.ts');
  const [guidance, rulesAt] = await Promise.all([
    readGuidance(repository, comparison.after, policy, shared),
    readRulesAt(repository, base ?? comparison.base, policy, process.env.GOVERNANCE_AGENT),
  ]);
  const stepsOf: Guidance['stepsOf'] = (some) => stepsIn(repository, { comparison, policy }, guidance.catalog, some);
  const context = await contextIn(repository, { ...guidance, rulesAt, stepsOf }, unique(located));
  return base ? withNeighbours(repository, context, base) : context;
}

const NEIGHBOUR_TIME = 10_000;

async function withNeighbours(repository: Repository, context: Context, base: Base): Promise<Context> {
  const { whoIsChanging } = await import('../../collisions/commands/find.ts');
  const names = context.paths.map(({ path }) => (path === '.' ? '' : path));
  const { changing, notices } = await whoIsChanging(repository, names, { base, deadline: Date.now() + NEIGHBOUR_TIME });
  const paths = context.paths.map((one, index) => ({ ...one, changing: changing.get(names[index] ?? '') ?? [] }));
  return { ...context, paths, leftOut: notices };
}

export async function contextIn(repository: Repository, guidance: Guidance, paths: string[]): Promise<Context> {
  const { snapshot, policy, shared, catalog, conventions, unreadable } = guidance;
  const owners = paths.map((path) => {
    const places = placesOf(snapshot.isDirectory(path) ? `${path}/` : path, policy.initiatives);
    return catalog.at(places.at(-1)?.path ?? '');
  });
  const asked = unique(owners.filter(present));
  const standings = asked.length > 0 ? await (guidance.stepsOf?.(asked) ?? stagesOf(repository, asked)) : [];
  const described = paths.map((path, index) => {
    const own = standings.find((one) => one.path === owners[index]?.path);
    const files = [path, ...snapshot.list(path).map((entry) => entry.path)];
    return {
      path: path || '.',
      shared: shared.has(path),
      reason: shared.reasonFor(path),
      conventions: conventions.filter(({ globs }) => files.some((one) => inScope(globs, one))).map(({ file }) => file),
      rules: guidance.rulesAt?.(files),
      initiative: own ?? null,
      proposals: catalog.open
        .flatMap((proposal) => onPath(proposal, path) ?? [])
        .sort((a, b) => Number(b.namesFile) - Number(a.namesFile)),
    };
  });
  const matched = new Set(described.flatMap((one) => one.conventions));
  return {
    version: 1,
    paths: described,
    conventions: conventions.filter(({ file }) => matched.has(file)),
    everywhere: conventions.filter(({ globs }) => globs.length === 0).map(({ file }) => file),
    unreadable,
  };
}

const stagesOf = async (repository: Repository, initiatives: readonly Initiative[]): Promise<InitiativeReport[]> =>
  (await readEvidence(repository, initiatives)).map((one) =>
    isProposal(one.initiative) ? withStep(stageOf(one), null) : stageOf(one),
  );

function onPath(proposal: Proposal, path: string): ProposalOnPath | undefined {
  const { slug, file, format, targets } = proposal;
  const reaching = targets.filter((target) => reaches(target, path) || within(target.path, path));
  if (reaching.length === 0) return undefined;
  return {
    slug,
    file,
    formatName: format.name,
    status: statusOf(proposal),
    targets: reaching.map(targetName),
    namesFile: reaching.some((target) => within(target.path, path)),
  };
}
