import { once } from '../../core/collections.ts';
import type { Revision } from '../../core/history.ts';
import { within } from '../../core/paths.ts';
import { heldAt } from '../../git/commits.ts';
import type { Comparison } from '../../git/comparison.ts';
import type { Repository } from '../../git/repository.ts';
import { exactFor, isAuthorised, type ProposalWithDiffs, type Target } from '../proposal.ts';
import {
  idOf,
  contentHeld,
  contentAt,
  readLines,
  readSections,
  readVersions,
  type PathContent,
  type Spot,
} from '../read-versions.ts';
import { ABSENT, DIRECTORY, isOwnCommit, type Cause, type Observation } from './freshness.ts';
import type { Timeline } from './read-baselines.ts';

/** How many of a file's latest changes are opened to find the one that changed a section. */
const SECTION_REVISIONS = 20;

interface Watch {
  proposal: ProposalWithDiffs;
  target: Target;
  now: PathContent;
  /** What was there at the baseline. It is `now` where a pin takes its place, or nothing is known. */
  then: PathContent;
  /** Only this change's own effect is asked about. */
  thisChange: boolean;
}

/**
 * Compares each target with its pin, or with what the proposal's baseline held.
 * The `affected` proposals are compared only with the start of the change, which needs no history.
 */
export async function observe(
  repository: Repository,
  comparison: Comparison,
  timeline: Timeline,
  { subjects, affected }: { subjects: readonly ProposalWithDiffs[]; affected: readonly ProposalWithDiffs[] },
): Promise<Map<ProposalWithDiffs, Observation[]>> {
  const watches = await watchesOf(repository, comparison, timeline, subjects, affected);
  const spot = (content: PathContent, { target }: Watch): Spot => ({ content, section: target.section });
  const mayDiffer = watches.filter((watch) => watch.target.pin !== undefined || idOf(watch.then) !== idOf(watch.now));
  const compared = new Set([...mayDiffer, ...watches.filter(({ target }) => target.section !== undefined)]);
  const [versionOf, sectionsOf, linesAt] = await Promise.all([
    readVersions(
      repository,
      [...compared].flatMap((watch) => [spot(watch.now, watch), spot(watch.then, watch)]),
    ),
    readSections(
      repository,
      watches.map(({ target, now }) => (target.section === undefined ? undefined : now)),
    ),
    readLines(
      repository,
      watches.map(({ proposal, target, now }) => exactFor(proposal, target.path) && now),
    ),
  ]);
  const drifted = new Map(
    mayDiffer.flatMap((watch): [Watch, string][] => {
      const [now, then] = [versionOf(spot(watch.now, watch)), versionOf(spot(watch.then, watch))];
      const from = watch.thisChange ? then : (watch.target.pin ?? then);
      // Files come and go in a directory. Only its removal counts.
      return now === from || now === watch.target.pin || now === DIRECTORY ? [] : [[watch, from]];
    }),
  );
  const blame = await blamer(repository, comparison, timeline, [...drifted.keys()]);

  const observations = new Map<ProposalWithDiffs, Observation[]>(
    [...subjects, ...affected].map((proposal) => [proposal, []]),
  );
  for (const watch of watches) {
    const { proposal, target, now } = watch;
    const from = drifted.get(watch);
    const cause = from === undefined ? 'own' : blame(watch);
    const renamed =
      comparison.changes.length > 0 &&
      cause !== 'own' &&
      !now &&
      comparison.changes.find(({ before }) => before?.path === target.path)?.after?.path;
    const movedTo =
      renamed ||
      (cause !== 'own' && !now
        ? timeline.history.movedTo(target.path, (path) => comparison.after.entry(path) !== undefined)
        : undefined);
    observations.get(proposal)?.push({
      target,
      now: compared.has(watch) ? versionOf(spot(now, watch)) : idOf(now),
      drift: cause === 'own' ? undefined : { from: from ?? ABSENT, cause, movedTo },
      lines: exactFor(proposal, target.path) && linesAt(now),
      executable: typeof now === 'object' && now.executable === true,
      sections: target.section === undefined ? undefined : sectionsOf(now),
    });
  }
  return observations;
}

async function watchesOf(
  repository: Repository,
  { after, from, offBase }: Comparison,
  { baselines, history }: Timeline,
  subjects: readonly ProposalWithDiffs[],
  affected: readonly ProposalWithDiffs[],
): Promise<Watch[]> {
  const watch = (proposal: ProposalWithDiffs, thisChange: boolean): Watch[] =>
    proposal.targets
      .filter(({ wide, path }) => wide !== 'glob' && !within(path, proposal.path))
      .map((target) => {
        const now = contentAt(after, target.path);
        return { proposal, target, now, then: thisChange ? contentAt(from, target.path) : now, thisChange };
      });
  const own = subjects.flatMap((proposal) => watch(proposal, false));
  const dated = own.flatMap((one) => {
    const { commit, uncommitted, beforeHistory } = baselines.get(one.target.file ?? one.proposal.file) ?? {};
    const earliest = beforeHistory && one.target.pin === undefined ? history.at(one.target.path).at(-1) : undefined;
    if (earliest) one.then = earliest.before?.path === one.target.path ? earliest.before : undefined;
    const alongside = uncommitted && offBase.has(one.target.path);
    return one.target.pin === undefined && commit !== undefined && !alongside ? { one, commit } : [];
  });
  const held = await heldAt(
    repository,
    dated.map(({ one, commit }) => [commit, typeof one.now === 'object' ? one.now.path : one.target.path]),
  );
  dated.forEach(({ one }, index) => {
    // Git's answer does not tell a link or a submodule from a file, so only files are compared.
    if (typeof one.now !== 'object' || one.now.kind === 'file') one.then = contentHeld(held[index], one.target.path);
  });
  return [...own, ...affected.flatMap((proposal) => watch(proposal, true))];
}

/** Tells what changed a target: its cause, undefined if history does not show it, or the initiative's own work. */
async function blamer(
  repository: Repository,
  comparison: Comparison,
  { history, births }: Timeline,
  watches: readonly Watch[],
): Promise<(watch: Watch) => Cause | 'own' | undefined> {
  const suspects = new Map(watches.filter(({ thisChange }) => !thisChange).map((watch) => [watch, suspectsOf(watch)]));
  function suspectsOf({ proposal, target, then, now }: Watch): { foreign: Revision[]; own?: Revision } {
    const born = births.get(proposal)?.order ?? 0;
    const wasDirectory = then === DIRECTORY || target.pin === DIRECTORY;
    const revisions = wasDirectory
      ? history.lastUnder(target.path)
      : history.at(typeof now === 'object' ? now.path : target.path);
    const found: ReturnType<typeof suspectsOf> = { foreign: [] };
    for (const revision of revisions) {
      const left = revision.after?.path.normalize('NFC') === target.path ? revision.after.id : ABSENT;
      if (target.pin === undefined ? left === idOf(then) : revision.order >= born) break;
      if (isOwnCommit(revision.commit, proposal)) found.own ??= revision;
      else if (found.foreign.push(revision) === (target.section === undefined ? 1 : SECTION_REVISIONS)) break;
    }
    return found;
  }
  const sides = ({ before, after }: Revision, { section }: Target): [Spot, Spot] => [
    { content: before, section },
    { content: after, section },
  ];
  const [versionOf, intent] = await Promise.all([
    readVersions(
      repository,
      [...suspects].flatMap(([{ target }, { foreign }]) =>
        target.section === undefined ? [] : foreign.flatMap((revision) => sides(revision, target)),
      ),
    ),
    watches.some(({ thisChange }) => thisChange) ? comparison.intent() : undefined,
  ]);
  const touched = once(() => [...comparison.offBase]);
  return (watch) => {
    const { proposal, target, now } = watch;
    const suspect = suspects.get(watch);
    if (!suspect) return intent?.isNamed(proposal) ? 'own' : comparison.label;
    const culprit = suspect.foreign.find(
      (revision) => target.section === undefined || !now || new Set(sides(revision, target).map(versionOf)).size > 1,
    );
    if (culprit) return culprit.commit;
    // A pin says what the author saw, so it is excused only for work that the proposal authorises.
    const excuse = (cause?: Cause): Cause | 'own' | undefined =>
      target.pin === undefined || isAuthorised(proposal) ? 'own' : cause;
    const committed = history.at(target.path)[0];
    const inChange = touched().some((path) => within(path, target.path));
    if (inChange && (!committed || idOf(committed.after) !== idOf(now))) {
      return touched().some((path) => within(path, proposal.path)) ? excuse(comparison.label) : comparison.label;
    }
    return suspect.own && suspect.foreign.length < SECTION_REVISIONS ? excuse(suspect.own.commit) : undefined;
  };
}
