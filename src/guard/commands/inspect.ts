import type { Guidance } from '../../context/commands/context.ts';
import { hasStore } from '../../coordination/store/presence.ts';
import { once, unique } from '../../core/collections.ts';
import { realLocation } from '../../git/location.ts';
import { glanceAt, worktreeAround, type Glance } from '../../git/ref-state.ts';
import { Repository } from '../../git/repository.ts';
import { DEFAULT_POLICY } from '../../policy/policy.ts';
import { UNKNOWN_BASE, sharedFiles } from '../../policy/shared.ts';
import { readGround, type Ground } from '../read-branch.ts';
import type { Brief, BriefFile, Told } from '../read-cache.ts';
import { governed, isGovernedProposal, namedIn, type Site } from '../read-worktrees.ts';
import type { Visit } from '../tool-call.ts';
import { topicsOf } from '../topics.ts';

interface Notes {
  glance: Glance;
  file: BriefFile;
  brief?: Brief;
  told?: Told;
}

/** The whole of the guard's work in one worktree. Each part reads only if it has something to decide. */
export async function inspect(visit: Visit, site: Site, notes: Notes): Promise<string[]> {
  const repository = new Repository(notes.glance.whereabouts);
  const ground = once(() => readGround(repository, notes.brief));
  const guidance = once(async () => {
    const { comparison, policy, shared } = await ground();
    return (await import('../../context/commands/context.ts')).readGuidance(
      repository,
      comparison.after,
      policy,
      shared,
    );
  });
  try {
    const brief = notes.brief ?? briefOf(await ground(), await guidance());
    if (!notes.brief && (await ground()).revisions) notes.file.write(brief);
    if (site.paths.some((path) => isGovernedProposal(path, brief.policy))) notes.file.drop();
    const warnings = visit.ahead ? await enforce(repository, visit, site, brief, ground) : [];
    const topics = notes.told?.untold(unique(topicsOf(brief, site.paths))) ?? [];
    if (topics.length === 0) return warnings;
    const advice = await (await import('./advise.ts')).advise(repository, await guidance(), site.paths, topics);
    notes.told?.add(topics);
    return [...warnings, ...advice];
  } finally {
    repository.cache.save();
  }
}

/** Where git will not answer, its reason is given for what is shared by default, and all else passes. */
export async function inspectBlind({ ahead }: Visit, { root, paths, acts }: Site): Promise<string[]> {
  const shared = sharedFiles(DEFAULT_POLICY, UNKNOWN_BASE);
  if (ahead && acts.length + governed(paths, DEFAULT_POLICY, shared).length > 0) await Repository.open(root);
  return [];
}

const briefOf = (
  { comparison, revisions, policy, shared, doubt }: Ground,
  { conventions, catalog }: Guidance,
): Brief => ({
  policy,
  onBase: shared.onBase,
  revisions: revisions ?? { base: comparison.base },
  broken: doubt !== undefined,
  conventions: conventions.map(({ file, globs }) => ({ file, globs })),
  proposals: catalog.open.map(({ file, targets }) => [file, targets.map(({ path }) => path)]),
});

async function enforce(
  repository: Repository,
  visit: Visit,
  site: Site,
  { policy, onBase }: Brief,
  ground: () => Promise<Ground>,
): Promise<string[]> {
  const files = site.trees.length > 0 ? (await ground()).comparison.after : undefined;
  const removed = site.trees.flatMap((tree) => files?.list(tree) ?? []).map(({ path }) => path);
  const paths = unique([...site.paths, ...removed]);
  const shared = sharedFiles(policy, onBase);
  const weighty = governed(paths, policy, shared);
  const named = [...site.paths, ...namedIn(site, policy)].filter((path) => shared.namedOutright(path));
  const warnings: string[] = [];
  if (weighty.length + named.length + site.acts.length > 0 && (await appliesTo(repository, visit, await ground()))) {
    for (const act of site.acts) await (await import('./restricted.ts')).judgeAct(repository, policy, act);
    const { judgeIgnored } = await import('../read-ignored.ts');
    warnings.push(...(await judgeIgnored(repository, await ground(), named)));
    const { judgeWrites } = await import('./writes.ts');
    warnings.push(...(await judgeWrites(repository, await ground(), visit.writes, weighty)));
  }
  if (paths.length > 0 && hasStore(repository.stateDirectory))
    await (await import('../../coordination/commands/admit.ts')).admitWrites(repository, policy, { paths });
  return warnings;
}

/** The agent's own clone has the guard, and so wants it. Another one must have adopted the tool. */
async function appliesTo(
  repository: Repository,
  { directory }: Visit,
  { comparison, shared }: Ground,
): Promise<boolean> {
  const home = worktreeAround(realLocation(directory));
  if (home === repository.root || shared.adoptedIn(comparison.before)) return true;
  const common = home === undefined ? undefined : (await glanceAt(home))?.commonDirectory;
  return common !== undefined && realLocation(common) === realLocation(repository.commonDirectory);
}
